//! A body's neighbours are those whose extents overlap its own.

use crate::crowd::block::{Block, flag};
use crate::crowd::lists::{Lists, MAX_NEIGHBOURS};
use crate::crowd::proximity::{COLUMNS_TO_A_ROW, PILE};
use crate::crowd::view::View;

pub(super) fn find(
    view: &View,
    extents: &[f32],
    (block, slot): (&mut Block, usize),
    lists: &mut Lists,
) {
    let (index, place) = (block.first + slot, view.bodies[block.first + slot].place());
    let is_near = |&other: &usize| {
        let [x, y] = [0, 1]
            .map(|axis| place[axis].wrapping_sub(view.bodies[other].place()[axis]) as i32 as f32);
        let reach = extents[index] + extents[other];
        other != index && x * x + y * y < reach * reach
    };
    let [before, own, after] =
        [0, PILE, 2 * PILE].map(|shift| view.proximity.padded_keys[index + shift]);
    let is_dense = own.wrapping_sub(before).min(after.wrapping_sub(own)) < COLUMNS_TO_A_ROW;

    let neighbours = view.proximity.candidates(index, place).flatten().filter(is_near);
    let mut count = 0;
    for (entry, other) in lists.start(slot, 1).iter_mut().zip(neighbours).take_while(|_| !is_dense)
    {
        (*entry, count) = (other as u32, count + 1);
    }
    lists.set_used(slot, count.min(MAX_NEIGHBOURS) as u32);
    block.flag_if(slot, is_dense || count > MAX_NEIGHBOURS, flag::IN_PILE);
}
