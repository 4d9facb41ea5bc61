//! Where a grid lies in the world.

use std::fmt::Display;

use crate::error::fail;
use crate::{Error, ErrorKind, Point, Result};

/// An origin, a cell size and a rotation: the link between world positions and cells.
///
/// In the default frame, cell (x, y) covers [x, x + 1) by [y, y + 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    origin: [f64; 2],
    cell_size: f64,
    rotation: [f64; 2],
    /// How far short of an edge a position may fall and still be on it, as a share of its size.
    slack: f64,
}

impl Default for Frame {
    fn default() -> Self {
        Self { origin: [0.0; 2], cell_size: 1.0, rotation: [1.0, 0.0], slack: 0.0 }
    }
}

impl Frame {
    /// An unrotated frame. `origin` is the outer corner of cell (0, 0).
    pub fn new(origin: [f64; 2], cell_size: f64) -> Result<Self> {
        let [x, y] = origin;
        if !(x.is_finite() && y.is_finite()) {
            fail!(Argument, "the frame's origin is ({x:?}, {y:?}); it must be finite");
        }
        if !(cell_size.is_finite() && cell_size > 0.0) {
            fail!(
                Argument,
                "the frame's cell_size is {cell_size:?}; it must be finite and above 0"
            );
        }
        Ok(Self { origin, cell_size, ..Self::default() }.with_slack())
    }

    /// The same frame with the grid's +x axis along the unit vector (`cosine`, `sine`).
    pub fn with_rotation(self, cosine: f64, sine: f64) -> Result<Self> {
        // Loose enough for values that were rounded to a float or typed to four places.
        let length = (cosine * cosine + sine * sine).sqrt();
        if !(0.999..=1.001).contains(&length) {
            fail!(Argument, "the frame's cosine {cosine:?} and sine {sine:?} are not of one angle");
        }
        // A rotation that was read from a frame must give the same frame again, bit for bit.
        let length = if (length - 1.0).abs() <= 2.0 * f64::EPSILON { 1.0 } else { length };
        Ok(Self { rotation: [cosine / length, sine / length], ..self }.with_slack())
    }

    /// No double is 0.05 or 0.15, and their quotient falls just short of 3. A frame of short binary
    /// fractions has edges that doubles hold exactly, and needs no allowance for that.
    fn with_slack(self) -> Self {
        let ([x, y], [cosine, sine]) = (self.origin, self.rotation);
        let is_short = |value: &f64| f64::from(*value as f32) == *value;
        let is_exact = [x, y, self.cell_size, cosine, sine].iter().all(is_short);
        Self { slack: if is_exact { 0.0 } else { 4.0 * f64::EPSILON }, ..self }
    }

    /// The world position of the outer corner of cell (0, 0).
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// The side of a cell, in world units.
    #[inline]
    pub fn cell_size(&self) -> f64 {
        self.cell_size
    }

    /// The cosine and sine of the angle from the world's +x axis to the grid's.
    #[inline]
    pub fn rotation(&self) -> [f64; 2] {
        self.rotation
    }

    /// The cell that holds a world position, on a grid or not; `None` if no `i32` can name it.
    ///
    /// A position on an edge, to within the rounding of doubles, is in the cell of higher index.
    pub fn world_to_cell(&self, position: [f64; 2]) -> Option<Point> {
        let [x, y] = self.world_to_grid(position).map(f64::floor);
        let range = f64::from(i32::MIN)..=f64::from(i32::MAX);
        (range.contains(&x) && range.contains(&y)).then(|| Point::new(x as i32, y as i32))
    }

    /// The world position of a cell's centre.
    pub fn cell_to_world(&self, cell: Point) -> [f64; 2] {
        self.grid_to_world([cell.x, cell.y].map(|index| f64::from(index) + 0.5))
    }

    /// How far apart 32-bit floats are at the origin.
    pub(crate) fn float_spacing(&self) -> f64 {
        const EXPONENT: u64 = 0x7FF << 52;
        let farthest = self.origin[0].abs().max(self.origin[1].abs());
        f64::from_bits(farthest.to_bits() & EXPONENT) * f64::from(f32::EPSILON)
    }

    /// Floats must resolve a 64th of a cell, which is about one frame's move at a cell a second.
    #[inline]
    pub(crate) fn check_floats_resolve_cells(&self) -> Result<()> {
        if self.float_spacing() * 64.0 > self.cell_size {
            return Err(self.too_coarse_for(format_args!("cells of {:?}", self.cell_size)));
        }
        Ok(())
    }

    #[cold]
    pub(crate) fn too_coarse_for(&self, what: impl Display) -> Error {
        let ([x, y], spacing) = (self.origin, self.float_spacing());
        Error::new(
            ErrorKind::Argument,
            format_args!(
                "floats at the frame's origin ({x:?}, {y:?}) are {spacing:?} apart, too coarse for \
                 {what}; move the origin to (0, 0), and the positions with it"
            ),
        )
    }

    #[inline]
    pub(crate) fn grid_to_world(&self, cells: [f64; 2]) -> [f64; 2] {
        let [x, y] = cells.map(|cells| cells * self.cell_size);
        let [cosine, sine] = self.rotation;
        [self.origin[0] + (x * cosine - y * sine), self.origin[1] + (x * sine + y * cosine)]
    }

    /// A world position in cell units.
    #[inline(always)]
    pub(crate) fn world_to_grid(&self, position: [f64; 2]) -> [f64; 2] {
        let (x, y) = (position[0] - self.origin[0], position[1] - self.origin[1]);
        let [cosine, sine] = self.rotation;
        let origin_size = self.origin[0].abs() + self.origin[1].abs();
        let slack = (position[0].abs() + position[1].abs() + origin_size) * self.slack;
        let along = [x * cosine + y * sine + slack, y * cosine - x * sine + slack];
        [along[0] / self.cell_size, along[1] / self.cell_size]
    }
}
