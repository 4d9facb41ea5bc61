//! The `Simulation` class.

use std::sync::Arc;

use moonnavkit::{
    Change, Command, Event, Query, Result, Simulation, SimulationOptions, Unit, UnitOptions,
    UnitState,
};
use numpy::{IntoPyArray, PyArray1, PyArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList};

use crate::arrays::{Any, Input, area, helper, position, rows, whole};
use crate::cells::{Cells, Lock};
use crate::errors::{detached, exception, gather};
use crate::grid::PyGrid;
use crate::options::optional;
use crate::threads::Threads;

type Ids<'py> = Bound<'py, PyArray1<u64>>;
type Maybe<'a, 'py> = Option<&'a Any<'py>>;

/// Runs a game's units on a grid: it takes their commands, finds their routes and moves them.
///
/// Units are named by ids, one or many, and those that are gone are passed over. `budget` is the
/// work that a tick may spend on fields. Cells heavier than `full_speed_weight` slow units. With
/// `waits_at_links`, a unit waits at a link until it is teleported. `workers` is the number of
/// threads that a step uses, and changes no result.
#[pyclass(name = "Simulation", module = "moonnavkit", frozen)]
pub struct PySimulation {
    cells: Arc<Cells>,
    sim: Lock<Simulation>,
    threads: Threads,
}

impl PySimulation {
    fn look<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Simulation) -> Result<T> + Send,
    ) -> PyResult<T> {
        detached(py, || work(&self.sim.read()))
    }

    fn command(
        &self,
        units: &Any<'_>,
        command: Command,
        [queued, formation]: [bool; 2],
    ) -> PyResult<()> {
        let command = if queued { command.queued() } else { command };
        let (command, ids) =
            (if formation { command.in_formation() } else { command }, ids(units, "units")?);
        detached(units.py(), || self.sim.write().command(command, &ids))
    }

    fn change(&self, units: &Any<'_>, change: Change) -> PyResult<()> {
        let ids = ids(units, "units")?;
        detached(units.py(), || self.sim.write().change(change, &ids))
    }

    /// The answer to one query, or a list of them if `shape` is that of many points.
    fn answers<'py>(
        &self,
        py: Python<'py>,
        queries: Vec<Query>,
        shape: &[usize],
    ) -> PyResult<Any<'py>> {
        let answers = self.look(py, |sim| {
            let mut answers = gather(queries.iter().map(|_| Vec::new()))?;
            for (&query, answer) in queries.iter().zip(&mut answers) {
                let mut room = Ok(());
                sim.find(query, |unit| match answer.try_reserve(1) {
                    Ok(()) => answer.push(unit.0),
                    refusal => room = refusal,
                })?;
                room?;
            }
            Ok(answers)
        })?;
        let arrays = PyList::new(py, answers.into_iter().map(|answer| answer.into_pyarray(py)))?;
        if shape.len() == 1 { arrays.get_item(0) } else { Ok(arrays.into_any()) }
    }
}

#[pymethods]
impl PySimulation {
    #[new]
    #[pyo3(signature = (grid, *, budget = None, full_speed_weight = None, waits_at_links = false, workers = None, backend = None))]
    fn new(
        grid: &Any<'_>,
        budget: Maybe<'_, '_>,
        full_speed_weight: Maybe<'_, '_>,
        waits_at_links: bool,
        workers: Maybe<'_, '_>,
        backend: Maybe<'_, '_>,
    ) -> PyResult<Self> {
        let options = SimulationOptions::default()
            .budget(budget.map_or(Ok(0), |it| whole(it, "budget"))?)
            .full_speed_weight(
                full_speed_weight.map_or(Ok(0), |it| whole(it, "full_speed_weight"))?,
            )
            .waits_at_links(waits_at_links)
            .backend(optional(backend, "backend")?.unwrap_or_default());
        let (cells, threads) = (PyGrid::of(grid)?.get().0.clone(), Threads::new(workers)?);
        let sim = detached(grid.py(), || cells.look(|grid| Simulation::new(grid, options)))?;
        Ok(Self { cells, sim: Lock::new(sim), threads })
    }

    /// Adds an idle unit at each row of (x, y), and returns their ids.
    ///
    /// A unit that stands makes way for its own `team`, from 0 to 31, and blocks the others. A `ghost`
    /// passes through other units.
    #[pyo3(signature = (positions, radius, speed, *, mass = 1.0, team = None, ghost = false))]
    fn add<'py>(
        &self,
        positions: &Any<'py>,
        radius: f32,
        speed: f32,
        mass: f32,
        team: Maybe<'_, 'py>,
        ghost: bool,
    ) -> PyResult<Ids<'py>> {
        let options = UnitOptions::new(radius, speed)
            .mass(mass)
            .ghost(ghost)
            .team(team.map_or(Ok(0), |it| whole(it, "team"))?);
        let (py, places) = (positions.py(), points(positions, "positions")?.0);
        let units = detached(py, || self.sim.write().add(options, &places))?;
        Ok(units.into_iter().map(|unit| unit.0).collect::<Vec<_>>().into_pyarray(py))
    }

    /// Removes units. Their chasers stop, or go on to their next command.
    fn remove(&self, units: &Any<'_>) -> PyResult<()> {
        let ids = ids(units, "units")?;
        detached(units.py(), || {
            self.sim.write().remove(&ids);
            Ok(())
        })
    }

    /// Sends units to a point, or within `range` of it. A lone unit stops on it, and a group fills the
    /// ground round it or keeps its `formation`. A `queued` command follows their others. If the point is
    /// blocked, a unit that gets within `tolerance` of it has arrived.
    #[pyo3(name = "move", signature = (units, to, *, range = 0.0, tolerance = 0.0, queued = false, formation = false))]
    fn move_to(
        &self,
        units: &Any<'_>,
        to: &Any<'_>,
        range: f64,
        tolerance: f64,
        queued: bool,
        formation: bool,
    ) -> PyResult<()> {
        let command = Command::move_to(position(to, "to")?).range(range).tolerance(tolerance);
        self.command(units, command, [queued, formation])
    }

    /// The same for the nearest cell of (x, y, width, height). If all are blocked, units stand round them.
    #[pyo3(signature = (units, area, *, range = 0.0, queued = false, formation = false))]
    fn move_into(
        &self,
        units: &Any<'_>,
        area: &Any<'_>,
        range: f64,
        queued: bool,
        formation: bool,
    ) -> PyResult<()> {
        self.command(
            units,
            Command::move_into(self::area(area, "area")?).range(range),
            [queued, formation],
        )
    }

    /// Has units close on `target` until the gap is at most `range`, and again whenever it grows.
    #[pyo3(signature = (units, target, *, range = 0.0, queued = false))]
    fn chase(&self, units: &Any<'_>, target: &Any<'_>, range: f64, queued: bool) -> PyResult<()> {
        self.command(
            units,
            Command::chase(Unit(whole(target, "target")?)).range(range),
            [queued, false],
        )
    }

    /// Has units try to move at a velocity.
    #[pyo3(signature = (units, velocity, *, queued = false))]
    fn drive(&self, units: &Any<'_>, velocity: &Any<'_>, queued: bool) -> PyResult<()> {
        self.command(units, Command::drive(position(velocity, "velocity")?), [queued, false])
    }

    /// Has units stand, and let nothing push them.
    #[pyo3(signature = (units, *, queued = false))]
    fn hold(&self, units: &Any<'_>, queued: bool) -> PyResult<()> {
        self.command(units, Command::hold(), [queued, false])
    }

    /// Makes units idle: they make way for friends, and drift back.
    #[pyo3(signature = (units, *, queued = false))]
    fn stop(&self, units: &Any<'_>, queued: bool) -> PyResult<()> {
        self.command(units, Command::stop(), [queued, false])
    }

    /// Changes the speed of units, which keep their commands.
    fn set_speed(&self, units: &Any<'_>, speed: f32) -> PyResult<()> {
        self.change(units, Change::Speed(speed))
    }

    /// Changes the radius of units, which keep their commands.
    fn set_radius(&self, units: &Any<'_>, radius: f32) -> PyResult<()> {
        self.change(units, Change::Radius(radius))
    }

    /// Changes the mass of units. The heavier of two bodies gives less ground.
    fn set_mass(&self, units: &Any<'_>, mass: f32) -> PyResult<()> {
        self.change(units, Change::Mass(mass))
    }

    /// Puts units on another team.
    fn set_team(&self, units: &Any<'_>, team: &Any<'_>) -> PyResult<()> {
        self.change(units, Change::Team(whole(team, "team")?))
    }

    /// Takes units out of play, or puts them back. A paused unit keeps its commands, and blocks no one.
    fn set_paused(&self, units: &Any<'_>, paused: bool) -> PyResult<()> {
        self.change(units, Change::Pause(paused))
    }

    /// Puts units at a point. They keep their commands.
    fn teleport(&self, units: &Any<'_>, to: &Any<'_>) -> PyResult<()> {
        self.change(units, Change::Teleport(position(to, "to")?))
    }

    /// Throws units so far in a quarter of a second, unless walls or bodies stop them.
    fn knock_back(&self, units: &Any<'_>, by: &Any<'_>) -> PyResult<()> {
        self.change(units, Change::KnockBack(position(by, "by")?))
    }

    /// Moves the units on, on the grid as it now stands.
    fn step(&self, py: Python<'_>, seconds: f32) -> PyResult<()> {
        detached(py, || {
            let mut sim = self.sim.write();
            self.cells.look(|grid| sim.step_on(&self.threads, grid, seconds))
        })
    }

    /// A read-only array of `UNIT_DTYPE`, for these units or for all. One that is gone is all zeros.
    #[pyo3(signature = (units = None))]
    fn read<'py>(&self, py: Python<'py>, units: Maybe<'_, 'py>) -> PyResult<Any<'py>> {
        let ids = units.map(|units| ids(units, "units")).transpose()?;
        let states = self.look(py, |sim| match &ids {
            Some(ids) => {
                gather(ids.iter().map(|&unit| sim.read(unit).map(state_words).unwrap_or_default()))
            }
            None => gather(sim.units().map(state_words)),
        })?;
        helper(py, ("_units", "states"), (rows(py, states)?,))
    }

    /// A read-only array of `EVENT_DTYPE`: what befell units in the last step, in order.
    fn events<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        let events = self.look(py, |sim| gather(sim.events().map(event_words)))?;
        helper(py, ("_units", "events"), (rows(py, events)?,))
    }

    /// The ids of the units whose centres are within `radius` of a point, or a list of those for many
    /// points. `teams` lists the teams that count.
    #[pyo3(signature = (centre, radius, *, teams = None))]
    fn in_circle<'py>(
        &self,
        centre: &Any<'py>,
        radius: f64,
        teams: Maybe<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let ((centres, shape), teams) = (points(centre, "centre")?, mask(teams)?);
        let queries = gather(centres.into_iter().map(|at| Query::circle(at, radius).teams(teams)));
        self.answers(centre.py(), queries.map_err(exception)?, &shape)
    }

    /// The same for boxes, each given by two opposite corners as (x1, y1, x2, y2).
    #[pyo3(signature = (corners, *, teams = None))]
    fn in_box<'py>(&self, corners: &Any<'py>, teams: Maybe<'_, 'py>) -> PyResult<Any<'py>> {
        let (boxes, teams) =
            (Input::records(corners, "corners", &["x1", "y1", "x2", "y2"])?, mask(teams)?);
        let queries = boxes.map(|[left, top, right, bottom]| {
            Query::between([left, top], [right, bottom]).teams(teams)
        })?;
        self.answers(corners.py(), queries, boxes.shape())
    }

    /// For each point, the id of the nearest unit, or 0 if none is within `radius`. `exclude` is a unit to
    /// leave out, or one for each point.
    #[pyo3(signature = (points, *, radius = None, teams = None, exclude = None))]
    fn nearest<'py>(
        &self,
        points: &Any<'py>,
        radius: Option<f64>,
        teams: Maybe<'_, 'py>,
        exclude: Maybe<'_, 'py>,
    ) -> PyResult<Any<'py>> {
        let (py, (places, shape), teams) =
            (points.py(), self::points(points, "points")?, mask(teams)?);
        let exclude = exclude.map_or(Ok(vec![Unit::NONE]), |units| ids(units, "exclude"))?;
        if ![1, places.len()].contains(&exclude.len()) {
            let (units, points) = (exclude.len(), places.len());
            return Err(PyValueError::new_err(format!(
                "exclude lists {units} units, for {points} points"
            )));
        }
        let found = self.look(py, |sim| {
            let mut found = gather(places.iter().map(|_| Unit::NONE.0))?;
            for ((&at, &except), found) in places.iter().zip(exclude.iter().cycle()).zip(&mut found)
            {
                let query =
                    Query::nearest(at, radius.unwrap_or(f64::INFINITY)).teams(teams).except(except);
                sim.find(query, |unit| *found = unit.0)?;
            }
            Ok(found)
        })?;
        // An empty index turns the answer for a single point into a number.
        found.into_pyarray(py).reshape(&shape[..shape.len() - 1])?.get_item(())
    }

    /// All that the simulation knows, with its options and its copy of the grid.
    fn save<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = self.look(py, Simulation::save)?;
        PyBytes::new_with(py, bytes.len(), |out| {
            out.copy_from_slice(&bytes);
            Ok(())
        })
    }

    /// Becomes a saved simulation of the same size, and goes on exactly as that would have.
    fn load(&self, py: Python<'_>, saved: &[u8]) -> PyResult<()> {
        detached(py, || self.sim.write().load(saved))
    }

    /// The fields that are kept: one for each place and size of body that is in use.
    #[getter]
    fn field_count(&self, py: Python<'_>) -> PyResult<usize> {
        self.look(py, |sim| Ok(sim.field_count()))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.look(py, |sim| Ok(sim.len()))
    }
}

fn ids(units: &Any<'_>, name: &str) -> PyResult<Vec<Unit>> {
    Input::of(helper(units.py(), ("_units", "ids"), (units, name))?)?.map(|[id]| Unit(id))
}

fn points(value: &Any<'_>, name: &str) -> PyResult<(Vec<[f64; 2]>, Vec<usize>)> {
    let input = Input::records(value, name, &["x", "y"])?;
    Ok((input.map(|point| point)?, input.shape().to_vec()))
}

fn mask(teams: Maybe<'_, '_>) -> PyResult<u32> {
    teams.map_or(Ok(u32::MAX), |teams| helper(teams.py(), ("_units", "mask"), (teams,))?.extract())
}

/// Two halves of a word, as they lie in memory on every platform that the package is built for.
fn halves(first: u32, second: u32) -> u64 {
    u64::from(first) | u64::from(second) << 32
}

fn state_words(unit: UnitState) -> [u64; 6] {
    let ([x, y], [across, down]) =
        (unit.position.map(f64::to_bits), unit.velocity.map(f32::to_bits));
    let body = halves(unit.radius.to_bits(), unit.held_up_seconds.to_bits());
    [unit.id.0, x, y, halves(across, down), body, halves(unit.state.0, unit.team)]
}

fn event_words(event: Event) -> [u64; 4] {
    [event.unit.0, event.position[0].to_bits(), event.position[1].to_bits(), event.kind as u64]
}
