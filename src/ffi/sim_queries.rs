//! Finding a simulation's units, and what befell them.

use super::c_types::size_t;
use super::convert::code;
use super::dispatch::lend_field;
use super::field::mnk_field;
use super::frame::mnk_position;
use super::guard::{guard, guard_ok};
use super::pointers::{Array, Buffer, borrow, slice};
use super::sim::{mnk_sim, mnk_unit};
use super::status::mnk_status;
use crate::crowd::check_count;
use crate::error::fail;
use crate::{Event, EventKind, Query, Result, Unit};

/// Every unit.
pub const MNK_QUERY_ALL: u32 = 0;
/// Those within `radius` of `at`.
pub const MNK_QUERY_CIRCLE: u32 = 1;
/// Those in the box between `at` and `corner`, along the world's axes.
pub const MNK_QUERY_BOX: u32 = 2;
/// The nearest to `at`, within `radius` unless that is 0. The answer is always one id, which may be 0.
pub const MNK_QUERY_NEAREST: u32 = 3;

/// Which units to find, by their centres. It is 56 bytes, and will not grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mnk_query {
    /// An `MNK_QUERY_` value.
    pub kind: u32,
    /// A bit for each team that counts. 0 means all.
    pub teams: u32,
    /// A centre, or a corner.
    pub at: mnk_position,
    /// The opposite corner.
    pub corner: mnk_position,
    /// It may be infinite.
    pub radius: f64,
    /// A unit to leave out, such as the one that asks; or 0.
    pub except: mnk_unit,
}

impl mnk_query {
    fn convert(&self, index: usize) -> Result<Query> {
        let [at, corner] = [self.at, self.corner].map(|it| [it.x, it.y]);
        let query = match self.kind {
            MNK_QUERY_ALL => Query::all(),
            MNK_QUERY_CIRCLE => Query::circle(at, self.radius),
            MNK_QUERY_BOX => Query::between(at, corner),
            MNK_QUERY_NEAREST => {
                Query::nearest(at, if self.radius == 0.0 { f64::INFINITY } else { self.radius })
            }
            kind => fail!(Argument, "queries[{index}].kind is {kind}; the known values are 0 to 3"),
        };
        Ok(query
            .teams(if self.teams == 0 { u32::MAX } else { self.teams })
            .except(Unit(self.except)))
    }
}

/// Gives the units that answer each of `count` queries, one answer after another, in an order that the
/// same calls always give. Unless `ends` is NULL, it gets the index in `out` at which each answer ends.
///
/// The first query after a step or a change sorts the units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_find(
    sim: *const mnk_sim,
    queries: *const mnk_query,
    count: size_t,
    ends: *mut size_t,
    out: *mut mnk_unit,
    capacity: size_t,
    length: *mut size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (sim, queries) = (&borrow(sim, "sim")?.sim, slice(queries, count, "queries")?);
        check_count("count", count)?;
        let (ends, out) =
            (Array::optional(ends, count, "ends")?, Buffer::new(out, capacity, length)?);
        let mut total = 0_usize;
        for (index, given) in queries.iter().enumerate() {
            // The nearest needs no counting, so it is only checked, by looking for no team.
            let (query, is_nearest) = (given.convert(index)?, given.kind == MNK_QUERY_NEAREST);
            let query = if is_nearest { query.teams(0) } else { query };
            sim.find_as(format_args!("queries[{index}]"), query, |_| {
                total = total.saturating_add(1)
            })?;
            total = total.saturating_add(is_nearest.into());
        }
        let (out, mut end) = (out.claim(total)?, 0);
        for (index, given) in queries.iter().enumerate() {
            let start = end;
            let mut put = |unit: Unit| {
                out.set(end, unit.0);
                end += 1;
            };
            sim.find(given.convert(index)?, &mut put)?;
            if given.kind == MNK_QUERY_NEAREST && end == start {
                out.set(end, Unit::NONE.0);
                end += 1;
            }
            ends.iter().for_each(|ends| ends.set(index, end));
        }
        Ok(())
    })
}

/// A unit has stopped at the end of a move.
pub const MNK_EVENT_ARRIVED: u32 = 0;
/// It is as near as it can get.
pub const MNK_EVENT_CUT_OFF: u32 = 1;
/// It has come within range of the unit that it chases.
pub const MNK_EVENT_IN_RANGE: u32 = 2;
/// It has taken a link; or with `waits_at_links`, it waits for the game to move it along one.
pub const MNK_EVENT_AT_LINK: u32 = 3;

const EVENTS: [EventKind; 4] =
    [EventKind::Arrived, EventKind::CutOff, EventKind::InRange, EventKind::AtLink];

/// Something that befell a unit. It is 32 bytes, and will not grow.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct mnk_event {
    /// The unit, which may have been removed since.
    pub unit: mnk_unit,
    /// Where it was; or at a link, the centre of the far cell.
    pub position: mnk_position,
    /// An `MNK_EVENT_` value. Later releases may add others.
    pub kind: u32,
    /// 0.
    pub reserved: u32,
}

/// Gives the events of the last step: tick by tick, and within a tick in the order of `MNK_QUERY_ALL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_events(
    sim: *const mnk_sim,
    out: *mut mnk_event,
    capacity: size_t,
    length: *mut size_t,
) -> mnk_status {
    let convert = |Event { unit, kind, position: [x, y] }| mnk_event {
        unit: unit.0,
        position: mnk_position { x, y },
        kind: code(&EVENTS, kind),
        reserved: 0,
    };
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let sim = &borrow(sim, "sim")?.sim;
        Buffer::new(out, capacity, length)?.write(sim.events().map(convert)).map(drop)
    })
}

/// Lends the field that a unit follows now, such as to draw it, or gives NULL and `MNK_NOT_FOUND`.
///
/// The pointer holds until the simulation next changes or is freed. Never free or update it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_field(
    sim: *const mnk_sim,
    unit: mnk_unit,
    out: *mut *const mnk_field,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard(|| unsafe { lend_field(borrow(sim, "sim")?.sim.field(Unit(unit)), out) })
}
