//! Simulations.

use super::c_types::size_t;
use super::convert::{BACKENDS, flag, variant, weight};
use super::frame::{mnk_frame, mnk_position, positions, read_frame};
use super::grid::mnk_grid;
use super::guard::guard_ok;
use super::pointers::{
    Array, Buffer, Extensible, borrow, borrow_mut, construct, free, read_struct, slice,
    write_struct,
};
use super::status::mnk_status;
use super::workers::{Lent, mnk_workers};
use crate::crowd::check_count;
use crate::error::fail;
use crate::sim::Aim;
use crate::{
    Change, Command, Error, Rect, Result, Simulation, SimulationOptions, Unit, UnitOptions,
    UnitState,
};

/// Runs a game's units: it takes their commands, finds their routes and moves them. The same calls
/// give the same bits on every platform, back end and count of workers.
pub struct mnk_sim {
    pub(super) sim: Simulation,
    workers: Lent,
}

/// Names a unit. 0 is none, and a simulation never gives an id twice. For arrays of your own,
/// `id % MNK_MAX_AGENTS` is a small number that no other living unit has.
pub type mnk_unit = u64;

/// How a simulation runs.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_sim_options {
    /// `sizeof(mnk_sim_options)`.
    pub struct_size: u32,
    /// An `MNK_BACKEND_` value.
    pub backend: u32,
    /// The work that a tick may spend on fields, in units of about one cell. The default follows the
    /// size of the grid and the number of units.
    pub budget: u32,
    /// Cells that weigh more than this slow units in proportion. By default none does.
    pub full_speed_weight: u32,
    /// 1 makes a unit wait at a link until the game teleports it.
    pub waits_at_links: u32,
    /// 1 lets units be added and teleported off the grid. They wait there, cut off, until they are
    /// teleported or `mnk_sim_move_to_grid` covers them.
    pub allows_off_grid: u32,
}

/// A flag: the unit passes through other units, though not through walls.
pub const MNK_UNIT_GHOST: u32 = 1;

/// What a new unit is like. Lengths are in the units of the grid's frame.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_unit_options {
    /// `sizeof(mnk_unit_options)`.
    pub struct_size: u32,
    /// 0 to 31. A unit that stands makes way for its own team, and blocks the others.
    pub team: u32,
    /// Above 0, and at most 8 cells.
    pub radius: f32,
    /// At most 1,000 cells a second. Nothing pushes a unit of speed 0.
    pub speed: f32,
    /// The heavier of two bodies gives less ground. 0 means 1.
    pub mass: f32,
    /// Any of the `MNK_UNIT_` flags.
    pub flags: u32,
}

/// Be idle: make way for friends, and drift back.
pub const MNK_COMMAND_STOP: u32 = 0;
/// Go to the point `to`, or to `area`, or within `range` of it. A lone unit stops on its point, and a
/// group fills the ground round it.
pub const MNK_COMMAND_MOVE: u32 = 1;
/// Close on `target` until the gap between the two bodies is at most `range`, and again whenever it grows.
pub const MNK_COMMAND_CHASE: u32 = 2;
/// Stand, and let nothing push. Routes lead round it.
pub const MNK_COMMAND_HOLD: u32 = 3;
/// Try to move at the velocity `to`.
pub const MNK_COMMAND_DRIVE: u32 = 4;
/// A flag: it follows the units' other commands, instead of taking their place.
pub const MNK_COMMAND_QUEUED: u32 = 1;
/// A flag: on a move, the group keeps its shape and its slowest member's pace.
pub const MNK_COMMAND_IN_FORMATION: u32 = 2;

/// What units are told to do.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_command {
    /// `sizeof(mnk_command)`.
    pub struct_size: u32,
    /// `MNK_COMMAND_STOP`, `_MOVE`, `_CHASE`, `_HOLD` or `_DRIVE`.
    pub kind: u32,
    /// A point, or a velocity.
    pub to: mnk_position,
    /// How near is near enough.
    pub range: f64,
    /// The unit to chase.
    pub target: mnk_unit,
    /// Any of `MNK_COMMAND_QUEUED` and `MNK_COMMAND_IN_FORMATION`.
    pub flags: u32,
    /// 0.
    pub reserved: u32,
    /// If it has a size, a move goes to the nearest of these cells and not to `to`. If they are all
    /// blocked, the units stand round them.
    pub area: Rect,
    /// For a move to a place that is blocked, such as a click on a building: a unit that gets this
    /// near has arrived, and is not cut off.
    pub tolerance: f64,
}

/// Gives units the speed `value`.
pub const MNK_CHANGE_SPEED: u32 = 1;
/// Gives them the radius `value`.
pub const MNK_CHANGE_RADIUS: u32 = 2;
/// Puts them at `to`, which must be on the grid.
pub const MNK_CHANGE_TELEPORT: u32 = 3;
/// Throws them by `to` in a quarter of a second, unless walls or bodies stop them.
pub const MNK_CHANGE_KNOCK_BACK: u32 = 4;
/// Gives them the mass `value`.
pub const MNK_CHANGE_MASS: u32 = 5;
/// Puts them on the team `value`.
pub const MNK_CHANGE_TEAM: u32 = 6;
/// Takes them out of play. They stay where they are, and block no one. No chase or query of a place finds them.
pub const MNK_CHANGE_PAUSE: u32 = 7;
/// Puts paused units back in play.
pub const MNK_CHANGE_RESUME: u32 = 8;

/// A change to units that leaves them their commands.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_change {
    /// `sizeof(mnk_change)`.
    pub struct_size: u32,
    /// An `MNK_CHANGE_` value.
    pub kind: u32,
    /// A position, or a displacement.
    pub to: mnk_position,
    /// A speed, a radius, a mass or a team.
    pub value: f64,
}

/// A unit is as near as it can get, and sets out again when a way opens.
pub const MNK_AGENT_CUT_OFF: u32 = 5;
/// A unit has no command, or holds.
pub const MNK_AGENT_IDLE: u32 = 6;

/// How a unit is faring. It is 48 bytes, and will not grow.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_unit_state {
    /// 0 if the unit asked for is gone.
    pub id: mnk_unit,
    /// Its centre.
    pub position: mnk_position,
    /// In units a second.
    pub velocity_x: f32,
    /// Likewise.
    pub velocity_y: f32,
    /// Its radius.
    pub radius: f32,
    /// For about how long it has been trying to move and getting nowhere.
    pub held_up_seconds: f32,
    /// `MNK_AGENT_IDLE`, `_MOVING`, `_PENDING` (it waits for its route), `_AT_LINK`, `_ARRIVED` (for a
    /// chaser, in range) or `_CUT_OFF`.
    pub state: u32,
    /// Its team.
    pub team: u32,
}
const _: () = assert!(size_of::<mnk_unit_state>() == 48);

/// What a simulation holds. Set `struct_size` before asking for it.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct mnk_sim_info {
    /// `sizeof(mnk_sim_info)`.
    pub struct_size: u32,
    /// Its units.
    pub unit_count: u32,
    /// Its fields: one for each place and size of body that is in use.
    pub field_count: u32,
}

// SAFETY: all members are `u32`.
unsafe impl Extensible for mnk_sim_options {
    const FIRST_SIZE: usize = 20;
}

// SAFETY: all members are of 32 bits.
unsafe impl Extensible for mnk_unit_options {
    const FIRST_SIZE: usize = 20;
}

// SAFETY: all members are numbers, and those of 32 bits come in pairs.
unsafe impl Extensible for mnk_command {
    const FIRST_SIZE: usize = 48;
}

// SAFETY: two `u32`, then only `f64`.
unsafe impl Extensible for mnk_change {
    const FIRST_SIZE: usize = 32;
}

// SAFETY: all members are `u32`.
unsafe impl Extensible for mnk_sim_info {
    const FIRST_SIZE: usize = 12;
}

impl TryFrom<mnk_command> for Command {
    type Error = Error;

    fn try_from(given: mnk_command) -> Result<Self> {
        let mnk_command {
            kind,
            to: mnk_position { x, y },
            range,
            target,
            flags,
            reserved,
            area,
            tolerance,
            ..
        } = given;
        if !(x.is_finite() && y.is_finite()) {
            fail!(Argument, "command.to is ({x:?}, {y:?}); it must be finite");
        }
        if flags & !(MNK_COMMAND_QUEUED | MNK_COMMAND_IN_FORMATION) != 0 {
            fail!(Argument, "command.flags is {flags}; the known flags are 1 and 2");
        }
        variant(&[()], reserved, "command.reserved")?;
        let place =
            if (area.width, area.height) == (0, 0) { Aim::Point([x, y]) } else { Aim::Area(area) };
        let aims = [Aim::Stop, place, Aim::Chase(Unit(target)), Aim::Hold, Aim::Drive([x, y])];
        let command =
            Self::new(variant(&aims, kind, "command.kind")?).range(range).tolerance(tolerance);
        let command = if flags & MNK_COMMAND_QUEUED != 0 { command.queued() } else { command };
        Ok(if flags & MNK_COMMAND_IN_FORMATION != 0 { command.in_formation() } else { command })
    }
}

impl From<UnitState> for mnk_unit_state {
    #[inline]
    fn from(unit: UnitState) -> Self {
        let UnitState {
            position: [x, y],
            velocity: [velocity_x, velocity_y],
            radius,
            held_up_seconds,
            team,
            ..
        } = unit;
        let (id, state, position) = (unit.id.0, unit.state.0, mnk_position { x, y });
        Self { id, position, velocity_x, velocity_y, radius, held_up_seconds, state, team }
    }
}

unsafe fn units<'a>(units: *const mnk_unit, count: usize) -> Result<&'a [Unit]> {
    // SAFETY: the caller's promise. A `Unit` is just its number.
    let units = unsafe { slice(units.cast::<Unit>(), count, "units") }?;
    check_count("count", count).map(|()| units)
}

/// Makes a simulation with no units, of the size and frame of `grid`. It keeps a copy of the cells.
/// `MNK_ERR_UNSUPPORTED` for a back end that this CPU lacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_new(
    grid: *const mnk_grid,
    options: *const mnk_sim_options,
    out: *mut *mut mnk_sim,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        construct(out, || {
            let (grid, given) = (&borrow(grid, "grid")?.0, read_struct(options, "options")?);
            let options = SimulationOptions::default()
                .backend(variant(&BACKENDS, given.backend, "options.backend")?)
                .budget(given.budget)
                .full_speed_weight(weight(given.full_speed_weight, "options.full_speed_weight")?)
                .waits_at_links(flag(given.waits_at_links, "options.waits_at_links")?)
                .allows_off_grid(flag(given.allows_off_grid, "options.allows_off_grid")?);
            Ok(mnk_sim { sim: Simulation::new(grid, options)?, workers: Lent::default() })
        })
    })
}

/// Frees a simulation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_free(sim: *mut mnk_sim) {
    // SAFETY: the calling rules vouch for the pointers.
    unsafe { free(sim) }
}

/// Lends a simulation threads for its steps and its fields; NULL for none. The struct is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_set_workers(
    sim: *mut mnk_sim,
    workers: *const mnk_workers,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let sim = borrow_mut(sim, "sim")?;
        Lent::new(workers).map(|workers| sim.workers = workers)
    })
}

/// Sets how deeply two bodies may overlap, as `mnk_crowd_options.overlap` does. A save holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_set_overlap(sim: *mut mnk_sim, overlap: f64) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointer.
    guard_ok(|| unsafe { borrow_mut(sim, "sim") }?.sim.set_overlap(overlap as f32))
}

/// Gives a simulation the size and frame of `grid`, as when a map has grown. Units keep their ids,
/// commands, sizes and places in the world. Those that it does not cover wait, cut off, until one does.
///
/// `frame` is NULL, unless the world's coordinates have changed too. Then it is where the old grid
/// lies in the new ones. A radius or speed that is now too many cells is cut down.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_move_to_grid(
    sim: *mut mnk_sim,
    grid: *const mnk_grid,
    frame: *const mnk_frame,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (sim, grid) = (&mut borrow_mut(sim, "sim")?.sim, &borrow(grid, "grid")?.0);
        sim.move_to_grid(grid, (!frame.is_null()).then(|| read_frame(frame)).transpose()?)
    })
}

/// Adds an idle unit at each of `count` positions, which must be on the grid, and gives their ids.
/// `out` may be NULL. `MNK_ERR_LIMIT` for too great a radius or speed, or more than `MNK_MAX_AGENTS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_add(
    sim: *mut mnk_sim,
    options: *const mnk_unit_options,
    at: *const mnk_position,
    count: size_t,
    out: *mut mnk_unit,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (sim, given) = (&mut borrow_mut(sim, "sim")?.sim, read_struct(options, "options")?);
        let options = UnitOptions::new(given.radius, given.speed).mass(given.mass).team(given.team);
        let options = options.ghost(flag(given.flags, "options.flags")?);
        let (at, out) = (positions(at, count, "at")?, Array::optional(out, count, "out")?);
        sim.add_each(options, at, |index, unit| out.iter().for_each(|out| out.set(index, unit.0)))
    })
}

/// Removes units, and passes over those that are gone. Their chasers stop, or go on to their next command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_remove(
    sim: *mut mnk_sim,
    units: *const mnk_unit,
    count: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let sim = &mut borrow_mut(sim, "sim")?.sim;
        self::units(units, count).map(|units| sim.remove(units))
    })
}

/// Gives a group a command, and passes over units that are gone. A unit that is already doing just
/// that carries on, so a command may be given in every tick. A chase of a unit that is gone ends at once.
///
/// `MNK_ERR_ARGUMENT` for a number that is not finite, and for a chase of no one or of one of `units`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_command(
    sim: *mut mnk_sim,
    command: *const mnk_command,
    units: *const mnk_unit,
    count: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let sim = &mut borrow_mut(sim, "sim")?.sim;
        sim.command(read_struct(command, "command")?.try_into()?, self::units(units, count)?)
    })
}

/// Changes units, and passes over those that are gone. One that had arrived is idle after a teleport
/// or a knock-back. `MNK_ERR_LIMIT` for too great a radius or speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_change(
    sim: *mut mnk_sim,
    change: *const mnk_change,
    units: *const mnk_unit,
    count: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let sim = &mut borrow_mut(sim, "sim")?.sim;
        let mnk_change { kind, to: mnk_position { x, y }, value, .. } =
            read_struct(change, "change")?;
        if !(x.is_finite() && y.is_finite() && value.is_finite()) {
            fail!(
                Argument,
                "change.to is ({x:?}, {y:?}) and change.value is {value:?}; all must be finite"
            );
        }
        let change = match kind {
            MNK_CHANGE_SPEED => Change::Speed(value as f32),
            MNK_CHANGE_RADIUS => Change::Radius(value as f32),
            MNK_CHANGE_TELEPORT => Change::Teleport([x, y]),
            MNK_CHANGE_KNOCK_BACK => Change::KnockBack([x, y]),
            MNK_CHANGE_MASS => Change::Mass(value as f32),
            MNK_CHANGE_TEAM if f64::from(value as u32) == value => Change::Team(value as u32),
            MNK_CHANGE_TEAM => fail!(Argument, "change.value is {value:?}, which is no team"),
            MNK_CHANGE_PAUSE | MNK_CHANGE_RESUME => Change::Pause(kind == MNK_CHANGE_PAUSE),
            _ => fail!(Argument, "change.kind is {kind}; the known values are 1 to 8"),
        };
        sim.change(change, self::units(units, count)?)
    })
}

/// Moves the units on by `seconds`, and cuts a long step up. `grid` is of the simulation's size, and
/// may be edited between steps. All that `mnk_crowd_step` promises holds.
///
/// It allocates only for new routes, edits and holders, and when there are more units than before.
/// `MNK_ERR_LIMIT` for more than 600 seconds. After `MNK_ERR_MEMORY`, part of the step may have been done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_step(
    sim: *mut mnk_sim,
    grid: *const mnk_grid,
    seconds: f32,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (mnk_sim { sim, workers }, grid) = (borrow_mut(sim, "sim")?, &borrow(grid, "grid")?.0);
        workers.verdict(sim.step_on(workers, grid, seconds))
    })
}

/// Gives the state of each of `count` units. That of one that is gone is all zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_read(
    sim: *const mnk_sim,
    units: *const mnk_unit,
    count: size_t,
    out: *mut mnk_unit_state,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (sim, units) = (&borrow(sim, "sim")?.sim, self::units(units, count)?);
        let out = Array::new(out, count, 0, "out")?;
        for (index, &unit) in units.iter().enumerate() {
            out.set(index, sim.read(unit).map(Into::into).unwrap_or_default());
        }
        Ok(())
    })
}

/// Gives all that a simulation knows, with its options and its copy of the grid, but not its frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_save(
    sim: *const mnk_sim,
    out: *mut u8,
    capacity: size_t,
    length: *mut size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let (sim, out) = (&borrow(sim, "sim")?.sim, Buffer::new(out, capacity, length)?);
        let bytes = sim.save()?;
        out.claim(bytes.len()).map(|out| out.write(0, &bytes))
    })
}

/// Makes a simulation a saved one of the same size. From then on, the same calls on an equal grid give
/// the same bits as if that had gone on. The next step builds whichever of its fields this one lacks.
///
/// `MNK_ERR_FORMAT` for bytes that are damaged, or of a later version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_load(
    sim: *mut mnk_sim,
    bytes: *const u8,
    length: size_t,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe { borrow_mut(sim, "sim")?.sim.load(slice(bytes, length, "bytes")?) })
}

/// Describes what a simulation holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mnk_sim_get_info(
    sim: *const mnk_sim,
    info: *mut mnk_sim_info,
) -> mnk_status {
    // SAFETY: the calling rules vouch for the pointers.
    guard_ok(|| unsafe {
        let sim = &borrow(sim, "sim")?.sim;
        let (unit_count, field_count) = (sim.len() as u32, sim.field_count() as u32);
        write_struct(info, "info", mnk_sim_info { struct_size: 0, unit_count, field_count })
    })
}
