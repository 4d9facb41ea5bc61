//! Agents that take commands: the units of the library's simulation, whose indices are their ids.

use godot::prelude::*;
use moonnavkit::{
    Agent, AgentState, BLOCKED, Change, Command, EventKind, Field, FieldOptions, Goal, Grid,
    Movement, Order, Rect, Simulation, SimulationOptions, Unit, UnitOptions,
};

use super::bodies::{Body, no_agent};
use crate::buffer::filled;
use crate::failure::{Failure, Outcome};
use crate::map::Map;
use crate::placement::{Placement, widen};
use crate::workers::Pool;

/// A snapshot is these two words, the grid's region, cell size and offset, and the library's save.
const SNAPSHOT_START: [u8; 8] = *b"\x01\0\0\0MNKG";
const PLACEMENT_WORDS: usize = 7;

pub struct Units {
    pub sim: Simulation,
    /// By index, with `Unit::NONE` in the gaps.
    pub units: Vec<Unit>,
    /// The simulation's cells are those of this.
    pub placement: Placement,
    /// The ids that have had an event since these were last taken, each with the state that it brought.
    pub news: Vec<(usize, AgentState)>,
}

impl Units {
    /// Those of `agents` that followed a field are idle.
    pub fn new(map: &Map, agents: &[Agent]) -> Outcome<Self> {
        let mut own = Self::on(map.cells()?, map.placement())?;
        let filler = Agent::new([0.0; 2], own.placement.cell_size, 1.0);
        let mut gaps = Vec::new();
        for agent in agents {
            let id = own.add(if agent.order == Order::ABSENT { &filler } else { agent })?;
            match agent.order {
                Order::ABSENT => gaps.push(id),
                Order::HOLD => own.sim.command(Command::hold(), &[own.units[id]])?,
                Order::DRIVE => own.sim.command(driving(agent.drive), &[own.units[id]])?,
                _ => {}
            }
        }
        gaps.into_iter().for_each(|id| own.remove(id));
        Ok(own)
    }

    fn on(grid: &Grid, placement: Placement) -> Outcome<Self> {
        let options = SimulationOptions::default().waits_at_links(true).allows_off_grid(true);
        Ok(Self {
            sim: Simulation::new(grid, options)?,
            units: Vec::new(),
            placement,
            news: Vec::new(),
        })
    }

    pub fn keep_up_with(&mut self, map: &Map) -> Outcome<()> {
        if self.placement != map.placement() {
            self.sim.move_to_grid(map.cells()?, None)?;
            self.placement = map.placement();
        }
        Ok(())
    }

    pub fn add(&mut self, agent: &Agent) -> Outcome<usize> {
        self.units.try_reserve(1).map_err(moonnavkit::Error::from)?;
        let options = UnitOptions::new(agent.radius, agent.speed).mass(agent.mass);
        let unit = self.sim.add(options, &[agent.position.map(f64::from)])?[0];
        self.units.resize(self.units.len().max(unit.index() + 1), Unit::NONE);
        self.units[unit.index()] = unit;
        Ok(unit.index())
    }

    pub fn remove(&mut self, id: usize) {
        self.sim.remove(&[std::mem::take(&mut self.units[id])]);
        self.news.retain(|&(other, _)| other != id);
    }

    #[inline(always)]
    pub fn body(&self, id: usize) -> Option<Body> {
        let unit = self.sim.read(*self.units.get(id)?)?;
        let state = match unit.state {
            AgentState::IDLE => AgentState::MOVING,
            AgentState::CUT_OFF => AgentState::NO_ROUTE,
            state => state,
        };
        let agent = Agent::new(unit.position.map(|part| part as f32), unit.radius, unit.speed);
        let agent =
            Agent { velocity: unit.velocity, mass: unit.mass, order: unit.order, state, ..agent };
        Some(Body { agent, held_up_seconds: unit.held_up_seconds, team: unit.team })
    }

    pub fn unit(&self, id: i64) -> Outcome<Unit> {
        let unit = usize::try_from(id).ok().and_then(|index| self.units.get(index));
        unit.copied().filter(|&unit| unit != Unit::NONE).ok_or_else(|| no_agent(id))
    }

    pub fn group(&self, ids: &[i32]) -> Outcome<Vec<Unit>> {
        ids.iter().map(|&id| self.unit(id.into())).collect()
    }

    pub fn change(&mut self, id: i64, change: Change) -> Outcome<()> {
        Ok(self.sim.change(change, &[self.unit(id)?])?)
    }

    pub fn step(&mut self, map: &Map, overlap: f64, seconds: f32) -> Outcome<()> {
        self.keep_up_with(map)?;
        self.sim.set_overlap(overlap as f32)?;
        self.sim.step_on(&Pool, map.cells()?, seconds)?;
        // A script that never takes the news must not pile it up.
        if self.news.len() > 2 * self.units.len() {
            self.news.sort_by_key(|&(id, _)| id);
            self.news.dedup_by_key(|&mut (id, _)| id);
        }
        self.news.try_reserve(self.sim.events().len()).map_err(moonnavkit::Error::from)?;
        self.news.extend(self.sim.events().map(|event| {
            let state = match event.kind {
                EventKind::CutOff => AgentState::NO_ROUTE,
                EventKind::AtLink => AgentState::AT_LINK,
                _ => AgentState::ARRIVED,
            };
            (event.unit.index(), state)
        }));
        Ok(())
    }

    /// Sends each of a group to whichever of a script's places is cheapest from where it stands.
    pub fn send(
        &mut self,
        map: &Map,
        group: &[Unit],
        to: &Variant,
        manner: impl Fn(Command) -> Command,
    ) -> Outcome<()> {
        let places = match to.try_to::<AnyArray>() {
            Ok(items) => {
                items.iter_shared().map(|item| self.place(&item)).collect::<Outcome<_>>()?
            }
            Err(_) => vec![self.place(to)?],
        };
        match places[..] {
            [] => return Err(Failure::invalid("to is an empty array")),
            [(command, _)] => return Ok(self.sim.command(manner(command), group)?),
            _ => {}
        }
        let (grid, mut goals, mut owners) = (map.cells()?, Vec::new(), Vec::new());
        for (index, &(_, Rect { x, y, width, height })) in places.iter().enumerate() {
            // Its rim counts too, as it may be a building.
            let span = |start: i32, length: i32, side: i32| {
                start.saturating_sub(1).max(0)
                    ..start.saturating_add(length).saturating_add(1).min(side)
            };
            for row in span(y, height, grid.height()) {
                let cells = span(x, width, grid.width()).map(|column| Goal::new(column, row));
                goals.extend(
                    cells.filter(|goal| grid.weight((goal.x, goal.y).into()) != Some(BLOCKED)),
                );
            }
            owners.resize(goals.len(), index);
        }
        let field =
            Field::build(grid, &goals, FieldOptions::default().movement(Movement::EightWay))?;
        let mut groups = vec![Vec::new(); places.len()];
        for unit in group.iter().filter_map(|&unit| self.sim.read(unit)) {
            let goal =
                grid.frame().world_to_cell(unit.position).and_then(|cell| field.goal(cell).ok()?);
            groups[goal.map_or(0, |goal| owners[goal as usize])].push(unit.id);
        }
        Ok(places
            .iter()
            .zip(groups)
            .try_for_each(|(place, group)| self.sim.command(manner(place.0), &group))?)
    }

    /// The move to a script's point or rectangle, and the cells under that.
    fn place(&self, item: &Variant) -> Outcome<(Command, Rect)> {
        let point = item.try_to().map(|at| Rect2::new(at, Vector2::ZERO));
        let place = (point
            .or_else(|_| item.try_to().map(Rect2::abs))
            .ok()
            .filter(|it| it.is_finite()))
        .ok_or_else(|| {
            Failure::invalid(format!("to holds {item}, which is no finite Vector2 or Rect2"))
        })?;
        // A rectangle's far edge is not part of it.
        let inset = Vector2::splat(self.placement.cell_size / 256.0).coord_min(place.size / 2.0);
        let first = self.placement.cell(self.placement.id_at(place.position + inset)?);
        let last = self.placement.cell(self.placement.id_at(place.end() - inset)?);
        let length = |from: i32, to: i32| to.saturating_sub(from).saturating_add(1);
        let area = Rect::new(first.x, first.y, length(first.x, last.x), length(first.y, last.y));
        let is_point = place.size == Vector2::ZERO;
        Ok((
            if is_point {
                Command::move_to(widen(place.position))
            } else {
                Command::move_into(area)
            },
            area,
        ))
    }

    pub fn snapshot(&self) -> Outcome<Vec<u8>> {
        let Placement { region: Rect2i { position, size }, cell_size, offset, .. } = self.placement;
        let whole = [position.x, position.y, size.x, size.y].map(i32::to_le_bytes);
        let real = [cell_size, offset.x, offset.y].map(f32::to_le_bytes);
        Ok([&SNAPSHOT_START[..], whole.as_flattened(), real.as_flattened(), &self.sim.save()?]
            .concat())
    }

    pub fn is_snapshot(bytes: &[u8]) -> bool {
        bytes.get(4..8) == SNAPSHOT_START.get(4..)
    }

    /// Loads a snapshot into `kept` if that lies on the same cells, as it then has most of the fields.
    /// Otherwise it gives new units.
    pub fn restore(kept: Option<&mut Self>, bytes: &[u8]) -> Outcome<Option<Self>> {
        let rest = bytes
            .strip_prefix(&SNAPSHOT_START)
            .and_then(|rest| rest.split_at_checked(4 * PLACEMENT_WORDS));
        let (words, saved) =
            rest.ok_or_else(|| Failure::invalid("snapshot is cut short, or needs a newer addon"))?;
        let words = words.as_chunks().0;
        let ([x, y, width, height], [size, left, top]) = (
            [0, 1, 2, 3].map(|at| i32::from_le_bytes(words[at])),
            [4, 5, 6].map(|at| f32::from_le_bytes(words[at])),
        );
        let region = Rect2i::from_components(x, y, width, height);
        let placement = Placement::new(region, Vector2::splat(size), Vector2::new(left, top))?;
        let mut fresh = None;
        let own = match kept.filter(|kept| kept.placement == placement) {
            Some(kept) => kept,
            None => {
                let mut grid = Grid::new(width, height)?;
                grid.set_frame(placement.frame()?);
                fresh.insert(Self::on(&grid, placement)?)
            }
        };
        own.sim.load(saved)?;
        own.units =
            filled(own.sim.units().last().map_or(0, |unit| unit.id.index() + 1), Unit::NONE)?;
        own.sim.units().for_each(|unit| own.units[unit.id.index()] = unit.id);
        own.news.clear();
        Ok(fresh)
    }
}

pub fn driving(velocity: [f32; 2]) -> Command {
    if velocity == [0.0; 2] { Command::stop() } else { Command::drive(velocity.map(f64::from)) }
}
