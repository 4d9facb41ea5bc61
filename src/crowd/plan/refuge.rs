//! The nearest cell in which an agent is off another's route.

use super::planner::Planner;
use crate::crowd::ground::{Passable, is_near_a_wall};
use crate::crowd::place::{Place, cell_of, centre_of, offset};
use crate::crowd::vector::Vector;
use crate::movement::Ground;
use crate::{BLOCKED, Field, Point};

/// The search keeps to a square of this many cells round the agent.
const SIDE: usize = 32;
/// A winner's route counts for so many cells.
const ROUTE: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Refuge {
    /// The agent is in one.
    Here {
        is_winner_coming: bool,
    },
    /// The way there starts with this cell.
    Through(Point),
    None,
}

/// The body that is to pass.
#[derive(Clone, Copy)]
pub(super) struct Passer<'a> {
    pub field: &'a Field,
    pub place: Place,
    pub radius: f32,
}

/// A bit for each cell of the search's square.
#[derive(Clone, Copy)]
struct Cells {
    corner: Point,
    rows: [u32; SIDE],
}

impl Cells {
    fn around(centre: Point) -> Self {
        let half = SIDE as i32 / 2;
        Self { corner: Point::new(centre.x - half, centre.y - half), rows: [0; SIDE] }
    }

    fn locate(&self, cell: Point) -> Option<(usize, u32)> {
        let [x, y] = [cell.x - self.corner.x, cell.y - self.corner.y].map(|at| at as usize);
        (x < SIDE && y < SIDE).then(|| (y, 1 << x))
    }

    fn contains(&self, cell: Point) -> bool {
        self.locate(cell).is_some_and(|(row, bit)| self.rows[row] & bit != 0)
    }

    fn insert(&mut self, cell: Point) {
        if let Some((row, bit)) = self.locate(cell) {
            self.rows[row] |= bit;
        }
    }

    /// Inserts the cell of `place`, and all whose centres are within `reach` of it.
    fn insert_disc(&mut self, place: Place, reach: f32) {
        let (middle, span) = (cell_of(place), (reach + 0.5) as i32);
        for y in middle.y - span..=middle.y + span {
            for cell in (middle.x - span..=middle.x + span).map(|x| Point::new(x, y)) {
                let apart = offset(place, centre_of(cell));
                if cell == middle || apart.dot(apart) < reach * reach {
                    self.insert(cell);
                }
            }
        }
    }
}

/// With a `pusher`, the agent must leave its cell, and not towards that place if it has a choice.
pub(super) fn find_refuge(agent: &Planner, passer: &Passer, pusher: Option<Place>) -> Refuge {
    match search(agent, passer, pusher, false) {
        // A cornered walker claims the way instead, but one with nowhere to be cannot.
        Refuge::None if !agent.is_walking() => search(agent, passer, pusher, true),
        refuge => refuge,
    }
}

fn search(agent: &Planner, passer: &Passer, pusher: Option<Place>, may_pass: bool) -> Refuge {
    let (view, body, start) = (agent.view, agent.body, agent.body.cell());
    let reach = agent.tuning.slim * (body.radius() + passer.radius);
    let (mut route, mut seen) = (Cells::around(start), Cells::around(start));
    let mut nearest = (f32::MAX, 0);
    let cells = passer.field.path(cell_of(passer.place)).into_iter().flatten();
    for (step, cell) in cells.take(ROUTE).enumerate() {
        route.insert_disc(centre_of(cell), reach);
        let distance = offset(body.place(), centre_of(cell)).length();
        nearest = if distance < nearest.0 { (distance, step) } else { nearest };
    }
    // A wide body cannot get to the centre of a cell beside a wall, and so may still be in the way.
    let has_room = |cell| !is_near_a_wall(view.grid, cell, agent.tuning.slim * body.radius());
    let is_in_the_way = |pusher: Place| {
        let (to_centre, away) =
            (offset(body.place(), centre_of(start)), offset(pusher, body.place()));
        to_centre.dot(away.unit()) < agent.tuning.pressing * body.radius() || !has_room(start)
    };
    if !route.contains(start) && !pusher.is_some_and(is_in_the_way) {
        let is_at_hand = offset(body.place(), passer.place).length()
            < (body.radius() + passer.radius) * agent.tuning.touch;
        return Refuge::Here { is_winner_coming: nearest.1 > 0 || is_at_hand };
    }

    let near =
        view.proximity.around(body.place(), agent.horizon()).flat_map(|run| &view.bodies[run]);
    near.take(256).filter(|other| other.is_immovable()).for_each(|holder| {
        seen.insert_disc(holder.place(), agent.tuning.slim * (body.radius() + holder.radius()));
    });
    let pusher = pusher.unwrap_or(passer.place);
    [start, cell_of(passer.place), cell_of(pusher)].into_iter().for_each(|cell| seen.insert(cell));
    let to_pusher = offset(body.place(), pusher);
    // Two may corner each other in turn, at a bend. So each time it is bolder or warier by chance.
    let attempt = u32::from(agent.memory.priority).wrapping_mul(0x9E37_79B9) >> 30;
    let passes_pusher = |step: Vector| {
        let (towards, beside) = (step.dot(to_pusher), step.right().dot(to_pusher).abs());
        match attempt {
            0 | 1 => towards > 0.0 && beside < reach,
            2 => towards > beside,
            _ => towards > -beside,
        }
    };
    let passable = Passable::for_body(view.grid, agent.tuning, body);
    let may_step = |from: Point, direction: usize| {
        let (grid, to) = (view.grid, from.step(direction));
        // With no route to keep, it takes a step that it cannot take back only where the winner does.
        let keeps_its_route = || match agent.field {
            Some(field) => field.cost(to).is_ok_and(|it| it.is_some()),
            None => {
                let [here, there] = [from, to].map(|cell| passer.field.cost(cell).ok().flatten());
                route.contains(to) && there.is_some() && there < here
            }
        };
        grid.weight_or_wall(to) != BLOCKED
            && !grid.bars(from, direction)
            && (!grid.bars(to, direction ^ 1) || keeps_its_route())
            && passable.holds(to)
            && (from != start || may_pass || !passes_pusher(Vector::step(direction)))
    };
    // Each entry is a cell, from the square's corner, and the first step of the way to it.
    let (mut queue, mut length) = ([([SIDE as u8 / 2; 2], 0_u8); SIDE * SIDE], 1);
    let (mut way_out, mut cramped) = (None, None);
    for next in 0..SIDE * SIDE {
        let Some(&([x, y], first)) = queue[..length].get(next) else { break };
        let from = Point::new(seen.corner.x + i32::from(x), seen.corner.y + i32::from(y));
        if next > 0 && !route.contains(from) {
            if has_room(from) {
                return Refuge::Through(start.step(first.into()));
            }
            cramped = cramped.or(Some(first));
        }
        // Of equally near refuges, it takes the one on the side that it is on already.
        let mut directions = [0, 1, 2, 3];
        let aside = offset(centre_of(start), body.place());
        if aside.x < 0.0 {
            directions.swap(0, 1);
        }
        if aside.y < 0.0 {
            directions.swap(2, 3);
        }
        for direction in directions {
            let (to, first) =
                (from.step(direction), if next == 0 { direction as u8 } else { first });
            if seen.contains(to) || !may_step(from, direction) {
                continue;
            }
            if seen.locate(to).is_none() {
                way_out = way_out.or(Some(first));
                continue;
            }
            seen.insert(to);
            queue[length] =
                ([to.x - seen.corner.x, to.y - seen.corner.y].map(|at| at as u8), first);
            length += 1;
        }
    }
    // A passage that is longer than the search is no dead end.
    way_out.or(cramped).map_or(Refuge::None, |first| Refuge::Through(start.step(first.into())))
}
