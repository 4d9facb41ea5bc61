//! Commands, and handing them out to a group.

use super::formation::Formation;
use super::slab::NONE;
use super::task::{Hunt, Journey, Task};
use super::{Simulation, Unit};
use crate::crowd::{Vector, check_count};
use crate::error::fail;
use crate::memory::reserve;
use crate::{Rect, Result};

/// What units are told to do. Lengths are in the units of the grid's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Command {
    aim: Aim,
    range: f64,
    tolerance: f64,
    is_queued: bool,
    is_in_formation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    Stop,
    Hold,
    Drive([f64; 2]),
    Point([f64; 2]),
    Area(Rect),
    Chase(Unit),
}

impl Command {
    pub(crate) fn new(aim: Aim) -> Self {
        Self { aim, range: 0.0, tolerance: 0.0, is_queued: false, is_in_formation: false }
    }

    /// Be idle: make way for friends, and drift back.
    pub fn stop() -> Self {
        Self::new(Aim::Stop)
    }

    /// Stand, and let nothing push. Routes lead round it.
    pub fn hold() -> Self {
        Self::new(Aim::Hold)
    }

    /// Try to move at this velocity, up to the unit's speed.
    pub fn drive(velocity: [f64; 2]) -> Self {
        Self::new(Aim::Drive(velocity))
    }

    /// Go to a point. A lone unit stops on it, and a group fills the ground round it.
    pub fn move_to(point: [f64; 2]) -> Self {
        Self::new(Aim::Point(point))
    }

    /// Go to the nearest of these cells, or if they are all blocked, stand round them.
    pub fn move_into(area: Rect) -> Self {
        Self::new(Aim::Area(area))
    }

    /// Close on a unit until the gap between the two is at most the range, and again whenever it grows.
    pub fn chase(target: Unit) -> Self {
        Self::new(Aim::Chase(target))
    }

    /// Sets how near is near enough, for a move or a chase.
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// For a move to a place that is blocked, such as a click on a building: a unit that gets this
    /// near has arrived, and is not cut off.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Makes it follow the units' other commands, instead of taking their place.
    pub fn queued(self) -> Self {
        Self { is_queued: true, ..self }
    }

    /// Makes a group keep its shape on a move, and the pace of its slowest member.
    pub fn in_formation(self) -> Self {
        Self { is_in_formation: true, ..self }
    }
}

/// The share of its ground that a group at rest covers.
pub(super) const PACKING: f32 = 0.5;

impl Simulation {
    /// Gives a group a command, and passes over units that are gone. A unit that is already doing
    /// just that carries on, so a command may be given in every tick. After an error, nothing has changed.
    pub fn command(&mut self, command: Command, units: &[Unit]) -> Result<()> {
        let mut task = self.task_for(command, units)?;
        let mut group = std::mem::take(&mut self.scratch.group);
        self.list(units, &mut group)?;
        let roster = &mut self.game.roster;
        for &index in group.iter().filter(|_| command.is_queued) {
            roster.minds[index as usize].queue.try_reserve(1)?;
        }
        if task == Task::Hold {
            self.routes.expect_holders()?;
        }
        if let Task::Chase(hunt) = task
            && let Some(quarry) = roster.index_of(hunt.quarry)
        {
            roster.minds[quarry].was_chased = true;
        }
        let position = |index: u32| Vector::from(roster.agents[index as usize].position);
        let (middle, mut shrink) = (mean(group.iter().map(|&index| position(index))), 0.0);
        if let (Task::Move(journey), 2..) = (&mut task, group.len()) {
            let sum = |of: &dyn Fn(u32) -> f32| {
                group.iter().map(|&it| f64::from(of(it) * of(it))).sum::<f64>() as f32
            };
            journey.spread = (sum(&|index| roster.agents[index as usize].radius) / PACKING).sqrt();
            // A scattered group closes up, as it would otherwise pass far wide of a waypoint.
            let scatter =
                (sum(&|index| position(index).distance(middle)) / group.len() as f32).sqrt();
            shrink = (2.5 * journey.spread / scatter.max(1e-6)).min(1.0);
            if command.is_in_formation {
                journey.formation = self.game.formations.insert(Formation::default())?;
            }
        }

        for &index in &group {
            let mut actor = self.actor(index as usize);
            if let Task::Move(journey) = &mut task {
                journey.offset =
                    ((actor.position() - middle) * shrink).at_most(5.0 * journey.spread);
            }
            actor.formations.share(task.formation());
            if command.is_queued { actor.enqueue(task) } else { actor.replace_tasks(task) }
        }
        self.game.formations.release(task.formation());
        self.scratch.group = group;
        Ok(())
    }

    /// The places of those that are not gone, each once.
    pub(super) fn list(&self, units: &[Unit], group: &mut Vec<u32>) -> Result<()> {
        check_count("count", units.len())?;
        group.clear();
        reserve(group, units.len())?;
        group.extend(
            units.iter().filter_map(|&unit| self.game.roster.index_of(unit)).map(|it| it as u32),
        );
        group.sort_unstable();
        group.dedup();
        Ok(())
    }

    fn task_for(&mut self, command: Command, units: &[Unit]) -> Result<Task> {
        let range = self.scale.length("command.range", command.range)?;
        let tolerance = self.scale.length("command.tolerance", command.tolerance)?;
        let journey = |area, point| {
            Task::Move(Journey {
                area,
                point,
                range,
                tolerance,
                spread: 0.0,
                offset: Vector::ZERO,
                formation: NONE,
            })
        };
        Ok(match command.aim {
            Aim::Stop => Task::Stop,
            Aim::Hold => Task::Hold,
            Aim::Drive(velocity) => Task::Drive(self.scale.vector("command.to", velocity)?),
            Aim::Point(point) => {
                let point = self.scale.position("command.to", point)?;
                journey(Rect::new(point.cell().x, point.cell().y, 1, 1), Some(point))
            }
            Aim::Area(area @ Rect { width, height, .. }) if area.is_empty() => {
                fail!(Argument, "command.area is {width} x {height}; it must hold a cell")
            }
            Aim::Area(area) => journey(within_reach(area), None),
            Aim::Chase(quarry) => {
                check_count("count", units.len())?;
                if !self.game.roster.has_given(quarry) {
                    fail!(Argument, "command.target is {}, which is no unit's id", quarry.0);
                }
                if let Some(index) = units.iter().position(|&unit| unit == quarry) {
                    fail!(Argument, "units[{index}] is command.target; a unit cannot chase itself");
                }
                Task::Chase(Hunt { quarry, range })
            }
        })
    }
}

/// Cuts off what is so far from any grid that sums with it could overflow.
pub(super) fn within_reach(Rect { x, y, width, height }: Rect) -> Rect {
    const FARTHEST: i32 = super::scale::FARTHEST as i32;
    let span = |start: i32, length: i32| {
        let [first, last] = [start, start.saturating_add(length.max(1) - 1)]
            .map(|it| it.clamp(-FARTHEST, FARTHEST));
        (first, last - first + 1)
    };
    let ((x, width), (y, height)) = (span(x, width), span(y, height));
    Rect::new(x, y, width, height)
}

pub(super) fn mean(vectors: impl Iterator<Item = Vector>) -> Vector {
    let add = |[x, y, count]: [f64; 3], it: Vector| {
        [x + f64::from(it.x), y + f64::from(it.y), count + 1.0]
    };
    let [x, y, count] = vectors.fold([0.0; 3], add);
    Vector::new((x / count.max(1.0)) as f32, (y / count.max(1.0)) as f32)
}
