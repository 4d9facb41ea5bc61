//! Planning: once in each beat, an agent decides what to do about the bodies round it.
//!
//! A plan goes into its memory, and shows in its heading from the next tick on.

mod arrive;
mod give_way;
mod look_ahead;
mod planner;
mod refuge;

use super::block::{Block, flag};
use super::lists::Lists;
use super::memory::{Activity, status};
use super::view::View;
use crate::AgentState;
use crate::tile::set_bits;
use planner::Planner;

#[inline(always)]
pub(super) fn plan(view: &View, block: &mut Block, lists: &Lists) {
    const BATCH: usize = 32;
    for first in (0..block.count).step_by(BATCH) {
        let (mut has_cause, mut may_look) = (0_u32, 0_u32);
        for lane in 0..BATCH {
            has_cause |= u32::from(has_cause_to_plan(block, first + lane)) << lane;
            may_look |= u32::from(may_look_ahead(view, block, first + lane)) << lane;
        }
        let present = u32::MAX >> (first + BATCH).saturating_sub(block.count);
        may_look &= if view.census.are_alike { 0 } else { present };
        for lane in set_bits(may_look.into()) {
            let sees_no_one = !look_ahead::may_see_someone(view, block, first + lane);
            may_look ^= u32::from(sees_no_one) << lane;
        }
        for lane in set_bits(((has_cause | may_look) & present).into()) {
            plan_one(view, block, lists, first + lane, may_look >> lane & 1 != 0);
        }
    }
}

/// It has no branches, as most agents on most ticks have none.
#[inline(always)]
fn has_cause_to_plan(block: &Block, slot: usize) -> bool {
    let (is, status) = (|flag| block.is(slot, flag), block.memory[1][slot]);
    let has_arrived = block.state(slot) == AgentState::ARRIVED;
    let is_undisturbed = is(flag::BEFORE_ARRIVED) | (status & status::WAS_MOVED == 0);
    let is_settled = has_arrived & is(flag::BEHIND_ARRIVED) & is_undisturbed;
    let is_held_by_a_wall = is(flag::WIDE_AT_WALL) & (block.memory[0][slot] != 0);
    let may_stop_or_go_on =
        !is_settled & (has_arrived | is(flag::MEETS_STANDING) | is_held_by_a_wall);
    (status & status::ACTIVITY != 0)
        | (is(flag::ON_BEAT) & (may_stop_or_go_on | is(flag::IN_THE_WAY)))
}

/// In a crowd it only glances ahead now and then, though it sees a detour through.
#[inline(always)]
fn may_look_ahead(view: &View, block: &Block, slot: usize) -> bool {
    let chance = block.route_headings[slot]
        .wrapping_add(block.memory[1][slot])
        .wrapping_add(block.memory[0][slot])
        .wrapping_add(block.moves[0][slot].to_bits())
        .wrapping_mul(0x9E37_79B9);
    let glances = chance < (view.setting.tuning.glance * u32::MAX as f32) as u32;
    let is_busy = block.memory[1][slot] & status::ACTIVITY != 0;
    let has_room =
        !block.is(slot, flag::CROWDED) | (!block.is(slot, flag::THRONGED) & (glances | is_busy));
    block.is(slot, flag::ON_BEAT) & (block.route_headings[slot] != 0) & has_room
}

#[inline(never)]
fn plan_one(view: &View, block: &mut Block, lists: &Lists, slot: usize, looks_ahead: bool) {
    if block.is(slot, flag::IN_WALL | flag::IN_PILE) || block.strides[slot] == 0.0 {
        return;
    }
    let mut agent = Planner::new(view, block, lists, slot);
    let last = agent.memory.activity;
    agent.memory.activity = match (give_way::give_way(&mut agent), last) {
        (Some(giving_way), _) => giving_way,
        (None, Activity::GivingWay { .. }) => Activity::Usual,
        _ if agent.is_on_beat() => {
            arrive::stop_or_go_on(&mut agent);
            // While all goes well in the open, one look serves for two beats.
            let is_content = agent.memory.has_just_looked
                && agent.memory.held_up == 0.0
                && block.surroundings[slot] == 0;
            agent.memory.has_just_looked = looks_ahead && !is_content;
            match last {
                Activity::TakingTurns { .. } if agent.memory.is_outside => last,
                _ if agent.state == AgentState::ARRIVED => arrive::make_room(&agent),
                _ if agent.memory.has_just_looked => look_ahead::look_ahead(&agent),
                Activity::Detouring { .. } if looks_ahead => last,
                _ => Activity::Usual,
            }
        }
        // This must end as soon as the pressure does, or a settled group would drift.
        (None, Activity::MakingRoom { .. }) => arrive::make_room(&agent),
        _ => last,
    };
    block.set_state(slot, agent.state);
    block.remember(slot, agent.memory);
}
