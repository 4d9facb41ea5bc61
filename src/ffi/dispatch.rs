//! Sending a crowd to places.

use super::c_types::size_t;
use super::convert::{BACKENDS, variant};
use super::crowd::{Strided, mnk_agent, mnk_crowd};
use super::field::mnk_field;
use super::grid::mnk_grid;
use super::guard::{guard, guard_ok};
use super::pointers::{
    Extensible, Out, borrow, borrow_mut, construct, free, read_struct, slice, write_struct,
};
use super::query::found;
use super::status::mnk_status;
use crate::crowd::check_count;
use crate::{Dispatcher, DispatcherOptions, Field, Rect, Result};

/// Keeps the fields of a crowd: one any-angle field for each destination and size of body. Each is
/// solved only as far as its followers, repaired in the first step after an edit, and freed when no
/// one follows it.
pub struct mnk_dispatcher(Dispatcher);

/// How a dispatcher solves its fields.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_dispatcher_options {
    /// `sizeof(mnk_dispatcher_options)`.
    pub struct_size: u32,
    /// An `MNK_BACKEND_` value.
    pub backend: u32,
}

/// What a dispatcher holds. Set `struct_size` before asking for it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_dispatcher_info {
    /// `sizeof(mnk_dispatcher_info)`.
    pub struct_size: u32,
    /// The fields that a step has solved and none has freed.
    pub field_count: u32,
}

// SAFETY: all members are `u32`.
unsafe impl Extensible for mnk_dispatcher_options {
    const FIRST_SIZE: usize = 8;
}

// SAFETY: all members are `u32`.
unsafe impl Extensible for mnk_dispatcher_info {
    const FIRST_SIZE: usize = 8;
}

/// Makes a dispatcher. `MNK_ERR_UNSUPPORTED` for a back end that this CPU lacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_dispatcher_new(
    options: *const mnk_dispatcher_options,
    out: *mut *mut mnk_dispatcher,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        construct(out, || {
            let given = read_struct(options, "options")?;
            let backend = variant(&BACKENDS, given.backend, "options.backend")?;
            Dispatcher::new(DispatcherOptions::default().backend(backend)).map(mnk_dispatcher)
        })
    })
}

/// Frees a dispatcher and its fields.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_dispatcher_free(dispatcher: *mut mnk_dispatcher) {
    // SAFETY: the calling rules vouch for the pointers.
    unsafe { free(dispatcher) }
}

/// Orders `count` agents to whichever cell of `areas` is cheapest for each. They may be any part of
/// the crowd. It sets their `order`, `field`, `state` and `memory`, and the next step solves the
/// field. An agent that is absent, or has this order already, is left as it is.
///
/// An agent that can reach no such cell goes as near as it can, as with `mnk_grid_goals_near`.
/// `tolerance` is in the units of the grid's frame, and a wide body adds the room that it needs.
/// There must be an area, and none may be empty, but they may be blocked or leave the grid.
///
/// `MNK_ERR_LIMIT` for a tolerance over 180 cells, a radius over 8, or more agents or areas than
/// `MNK_MAX_AGENTS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_dispatcher_send(
    dispatcher: *mut mnk_dispatcher,
    grid: *const mnk_grid,
    areas: *const Rect,
    area_count: size_t,
    tolerance: f64,
    agents: *mut mnk_agent,
    count: size_t,
    stride: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let dispatcher = &mut borrow_mut(dispatcher, "dispatcher")?.0;
        let (grid, areas) = (&borrow(grid, "grid")?.0, slice(areas, area_count, "areas")?);
        check_count("area_count", area_count)?;
        dispatcher.send_any(grid, areas, tolerance, &mut Strided::new(agents, count, stride)?)
    })
}

/// Does `mnk_crowd_step` with the fields that the agents follow, and frees all others. So give it
/// the whole crowd. An agent whose radius has changed moves to the field for its new size.
///
/// Routes lead round agents that hold. It allocates only when a field is new or must grow, or when
/// holders cover more cells than before. Its errors are those of `mnk_crowd_step`, and
/// `MNK_ERR_ARGUMENT` for a follower that was never sent, or whose field has been freed since.
/// After one, no agent has changed and no destination is forgotten, but fields may be repaired.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_dispatcher_step(
    dispatcher: *mut mnk_dispatcher,
    crowd: *mut mnk_crowd,
    grid: *const mnk_grid,
    agents: *mut mnk_agent,
    count: size_t,
    stride: size_t,
    seconds: f32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let dispatcher = &mut borrow_mut(dispatcher, "dispatcher")?.0;
        let (mnk_crowd(crowd, workers), grid) =
            (borrow_mut(crowd, "crowd")?, &borrow(grid, "grid")?.0);
        let agents = &mut Strided::new(agents, count, stride)?;
        workers.verdict(dispatcher.step_any(workers, crowd, grid, agents, seconds))
    })
}

/// Lends the field that an agent's `field` names, to draw it or to find the far end of a link.
/// `MNK_NOT_FOUND`, and NULL, unless a step has solved it and none has freed it.
///
/// The pointer holds until the dispatcher next sends, steps or is freed. Never free or update it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_dispatcher_field(
    dispatcher: *const mnk_dispatcher,
    field: u32,
    out: *mut *const mnk_field,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard(|| unsafe { lend_field(borrow(dispatcher, "dispatcher")?.0.field(field), out) })
}

pub(super) unsafe fn lend_field(
    field: Option<&Field>,
    out: *mut *const mnk_field,
) -> Result<mnk_status> {
    // A wrapper of the same size and alignment can only hold its one member at its start.
    const { assert!(size_of::<mnk_field>() == size_of::<Field>()) };
    const { assert!(align_of::<mnk_field>() == align_of::<Field>()) };
    // SAFETY: the caller's promise.
    unsafe { Out::new(out, "out") }?.set(field.map_or(std::ptr::null(), std::ptr::from_ref).cast());
    Ok(found(field.is_some()))
}

/// Tells how many fields a dispatcher holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_dispatcher_get_info(
    dispatcher: *const mnk_dispatcher,
    info: *mut mnk_dispatcher_info,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let field_count = borrow(dispatcher, "dispatcher")?.0.field_count() as u32;
        write_struct(info, "info", mnk_dispatcher_info { struct_size: 0, field_count })
    })
}
