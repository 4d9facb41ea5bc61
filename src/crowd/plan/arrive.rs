//! Arriving as a group, which takes the cheapest ground of its field that holds it.
//!
//! An agent that meets a standing body has arrived if the ground that is cheaper than its own is
//! full. That serves for any shape of goal and any walls. Where it cannot get at the room that is
//! left, it arrives once it has tried for long enough.

use std::f32::consts::PI;

use super::planner::Planner;
use crate::crowd::block::flag;
use crate::crowd::body::Body;
use crate::crowd::ground::{Edge, Slope, goal_of, is_narrower};
use crate::crowd::memory::{Activity, Memory, goal_tag};
use crate::crowd::place::{cell_of, centre_of, moved, offset};
use crate::crowd::vector::Vector;
use crate::{AgentState, Field, Point};

/// The most bodies that are counted. Of more, a sample stands for all.
const SAMPLE: usize = 128;
/// The cells that are tried along the distance to the goal.
const CELL_SAMPLE: f32 = 7.0;

/// An agent, and the goal that it is led to.
struct Approach<'a> {
    agent: &'a Planner<'a>,
    field: &'a Field,
    goal: Point,
    /// In a straight line.
    distance: f32,
}

pub(super) fn stop_or_go_on(agent: &mut Planner) {
    let Some(field) = agent.field else { return };
    let Some(goal) = goal_of(field, agent.body.cell()) else { return };
    let distance = offset(agent.body.place(), centre_of(goal)).length();
    let approach = Approach { agent, field, goal, distance };
    match agent.state {
        AgentState::MOVING => {
            if let Some(arrival) = approach.arrival() {
                let has_given_up = arrival == Arrival::GivesUp;
                agent.memory =
                    Memory { goal: goal_tag(goal), priority: 0, has_given_up, ..agent.memory };
                agent.state = AgentState::ARRIVED;
            }
        }
        AgentState::ARRIVED if approach.stays() => agent.memory.was_moved = false,
        AgentState::ARRIVED => {
            // One that has only lost touch with its group closes up, and does not search anew.
            let keeps_its_claim =
                approach.is_ground_full(approach.loosest_packing(), Counted::AllRound);
            agent.memory.goal = if keeps_its_claim { goal_tag(goal) } else { 0 };
            agent.state = AgentState::MOVING;
        }
        _ => {}
    }
}

#[derive(PartialEq)]
enum Arrival {
    HasItsPlace,
    GivesUp,
}

/// Which of the bodies that stand about count towards filling the ground.
#[derive(Clone, Copy, PartialEq)]
enum Counted {
    /// Those behind the agent too, as a group closes up.
    AllRound,
    /// Only those that are on that ground. Bystanders elsewhere will never come to fill it.
    Ahead,
}

impl Approach<'_> {
    fn arrival(&self) -> Option<Arrival> {
        let Self { agent, distance, .. } = *self;
        let (view, body, tuning) = (agent.view, agent.body, agent.tuning);
        let wait = agent.wait();
        if self.covers_goal() && agent.is(flag::WIDE_AT_WALL) && wait > tuning.insistence {
            return Some(Arrival::HasItsPlace);
        }
        if !agent.is(flag::MEETS_STANDING) {
            return None;
        }
        let (mut meets_group, mut meets_squatter) = (false, false);
        for (index, other) in agent.touching().filter(|(_, other)| other.is_standing()) {
            if self.takes_goal(other) {
                return Some(Arrival::HasItsPlace);
            }
            meets_group |= self.is_before(index, other);
            let left = self.distance_of(other);
            meets_squatter |=
                left < distance && (left < other.radius() + 1.0 || wait > tuning.patience);
        }
        let has_searched = wait * tuning.beat > tuning.searching * (distance + body.radius());
        // Beside a room the distance is no measure, so it searches on for longer while there is space.
        let is_hopeless = || {
            wait * tuning.beat > tuning.searching * (distance + 2.0 * agent.horizon())
                || self.is_ground_full(tuning.packing * tuning.staying, Counted::AllRound)
        };
        if meets_group && has_searched && is_hopeless() {
            return Some(Arrival::GivesUp);
        }
        // In a passage for one, it would shut in all those behind it.
        let is_in_passage =
            || is_narrower(view.grid, body.cell(), 4.0 * tuning.slim * body.radius(), Edge::IsWall);
        let may_stop = (meets_group || meets_squatter) && (has_searched || !is_in_passage());
        let has_claim = agent.memory.goal == goal_tag(self.goal);
        let packing = if has_claim { self.loosest_packing() } else { tuning.packing };
        let counted = if meets_group { Counted::AllRound } else { Counted::Ahead };
        (may_stop && self.is_ground_full(packing, counted)).then_some(Arrival::HasItsPlace)
    }

    /// The foremost always goes on, so a goal that others leave never stands empty.
    fn stays(&self) -> bool {
        let (agent, own) = (self.agent, self.agent.body);
        let is_inside_group = agent.is(flag::BEHIND_ARRIVED) && agent.is(flag::BEFORE_ARRIVED);
        if own.cell() == self.goal || self.covers_goal() || is_inside_group {
            return true;
        }
        let (mut is_behind_group, mut is_foremost) = (false, true);
        for (index, other) in agent.neighbours() {
            if self.takes_goal(other) {
                return true;
            }
            is_behind_group |= self.is_before(index, other);
            // One that waits behind it by rank is not ahead, or each would wait for the other.
            let may_be_ahead = match other.field() == own.field() {
                true => !other.is_idle() || other.rank() <= own.rank(),
                false => other.is_standing(),
            };
            is_foremost &= !(may_be_ahead && self.distance_of(other) < self.distance);
        }
        (is_behind_group && (agent.memory.has_given_up || !agent.memory.was_moved))
            || ((is_behind_group || !is_foremost)
                && self.is_ground_full(self.loosest_packing(), Counted::AllRound))
    }

    /// It is slower to leave its place than it was to take it, and more so once it is left in peace.
    fn loosest_packing(&self) -> f32 {
        let tuning = self.agent.tuning;
        let peace = if self.agent.is(flag::IN_THE_WAY) { 1.0 } else { tuning.staying };
        tuning.packing * tuning.staying * peace
    }

    /// A wall, or the grid's edge, may keep a wide body's centre off a goal that lies under it.
    fn covers_goal(&self) -> bool {
        let radius = self.agent.body.radius();
        radius > 0.5 && self.distance <= radius + 0.75
    }

    /// Whether `other` stands on the goal for good, and leaves no room there.
    fn takes_goal(&self, other: &Body) -> bool {
        other.is_immovable() && self.distance_of(other) < other.radius()
    }

    fn distance_of(&self, other: &Body) -> f32 {
        offset(other.place(), centre_of(self.goal)).length()
    }

    /// Whether `other` has arrived between the agent and its goal. One click gives bodies of several
    /// sizes several fields, whose goals may be a little apart.
    fn is_before(&self, index: usize, other: &Body) -> bool {
        let (view, body) = (self.agent.view, self.agent.body);
        let fellow = view.agent_of(index);
        if fellow.state != AgentState::ARRIVED {
            return false;
        }
        if other.field() == body.field() {
            return other.rank() <= body.rank()
                && (other.rank() < body.rank() || index < self.agent.index);
        }
        let Some(its_goal) = view.field_of(fellow).and_then(|it| goal_of(it, other.cell())) else {
            return false;
        };
        let [own, its] = [self.goal, its_goal].map(centre_of);
        // Both measure to one point, so that neither waits for the other.
        let between = moved(own, offset(own, its) * 0.5);
        let left = |body: &Body| offset(body.place(), between).length();
        offset(own, its).length()
            < 0.5 * self.distance + (body.radius() - other.radius()).abs() + 0.1
            && left(other) < left(body)
    }

    /// Whether the bodies that stand round the goal would cover this share of the ground that is
    /// cheaper than the agent's.
    fn is_ground_full(&self, packing: f32, counted: Counted) -> bool {
        let Self { agent, field, goal, distance } = *self;
        let (Ok(rasters), Some(slope)) = (field.ready(), Slope::at(field, agent.body.cell()))
        else {
            return false;
        };
        let (own, place) = (rasters.stored_cost(agent.body.cell()), agent.body.place());
        let cost_at = |height: f32| own.saturating_add_signed((height * slope.steepness) as i32);
        let height = slope.height(place).unwrap_or(0.0) - agent.tuning.margin * agent.body.radius();
        // What lies past the ceiling depends on the field's history.
        let level = cost_at(height).max(rasters.stored_cost(goal) + 1).min(rasters.ceiling);
        // A goal may be a whole room, of which its own cell is only the door.
        let reach = distance + 2.0 * agent.horizon();
        let area = self.standing_area(reach, |other| match (counted, rasters.cost(other.cell())) {
            (Counted::AllRound, Some(cost)) => cost <= cost_at(distance),
            (Counted::AllRound, None) => self.distance_of(other) <= distance,
            (Counted::Ahead, cost) => {
                // A slimmer body may stand just outside the field, by a wall.
                let cost = cost.or_else(|| {
                    let inwards =
                        offset(other.place(), centre_of(goal)).at_most(agent.body.radius() + 1.0);
                    rasters.cost(cell_of(moved(other.place(), inwards)))
                });
                cost.is_some_and(|cost| cost <= own)
            }
        });

        let pitch = 1 + (distance / CELL_SAMPLE) as i32;
        let (span, mut left) = (reach as i32 / pitch, area / packing / (pitch * pitch) as f32);
        for y in (-span..=span).map(|row| goal.y + row * pitch) {
            let row = (-span..span + 1).map(|column| Point::new(goal.x + column * pitch, y));
            left -= row.filter(|&cell| rasters.stored_cost(cell) < level).count() as f32;
            if left < 0.0 {
                return false;
            }
        }
        true
    }

    /// That of the other bodies which stand within `reach` of the goal, and count.
    fn standing_area(&self, reach: f32, counts: impl Fn(&Body) -> bool) -> f32 {
        let (view, mut runs, mut count) = (self.agent.view, [const { 0..0 }; SAMPLE], 0);
        for (slot, run) in runs.iter_mut().zip(view.proximity.around(centre_of(self.goal), reach)) {
            count += run.len();
            *slot = run;
        }
        let (every, mut skipped, mut area) = (count.div_ceil(SAMPLE).max(1), 0, 0.0);
        for run in runs {
            let mut index = run.start + skipped;
            while index < run.end {
                let other = &view.bodies[index];
                if other.is_standing() && index != self.agent.index && counts(other) {
                    area += other.radius() * other.radius();
                }
                index += every;
            }
            skipped = index - run.end;
        }
        PI * area * every as f32
    }
}

/// An agent in a goal of many cells moves further in while others press in behind it.
pub(super) fn make_room(agent: &Planner) -> Activity {
    let (view, body) = (agent.view, agent.body);
    let is_pressed = agent.is(flag::IN_THE_WAY) || agent.memory.activity != Activity::Usual;
    let rasters = agent.field.and_then(|field| field.ready().ok());
    let Some(rasters) = rasters.filter(|it| is_pressed && it.code(body.cell()).is_goal()) else {
        return Activity::Usual;
    };
    let (mut way, mut pressure, greatest) = (Vector::ZERO, 0, agent.tuning.pressure as u8);
    for (index, other) in agent.neighbours().filter(|(_, it)| it.field() == body.field()) {
        let away = offset(other.place(), body.place()).unit();
        let its_pressure = match Memory::unpack(view.agent_of(index).memory).activity {
            Activity::MakingRoom { pressure, .. } => pressure.min(greatest).saturating_sub(1),
            _ => greatest,
        };
        if away.dot(other.heading()) > agent.tuning.pressing && its_pressure > 0 {
            (way, pressure) = (way + away + other.heading(), pressure.max(its_pressure));
        }
    }
    let way = way.unit();
    let ahead = cell_of(moved(body.place(), way * (body.radius() + agent.tuning.beat)));
    let has_room = pressure > 0
        && rasters.code(ahead).is_goal()
        && rasters.stored_cost(ahead) <= rasters.stored_cost(body.cell());
    if has_room { Activity::MakingRoom { way, pressure } } else { Activity::Usual }
}
