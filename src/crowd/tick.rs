//! One tick: from the caller's agents to bodies, through the passes, and back.

use fearless_simd::Simd;

use super::agent::{Agents, AgentsMut};
use super::arrival::Arrivals;
use super::avoid::{self, no_obstacles};
use super::body::Body;
use super::lanes::lanes;
use super::lattice::Spots;
use super::minds::Minds;
use super::neighbours::Neighbours;
use super::routes::Routes;
use super::setting::Setting;
use super::sort::Entry;
use super::walls::Walls;
use super::{Fields, contact, intake, outcome, swamped};
use crate::memory::{grow, reserve};
use crate::simd::{Job, MOST_LANES, vectorized};
use crate::{AgentState, Backend, Grid, Result};

/// All but `spots` are in the lattice's order, and have room for whole vectors past the last body.
#[derive(Default)]
pub(super) struct Scratch {
    /// How many agents there is room for.
    room: Option<usize>,
    spots: Spots,
    entries: Vec<Entry>,
    spare: Vec<Entry>,
    bodies: Vec<Body>,
    minds: Minds,
    neighbours: Neighbours,
    walls: Walls,
}

impl Scratch {
    pub fn reserve(&mut self, agents: usize) -> Result<()> {
        if Some(agents) <= self.room {
            return Ok(());
        }
        // A crowd that grows by a few each step should not move house each step.
        let room = (agents + agents / 32).next_multiple_of(MOST_LANES);
        let padded = room + MOST_LANES;
        self.spots.grow(padded)?;
        reserve(&mut self.entries, room)?;
        reserve(&mut self.spare, room)?;
        grow(&mut self.bodies, padded, Body::default())?;
        self.minds.grow(padded)?;
        self.neighbours.grow(padded)?;
        self.walls.grow(padded)?;
        self.room = Some(room);
        Ok(())
    }
}

/// The first stage of a tick, which writes to no agent. It returns what [`intake::survey`] does.
pub(super) struct Survey<'a, A: ?Sized> {
    pub scratch: &'a mut Scratch,
    pub setting: &'a Setting,
    pub fields: usize,
    pub agents: &'a A,
}

impl<A: Agents + ?Sized> Job for Survey<'_, A> {
    type Output = Option<u32>;

    fn run<S: Simd>(self, simd: S) -> Option<u32> {
        let Self { scratch: Scratch { spots, .. }, setting, fields, agents } = self;
        spots.list(agents);
        vectorized!(simd, { intake::survey(simd, setting, agents, fields, spots) })
    }
}

/// The rest of it.
pub(super) struct Tick<'a, A: ?Sized> {
    pub scratch: &'a mut Scratch,
    pub setting: &'a Setting,
    pub grid: &'a Grid,
    pub fields: &'a dyn Fields,
    pub backend: Backend,
    pub agents: &'a mut A,
}

impl<A: AgentsMut + ?Sized> Job for Tick<'_, A> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        let Self { scratch, setting, grid, fields, backend, agents } = self;
        scratch.spots.drop_the_far(|index| {
            let agent = agents.get_mut(index);
            (agent.state, agent.velocity) = (AgentState::NO_ROUTE, [0.0; 2]);
        });
        let count = scratch.spots.count;
        if count == 0 {
            return;
        }
        let Scratch { spots, entries, spare, bodies, minds, neighbours, .. } = scratch;
        vectorized!(simd, { neighbours.arrange(spots, (entries, spare), &mut minds.indices) });
        vectorized!(simd, {
            for first in (0..count).step_by(lanes::<S>()) {
                let out = (&mut bodies[..], &mut *minds, &mut neighbours.extents[..]);
                intake::embody(simd, (setting, grid), agents, first, out);
            }
        });
        Routes { grid, fields, backend, bodies: &mut bodies[..count], minds }.read(entries, spare);
        scratch.settle_moves(simd, setting, grid, fields);
        vectorized!(simd, {
            for first in (0..count).step_by(lanes::<S>()) {
                let moved = (&scratch.bodies[..], &scratch.minds);
                outcome::write_back(simd, (setting, grid), moved, (first, count), agents);
            }
        });
    }
}

impl Scratch {
    fn settle_moves<S: Simd>(
        &mut self,
        simd: S,
        setting: &Setting,
        grid: &Grid,
        fields: &dyn Fields,
    ) {
        let Self { spots, bodies, minds, neighbours, walls, .. } = self;
        let count = spots.count;
        let swamped = vectorized!(simd, { neighbours.find(simd, bodies, minds) });
        if swamped > 0 {
            swamped::list_samples(neighbours, &bodies[..count], minds, swamped);
        }
        vectorized!(simd, {
            let obstacles = &mut no_obstacles(simd);
            for first in (0..count).step_by(lanes::<S>()) {
                walls.find(simd, grid, (bodies, minds), first);
                avoid::choose(
                    simd,
                    setting,
                    (bodies, first),
                    (neighbours, walls),
                    minds,
                    obstacles,
                );
            }
        });
        // The spots are of no more use, and lend their memory.
        let parked = &mut spots.extents[..count];
        let lists = &neighbours.lists;
        Arrivals { grid, fields, setting, lists, bodies: &mut bodies[..count], minds, parked }
            .update();
        vectorized!(simd, {
            let [xs, ys] = &minds.moves;
            let intended = xs.iter().zip(ys).zip(&mut minds.last_moves);
            for (body, ((&x, &y), last)) in bodies[..count].iter_mut().zip(intended) {
                *last = body.replace_motion([x, y]);
            }
            let obstacles = &mut no_obstacles(simd);
            for first in (0..count).step_by(lanes::<S>()) {
                contact::resolve(
                    simd,
                    setting,
                    (bodies, first),
                    (neighbours, walls),
                    minds,
                    obstacles,
                );
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::crowd::minds::mark;
    use crate::{Agent, Backend, Crowd, CrowdOptions, Grid};

    #[test]
    fn every_back_end_lists_the_neighbours_that_trying_all_pairs_finds() {
        let (grid, mut listed) = (Grid::new(8, 8).unwrap(), 0);
        for seed in 0..150 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let size = [(); 2].map(|()| rng.choice([0.5, 8.0, 40.0, 60_000.0]).unwrap());
            let radii = &[0.3, 0.25, 0.8, 0.01, 8.0][..rng.usize(1..=5)];
            let mut agents: Vec<Agent> = (0..rng.usize(1..300))
                .map(|_| {
                    let spread = rng.choice([[10.0; 2], size]).unwrap();
                    Agent::new(
                        spread.map(|side| rng.f32() * side),
                        *rng.choice(radii).unwrap(),
                        1.0,
                    )
                })
                .collect();
            for backend in Backend::available() {
                let mut crowd = Crowd::new(CrowdOptions::default().backend(backend)).unwrap();
                crowd.step(&grid, &[], &mut agents, 0.0).unwrap();
                let super::Scratch { bodies, minds, neighbours, .. } = &crowd.scratch;
                for body in 0..agents.len() {
                    let is_near = |&other: &usize| {
                        let (from, to) = (bodies[body].place(), bodies[other].place());
                        let [x, y] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]) as f32);
                        let reach = neighbours.extents[body] + neighbours.extents[other];
                        other != body && x * x + y * y < reach * reach
                    };
                    let found: Vec<usize> = if minds.is(body, mark::SWAMPED) {
                        neighbours
                            .candidates(body, &bodies[body])
                            .flatten()
                            .filter(is_near)
                            .collect()
                    } else {
                        listed += 1;
                        neighbours.lists.of(body).filter(|&other| other != body).collect()
                    };
                    let expected: Vec<usize> = (0..agents.len()).filter(is_near).collect();
                    assert_eq!(found, expected, "seed {seed}, {backend}, body {body}");
                }
            }
        }
        assert!(listed > 10_000, "most of the bodies were swamped");
    }
}
