//! Many fields in one call, for fleets.

use moonnavkit::{BLOCKED, Field, Goal, Grid, Point, Result};
use numpy::{Element, PyArrayDescr, PyArrayDescrMethods, PyArrayMethods, dtype};
use pyo3::exceptions::{PyRuntimeWarning, PyValueError};
use pyo3::prelude::*;

use crate::arrays::{Any, Array, empty, points, shape_of};
use crate::errors::{detached, exception, warn};
use crate::grid::PyGrid;
use crate::options::{Keywords, field_options};
use crate::solution::IS_BLOCKED;

pub enum CostType {
    Full,
    Short,
}

impl CostType {
    pub fn parse(value: Option<&Any<'_>>) -> PyResult<Self> {
        let Some(value) = value else { return Ok(Self::Full) };
        let (py, given) = (value.py(), PyArrayDescr::new(value.py(), value)?);
        if given.is_equiv_to(&dtype::<u32>(py)) {
            Ok(Self::Full)
        } else if given.is_equiv_to(&dtype::<u16>(py)) {
            Ok(Self::Short)
        } else {
            Err(PyValueError::new_err(format!("dtype is {given}; it must be uint32 or uint16")))
        }
    }
}

/// One field that is solved for each goal in turn.
struct Solver {
    field: Field,
    /// A copy, so that all the answers are for one state of the map.
    grid: Grid,
}

impl Solver {
    fn new(grid: &Any<'_>, options: Option<&Keywords>) -> PyResult<Self> {
        let field = Field::new(field_options(options)?).map_err(exception)?;
        let cells = PyGrid::of(grid)?.get().0.clone();
        Ok(Self { field, grid: detached(grid.py(), || cells.look(Grid::try_clone))? })
    }

    /// An array with one block of `shape` for each goal. Ctrl-C stops it between goals.
    fn for_each<'py, T: Element>(
        &mut self,
        py: Python<'py>,
        (goals, shape): (&[Point], &[usize]),
        fill: impl Fn(&mut Field, &Grid, &mut [T]) -> Result<()> + Sync,
    ) -> PyResult<Array<'py, T>> {
        if let Some(&Point { x, y }) =
            goals.iter().find(|&&it| self.grid.weight(it) == Some(BLOCKED))
        {
            let message =
                format!("a goal does not count, so its field is empty: ({x}, {y}) {IS_BLOCKED}");
            warn(&py.get_type::<PyRuntimeWarning>(), &message)?;
        }
        let array = empty(py, &[&[goals.len()], shape].concat())?;
        let mut borrow = array.try_readwrite()?;
        let blocks = borrow.as_slice_mut()?.chunks_mut(shape.iter().product::<usize>().max(1));
        for (&goal, block) in goals.iter().zip(blocks) {
            detached(py, || {
                self.field.begin(&self.grid, &[Goal::from(goal)])?;
                fill(&mut self.field, &self.grid, block)
            })?;
            py.check_signals()?;
        }
        Ok(array)
    }

    /// A station that is off the grid is a slip, such as (y, x) for (x, y).
    fn stations(&self, value: &Any<'_>, name: &str) -> PyResult<Vec<Point>> {
        let cells = points(value, name)?.0;
        match cells.iter().enumerate().find(|(_, cell)| self.grid.weight(**cell).is_none()) {
            Some((index, Point { x, y })) => Err(PyValueError::new_err(format!(
                "{name}[{index}] is ({x}, {y}), which is off the grid; points are (x, y), in cells"
            ))),
            None => Ok(cells),
        }
    }
}

/// The costs to each of `goals` alone, in an array indexed [goal, y, x].
///
/// `dtype` and the options are those of `Field.costs` and `Field`.
#[pyfunction]
#[pyo3(signature = (grid, goals, *, dtype = None, **options))]
pub fn distance_tables<'py>(
    grid: &Any<'py>,
    goals: &Any<'py>,
    dtype: Option<&Any<'py>>,
    options: Option<&Keywords>,
) -> PyResult<Any<'py>> {
    let (py, mut solver) = (grid.py(), Solver::new(grid, options)?);
    let (goals, area) = (solver.stations(goals, "goals")?, solver.grid.bounds());
    let layout = (&goals[..], &shape_of(area)[..]);
    match CostType::parse(dtype)? {
        CostType::Full => (solver.for_each(py, layout, |field, grid, out| {
            field.repair(grid)?;
            field.read_costs(area, out, 0)
        }))
        .map(Bound::into_any),
        CostType::Short => (solver.for_each(py, layout, |field, grid, out| {
            field.repair(grid)?;
            field.read_costs_16(area, out, 0)
        }))
        .map(Bound::into_any),
    }
}

/// The cost of going from `stations[i]` to `targets[j]`, at [i, j], or `UNREACHABLE`.
///
/// `targets` are the stations themselves by default. The options are those of `Field`, except
/// `outward`. Each field is solved only as far as the stations.
#[pyfunction]
#[pyo3(signature = (grid, stations, targets = None, **options))]
pub fn cost_matrix<'py>(
    grid: &Any<'py>,
    stations: &Any<'py>,
    targets: Option<&Any<'py>>,
    options: Option<&Keywords>,
) -> PyResult<Any<'py>> {
    let (py, mut solver) = (grid.py(), Solver::new(grid, options)?);
    let (info, starts) = (solver.field.info(), solver.stations(stations, "stations")?);
    if info.outward {
        return Err(PyValueError::new_err("outward does not apply; [i, j] is from i to j"));
    }
    let goals = solver.stations(targets.unwrap_or(stations), "targets")?;
    let columns = solver.for_each(py, (&goals, &[starts.len()]), |field, grid, out| {
        // Covering would replace the caller's limit.
        if info.cost_limit > 0 { field.repair(grid) } else { field.cover(grid, &starts, 0) }?;
        field.cost_batch(&starts, out)
    })?;
    columns.getattr("T")?.call_method0("copy")
}
