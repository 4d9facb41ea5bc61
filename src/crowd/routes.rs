//! Reading the fields: where each agent heads, and how far it has to go.

use super::Fields;
use super::body::{Body, NO_TEAM};
use super::minds::{Minds, goal_word, mark};
use super::place::{APRON, PLACE_BITS, centre_of, fraction_of, length, offset};
use super::sort::{Entry, sort};
use crate::movement::{Code, OFFSETS};
use crate::solve::rasters::Rasters;
use crate::steer::{GROUP, Group, Pipeline, Space};
use crate::{AgentState, Backend, Field, Grid, MAX_WAY_IN, Point, WayIn};

/// The long searches for a way in that one tick makes, give or take half.
const LONG_SEARCHES: usize = 16;
/// An agent whose long search has failed tries again after at least this many ticks.
const RETRY_TICKS: usize = 16;

pub(super) struct Routes<'a> {
    pub grid: &'a Grid,
    pub fields: &'a dyn Fields,
    pub backend: Backend,
    pub bodies: &'a mut [Body],
    pub minds: &'a mut Minds,
}

impl Routes<'_> {
    /// `entries` and `strays` are scratch, as long as the bodies.
    pub fn read(&mut self, entries: &mut Vec<Entry>, strays: &mut Vec<Entry>) {
        let (mut followers, mut last) = (0, (NO_TEAM, NO_TEAM));
        for (index, body) in self.bodies.iter_mut().enumerate() {
            if body.team() != NO_TEAM {
                if body.team() != last.0 {
                    last = (body.team(), self.fields.index_of(body.team()));
                }
                body.set_team(last.1);
            }
            entries[followers] = [body.team(), index as u32];
            followers += usize::from(body.team() != NO_TEAM);
        }
        entries.truncate(followers);
        strays.truncate(followers);
        sort(entries, strays, self.fields.count() as u32);
        strays.clear();
        let mut rest = &mut entries[..];
        while let Some(&[team, _]) = rest.first() {
            let members;
            (members, rest) = rest.split_at_mut(rest.partition_point(|entry| entry[0] == team));
            self.lead(self.fields.get(team), members, strays);
        }
        let marks = &self.minds.marks[..self.bodies.len()];
        if marks.iter().fold(0, |all, marks| all | marks) & mark::IN_WALL != 0 {
            let in_walls = (0..marks.len()).filter(|&body| marks[body] & mark::IN_WALL != 0);
            strays.extend(in_walls.map(|body| [0, body as u32]));
        }
        self.bring_in(strays);
    }

    /// Adds those that are outside the field to `strays`.
    fn lead(&mut self, field: &Field, members: &mut [Entry], strays: &mut Vec<Entry>) {
        let Ok(rasters) = field.ready() else {
            for &[_, body] in &*members {
                self.minds.set_state(body as usize, AgentState::PENDING);
                self.bodies[body as usize].leave_team();
            }
            return;
        };
        let mut under_way = 0;
        for member in 0..members.len() {
            let index = members[member][1] as usize;
            members[under_way] = members[member];
            let is_settled = self.minds.is(index, mark::IN_WALL)
                || (self.minds.state(index) == AgentState::ARRIVED
                    && self.stays(field, rasters, index));
            under_way += usize::from(!is_settled);
        }
        self.steer(field, rasters, &members[..under_way], strays);
    }

    /// Whether an agent that has arrived is still led to the same goal.
    #[inline(always)]
    fn stays(&mut self, field: &Field, rasters: &Rasters, index: usize) -> bool {
        let body = &mut self.bodies[index];
        body.set_rank(rank_at_rest(rasters, body));
        goal_of(field, body.cell()) == Some(self.minds.goals[index])
    }

    fn steer(
        &mut self,
        field: &Field,
        rasters: &Rasters,
        members: &[Entry],
        strays: &mut Vec<Entry>,
    ) {
        let mut pipeline = Pipeline::new(rasters, Space::Cells);
        let (mut entering, mut leaving) = (&mut Group::default(), &mut Group::default());
        let (bodies, Minds { marks, states, goals, .. }) = (&mut *self.bodies, &mut *self.minds);
        let (marks, states) = (&mut marks[..bodies.len()], &mut states[..bodies.len()]);
        let mut waiting: &[Entry] = &[];
        for chunk in members.chunks(GROUP).chain([&[][..]]) {
            for (lane, &[_, body]) in chunk.iter().enumerate().take(GROUP) {
                let place = bodies[body as usize].place();
                [entering.vectors[0][lane], entering.vectors[1][lane]] =
                    place.map(|at| (at - ((APRON as u32) << PLACE_BITS)) << (16 - PLACE_BITS));
            }
            entering.count = chunk.len();
            pipeline.advance(self.backend, entering, leaving);
            for (lane, &entry @ [_, index]) in waiting.iter().enumerate().take(GROUP) {
                let (index, code) = (index as usize, Code(leaving.directions[lane] as u8));
                let body = &mut bodies[index];
                if let Some(direction) = code.direction() {
                    let heading = [0, 1].map(|axis| f32::from_bits(leaving.vectors[axis][lane]));
                    body.set_rank(rank(body, heading, direction, pipeline.costs(lane, direction)));
                    body.set_heading(heading);
                    marks[index] |= u32::from(code.0) << mark::CODE_SHIFT;
                    states[index] = AgentState::MOVING.0;
                } else if code.is_goal() {
                    body.set_rank(rank_at_rest(rasters, body));
                    goals[index] = goal_of(field, body.cell()).unwrap_or_default();
                    states[index] = AgentState::ARRIVED.0;
                } else if code.is_link() {
                    states[index] = AgentState::AT_LINK.0;
                    body.leave_team();
                } else {
                    strays.push(entry);
                }
            }
            std::mem::swap(&mut entering, &mut leaving);
            waiting = chunk;
        }
    }

    /// Most strays are a step or two from their field. The rest take turns at a long search.
    fn bring_in(&mut self, strays: &mut Vec<Entry>) {
        strays.retain(|&[_, body]| !self.find_way(body as usize, WayIn::NEAR));
        let share = strays.len().div_ceil(LONG_SEARCHES);
        for index in strays.iter().map(|&[_, body]| body as usize) {
            let has_failed = self.minds.state(index) == AgentState::NO_ROUTE;
            let share = share.max(if has_failed { RETRY_TICKS } else { 1 });
            let has_turn = self.minds.takes_turn(index, share, 0);
            if !(has_turn && self.find_way(index, MAX_WAY_IN)) {
                self.go_on_searching(index, has_turn);
            }
        }
    }

    /// Heads a stray towards its field, or at least out of its wall, if that is within `radius`.
    fn find_way(&mut self, index: usize, radius: u32) -> bool {
        let (body, minds) = (&mut self.bodies[index], &mut *self.minds);
        let field = (body.team() != NO_TEAM).then(|| self.fields.get(body.team()));
        let cost = |cell: Point| field?.cost(cell).ok()?;
        minds.change_straying(index, |straying| straying.is_outside = field.is_some());
        let mut way =
            WayIn::find(self.grid, body.cell(), radius * u32::from(field.is_some()), cost);
        if way.len() == 0 && minds.is(index, mark::IN_WALL) {
            way = WayIn::find(self.grid, body.cell(), radius, |_| Some(0));
        }
        let (Some(direction), Some(end)) = (way.first_direction(), way.last()) else {
            return false;
        };
        body.set_rank(rank_of(cost(end).unwrap_or(0), 0.0));
        // A group that has gathered beside a wall may press its members out of their clearance.
        let stays = minds.state(index) == AgentState::ARRIVED
            && !minds.is(index, mark::IN_WALL)
            && field.and_then(|field| goal_of(field, end)) == Some(minds.goals[index]);
        if !stays {
            minds.change_straying(index, |straying| straying.way = direction as u8 + 1);
            self.take_step(index, direction);
        }
        true
    }

    /// Between its turns, a stray keeps on in the direction that it last found.
    fn go_on_searching(&mut self, index: usize, has_failed: bool) {
        let (body, minds) = (&mut self.bodies[index], &mut *self.minds);
        minds.change_straying(index, |straying| straying.way *= u8::from(!has_failed));
        if let way @ 1..=4 = minds.straying(index).way {
            body.set_rank(i32::MAX);
            return self.take_step(index, usize::from(way - 1));
        }
        if body.team() != NO_TEAM {
            let is_known = has_failed || minds.state(index) == AgentState::NO_ROUTE;
            minds
                .set_state(index, if is_known { AgentState::NO_ROUTE } else { AgentState::MOVING });
            body.leave_team();
        }
        if minds.is(index, mark::IN_WALL) {
            minds.strides[index] = 0.0;
        }
    }

    fn take_step(&mut self, index: usize, direction: usize) {
        let body = &mut self.bodies[index];
        let way = offset(body.place(), centre_of(body.cell().step(direction)));
        body.set_heading(way.map(|part| part / length(way)));
        if self.minds.is(index, mark::IN_WALL) {
            body.set_rank(-1);
        }
        if body.team() != NO_TEAM {
            self.minds.set_state(index, AgentState::MOVING);
        }
    }
}

/// The [`goal_word`] of the goal that a cell leads to.
#[inline]
pub(super) fn goal_of(field: &Field, cell: Point) -> Option<u32> {
    Some(goal_word(field.goals().listed[field.goal(cell).ok()?? as usize].cell()))
}

/// The cost that remains from the body's very place, given those of its cell and the next.
#[inline(always)]
fn rank(body: &Body, [x, y]: [f32; 2], direction: usize, [here, next]: [u32; 2]) -> i32 {
    let ((dx, dy), [u, v]) = (OFFSETS[direction], fraction_of(body.place()));
    let slope = here.wrapping_sub(next) as i32 as f32 / (x * dx as f32 + y * dy as f32).max(0.5);
    rank_of(here, slope * ((u - 0.5) * x + (v - 0.5) * y))
}

/// Its cell's cost, less a fraction that puts those in one cell in the order of its step.
#[inline]
pub(super) fn rank_at_rest(rasters: &Rasters, body: &Body) -> i32 {
    let (cell, [u, v]) = (body.cell(), fraction_of(body.place()));
    let next = rasters.code(cell).follow(cell);
    let along = (u - 0.5) * (next.x - cell.x) as f32 + (v - 0.5) * (next.y - cell.y) as f32;
    rank_of(rasters.cost(cell).unwrap_or(0), along)
}

/// Ranks are sixteenths of a cost, as a step may cost only 1, and grow coarser where those run out.
#[inline(always)]
fn rank_of(cost: u32, less: f32) -> i32 {
    let sixteenths = i64::from(cost) * 16 - (less * 16.0) as i64;
    sixteenths.min((1 << 30) + (sixteenths >> 5)) as i32
}
