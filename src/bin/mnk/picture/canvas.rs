//! Pixels addressed by cell.

use std::io::{self, Write};

use moonnavkit::{Frame, HexLayout, Map, MapFormat, Point};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::palette::{Colour, WALL};
use crate::outcome::{Failure, Outcome};
use crate::positions::centre_in;

const DEFAULT_SIDE: u32 = 1200;
const MAX_DEFAULT_SCALE: u32 = 48;
/// Enough for any map at a scale of 1.
const MAX_PIXELS: u64 = moonnavkit::MAX_CELLS as u64;
/// From a hexagon's centre to a corner, where neighbours' centres are 1 apart.
const HEX_RADIUS: f64 = 0.577_350_269_189_625_8;

pub struct Canvas {
    pixmap: Pixmap,
    /// Pixels to a cell.
    pub scale: u32,
    /// A ROS map's row 0 goes at the bottom, so that the picture matches its image.
    pub is_upward: bool,
    hex_layout: Option<HexLayout>,
}

fn has_rows(layout: HexLayout) -> bool {
    !matches!(layout, HexLayout::OddColumns | HexLayout::EvenColumns)
}

/// How far the map reaches along each axis, in cells.
fn span(map: &Map, hex_layout: Option<HexLayout>) -> [f64; 2] {
    let (width, height) = (map.grid.width(), map.grid.height());
    let Some(layout) = hex_layout else { return [width, height].map(f64::from) };
    let half = if has_rows(layout) { [0.5, HEX_RADIUS] } else { [HEX_RADIUS, 0.5] };
    // Either of the last two rows or columns may be the staggered one.
    let last = [(1, 1), (2, 1), (1, 2)]
        .map(|(left, up)| Point::new((width - left).max(0), (height - up).max(0)));
    let centres = last.map(|cell| Frame::default().hex_to_world(layout, cell));
    [0, 1].map(|axis| centres.iter().map(|centre| centre[axis] + half[axis]).fold(0.0, f64::max))
}

/// The pixels to a cell, and the width and height of a picture that spans so many cells.
pub fn measure(span: [f64; 2], scale: Option<u32>) -> Outcome<[u32; 3]> {
    let fitting = (DEFAULT_SIDE / span[0].max(span[1]).ceil() as u32).clamp(1, MAX_DEFAULT_SCALE);
    let scale = scale.unwrap_or(fitting);
    let [width, height] = span.map(|cells| (cells * f64::from(scale)).ceil() as u32);
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS {
        return Err(Failure::bad_input(format!(
            "{width} x {height} is past the limit of {MAX_PIXELS} pixels; lower --scale"
        )));
    }
    Ok([scale, width, height])
}

/// The crate's own conversion would hide that a pipe has closed.
pub fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

impl Canvas {
    pub fn new(map: &Map, hex_layout: Option<HexLayout>, scale: Option<u32>) -> Outcome<Self> {
        let [scale, width, height] = measure(span(map, hex_layout), scale)?;
        let mut pixmap = Pixmap::new(width, height).ok_or_else(|| {
            Failure::bad_input(format!("{width} x {height} pixels cannot be drawn; lower --scale"))
        })?;
        pixmap.data_mut().as_chunks_mut().0.fill(WALL);
        Ok(Self { pixmap, scale, is_upward: map.format == MapFormat::Ros, hex_layout })
    }

    /// The top left pixel of a cell, which may be off the map.
    fn corner(&self, cell: Point) -> [i64; 2] {
        let (scale, height) = (i64::from(self.scale), i64::from(self.pixmap.height()));
        let [x, y] = [cell.x, cell.y].map(|index| i64::from(index) * scale);
        [x, if self.is_upward { height - scale - y } else { y }]
    }

    pub fn centre(&self, cell: Point) -> tiny_skia::Point {
        self.locate(centre_in(Frame::default(), self.hex_layout, cell))
    }

    /// The pixel at a position in cells.
    pub fn locate(&self, position: [f64; 2]) -> tiny_skia::Point {
        let [x, y] = position.map(|at| at * f64::from(self.scale));
        let y = if self.is_upward { f64::from(self.pixmap.height()) - y } else { y };
        tiny_skia::Point { x: x as f32, y: y as f32 }
    }

    /// In pixels, half the length of the edge between two cells.
    pub fn half_edge(&self) -> f32 {
        self.scale as f32 * if self.hex_layout.is_some() { HEX_RADIUS as f32 / 2.0 } else { 0.5 }
    }

    fn fill_hexagon(&mut self, cell: Point, layout: HexLayout, colour: Colour) {
        // Where there is room, a gap shows each hexagon's outline.
        let has_gap = self.scale >= 12;
        let size = self.scale as f32 - if has_gap { 1.0 } else { 0.0 };
        let (centre, tip) = (self.centre(cell), HEX_RADIUS as f32);
        let mut outline = PathBuilder::new();
        for [across, along] in
            [[0.0, 1.0], [0.5, 0.5], [0.5, -0.5], [0.0, -1.0], [-0.5, -0.5], [-0.5, 0.5]]
        {
            let (across, along) = (across * size, along * tip * size);
            let (x, y) = if has_rows(layout) { (across, along) } else { (along, across) };
            let add = if outline.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
            add(&mut outline, centre.x + x, centre.y + y);
        }
        if let Some(outline) = outline.finish() {
            let paint = Paint { anti_alias: has_gap, ..paint(colour) };
            self.pixmap.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn fill_cell(&mut self, cell: Point, colour: Colour) {
        if let Some(layout) = self.hex_layout {
            return self.fill_hexagon(cell, layout, colour);
        }
        let [x, y] = self.corner(cell).map(|edge| edge as usize);
        let (width, scale) = (self.pixmap.width() as usize, self.scale as usize);
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for row in y..y + scale {
            pixels[row * width + x..][..scale].fill(colour);
        }
    }

    pub fn disc(&mut self, cell: Point, radius: f32, colour: Colour) {
        let centre = self.centre(cell);
        if let Some(disc) = PathBuilder::from_circle(centre.x, centre.y, radius) {
            let paint = paint(colour);
            self.pixmap.fill_path(&disc, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn stroke(&mut self, lines: PathBuilder, width: f32, colour: Colour) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(lines) = lines.finish() {
            self.pixmap.stroke_path(&lines, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::High);
        // Flat colours repeat exactly, which filtering would hide from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        let mut writer = encoder.write_header().map_err(io_error)?;
        let mut rows = writer.stream_writer_with_size(1 << 16).map_err(io_error)?;
        for row in self.pixmap.data().chunks(self.pixmap.width() as usize * size_of::<Colour>()) {
            let opaque =
                row.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]);
            rows.write_all(&opaque.collect::<Vec<u8>>())?;
        }
        rows.finish().map_err(io_error)?;
        writer.finish().map_err(io_error)
    }
}

fn paint([red, green, blue, opacity]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}
