//! The `Grid` class.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use moonnavkit::{
    BLOCKED, Corners, Direction, Grid, HeightOptions, Link, Map, MaskOptions, Point, Probe, Rect,
    Result,
};
use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::arrays::{
    self, Any, Array, Input, Rows, filled, helper, pair, point, read_only, rows, shape_of,
};
use crate::cells::{Cells, Store};
use crate::errors::{detached, gather};
use crate::frame::PyFrame;
use crate::loading::{RosData, warn_of_notes};
use crate::options::{Keywords, Named, load_options, optional, ros_options, search_options};
use crate::picture;

/// A map of cells that weigh 1 to 65,535, or 0 for a wall. A step pays for the cell that it enters.
///
/// `weights` is any two-dimensional array of whole numbers, indexed [y, x], and is copied. In a
/// boolean array True is open ground. Read and edit the grid as an array: `grid[2:5, 7] = 0`.
#[pyclass(name = "Grid", module = "moonnavkit", frozen, subclass)]
pub struct PyGrid(pub Arc<Cells>);

impl From<Grid> for PyGrid {
    fn from(grid: Grid) -> Self {
        Self(Cells::new(Store::Plain(Box::new(grid)), None))
    }
}

impl PyGrid {
    /// The grid itself, or a new one for an array.
    pub fn of<'py>(value: &Any<'py>) -> PyResult<Bound<'py, Self>> {
        match value.cast() {
            Ok(grid) => Ok(grid.clone()),
            Err(_) => Bound::new(value.py(), Self::new(value, None)?),
        }
    }

    fn look<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Grid) -> Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || self.0.look(work))
    }

    fn edit(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Grid) -> Result<()> + Send,
    ) -> PyResult<()> {
        let cells = self.0.editable()?;
        detached(py, || cells.change(work))
    }

    fn copy_out<'py>(&self, py: Python<'py>, area: Rect) -> PyResult<Array<'py, u16>> {
        filled(py, &shape_of(area), |out| self.0.look(|grid| grid.read_weights(area, out, 0)))
    }

    /// The area that an index touches, and the index within that area.
    fn window<'py>(&self, key: &Any<'py>) -> PyResult<(Rect, Any<'py>)> {
        let found = helper(key.py(), ("_indexing", "window"), (key, self.shape()))?;
        let ([x, y, width, height], inner): ([i32; 4], Any<'py>) = found.extract()?;
        Ok((Rect::new(x, y, width, height), inner))
    }

    fn heights<'py>(&self, heights: &Any<'py>) -> PyResult<Input<'py, f32>> {
        Input::of(helper(heights.py(), ("_arrays", "heights"), (heights, self.shape()))?)
    }

    fn lay_mask(&self, py: Python<'_>, mask: &Self, options: MaskOptions) -> PyResult<()> {
        let cells = self.0.editable()?;
        detached(py, || cells.change_with(&mask.0, |grid, mask| grid.add_mask(mask, options)))
    }
}

#[pymethods]
impl PyGrid {
    #[new]
    #[pyo3(signature = (weights, *, frame = None))]
    fn new(weights: &Any<'_>, frame: Option<PyFrame>) -> PyResult<Self> {
        let input = Input::raster(weights, "weights")?;
        let (area, items) = (input.area(Point::new(0, 0)), input.items()?);
        let mut grid =
            detached(weights.py(), || Grid::from_weights(area.width, area.height, items))?;
        grid.set_frame(frame.map(|frame| frame.0).unwrap_or_default());
        Ok(grid.into())
    }

    /// Reads a ROS map, an image, a CSV file, an ESRI raster, a Moving AI map or text art.
    ///
    /// The options are `format`, `free_weight`, `unknown_weight`, `wall_mask` and `weight_scale`.
    /// Whatever looks doubtful in the file is given as a `MapWarning`.
    #[staticmethod]
    #[pyo3(signature = (path, **options))]
    fn load(py: Python<'_>, path: PathBuf, options: Option<&Keywords>) -> PyResult<Self> {
        let options = load_options(options)?;
        let map = detached(py, || Map::load(&path, options)).map_err(|error| {
            let is_missing = error.is_instance_of::<PyOSError>(py) && !path.exists();
            if is_missing {
                PyFileNotFoundError::new_err(error.value(py).to_string())
            } else {
                error
            }
        })?;
        warn_of_notes(py, map).map(Self::from)
    }

    /// Does `load` on a file's contents. For a ROS map, `data` is the YAML and `image` its picture.
    #[staticmethod]
    #[pyo3(signature = (data, *, image = None, **options))]
    fn from_bytes(
        py: Python<'_>,
        data: PyBackedBytes,
        image: Option<PyBackedBytes>,
        options: Option<&Keywords>,
    ) -> PyResult<Self> {
        let options = load_options(options)?;
        let map = detached(py, || match &image {
            Some(image) => Map::from_ros_memory(&data, image, options),
            None => Map::from_memory(&data, options),
        })?;
        warn_of_notes(py, map).map(Self::from)
    }

    /// A grid with the cells and frame of a `nav_msgs/OccupancyGrid`. See `write_occupancy`.
    #[staticmethod]
    #[pyo3(signature = (data, **options))]
    fn from_occupancy(data: &Any<'_>, options: Option<&Keywords>) -> PyResult<Self> {
        RosData::<i8>::new(data, None)?.to_grid(data.py(), ros_options(options)?).map(Self::from)
    }

    /// A grid with the cells and frame of a `nav2_msgs/Costmap`. See `write_costmap`.
    #[staticmethod]
    #[pyo3(signature = (data, **options))]
    fn from_costmap(data: &Any<'_>, options: Option<&Keywords>) -> PyResult<Self> {
        RosData::<u8>::new(data, None)?.to_grid(data.py(), ros_options(options)?).map(Self::from)
    }

    /// Writes an `OccupancyGrid`, an update to one, or an array of such values.
    ///
    /// 0 to 99 weigh `free_weight` plus the value, -1 weighs `unknown_weight`, and the rest are
    /// walls. A message is placed by its own origin, and an array at cell (0, 0). `at` gives another
    /// place: a cell, or a `Frame`, with which the data may overhang the grid.
    ///
    /// An update counts its cells from the corner of the message that it updates. Pass that message
    /// as `at`, which is required once the grid has taken a window with an origin of its own.
    #[pyo3(signature = (data, *, at = None, **options))]
    fn write_occupancy<'py>(
        &self,
        data: &Any<'py>,
        at: Option<&Any<'py>>,
        options: Option<&Keywords>,
    ) -> PyResult<()> {
        RosData::<i8>::new(data, at)?.write_to(data.py(), self.0.editable()?, ros_options(options)?)
    }

    /// The same for a Nav2 costmap, in which 253 and 254 are walls and 255 is unknown.
    #[pyo3(signature = (data, *, at = None, **options))]
    fn write_costmap<'py>(
        &self,
        data: &Any<'py>,
        at: Option<&Any<'py>>,
        options: Option<&Keywords>,
    ) -> PyResult<()> {
        RosData::<u8>::new(data, at)?.write_to(data.py(), self.0.editable()?, ros_options(options)?)
    }

    /// Adds a Nav2 keep-out mask, placed by its frame. Read the mask with `unknown_weight=1`.
    fn add_keep_out_mask(&self, py: Python<'_>, mask: &Self) -> PyResult<()> {
        self.lay_mask(py, mask, MaskOptions::keep_out())
    }

    /// Adds a Nav2 speed mask, whose value v sets the limit `base + multiplier * v`.
    ///
    /// Ground of `free_weight` then weighs in proportion to the time that it takes. The defaults
    /// are for limits in percent. Read the mask with `unknown_weight=1`.
    #[pyo3(
        signature = (mask, *, base = 100.0, multiplier = -1.0, top_speed = 100.0, free_weight = 1),
        text_signature = "($self, mask, *, base=100.0, multiplier=-1.0, top_speed=100.0, free_weight=1)"
    )]
    fn add_speed_mask(
        &self,
        py: Python<'_>,
        mask: &Self,
        base: f64,
        multiplier: f64,
        top_speed: f64,
        free_weight: i64,
    ) -> PyResult<()> {
        let free_weight = arrays::whole(free_weight.into_pyobject(py)?.as_any(), "free_weight")?;
        self.lay_mask(py, mask, MaskOptions::speed(base, multiplier, top_speed, free_weight))
    }

    /// (height, width), as for an array.
    #[getter]
    fn shape(&self) -> (i32, i32) {
        (self.0.bounds.height, self.0.bounds.width)
    }

    /// Where the grid lies in the world. Lengths and positions are in its units.
    #[getter]
    fn frame(&self, py: Python<'_>) -> PyResult<PyFrame> {
        self.look(py, |grid| Ok(PyFrame(grid.frame())))
    }

    #[setter]
    fn set_frame(&self, py: Python<'_>, frame: PyFrame) -> PyResult<()> {
        self.edit(py, |grid| {
            grid.set_frame(frame.0);
            Ok(())
        })
    }

    /// A read-only copy of the weights. To edit them, index the grid itself.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u16>> {
        read_only(self.copy_out(py, self.0.bounds)?)
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Any<'py>>,
        copy: Option<bool>,
    ) -> PyResult<Any<'py>> {
        if copy == Some(false) {
            return Err(PyValueError::new_err("a Grid gives its weights only as a copy"));
        }
        py.import("numpy")?.call_method1("asarray", (self.copy_out(py, self.0.bounds)?, dtype))
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, key: &Any<'py>) -> PyResult<Any<'py>> {
        let (py, (area, inner)) = (key.py(), this.get().window(key)?);
        helper(py, ("_indexing", "read"), (this, key, this.get().copy_out(py, area)?, inner))
    }

    fn __setitem__(&self, key: &Any<'_>, weights: &Any<'_>) -> PyResult<()> {
        let (py, (area, inner)) = (key.py(), self.window(key)?);
        let edits = helper(py, ("_indexing", "edits"), (shape_of(area), inner, weights))?;
        let edits = Input::<i32>::of(edits)?;
        let edits = edits.items()?;
        // The other cells are read under the same lock, so no other thread's edit is undone.
        self.edit(py, |grid| {
            let mut block = gather(edits.iter().map(|_| BLOCKED))?;
            grid.read_weights(area, &mut block, 0)?;
            for (weight, &edit) in block.iter_mut().zip(edits) {
                *weight = edit.try_into().unwrap_or(*weight);
            }
            grid.write_weights(area, &block, 0)
        })
    }

    /// Gives one weight to the cells under a circle, as `fill_polygon` does.
    #[pyo3(signature = (centre, radius, weight = None))]
    fn fill_circle(&self, centre: &Any<'_>, radius: f64, weight: Option<&Any<'_>>) -> PyResult<()> {
        let (at, weight) = (arrays::position(centre, "centre")?, weight_or_wall(weight)?);
        self.edit(centre.py(), |grid| grid.fill_circle(at, radius, weight))
    }

    /// Gives one weight to the cells under a polygon of world positions, widened by `radius`.
    ///
    /// With no `weight` it blocks every cell that it overlaps. Another weight takes the cells whose
    /// centres are in it. Two points make a line.
    #[pyo3(signature = (points, weight = None, *, radius = 0.0))]
    fn fill_polygon(
        &self,
        points: &Any<'_>,
        weight: Option<&Any<'_>>,
        radius: f64,
    ) -> PyResult<()> {
        let corners = Input::records(points, "points", &["x", "y"])?.map(|point| point)?;
        let weight = weight_or_wall(weight)?;
        self.edit(points.py(), |grid| grid.fill_polygon(&corners, radius, weight))
    }

    /// Blocks the cells that are too steep, and bars the steps that are too high. It opens nothing.
    ///
    /// `heights` has the ground at each cell's centre, in the frame's units, with NaN where there is
    /// none. `max_slope` is a rise over a run. A ledge of up to `max_drop` can be taken downwards.
    #[pyo3(signature = (heights, *, max_slope = 1.0, step_height = 0.0, max_drop = 0.0))]
    fn apply_heights(
        &self,
        heights: &Any<'_>,
        max_slope: f32,
        step_height: f32,
        max_drop: f32,
    ) -> PyResult<()> {
        let options = HeightOptions::default()
            .max_slope(max_slope)
            .step_height(step_height)
            .max_drop(max_drop);
        let input = self.heights(heights)?;
        let items = input.items()?;
        self.edit(heights.py(), |grid| grid.apply_heights(items, options))
    }

    /// The ground's height at each world position, or NaN. It stays level up to a wall or a barrier.
    fn heights_at<'py>(&self, heights: &Any<'py>, positions: &Any<'py>) -> PyResult<Any<'py>> {
        let (input, places) =
            (self.heights(heights)?, Input::<f64>::records(positions, "positions", &["x", "y"])?);
        let (items, (pairs, _)) = (input.items()?, places.items()?.as_chunks());
        let found = filled(heights.py(), &places.shape()[..places.shape().len() - 1], |out| {
            self.0.look(|grid| {
                out.iter_mut()
                    .zip(pairs)
                    .try_for_each(|(out, &at)| grid.height_at(items, at).map(|it| *out = it))
            })
        })?;
        found.get_item(())
    }

    /// A read-only copy of the barriers. Bit k bars the step out of a cell along `DIRECTIONS[k]`.
    #[getter]
    fn barriers<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, u8>> {
        let area = self.0.bounds;
        let copy = |out: &mut [u8]| self.0.look(|grid| grid.read_barriers(area, out, 0));
        read_only(filled(py, &shape_of(area), copy)?)
    }

    /// Sets barriers from an array of bits, whose first cell goes to the cell `at`, or to (0, 0).
    #[pyo3(signature = (bits, *, at = None))]
    fn write_barriers(&self, bits: &Any<'_>, at: Option<&Any<'_>>) -> PyResult<()> {
        let input = Input::raster(bits, "bits")?;
        let at = at.map_or(Ok(Point::new(0, 0)), |at| point(at, "at"))?;
        let (area, items) = (input.area(at), input.items()?);
        self.edit(bits.py(), |grid| grid.write_barriers(area, items, 0))
    }

    /// Bars the step between `cell` and its neighbour on `side`, such as "+x", both ways.
    #[pyo3(signature = (cell, side, *, is_there = true))]
    fn set_thin_wall(&self, cell: &Any<'_>, side: &Any<'_>, is_there: bool) -> PyResult<()> {
        let (py, cell, side) = (cell.py(), point(cell, "cell")?, Direction::parse(side, "side")?);
        self.edit(py, |grid| grid.set_thin_wall(cell, side, is_there))
    }

    /// Bars every step that begins or ends in `area` and goes against the straight direction `way`.
    fn make_one_way(&self, area: &Any<'_>, way: &Any<'_>) -> PyResult<()> {
        let (py, area, way) =
            (area.py(), arrays::area(area, "area")?, Direction::parse(way, "way")?);
        self.edit(py, |grid| grid.make_one_way(area, way))
    }

    /// Puts a thin wall all round `area`, such as one of several floors that lie side by side.
    fn enclose(&self, area: &Any<'_>) -> PyResult<()> {
        let (py, area) = (area.py(), arrays::area(area, "area")?);
        self.edit(py, |grid| grid.enclose(area))
    }

    /// A copy of the links, as rows of (from x, from y, to x, to y, cost).
    #[getter]
    fn links<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i32>> {
        let row = |Link { from, to, cost }| [from.x, from.y, to.x, to.y, cost as i32];
        let links = rows(py, self.look(py, |grid| gather(grid.links().map(row)))?)?;
        read_only(links.into_any().cast_into()?)
    }

    /// Adds or changes one-way links, given as rows like those of `links`. A cost of 0 removes one.
    ///
    /// A link's cost is in straight steps onto ground of weight 1.
    fn set_links(&self, links: &Any<'_>) -> PyResult<()> {
        let columns = ["from x", "from y", "to x", "to y", "cost"];
        // All five are at least 0, and a coordinate that turns negative is refused as off the grid.
        let cell = |x: u32, y: u32| Point::new(x as i32, y as i32);
        let all = Input::records(links, "links", &columns)?
            .map(|[x, y, to_x, to_y, cost]| Link::new(cell(x, y), cell(to_x, to_y), cost))?;
        self.edit(links.py(), |grid| grid.set_links(&all))
    }

    /// Whether the straight line between two cells' centres crosses only open cells.
    #[pyo3(signature = (start, end, *, corners = None))]
    fn has_line_of_sight(
        &self,
        start: &Any<'_>,
        end: &Any<'_>,
        corners: Option<&Any<'_>>,
    ) -> PyResult<bool> {
        let (from, to, corners) = line(start, end, corners)?;
        self.look(start.py(), |grid| Ok(grid.line_of_sight(from, to, corners)))
    }

    /// Whether that line is in sight, and also crosses no barrier the barred way.
    #[pyo3(signature = (start, end, *, corners = None))]
    fn has_line_of_travel(
        &self,
        start: &Any<'_>,
        end: &Any<'_>,
        corners: Option<&Any<'_>>,
    ) -> PyResult<bool> {
        let (from, to, corners) = line(start, end, corners)?;
        self.look(start.py(), |grid| Ok(grid.line_of_travel(from, to, corners)))
    }

    /// Goals that send each agent to a cell or area, or as near as it can get within `tolerance`.
    ///
    /// They are rows of (x, y, start cost). The start costs are large, and count in a field's costs.
    fn goals_near<'py>(&self, area: &Any<'py>, tolerance: f64) -> PyResult<Rows<'py, i32>> {
        let (py, area) = (area.py(), arrays::area(area, "area")?);
        let goals = self.look(py, |grid| {
            let near = grid.goals_near(area, tolerance)?;
            gather(near.map(|goal| [goal.x, goal.y, goal.start_cost as i32]))
        })?;
        rows(py, goals)
    }

    /// Of the cells that `start` can reach, the nearest to `target`, or None if `start` is not open.
    ///
    /// The options are `movement`, `corners` and `step_costs`, as for a `Search`.
    #[pyo3(signature = (start, target, **options))]
    fn nearest_reachable(
        &self,
        start: &Any<'_>,
        target: &Any<'_>,
        options: Option<&Keywords>,
    ) -> PyResult<Option<(i32, i32)>> {
        let (from, to) = (point(start, "start")?, point(target, "target")?);
        let (options, mut probe) = (search_options(options)?, Probe::new());
        Ok(self
            .look(start.py(), |grid| probe.nearest_reachable(grid, from, to, options))?
            .map(pair))
    }

    /// A plain grid with the same weights, frame, barriers and links.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let copy = Self::from(self.look(py, Grid::try_clone)?);
        copy.0.windows.store(self.0.windows.load(Relaxed), Relaxed);
        Ok(copy)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        // The copy cannot change between the reads of its parts.
        helper(py, ("_stored", "reduce_grid"), (self.copy(py)?,))
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let Rect { width, height, .. } = this.get().0.bounds;
        Ok(format!("<{}, {width} wide and {height} high>", this.get_type().name()?))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        picture::encode(self.look(py, picture::of_grid)?)
    }
}

fn weight_or_wall(weight: Option<&Any<'_>>) -> PyResult<u16> {
    weight.map_or(Ok(BLOCKED), |weight| arrays::whole(weight, "weight"))
}

fn line(
    start: &Any<'_>,
    end: &Any<'_>,
    corners: Option<&Any<'_>>,
) -> PyResult<(Point, Point, Corners)> {
    Ok((
        point(start, "start")?,
        point(end, "end")?,
        optional(corners, "corners")?.unwrap_or_default(),
    ))
}
