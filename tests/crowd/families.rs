//! Families of small random scenes, for the tests and for the fitter. Each draws its own radius,
//! speed and tick length.
#![allow(dead_code, reason = "the tests and the benchmarks each use a part")]

use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};

use fastrand::Rng;
use moonnavkit::{Agent, BLOCKED, Direction, Grid, Link, Order, Point, Rect};

use crate::encounter::{Encounter, Errand, cell_of, centre_of, gap};

pub struct Family {
    pub name: &'static str,
    make: fn(&mut Maker),
    /// In cells of walking, how late nine scenes in ten may be.
    pub allowed: f32,
    /// Whether there is room to leave idle agents where they are.
    pub spares_idlers: bool,
}

const fn family(name: &'static str, make: fn(&mut Maker), allowed: f32) -> Family {
    Family { name, make, allowed, spares_idlers: true }
}

pub const FAMILIES: [Family; 11] = [
    family("passing", passing, 3.0),
    family("overtaking", overtaking, 3.0),
    family("guards", guards, 4.5),
    family("squatter", squatter, 9.0),
    family("squads", squads, 18.0),
    family("gathering", gathering, 21.0),
    family("rooms", rooms, 15.0),
    family("dead end", dead_end, 12.0),
    family("passage", passage, 36.0),
    family("shelves", shelves, 36.0),
    Family { spares_idlers: false, ..family("worlds", worlds, 30.0) },
];

/// Wide bodies fill its passages and pockets, so some of its scenes have no answer.
pub const CRAMPED: Family = Family { spares_idlers: false, ..family("cramped", cramped, 60.0) };

impl Family {
    pub fn scene(&self, seed: u64) -> Encounter {
        let mut rng = Rng::with_seed(seed);
        let (radius, speed) = (0.25 + 0.23 * rng.f32(), 2.0 + 4.0 * rng.f32());
        let seconds = 1.0 / rng.choice([15.0, 30.0, 30.0, 60.0]).unwrap();
        let (grid, agents, errands) = (Grid::new(1, 1).unwrap(), Vec::new(), Vec::new());
        let scene = Encounter { grid, agents, errands, seconds, must_settle: false };
        let mut maker = Maker { rng, radius, speed, scene };
        (self.make)(&mut maker);
        maker.scene
    }
}

struct Maker {
    rng: Rng,
    radius: f32,
    speed: f32,
    scene: Encounter,
}

fn spot(Point { x, y }: Point) -> Rect {
    Rect::new(x, y, 1, 1)
}

impl Maker {
    fn ground(&mut self, width: i32, height: i32) {
        self.scene.grid = Grid::new(width, height).unwrap();
    }

    fn fill(&mut self, [x, y, width, height]: [i32; 4], weight: u16) {
        self.scene.grid.fill(Rect::new(x, y, width, height), weight).unwrap();
    }

    fn cell_in(&mut self, [x, y, width, height]: [i32; 4]) -> Point {
        Point::new(x + self.rng.i32(0..width), y + self.rng.i32(0..height))
    }

    fn scatter_walls(&mut self, within: [i32; 4], count: usize, largest: i32) {
        for _ in 0..count {
            let (width, height) = (self.rng.i32(1..=largest), self.rng.i32(1..=largest));
            let Point { x, y } =
                self.cell_in([within[0], within[1], within[2] - width, within[3] - height]);
            self.fill([x, y, width, height], BLOCKED);
        }
    }

    /// The middle of a cell that is clear of walls and bodies, if one is soon found.
    fn vacancy(&mut self, within: [i32; 4]) -> Option<Point> {
        (0..200).find_map(|_| {
            let (cell, span) = (self.cell_in(within), (self.radius + 0.49) as i32);
            let is_open = |k: i32| {
                let near = Point::new(
                    cell.x + k % (2 * span + 1) - span,
                    cell.y + k / (2 * span + 1) - span,
                );
                self.scene.grid.weight(near).is_some_and(|weight| weight != BLOCKED)
            };
            let is_clear = |it: &Agent| gap(it.position, centre_of(cell)) > it.radius + self.radius;
            ((0..(2 * span + 1).pow(2)).all(is_open) && self.scene.agents.iter().all(is_clear))
                .then_some(cell)
        })
    }

    fn add(&mut self, position: [f32; 2], order: Order, errand: Option<Errand>) {
        self.scene.agents.push(Agent { order, ..Agent::new(position, self.radius, self.speed) });
        self.scene.errands.push(errand);
    }

    /// Adds up to `count` in an area, and sends them.
    fn send(&mut self, count: usize, from: [i32; 4], to: Rect, tolerance: f64) {
        for _ in 0..count {
            if let Some(cell) = self.vacancy(from) {
                self.add(
                    centre_of(cell),
                    Order::DRIVE,
                    Some(Errand { to, tolerance, counts: true }),
                );
            }
        }
    }

    fn some(&mut self, least: usize, most: usize) -> usize {
        self.rng.usize(least..=most)
    }

    /// The agents from this one on need not get there.
    fn ignore_from(&mut self, first: usize) {
        self.scene.errands[first..].iter_mut().flatten().for_each(|errand| errand.counts = false);
    }

    /// Adds agents anywhere, each bound for the start of another.
    fn trade_places(&mut self, count: usize, mut dress: impl FnMut(&mut Self)) {
        let everywhere = [0, 0, self.scene.grid.width(), self.scene.grid.height()];
        for _ in 0..count {
            dress(self);
            self.send(1, everywhere, Rect::default(), 0.0);
        }
        let Encounter { agents, errands, .. } = &mut self.scene;
        for (errand, other) in errands.iter_mut().flatten().zip(agents.iter().cycle().skip(1)) {
            errand.to = spot(cell_of(other));
        }
    }
}

/// Two meet beside a wall, with idlers about.
fn passing(it: &mut Maker) {
    it.ground(34, 24);
    let (length, depth) = (it.rng.i32(3..16), it.rng.i32(8..13));
    it.fill([9, 0, length, depth], BLOCKED);
    let [west, east] = [1, 27].map(|x| it.cell_in([x, 5, 6, 9]));
    it.send(1, [west.x, west.y, 1, 1], spot(east), 0.0);
    it.send(1, [east.x, east.y, 1, 1], spot(west), 0.0);
    for _ in 0..it.some(0, 5) {
        if let Some(cell) = it.vacancy([9, depth, 16, 5]) {
            it.add(centre_of(cell), Order::DRIVE, None);
        }
    }
}

/// A fast one comes up behind a knot of slow ones, which may have its goal.
fn overtaking(it: &mut Maker) {
    it.ground(90, 30);
    let goal = it.cell_in([45, 4, 5, 22]);
    it.send(1, [1, 15, 1, 1], spot(goal), 0.0);
    it.speed *= 0.2 + 0.3 * it.rng.f32();
    let (count, theirs) = (it.some(1, 10), if it.rng.bool() { goal } else { Point::new(88, 15) });
    it.send(count, [6, 12, 4, 7], spot(theirs), 0.0);
    it.ignore_from(1);
}

/// Holders stand in a cup, or in one of two doors.
fn guards(it: &mut Maker) {
    it.ground(44, 40);
    if it.rng.bool() {
        let (bend, facing) = (2.0 + 6.0 * it.rng.f32(), it.rng.f32() - 0.5);
        let pitch = 2.1 * it.radius / bend;
        let half = ((0.1 + 0.2 * it.rng.f32()) * TAU / pitch) as i32;
        for (sine, cosine) in (-half..=half).map(|place| (facing + pitch * place as f32).sin_cos())
        {
            it.add([19.3 + bend * cosine, 20.1 + bend * sine], Order::HOLD, None);
        }
    } else {
        let (door, other) = (it.rng.i32(1..4), it.rng.choice([2, 11, 27, 36]).unwrap());
        it.fill([22, 0, 2, 40], BLOCKED);
        it.fill([22, 19, 2, door], 1);
        it.fill([22, other, 2, 2], 1);
        (19..19 + door).for_each(|y| it.add(centre_of(Point::new(22, y)), Order::HOLD, None));
    }
    let (count, goal) = (it.some(1, 3), it.cell_in([38, 17, 4, 6]));
    it.send(count, [1, 16, 6, 8], spot(goal), 0.0);
}

/// A holder of any size stands on the goal.
fn squatter(it: &mut Maker) {
    it.ground(40, 30);
    let position = [27.0 + it.rng.f32(), 15.0 + it.rng.f32()];
    it.add(position, Order::HOLD, None);
    it.scene.agents[0].radius = 0.6 + 2.0 * it.rng.f32();
    let count = it.some(1, 25);
    it.send(count, [1, 8, 8, 14], spot(Point::new(27, 15)), 3.0);
}

/// Two squads change places among rocks.
fn squads(it: &mut Maker) {
    it.ground(56, 32);
    let (rocks, count) = (it.some(0, 9), it.some(3, 40));
    it.scatter_walls([16, 3, 24, 26], rocks, 4);
    for (from, to) in [(3, 50), (45, 5)] {
        let (top, goal) = (it.rng.i32(8..14), it.cell_in([to, 12, 1, 8]));
        it.send(count, [from, top, 8, 10], spot(goal), 0.0);
    }
}

/// A large group is sent to a point, a yard or a building, perhaps beside a wall.
fn gathering(it: &mut Maker) {
    it.ground(54, 44);
    let (width, height, count) = (it.rng.i32(1..6), it.rng.i32(1..6), it.some(20, 110));
    let weight = it.rng.u16(0..2);
    it.fill([34, 20, width, height], weight);
    let wall = it.rng.i32(0..2) * it.rng.i32(4..20);
    it.fill([42, 12, 1, wall], BLOCKED);
    it.send(count, [1, 13, 12, 18], Rect::new(34, 20, width, height), f64::from(1 - weight));
    it.scene.must_settle = true;
}

/// A group is sent into a room, by one door.
fn rooms(it: &mut Maker) {
    let (side, door, count) = (it.rng.i32(13..24), it.rng.i32(3..6), it.some(8, 55));
    it.ground(17 + side, side);
    let top = it.rng.i32(0..=side - door);
    it.fill([16, 0, 1, side], BLOCKED);
    it.fill([16, top, 1, door], 1);
    it.send(count, [1, 1, 11, 11], Rect::new(17, 0, side, side), 0.0);
    it.scene.must_settle = true;
}

/// One leaves a blind alley, against those who are sent in.
fn dead_end(it: &mut Maker) {
    it.ground(34, 24);
    let (depth, count) = (it.rng.i32(1..6), it.some(1, 18));
    it.fill([25, 7, 8, 10], BLOCKED);
    it.fill([25, 12, depth, 1], 1);
    it.send(1, [24 + depth, 12, 1, 1], spot(Point::new(3, 12)), 0.0);
    it.send(count, [19, 9, 6, 7], spot(Point::new(24 + depth, 12)), 0.0);
    it.ignore_from(1);
}

/// They meet in a passage for one, which may have two bends.
fn passage(it: &mut Maker) {
    let (half, jog) = (it.rng.i32(1..6), it.rng.i32(0..4));
    it.ground(21 + 2 * half, 18);
    it.fill([10, 0, 2 * half + 1, 18], BLOCKED);
    for area in [[10, 7, half, 1], [10 + half, 7, 1, jog + 1], [11 + half, 7 + jog, half, 1]] {
        it.fill(area, 1);
    }
    for (from, to) in [(2, 18 + 2 * half), (14 + 2 * half, 2)] {
        let count = it.some(1, 4);
        it.send(count, [from, 4, 5, 9], spot(Point::new(to, 8)), 0.0);
    }
}

/// Each has a cell of its own among shelves, and stays there.
fn shelves(it: &mut Maker) {
    let (length, depth) = (it.rng.i32(4..10), it.rng.i32(1..3));
    it.ground(7 + 4 * (length + 1), 5 + 6 * (depth + 1));
    for shelf in 0..24 {
        it.fill(
            [4 + shelf % 4 * (length + 1), 3 + shelf / 4 * (depth + 1), length, depth],
            BLOCKED,
        );
    }
    let count = it.some(10, 24);
    it.trade_places(count, |_| {});
}

/// Bodies of all sizes cross walls, fences, one-way streets, ledges, mud and links.
fn worlds(it: &mut Maker) {
    world(it, 28..48, 4..=22, 4..=16, [0.15, 0.3, 0.4, 0.4, 0.5, 0.7, 0.9, 1.3]);
}

fn cramped(it: &mut Maker) {
    world(it, 22..30, 10..=20, 10..=16, [0.3, 0.4, 0.5, 0.6, 0.7, 0.9, 0.9, 1.3]);
}

fn world(
    it: &mut Maker,
    sides: Range<i32>,
    walls: RangeInclusive<usize>,
    agents: RangeInclusive<usize>,
    radii: [f32; 8],
) {
    let (width, height) = (it.rng.i32(sides.clone()), it.rng.i32(sides));
    let (everywhere, walls) = ([0, 0, width, height], it.rng.usize(walls));
    it.ground(width, height);
    it.scatter_walls(everywhere, walls, 8);
    for _ in 0..it.some(2, 10) {
        let (corner, far) = (it.cell_in([0, 0, width - 8, height - 8]), it.cell_in(everywhere));
        let (area, way) = (
            Rect::new(corner.x, corner.y, it.rng.i32(1..8), it.rng.i32(1..8)),
            Direction::ALL[it.rng.usize(..4)],
        );
        let (grid, row) =
            (&mut it.scene.grid, (0..area.width).map(|x| Point::new(area.x + x, area.y)));
        match it.rng.u8(..6) {
            0 => row
                .into_iter()
                .try_for_each(|cell| grid.set_thin_wall(cell, Direction::PlusY, true)),
            1 => row
                .into_iter()
                .try_for_each(|cell| grid.set_barriers(cell, Direction::MinusY.bit())),
            2 => grid.make_one_way(area, way),
            3 => grid.enclose(area),
            4 => grid.fill(area, it.rng.u16(2..9)),
            _ if gap(centre_of(corner), centre_of(far)) < 4.0 => Ok(()),
            _ => grid.set_links(&[Link::new(corner, far, 3), Link::new(far, corner, 3)]),
        }
        .unwrap();
    }
    let (count, speed) = (it.rng.usize(agents), it.speed);
    it.trade_places(count, |it| {
        it.radius = it.rng.choice(radii).unwrap();
        it.speed = speed * (0.7 + 0.6 * it.rng.f32());
    });
    it.scene.errands.iter_mut().flatten().for_each(|errand| errand.tolerance = 2.0);
}
