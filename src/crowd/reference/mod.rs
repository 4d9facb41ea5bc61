//! The model of a crowd, one body at a time. The reference back end runs it, and the tests hold
//! every other to its bits.

mod avoid;
mod contact;
mod load;
mod neighbours;
mod pair;
mod store;

use super::agent::Agents;
use super::block::{Block, flag};
use super::body::Body;
use super::lists::Lists;
use super::outcome::Outcome;
use super::proximity::SpotRun;
use super::setting::Setting;
use super::stages::Stages;
use super::view::View;
use super::walls::Walls;
use crate::{Agent, Grid};
use pair::NearWalls;

#[derive(Clone, Copy)]
pub(super) struct Reference;

impl Stages for Reference {
    fn compiled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    fn survey(
        self,
        setting: &Setting,
        agents: &impl Agents,
        key_limit: usize,
        spots: SpotRun,
    ) -> Option<u32> {
        let is_sound = |&index: &u32| {
            let check = |agent: &Agent| agent.check(0, key_limit, setting.cells, setting.seconds);
            agents.get(index as usize).is_none_or(|agent| check(agent).is_ok())
        };
        spots.indices.iter().all(is_sound).then(|| load::survey(setting, agents, spots))
    }

    fn load(
        self,
        world: (&Setting, &Grid),
        (agents, indices): (&impl Agents, &[u32]),
        (block, bodies, extents): (&mut Block, &mut [Body], &mut [f32]),
    ) {
        for (slot, &index) in indices[..block.count].iter().enumerate() {
            if let Some(agent) = agents.get(index as usize) {
                (bodies[slot], extents[slot]) = load::load(world, (agent, index), block, slot);
            }
        }
    }

    fn find_neighbours(
        self,
        view: &View,
        extents: &[f32],
        block: &mut Block,
        lists: &mut Lists,
    ) -> bool {
        (0..block.count).for_each(|slot| neighbours::find(view, extents, (block, slot), lists));
        (0..block.count).any(|slot| block.is(slot, flag::IN_PILE))
    }

    fn avoid(self, view: &View, (lists, walls): (&Lists, &mut Walls), block: &mut Block) {
        for slot in 0..block.count {
            let near = NearWalls::new(view, block, slot);
            near.keep(walls, slot);
            avoid::choose(view, (lists, near), block, slot);
        }
    }

    fn resolve_contacts(self, view: &View, (lists, walls): (&Lists, &Walls), block: &mut Block) {
        for slot in 0..block.count {
            contact::resolve(view, (lists, NearWalls::kept(walls, slot)), block, slot);
        }
    }

    fn store(
        self,
        world: (&Setting, &Grid),
        (bodies, block): (&[Body], &Block),
        to: &mut [Outcome],
    ) {
        for (slot, outcome) in to[..block.count].iter_mut().enumerate() {
            *outcome = store::store(world, &bodies[block.first + slot], (block, slot));
        }
    }
}
