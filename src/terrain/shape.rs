//! The cells under a shape: a point, a line or a polygon, widened by a radius.

use crate::error::{check_not_negative, fail};
use crate::memory::{filled, refill, reserve};
use crate::{BLOCKED, Frame, Grid, Point, Rect, Result};

/// In cells. It settles what lies on an edge, to within the rounding of an engine's floats.
const HAIR: f64 = 1.0 / 256.0;
/// In cells, a bound on coordinates under which sums are still far finer than that.
const FARTHEST: f64 = 1e9;

type Place = [f64; 2];

/// A shape in cells.
#[derive(Default)]
pub(super) struct Shape {
    corners: Vec<Place>,
    radius: f64,
    /// It covers a cell if it touches the square that reaches this far each way from the centre.
    reach: f64,
}

impl Grid {
    /// Gives the cells under a circle one weight, as [`Grid::fill_polygon`] does.
    pub fn fill_circle(&mut self, centre: [f64; 2], radius: f64, weight: u16) -> Result<()> {
        self.fill_polygon(&[centre], radius, weight)
    }

    /// Gives one weight to the cells under a polygon that is widened by `radius`. Both are in the units
    /// of the frame, and may leave the grid. One point makes a circle, and two a line or a capsule.
    ///
    /// [`BLOCKED`] takes every cell that the shape overlaps, so that no body enters it. Another
    /// weight takes the cells whose centres are in it. A polygon may be concave, and where it crosses
    /// itself the even-odd rule holds.
    ///
    /// ```
    /// use moonnavkit::{BLOCKED, Grid, Point};
    ///
    /// let mut grid = Grid::new(16, 16)?;
    /// grid.fill_polygon(&[[2.0, 2.0], [9.0, 2.0], [2.0, 9.0]], 0.0, BLOCKED)?;
    /// assert_eq!(grid.weight(Point::new(3, 3)), Some(BLOCKED));
    /// assert_eq!(grid.weight(Point::new(8, 8)), Some(1));
    /// # Ok::<(), moonnavkit::Error>(())
    /// ```
    pub fn fill_polygon(&mut self, points: &[[f64; 2]], radius: f64, weight: u16) -> Result<()> {
        check_shape(points, radius)?;
        let shape = Shape::new(self.frame(), points, radius, weight)?;
        let area = shape.cells_around(self.bounds());
        let mut weights = filled(area.cell_count(), BLOCKED)?;
        self.read_weights(area, &mut weights, 0)?;
        shape.for_each_cell(area, &mut Vec::new(), |cell| weights[area.index_of(cell)] = weight)?;
        self.write_weights(area, &weights, 0)
    }
}

pub(super) fn check_shape(points: &[Place], radius: f64) -> Result<()> {
    check_not_negative("radius", radius)?;
    match points.iter().position(|point| !point.iter().all(|part| part.is_finite())) {
        Some(index) => fail!(Argument, "points[{index}] is {:?}; it must be finite", points[index]),
        None => Ok(()),
    }
}

impl Shape {
    pub fn new(frame: Frame, points: &[Place], radius: f64, weight: u16) -> Result<Self> {
        let mut shape = Self { radius: radius / frame.cell_size(), ..Self::default() };
        reserve(&mut shape.corners, points.len())?;
        shape.corners.extend(points.iter().map(|&point| frame.world_to_grid(point)));
        if !shape
            .corners
            .as_flattened()
            .iter()
            .chain([&shape.radius])
            .all(|it| it.abs() <= FARTHEST)
        {
            fail!(Limit, "a shape's points and radius must be within a billion cells of the grid");
        }
        shape.reach = match weight {
            // It could lie along the line between two cells, and block neither.
            BLOCKED if shape.is_thin() => 0.5,
            BLOCKED => 0.5 - HAIR,
            _ => HAIR,
        };
        Ok(shape)
    }

    fn edges(&self) -> impl Iterator<Item = [Place; 2]> {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    fn is_thin(&self) -> bool {
        let [x, y] = self.corners.first().copied().unwrap_or_default();
        let (mut twice_area, mut perimeter) = (0.0_f64, 0.0);
        for [[x0, y0], [x1, y1]] in self.edges() {
            twice_area += (x0 - x) * (y1 - y) - (x1 - x) * (y0 - y);
            perimeter += (x1 - x0).abs() + (y1 - y0).abs();
        }
        self.radius <= HAIR && twice_area.abs() <= 4.0 * HAIR * perimeter
    }

    /// The cells of `bounds` that it may cover.
    pub fn cells_around(&self, bounds: Rect) -> Rect {
        let [(x, width), (y, height)] = [(0, bounds.x, bounds.width), (1, bounds.y, bounds.height)]
            .map(|(axis, start, length)| {
                let mut span = Span::EMPTY;
                self.corners.iter().for_each(|corner| span.take_in(corner[axis], self.radius));
                let cells = span.cells(self.reach, start, length);
                (start + cells.start as i32, cells.len() as i32)
            });
        Rect::new(x, y, width, height)
    }

    /// Visits the cells of `area` that it covers. `row` is scratch.
    pub fn for_each_cell(
        &self,
        area: Rect,
        row: &mut Vec<u8>,
        mut visit: impl FnMut(Point),
    ) -> Result<()> {
        const TOUCHED: u8 = 1;
        const CROSSED: u8 = 2;
        for y in area.y..area.y + area.height {
            refill(row, area.width as usize, 0)?;
            let middle = f64::from(y) + 0.5;
            for edge @ [[x0, y0], [x1, y1]] in self.edges() {
                let band = [middle - self.reach, middle + self.reach];
                let touched =
                    capsule_in_band(edge, self.radius, band).cells(self.reach, area.x, area.width);
                row[touched].iter_mut().for_each(|marks| *marks |= TOUCHED);
                if (y0 > middle) != (y1 > middle) {
                    let x = x0 + (x1 - x0) * (middle - y0) / (y1 - y0);
                    let first = (x - 0.5 - f64::from(area.x)).ceil() as usize;
                    row.get_mut(first).into_iter().for_each(|marks| *marks ^= CROSSED);
                }
            }
            let mut is_inside = false;
            for (x, marks) in (area.x..).zip(&*row) {
                is_inside ^= marks & CROSSED != 0;
                if is_inside || marks & TOUCHED != 0 {
                    visit(Point::new(x, y));
                }
            }
        }
        Ok(())
    }
}

/// The least and the greatest of some coordinates.
struct Span(f64, f64);

impl Span {
    const EMPTY: Self = Self(f64::INFINITY, f64::NEG_INFINITY);

    fn take_in(&mut self, middle: f64, half: f64) {
        *self = Self(self.0.min(middle - half), self.1.max(middle + half));
    }

    /// Of `length` cells from `start`, those whose centres are within `reach` of it.
    fn cells(&self, reach: f64, start: i32, length: i32) -> std::ops::Range<usize> {
        let centre = f64::from(start) + 0.5;
        let [first, end] =
            [(self.0 - reach - centre).ceil(), (self.1 + reach - centre).floor() + 1.0]
                .map(|it| (it as usize).min(length as usize));
        first..end.max(first)
    }
}

/// The x of all that is within `radius` of an edge, and between two values of y.
fn capsule_in_band(edge: [Place; 2], radius: f64, [top, bottom]: [f64; 2]) -> Span {
    let ([[x0, y0], [x1, y1]], mut span) = (edge, Span::EMPTY);
    if y0.min(y1) - radius > bottom || y0.max(y1) + radius < top {
        return span;
    }
    for [x, y] in edge {
        let gap = (top - y).max(y - bottom).max(0.0);
        if gap <= radius {
            span.take_in(x, (radius * radius - gap * gap).sqrt());
        }
    }
    // Its straight sides end on those discs, so only their crossings of the band's edges are left.
    let (across, down) = (x1 - x0, y1 - y0);
    let widening = radius / (across * across + down * down).sqrt();
    for (side, line) in [(widening, top), (widening, bottom), (-widening, top), (-widening, bottom)]
    {
        let share = (line - y0 - side * across) / down;
        if (0.0..=1.0).contains(&share) {
            span.take_in(x0 - side * down + share * across, 0.0);
        }
    }
    span
}
