//! Bodies with more neighbours than a list holds.
//!
//! Such a body lists a sample, and later checks its move against them all. Those checks are
//! rationed, so that a pile takes linear time: a body stands still until its turn.

use super::block::{Block, flag};
use super::lists::Lists;
use super::proximity::LAST_KEY;
use super::view::View;

/// The candidates that the bodies of one block may check in a tick.
const CHECKS: usize = 1 << 14;
/// A turn lasts for 2 to this power of ticks, which is time to get clear.
const TURN_SPAN: u32 = 4;
/// The most candidates that a body chooses its neighbours from.
const SAMPLE: usize = 128;

pub(super) fn list_samples(view: &View, extents: &[f32], block: &mut Block, lists: &mut Lists) {
    let (proximity, slots) = (view.proximity, 0..block.count);
    let allowance = CHECKS / slots.clone().filter(|&slot| block.is(slot, flag::IN_PILE)).count();
    let (mut last_key, mut candidates) = (LAST_KEY, 0);
    let mut sample = [(0, 0); SAMPLE];
    for slot in slots {
        if !block.is(slot, flag::IN_PILE) {
            continue;
        }
        let index = block.first + slot;
        // The bodies of a pile share their keys.
        if last_key != proximity.keys()[index] {
            last_key = proximity.keys()[index];
            candidates =
                proximity.candidates(index, view.bodies[index].place()).map(|run| run.len()).sum();
        }
        let (mut memory, mut listed) = (block.recall(slot), 0);
        if memory.takes_turn(proximity.agents[index], candidates.div_ceil(allowance), TURN_SPAN) {
            listed = nearest_first(view, extents, (index, candidates), &mut sample);
        } else {
            block.strides[slot] = 0.0;
        }
        block.remember(slot, memory);
        lists.replace((slot, index), sample[..listed].iter().map(|&(_, other)| other));
    }
}

/// Samples a body's neighbours, each after how deep in the pair's extents it lies, and counts them.
fn nearest_first(
    view: &View,
    extents: &[f32],
    (body, candidates): (usize, usize),
    sample: &mut [(i32, u32); SAMPLE],
) -> usize {
    let (every, mut count, from) =
        (candidates.div_ceil(SAMPLE).max(1), 0, view.bodies[body].place());
    let others = view.proximity.candidates(body, from).flatten().skip(body % every);
    for other in others.step_by(every).filter(|&other| other != body).take(SAMPLE) {
        let to = view.bodies[other].place();
        let [x, y] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]) as f32);
        let reach = extents[other] + extents[body];
        if x * x + y * y < reach * reach {
            sample[count] = (((x * x + y * y).sqrt() / reach * 1e6) as i32, other as u32);
            count += 1;
        }
    }
    sample[..count].sort_unstable();
    count
}
