//! Grids from files and from live ROS data.

use std::sync::atomic::Ordering::Relaxed;

use moonnavkit::{Frame, Grid, LoadOptions, Map, Point, Rect, Result};
use numpy::Element;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::arrays::{Any, Input, helper, point};
use crate::cells::Cells;
use crate::errors::{detached, warn};
use crate::frame::PyFrame;

/// A loaded map's grid, once its notes have been given as warnings.
pub fn warn_of_notes(py: Python<'_>, map: Map) -> PyResult<Grid> {
    let category = py.import("moonnavkit")?.getattr("MapWarning")?.cast_into()?;
    map.notes.iter().try_for_each(|note| warn(&category, &note.to_string()))?;
    Ok(map.grid)
}

/// The cells of an occupancy grid, which are `i8`, or of a costmap, which are `u8`.
pub trait RosCell: Element + Copy + Sync {
    /// Its bit in [`Cells::windows`].
    const KIND: u8;

    fn write(grid: &mut Grid, place: Place, data: &[Self], options: LoadOptions) -> Result<()>;
}

#[derive(Clone, Copy)]
pub enum Place {
    Area(Rect),
    Window(Frame, [i32; 2]),
}

impl Place {
    /// Whether its cells have the numbers of the grid's own, to within rounding.
    fn starts_with(self, grid: &Grid) -> bool {
        match self {
            Self::Area(area) => (area.x, area.y) == (0, 0),
            Self::Window(frame, [width, height]) => [(0, 0), (width, 0), (0, height)]
                .map(Point::from)
                .into_iter()
                .all(|cell| grid.frame().world_to_cell(frame.cell_to_world(cell)) == Some(cell)),
        }
    }
}

impl RosCell for i8 {
    const KIND: u8 = 1;

    fn write(grid: &mut Grid, place: Place, data: &[Self], options: LoadOptions) -> Result<()> {
        match place {
            Place::Area(area) => grid.write_occupancy(area, data, 0, options),
            Place::Window(at, size) => grid.write_occupancy_window(at, size, data, 0, options),
        }
    }
}

impl RosCell for u8 {
    const KIND: u8 = 2;

    fn write(grid: &mut Grid, place: Place, data: &[Self], options: LoadOptions) -> Result<()> {
        match place {
            Place::Area(area) => grid.write_costmap(area, data, 0, options),
            Place::Window(at, size) => grid.write_costmap_window(at, size, data, 0, options),
        }
    }
}

/// A message or an array, and where it goes.
pub struct RosData<'py, T: RosCell> {
    cells: Input<'py, T>,
    place: Place,
    role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// Later updates may count their cells from its corner.
    Whole,
    /// An update that does not say which message it belongs to.
    LoneUpdate,
    Part,
}

impl<'py, T: RosCell> RosData<'py, T> {
    /// `at` is a cell, a frame or a whole message, and takes the place of a message's own.
    pub fn new(data: &Any<'py>, at: Option<&Any<'py>>) -> PyResult<Self> {
        let py = data.py();
        let unpacked = helper(py, ("_ros", "unpack"), (data, T::get_dtype(py)))?;
        let (cells, own): (Any<'py>, Option<Any<'py>>) = unpacked.extract()?;
        let (cells, is_frame) = (Input::raster(&cells, "data")?, Any::is_instance_of::<PyFrame>);
        let role = match (&own, at) {
            (Some(place), _) | (None, Some(place)) if is_frame(place) => Role::Whole,
            (Some(_), None) => Role::LoneUpdate,
            _ => Role::Part,
        };
        let at = at.map(|at| helper(py, ("_ros", "place_update"), (&own, at))).transpose()?;
        let area = cells.area(Point::new(0, 0));
        let place = match at.or(own) {
            Some(at) => match at.extract() {
                Ok(PyFrame(frame)) => Place::Window(frame, [area.width, area.height]),
                Err(_) => Place::Area(cells.area(point(&at, "at")?)),
            },
            None => Place::Area(area),
        };
        Ok(Self { cells, place, role })
    }

    /// A grid may take windows from several topics, so it cannot tell which an update belongs to.
    pub fn write_to(&self, py: Python<'_>, cells: &Cells, options: LoadOptions) -> PyResult<()> {
        let (data, place, role) = (self.cells.items()?, self.place, self.role);
        if role == Role::LoneUpdate && cells.windows.load(Relaxed) & T::KIND != 0 {
            return Err(PyValueError::new_err(
                "data is an update, and this grid has taken a window with an origin of its own; \
                 pass the message that it updates as at",
            ));
        }
        detached(py, || {
            cells.change(|grid| {
                T::write(grid, place, data, options)?;
                if role == Role::Whole && !place.starts_with(grid) {
                    cells.windows.fetch_or(T::KIND, Relaxed);
                }
                Ok(())
            })
        })
    }

    pub fn to_grid(&self, py: Python<'_>, options: LoadOptions) -> PyResult<Grid> {
        let (data, area) = (self.cells.items()?, self.cells.area(Point::new(0, 0)));
        let frame = match self.place {
            Place::Window(frame, _) => frame,
            Place::Area(place) if place == area => Frame::default(),
            Place::Area(_) => return Err(PyValueError::new_err("data is only part of a map")),
        };
        detached(py, || {
            let mut grid = Grid::new(area.width, area.height)?;
            grid.set_frame(frame);
            T::write(&mut grid, Place::Area(area), data, options)?;
            Ok(grid)
        })
    }
}
