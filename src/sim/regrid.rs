//! Moving a simulation onto a grid of another size or frame.

use super::command::within_reach;
use super::formation::Formation;
use super::mind::{Progress, Pulse, Stage};
use super::scale::{FARTHEST, MAX_SPEED, Scale};
use super::slab::NONE;
use super::task::{Hunt, Journey, Task};
use super::{Game, Simulation};
use crate::crowd::{MAX_RADIUS, Vector};
use crate::dispatch::Size;
use crate::{Frame, Grid, Order, Rect, Result};

/// From the cells of one grid to those of another.
struct Transfer {
    old: Scale,
    new: Scale,
}

impl Simulation {
    /// Takes the size and frame of `grid`, as when a map has grown. Units keep their ids, commands,
    /// sizes and places in the world. Those that it does not cover wait, cut off, until one does.
    ///
    /// If the world's coordinates have changed too, `old_frame` is where the old grid lies in the new
    /// ones. A radius or speed that is now too many cells is cut down. After an error, nothing has changed.
    pub fn move_to_grid(&mut self, grid: &Grid, old_frame: Option<Frame>) -> Result<()> {
        let old = Scale { frame: old_frame.unwrap_or(self.scale.frame), ..self.scale };
        let transfer = Transfer { old, new: Scale::of(grid) };
        let zoom = old.cell() / self.scale.cell();
        let mut routes = self.routes.afresh_on(grid)?;
        let Game { roster, formations, events, .. } = &mut self.game;
        let radius_of = |given: f32| {
            let given = (f64::from(given) * zoom).clamp(1e-12, 1e12);
            (given as f32, ((given / transfer.new.cell()) as f32).clamp(1e-6, MAX_RADIUS))
        };
        for index in roster.present() {
            routes.prepare(Size::in_cells(radius_of(roster.minds[index].given_radius).1), false)?;
        }

        (self.scale, self.routes, roster.extremes) = (transfer.new, routes, None);
        formations.iter_mut().for_each(|(_, formation)| *formation = Formation::default());
        events.iter_mut().for_each(|event| event.at = transfer.position(event.at));
        for index in 0..roster.pulses.len() {
            let mut actor = self.actor(index);
            if actor.pulse.nap == Pulse::ABSENT {
                continue;
            }
            let stage = if actor.has_done_its_move() { Stage::Resting } else { Stage::Going };
            let (agent, mind) = (&mut *actor.agent, &mut *actor.mind);
            (mind.given_radius, agent.radius) = radius_of(mind.given_radius);
            (mind.size, mind.knock) = (Size::in_cells(agent.radius), None);
            mind.speed = transfer.length(mind.speed).min(MAX_SPEED);
            mind.progress = Progress { stage, ..Progress::default() };
            for task in mind.queue.iter_mut().chain([&mut mind.task]) {
                *task = transfer.task(*task);
            }
            agent.position = transfer.position(agent.position.into()).into();
            agent.velocity = transfer.vector(agent.velocity.into()).at_most(mind.speed).into();
            (agent.memory, actor.pulse.route, actor.pulse.wanted) = ([0; 4], NONE, NONE);
            if agent.order != Order::ABSENT {
                actor.drive(Vector::ZERO);
            }
            actor.think_again();
            actor.enter_or_leave_play();
            actor.wake();
        }
        self.note_moves();
        Ok(())
    }
}

impl Transfer {
    fn length(&self, cells: f32) -> f32 {
        ((f64::from(cells) * self.old.cell() / self.new.cell()) as f32).min(FARTHEST)
    }

    fn position(&self, at: Vector) -> Vector {
        self.new
            .standing_place("", finite(self.old.position_in_world(at)), true)
            .unwrap_or_default()
    }

    fn vector(&self, vector: Vector) -> Vector {
        self.new
            .vector("", finite(self.old.vector_in_world(vector).map(f64::from)))
            .unwrap_or_default()
    }

    /// The cells round an area's corners.
    fn area(&self, Rect { x, y, width, height }: Rect) -> Rect {
        const INSET: f32 = 1.0 / 64.0;
        let [xs, ys] = [(x, width), (y, height)]
            .map(|(start, length)| [start as f32 + INSET, (start + length) as f32 - INSET]);
        let corners =
            [0, 1, 2, 3].map(|it| self.position(Vector::new(xs[it % 2], ys[it / 2])).cell());
        let [mut xs, mut ys] = [corners.map(|it| it.x), corners.map(|it| it.y)];
        xs.sort_unstable();
        ys.sort_unstable();
        within_reach(Rect::new(xs[0], ys[0], xs[3] - xs[0] + 1, ys[3] - ys[0] + 1))
    }

    fn task(&self, task: Task) -> Task {
        match task {
            Task::Stop | Task::Hold => task,
            Task::Drive(velocity) => Task::Drive(self.vector(velocity)),
            Task::Chase(hunt) => Task::Chase(Hunt { range: self.length(hunt.range), ..hunt }),
            Task::Move(journey) => {
                let point = journey.point.map(|point| self.position(point));
                let cell = point.map(|point| Rect::new(point.cell().x, point.cell().y, 1, 1));
                Task::Move(Journey {
                    area: cell.unwrap_or_else(|| self.area(journey.area)),
                    point,
                    range: self.length(journey.range),
                    tolerance: self.length(journey.tolerance),
                    spread: self.length(journey.spread),
                    offset: self.vector(journey.offset),
                    formation: journey.formation,
                })
            }
        }
    }
}

/// A frame may be so vast that its positions overflow.
fn finite(pair: [f64; 2]) -> [f64; 2] {
    pair.map(|part| if part.is_finite() { part } else { f64::MAX })
}
