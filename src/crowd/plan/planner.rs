//! One body, as it makes its plan.

use crate::crowd::block::{Block, flag};
use crate::crowd::body::{Body, NO_FIELD, unpack_heading};
use crate::crowd::lists::Lists;
use crate::crowd::memory::Memory;
use crate::crowd::place::offset;
use crate::crowd::tuning::Tuning;
use crate::crowd::vector::Vector;
use crate::crowd::view::View;
use crate::{Agent, AgentState, Field};

pub(super) struct Planner<'a> {
    pub view: &'a View<'a>,
    pub tuning: &'a Tuning,
    lists: &'a Lists,
    slot: usize,
    /// Its place in the tick's order.
    pub index: usize,
    pub body: &'a Body,
    pub field: Option<&'a Field>,
    pub route_heading: Vector,
    pub stride: f32,
    flags: u32,
    pub state: AgentState,
    pub memory: Memory,
}

impl<'a> Planner<'a> {
    pub fn new(view: &'a View<'a>, block: &Block, lists: &'a Lists, slot: usize) -> Self {
        let (index, field) = (block.first + slot, block.fields[slot]);
        Self {
            view,
            tuning: &view.setting.tuning,
            lists,
            slot,
            index,
            body: &view.bodies[index],
            field: (field != NO_FIELD).then(|| view.fields.get(field)),
            route_heading: unpack_heading(block.route_headings[slot]),
            stride: block.strides[slot],
            flags: block.flags[slot],
            state: block.state(slot),
            memory: block.recall(slot),
        }
    }

    pub fn is(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub fn is_on_beat(&self) -> bool {
        self.is(flag::ON_BEAT)
    }

    /// Whether it has somewhere to go.
    pub fn is_walking(&self) -> bool {
        self.field.is_some() && self.state == AgentState::MOVING
    }

    pub fn agent(&self) -> &'a Agent {
        self.view.agent_of(self.index)
    }

    /// The beats for which it has been held up.
    pub fn wait(&self) -> f32 {
        self.view.wait_of(self.agent())
    }

    pub fn horizon(&self) -> f32 {
        self.view.horizon_of(self.body)
    }

    pub fn neighbours(&self) -> impl Iterator<Item = (usize, &'a Body)> + use<'a> {
        let bodies = self.view.bodies;
        self.lists.of((self.slot, self.index)).map(|other| (other, &bodies[other]))
    }

    /// Those that it touches, other than through a barrier.
    pub fn touching(&self) -> impl Iterator<Item = (usize, &'a Body)> + use<'a> {
        let (view, body) = (self.view, self.body);
        self.neighbours().filter(move |(_, other)| {
            let (apart, radii) =
                (offset(body.place(), other.place()), body.radius() + other.radius());
            apart.length() < radii * view.setting.tuning.touch
                && !(view.grid.has_barriers()
                    && view.grid.is_fenced_between(body.cell(), other.cell()))
        })
    }
}
