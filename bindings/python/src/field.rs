//! The `Field` class.

use std::sync::Arc;

use moonnavkit::{
    DIRECTION_LINK, Direction, Field, FieldInfo, Frame, GoalStatus, Grid, Point, Rect, Result, Step,
};
use numpy::Element;
use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{
    self, Any, Array, Input, Rows, filled, helper, pair, pairs, point, points, position, rows,
    shape_of,
};
use crate::cells::{Cells, Lock};
use crate::derived::PyClearance;
use crate::errors::{detached, gather, warn};
use crate::grid::PyGrid;
use crate::options::{Keywords, Named, field_options, unsigned};
use crate::picture;
use crate::solution::Solution;
use crate::tables::CostType;
use crate::turns::Turn;

/// Every cell's remaining cost, next cell and goal, from one reverse search.
///
/// `grid` is a `Grid` or an array of weights. `goals` is one (x, y), a list of them, rows of
/// (x, y, start cost), or a boolean array of the grid's shape. With `starts`, the field is solved
/// only as far as they need, as by `cover`. With `solve=False` the work is left to `step`.
///
/// - `movement`: "4-way" (the default), "8-way", "any-angle" or "hex".
/// - `corners`: what an 8-way diagonal needs of the cells that it passes: "both-open" (the
///   default), "one-open" or "ignore".
/// - `step_costs`: the straight and diagonal prices of 8-way movement, (70, 99) by default.
/// - `hex_layout`: "odd-rows" (the default), "even-rows", "odd-columns", "even-columns" or "axial".
/// - `cost_limit`: leaves out cells that cost this much or more.
/// - `outward`: gives the costs of going out from the goals, as for a unit's range.
/// - `ties`, `backend`: see the manual. Every back end gives the same field.
#[pyclass(name = "Field", module = "moonnavkit", frozen)]
pub struct PyField {
    /// The grid that the field is repaired from.
    #[pyo3(get)]
    grid: Py<PyGrid>,
    cells: Arc<Cells>,
    /// The options as the caller named them.
    keywords: Py<PyDict>,
    /// Keeps them in step with the solution's.
    turn: Turn,
    pub solution: Lock<Solution>,
}

impl PyField {
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        query: impl FnOnce(&Field) -> Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || query(&self.solution.read().field))
    }

    fn ask_on<T: Send>(
        &self,
        py: Python<'_>,
        cells: &Cells,
        query: impl FnOnce(&Field, &Grid) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.ask(py, |field| cells.look(|grid| query(field, grid)))
    }

    /// Makes a change, and warns if it finishes a field that is empty for want of a goal.
    fn update<T: Send>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut Solution, &Grid) -> Result<T> + Send,
    ) -> PyResult<T> {
        let (answer, complaint) = detached(py, || {
            let mut solution = self.solution.write();
            Ok((self.cells.look(|grid| change(&mut solution, grid))?, solution.complaint()))
        })?;
        complaint.map_or(Ok(()), |message| warn(&py.get_type::<PyRuntimeWarning>(), &message))?;
        Ok(answer)
    }

    fn details(&self, py: Python<'_>) -> PyResult<FieldInfo> {
        self.ask(py, |field| Ok(field.info()))
    }

    fn raster<'py, T: Element>(
        &self,
        py: Python<'py>,
        area: Option<&Any<'_>>,
        copy: impl FnOnce(&Field, Rect, &mut [T], usize) -> Result<()> + Send,
    ) -> PyResult<Array<'py, T>> {
        let Rect { width, height, .. } = self.cells.bounds;
        let area = area.map_or(Ok(self.cells.bounds), |area| arrays::area(area, "area"))?;
        // An area that is too large must not size the array. The library then refuses it by name.
        let fits = (0..=width).contains(&area.width) && (0..=height).contains(&area.height);
        let shape = if fits { shape_of(area) } else { [0, 0] };
        filled(py, &shape, |out| copy(&self.solution.read().field, area, out, 0))
    }
}

#[pymethods]
impl PyField {
    #[new]
    #[pyo3(signature = (grid, goals, *, starts = None, margin = 0, solve = true, **options))]
    fn new<'py>(
        grid: &Any<'py>,
        goals: &Any<'_>,
        starts: Option<&Any<'_>>,
        margin: i64,
        solve: bool,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<Self> {
        let (py, keywords) = (grid.py(), copy_of(grid.py(), options)?.unbind());
        let (options, grid) = (field_options(options)?, PyGrid::of(grid)?);
        let cells = grid.get().0.clone();
        let goals = arrays::goals(goals, cells.bounds)?;
        let solution = detached(py, || cells.look(|grid| Solution::begin(grid, &goals, options)))?;
        let (solution, turn) = (Lock::new(solution), Turn::new(py)?);
        let field = Self { grid: grid.unbind(), cells, keywords, turn, solution };
        match (starts, solve) {
            (Some(starts), true) => field.cover(starts, margin)?,
            (Some(_), false) => {
                return Err(PyValueError::new_err("with solve=False, give starts to step instead"));
            }
            (None, true) => field.repair(py)?,
            (None, false) => {}
        }
        Ok(field)
    }

    /// Takes in the grid's edits, and finishes any pending work.
    ///
    /// The result is exactly that of a fresh build, at a cost that follows the size of the change.
    fn repair(&self, py: Python<'_>) -> PyResult<()> {
        self.update(py, |it, grid| it.field.repair(grid))
    }

    /// A repair that goes only as far as `starts` need, and `margin` more in cost.
    ///
    /// It sets `cost_limit`, which later repairs keep, until `set_goals` or `set_options`.
    #[pyo3(signature = (starts, margin = 0))]
    fn cover(&self, starts: &Any<'_>, margin: i64) -> PyResult<()> {
        let (cells, margin) = (points(starts, "starts")?.0, unsigned(margin, "margin")?);
        self.update(starts.py(), |it, grid| it.field.cover(grid, &cells, margin))
    }

    /// Does `cover`, but keeps all that is covered already.
    #[pyo3(signature = (starts, margin = 0))]
    fn extend(&self, starts: &Any<'_>, margin: i64) -> PyResult<()> {
        let (cells, margin) = (points(starts, "starts")?.0, unsigned(margin, "margin")?);
        self.update(starts.py(), |it, grid| it.field.extend(grid, &cells, margin))
    }

    /// Visits about `budget` cells of a repair, or with `starts` of a cover. True means ready.
    #[pyo3(signature = (budget, *, starts = None, margin = 0))]
    fn step(
        &self,
        py: Python<'_>,
        budget: i64,
        starts: Option<&Any<'_>>,
        margin: i64,
    ) -> PyResult<bool> {
        let (budget, margin) = (unsigned(budget, "budget")?, unsigned(margin, "margin")?);
        let starts = starts.map(|starts| points(starts, "starts")).transpose()?;
        self.update(py, |it, grid| match starts {
            Some((cells, _)) => it.field.step_cover(grid, &cells, margin, budget),
            None => it.field.step(grid, budget),
        })
    }

    /// Replaces the goals, and repairs. With `solve=False` that is left to `cover` or `step`.
    #[pyo3(signature = (goals, *, solve = true))]
    fn set_goals(&self, goals: &Any<'_>, solve: bool) -> PyResult<()> {
        let all = arrays::goals(goals, self.cells.bounds)?;
        self.update(goals.py(), |it, grid| {
            it.retarget(&all)?;
            if solve { it.field.repair(grid) } else { Ok(()) }
        })
    }

    /// Changes the options that are named, and repairs. None restores a default.
    #[pyo3(signature = (*, solve = true, **options))]
    fn set_options<'py>(
        &self,
        py: Python<'py>,
        solve: bool,
        options: Option<&Keywords<'py>>,
    ) -> PyResult<()> {
        let (kept, changes) = (self.keywords.bind(py), copy_of(py, options)?);
        self.turn.take(py, || {
            let all = kept.copy()?;
            all.update(changes.as_mapping())?;
            let options = field_options(Some(&all))?;
            detached(py, || self.solution.write().set_options(options))?;
            kept.update(changes.as_mapping())
        })?;
        if solve { self.repair(py) } else { Ok(()) }
    }

    /// Whether the field is ready, and has taken in every edit to its grid.
    #[getter]
    fn is_current(&self, py: Python<'_>) -> PyResult<bool> {
        self.ask_on(py, &self.cells, |field, grid| Ok(field.is_current(grid)))
    }

    /// A rough share of the pending work that is done, which is 1 only when the field is ready.
    #[getter]
    fn progress(&self, py: Python<'_>) -> PyResult<f32> {
        self.ask(py, |field| Ok(field.progress()))
    }

    /// The cost of a straight step onto a cell of weight 1.
    #[getter]
    fn unit(&self, py: Python<'_>) -> PyResult<u32> {
        Ok(self.details(py)?.unit)
    }

    /// The steps that agents may take.
    #[getter]
    fn movement(&self, py: Python<'_>) -> PyResult<&'static str> {
        Ok(self.details(py)?.movement.name())
    }

    /// The back end that solves the field.
    #[getter]
    fn backend(&self, py: Python<'_>) -> PyResult<&'static str> {
        Ok(self.details(py)?.backend.name())
    }

    /// The limit that was given or that covering chose, if any.
    #[getter]
    fn cost_limit(&self, py: Python<'_>) -> PyResult<Option<u32>> {
        Ok(Some(self.details(py)?.cost_limit).filter(|&limit| limit > 0))
    }

    /// The number of cells that have a route.
    #[getter]
    fn reachable_cells(&self, py: Python<'_>) -> PyResult<u32> {
        Ok(self.details(py)?.reachable_cells)
    }

    /// Whether the goal with this index is "accepted", "off-grid", "blocked" or "repeated".
    fn goal_status(&self, py: Python<'_>, index: i64) -> PyResult<&'static str> {
        let index = unsigned(index, "index")? as usize;
        self.ask(py, |field| field.goal_status(index)).map(GoalStatus::name)
    }

    /// The exact costs, indexed [y, x], with `UNREACHABLE` where there is no route.
    ///
    /// `dtype` is uint32, or uint16 with `UNREACHABLE_16`. A cost that does not fit is an error.
    #[pyo3(signature = (area = None, *, dtype = None))]
    fn costs<'py>(
        &self,
        py: Python<'py>,
        area: Option<&Any<'_>>,
        dtype: Option<&Any<'_>>,
    ) -> PyResult<Any<'py>> {
        Ok(match CostType::parse(dtype)? {
            CostType::Full => self.raster(py, area, Field::read_costs)?.into_any(),
            CostType::Short => self.raster(py, area, Field::read_costs_16)?.into_any(),
        })
    }

    /// The costs as lengths over ground of weight 1, in the frame's units. No route is `inf`.
    #[pyo3(signature = (area = None))]
    fn distances<'py>(&self, py: Python<'py>, area: Option<&Any<'_>>) -> PyResult<Any<'py>> {
        let cell_size = self.ask_on(py, &self.cells, |_, grid| Ok(grid.frame().cell_size()))?;
        let costs = self.raster(py, area, Field::read_costs)?;
        helper(py, ("_arrays", "distances"), (costs, self.unit(py)?, cell_size))
    }

    /// The index of the goal at which each cell's route ends, or `UNREACHABLE`.
    #[pyo3(signature = (area = None))]
    fn goal_indices<'py>(
        &self,
        py: Python<'py>,
        area: Option<&Any<'_>>,
    ) -> PyResult<Array<'py, u32>> {
        self.raster(py, area, Field::read_goals)
    }

    /// Each cell's step: an index into `DIRECTIONS`, or one of the `DIRECTION_` constants.
    #[pyo3(signature = (area = None))]
    fn directions<'py>(&self, py: Python<'py>, area: Option<&Any<'_>>) -> PyResult<Array<'py, u8>> {
        self.raster(py, area, Field::read_directions)
    }

    /// The remaining cost from one cell, or None if it has no route.
    fn cost(&self, cell: &Any<'_>) -> PyResult<Option<u32>> {
        let at = point(cell, "cell")?;
        self.ask(cell.py(), |field| field.cost(at))
    }

    /// The index of the goal at which the route from one cell ends, or None.
    fn goal(&self, cell: &Any<'_>) -> PyResult<Option<u32>> {
        let at = point(cell, "cell")?;
        self.ask(cell.py(), |field| field.goal(at))
    }

    /// The next cell of the route from one cell, or None at a goal or with no route.
    fn next(&self, cell: &Any<'_>) -> PyResult<Option<(i32, i32)>> {
        let at = point(cell, "cell")?;
        Ok(destination(self.ask(cell.py(), |field| field.next(at))?).map(pair))
    }

    /// Whether the next step from a cell is a link.
    fn is_at_link(&self, cell: &Any<'_>) -> PyResult<bool> {
        let (Point { x, y }, mut code) = (point(cell, "cell")?, [0]);
        self.ask(cell.py(), |field| field.read_directions(Rect::new(x, y, 1, 1), &mut code, 0))?;
        Ok(code == [DIRECTION_LINK])
    }

    /// The costs of cells of the shape (..., 2), with `UNREACHABLE` where there is no route.
    fn costs_at<'py>(&self, cells: &Any<'py>) -> PyResult<Array<'py, u32>> {
        let (all, shape) = points(cells, "cells")?;
        let copy = |out: &mut [u32]| self.solution.read().field.cost_batch(&all, out);
        filled(cells.py(), &shape[..shape.len() - 1], copy)
    }

    /// Each of `cells`, of the shape (..., 2), one step on. One at a goal or with no route stays.
    fn next_cells<'py>(&self, cells: &Any<'py>) -> PyResult<Array<'py, i32>> {
        let (all, shape) = points(cells, "cells")?;
        filled(cells.py(), &shape, |out| {
            let mut steps = gather(all.iter().map(|_| Step::NotFound))?;
            self.solution.read().field.next_batch(&all, &mut steps)?;
            for ((out, step), &cell) in out.as_chunks_mut().0.iter_mut().zip(steps).zip(&all) {
                *out = pair(destination(step).unwrap_or(cell)).into();
            }
            Ok(())
        })
    }

    /// Unit vectors to steer by, for world positions of the shape (..., 2).
    ///
    /// A heading is zero at a goal, at a link and with no route.
    fn headings<'py>(&self, positions: &Any<'py>) -> PyResult<Array<'py, f32>> {
        let input = Input::<f64>::records(positions, "positions", &["x", "y"])?;
        let all: &[[f64; 2]] = input.items()?.as_chunks().0;
        filled(positions.py(), input.shape(), |out| {
            // Steering takes 32-bit floats, which are too coarse for a survey's coordinates.
            let frame = self.cells.look(|grid| Ok(grid.frame()))?;
            let ([left, top], [cosine, sine]) = (frame.origin(), frame.rotation());
            let local = Frame::new([0.0; 2], frame.cell_size())?.with_rotation(cosine, sine)?;
            self.solution.read().field.steer(
                local,
                all.iter().zip(out.as_chunks_mut().0),
                |([x, y], _)| [(x - left) as f32, (y - top) as f32],
                |(_, out), heading| *out = heading.vector(),
            )
        })
    }

    /// The cells of the route from `start` to its goal, as rows of (x, y). With no route, none.
    fn path<'py>(&self, start: &Any<'py>) -> PyResult<Rows<'py, i32>> {
        let (py, start) = (start.py(), point(start, "start")?);
        rows(py, self.ask(py, |field| pairs(field.path(start)?))?)
    }

    /// A few cells of that route, to be joined by straight lines. They stop at a link.
    fn waypoints<'py>(&self, start: &Any<'py>) -> PyResult<Rows<'py, i32>> {
        let (py, start) = (start.py(), point(start, "start")?);
        rows(py, self.ask_on(py, &self.cells, |field, grid| pairs(field.waypoints(grid, start)?))?)
    }

    /// The route from a world position as straight legs to drive, in world positions.
    ///
    /// Legs cut across graded ground, and stop at a link. With a `spacing`, none is longer.
    #[pyo3(signature = (start, *, spacing = 0.0))]
    fn polyline<'py>(&self, start: &Any<'py>, spacing: f64) -> PyResult<Rows<'py, f64>> {
        let (py, start) = (start.py(), position(start, "start")?);
        let trace = |field: &Field, grid: &Grid| gather(field.polyline(grid, start, spacing)?);
        rows(py, self.ask_on(py, &self.cells, trace)?)
    }

    /// The fewest 4-way steps from a cell outside the field into it, if there are at most `radius`.
    ///
    /// They go over the open cells of `walls`. By default that is the field's grid, or the source
    /// of a `Clearance`.
    #[pyo3(signature = (start, *, walls = None, radius = 64))]
    fn way_in<'py>(
        &self,
        start: &Any<'py>,
        walls: Option<&PyGrid>,
        radius: i64,
    ) -> PyResult<Rows<'py, i32>> {
        let (py, start, radius) = (start.py(), point(start, "start")?, unsigned(radius, "radius")?);
        let is_body = self.grid.bind(py).is_instance_of::<PyClearance>();
        let own = self.cells.source.as_ref().filter(|_| is_body).unwrap_or(&self.cells);
        let walls = walls.map_or(own, |walls| &walls.0);
        rows(py, self.ask_on(py, walls, |field, walls| pairs(field.way_in(walls, start, radius)?))?)
    }

    /// The nearest cell that has a route, within `radius` cells in a straight line, or None.
    fn nearest(&self, cell: &Any<'_>, radius: i64) -> PyResult<Option<(i32, i32)>> {
        let (at, radius) = (point(cell, "cell")?, unsigned(radius, "radius")?);
        Ok(self.ask(cell.py(), |field| field.nearest(at, radius))?.map(pair))
    }

    /// Every move that begins a cheapest route from a cell: names from `DIRECTIONS`, and "link".
    fn optimal_moves(&self, cell: &Any<'_>) -> PyResult<Vec<&'static str>> {
        let (py, at) = (cell.py(), point(cell, "cell")?);
        let moves = self.ask_on(py, &self.cells, |field, grid| field.optimal_moves(grid, at))?;
        let ways = Direction::ALL.into_iter().filter(|&way| moves.contains(way));
        Ok(ways.map(Named::name).chain(moves.has_link().then_some("link")).collect())
    }

    /// Whether a building on `area` would leave any of `starts` that has a route now without one.
    ///
    /// On a `Clearance`, a gap that is left too narrow counts as closed.
    fn would_cut_off(&self, area: &Any<'_>, starts: &Any<'_>) -> PyResult<bool> {
        let (site, starts) = (arrays::area(area, "area")?, points(starts, "starts")?.0);
        detached(area.py(), || self.solution.write().cuts_off(&self.cells, site, &starts))
    }

    /// A hash of every cost, goal and step, which is the same on every machine and in every binding.
    fn checksum(&self, py: Python<'_>) -> PyResult<u64> {
        self.ask(py, Field::checksum)
    }

    /// Another field on the same grid, with any unfinished work.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.turn.take(py, || {
            let solution = Lock::new(detached(py, || self.solution.read().try_clone())?);
            let (keywords, turn) = (self.keywords.bind(py).copy()?.unbind(), Turn::new(py)?);
            let (grid, cells) = (self.grid.clone_ref(py), self.cells.clone());
            Ok(Self { grid, cells, keywords, turn, solution })
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (Rect { width, height, .. }, movement) = (self.cells.bounds, self.movement(py)?);
        Ok(format!("<Field, {movement}, {width} wide and {height} high>"))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        let draw = |field: &Field, grid: &Grid| {
            (field.progress() == 1.0).then(|| picture::of_field(field, grid)).transpose()
        };
        self.ask_on(py, &self.cells, draw)?.map(picture::encode).transpose()
    }
}

fn destination(step: Step) -> Option<Point> {
    match step {
        Step::To(cell) => Some(cell),
        Step::AtGoal | Step::NotFound => None,
    }
}

fn copy_of<'py>(py: Python<'py>, keywords: Option<&Keywords<'py>>) -> PyResult<Bound<'py, PyDict>> {
    keywords.map_or_else(|| Ok(PyDict::new(py)), PyDictMethods::copy)
}
