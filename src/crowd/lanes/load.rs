//! Surveying and loading, for a vector of agents.

use fearless_simd::prelude::*;

use super::arithmetic::{
    Column, Flags, Floats, Ints, Vectors, Words, all, bits_if, has_bits, lanes, only,
};
use super::bodies::{Bodies, places_of};
use super::walls::walls_around;
use crate::crowd::agent::{Agents, MAX_RADIUS, MAX_STEP, ROUNDING};
use crate::crowd::block::{Block, around, flag};
use crate::crowd::body::{Body, IMMOVABLE, NO_FIELD};
use crate::crowd::memory::{LONGEST_WAIT, status};
use crate::crowd::place::CELL;
use crate::crowd::proximity::{LEAST_EXTENT, SpotRun};
use crate::crowd::setting::{
    Company, ESCAPE_SPEED, LONGEST_STRIDE, SHORTEST_STRIDE, STRIDE_TO_RADIUS, Setting,
};
use crate::simd::{Bounds, MOST_LANES, members_of};
use crate::{Agent, AgentState, Grid, Order};

/// An agent in each lane, in the caller's units.
struct Given<S: Simd> {
    position: Vectors<S>,
    velocity: Vectors<S>,
    radius: Floats<S>,
    speed: Floats<S>,
    mass: Floats<S>,
    order: Words<S>,
    field: Words<S>,
    drive: Vectors<S>,
    state: Words<S>,
    memory: [Words<S>; 4],
}

impl<S: Simd> Given<S> {
    /// An index that is out of range gives an agent that holds still.
    #[inline(always)]
    fn read(simd: S, agents: &impl Agents, indices: &[u32]) -> Self {
        let mut picked = [&Agent::NOBODY; MOST_LANES];
        for (agent, &index) in picked.iter_mut().zip(&indices[..lanes::<S>()]) {
            *agent = agents.get(index as usize).unwrap_or(&Agent::NOBODY);
        }
        let [x, y, velocity_x, velocity_y] = members_of(simd, |lane| picked[lane].words()[0]);
        let [radius, speed, mass, order] = members_of(simd, |lane| picked[lane].words()[1]);
        let [field, drive_x, drive_y, state] = members_of(simd, |lane| picked[lane].words()[2]);
        Self {
            position: Vectors { x: x.bitcast(), y: y.bitcast() },
            velocity: Vectors { x: velocity_x.bitcast(), y: velocity_y.bitcast() },
            radius: radius.bitcast(),
            speed: speed.bitcast(),
            mass: mass.bitcast(),
            order,
            field,
            drive: Vectors { x: drive_x.bitcast(), y: drive_y.bitcast() },
            state,
            memory: members_of(simd, |lane| picked[lane].memory),
        }
    }

    /// What [`Agent::check`] accepts.
    #[inline(always)]
    fn is_sound(&self, setting: &Setting, fields: usize) -> Flags<S> {
        let Self { position, velocity, radius, speed, mass, order, field, drive, .. } = *self;
        let mut is_finite = mass.is_finite();
        for vectors in [position, velocity, drive] {
            is_finite &= vectors.x.is_finite() & vectors.y.is_finite();
        }
        let has_radius =
            radius.simd_gt(0.0) & (radius * setting.cells).simd_le(MAX_RADIUS * ROUNDING);
        let has_speed = speed.simd_ge(0.0) & self.step(setting).simd_le(MAX_STEP * ROUNDING);
        let has_field = order.simd_ne(Order::FOLLOW.0) | field.simd_lt(fields as u32);
        let has_order = order.simd_lt(Order::ABSENT.0) & has_field;
        is_finite & has_radius & has_speed & has_order & mass.simd_ge(0.0)
    }

    /// How many cells its speed would take it.
    #[inline(always)]
    fn step(&self, setting: &Setting) -> Floats<S> {
        self.speed * setting.seconds * setting.cells
    }

    #[inline(always)]
    fn radius_in_cells(&self, setting: &Setting) -> Floats<S> {
        (self.radius * setting.cells).at_least(1e-6)
    }

    /// In cells. Two bodies whose extents do not overlap cannot reach each other's cores.
    #[inline(always)]
    fn extent(&self, setting: &Setting) -> Floats<S> {
        let (radius, stride) =
            (self.radius_in_cells(setting), self.step(setting).at_most(LONGEST_STRIDE));
        (radius * setting.tuning.neighbourhood)
            .at_least(radius * setting.core + stride)
            .at_least(LEAST_EXTENT)
    }
}

#[inline(always)]
pub(super) fn survey<S: Simd>(
    simd: S,
    setting: &Setting,
    agents: &impl Agents,
    fields: usize,
    spots: SpotRun,
) -> Option<u32> {
    let (mut is_sound, mut strides) = (Flags::<S>::splat(simd, true), all(simd, 0.0));
    for first in (0..spots.indices.len()).step_by(lanes::<S>()) {
        let given = Given::read(simd, agents, &spots.indices[first..]);
        let is_padding = spots.indices.load(simd, first).simd_eq(u32::MAX);
        is_sound &= given.is_sound(setting, fields) | is_padding;
        let longest = given.radius_in_cells(setting) * STRIDE_TO_RADIUS;
        let needed =
            given.step(setting) / longest.at_least(SHORTEST_STRIDE).at_most(LONGEST_STRIDE);
        strides = strides.at_least(only::<S>(given.order.simd_ne(Order::HOLD.0), needed));

        let [x, y] = places_of(simd, setting, given.position);
        spots.xs.store(simd, first, x);
        spots.ys.store(simd, first, y);
        spots.extents.store(simd, first, given.extent(setting));
    }
    is_sound.all_true().then(|| (strides.reduce_max() * 0.9999) as u32 + 1)
}

/// Fills in a block, and its own bodies and extents, from the agents at `indices`.
#[inline(always)]
pub(super) fn load<S: Simd>(
    simd: S,
    (setting, grid): (&Setting, &Grid),
    (agents, indices): (&impl Agents, &[u32]),
    (block, bodies, extents): (&mut Block, &mut [Body], &mut [f32]),
) {
    for first in (0..block.count).step_by(lanes::<S>()) {
        let given = Given::read(simd, agents, &indices[first..]);
        let place = places_of(simd, setting, given.position);
        let surroundings = walls_around(simd, grid, place);
        let is_on_grid = !has_bits::<S>(surroundings, around::OFF_GRID);
        let is_in_wall = is_on_grid & has_bits::<S>(surroundings, around::OWN_CELL);
        let may_walk = is_on_grid & given.order.simd_ne(Order::HOLD.0);
        let follows = is_on_grid & given.order.simd_eq(Order::FOLLOW.0);
        let mut has_drive = given.order.simd_eq(Order::DRIVE.0);
        if setting.company != Company::Callers {
            has_drive |= follows & (given.drive.x.simd_ne(0.0) | given.drive.y.simd_ne(0.0));
        }
        let is_driven = is_on_grid & !is_in_wall & has_drive;

        let (radius, extent) = (given.radius_in_cells(setting), given.extent(setting));
        let escape = (extent - radius * setting.core).at_most(ESCAPE_SPEED * setting.seconds);
        let step = only::<S>(may_walk, given.step(setting));
        let stride = step.at_least(only::<S>(is_in_wall, escape)).at_most(LONGEST_STRIDE);
        let mass = given
            .mass
            .simd_eq(0.0)
            .select(all(simd, 1.0), given.mass.at_least(1e-12).at_most(1e12));
        let drive = as_move(simd, setting, given.drive).at_most(stride);
        let preferred = drive.length();
        let has_heading = is_driven & preferred.simd_gt(1e-9);
        let body = Bodies::<S> {
            index: given.field,
            place,
            radius,
            motion: as_move(simd, setting, given.velocity).at_most(stride),
            heading: drive * only::<S>(has_heading, all(simd, 1.0) / preferred),
            is_idle: !has_heading,
            mass: stride.simd_eq(0.0).select(all(simd, IMMOVABLE), mass),
            rank: all(simd, 0.0).bitcast(),
            field: given.field | bits_if::<S>(!follows, NO_FIELD),
        };
        body.store(bodies, first);
        extents.store(simd, first, extent * CELL);

        let [held_up, status, place, count] = given.memory;
        let share =
            (stride * (256.0 / setting.tuning.beat)).to_int::<Ints<S>>().bitcast::<Words<S>>();
        let advance = (share + bits_if::<S>(stride.simd_gt(0.0), 1)) << status::CLOCK_SHIFT;
        let has_moved = given.velocity.x.simd_ne(0.0) | given.velocity.y.simd_ne(0.0);
        let status =
            ((status & !status::IS_OUTSIDE) | bits_if::<S>(has_moved, status::WAS_MOVED)) + advance;
        let is_on_beat = (status + indices.load(simd, first) * status::PHASE).simd_lt(advance);
        for (column, word) in
            block.memory.iter_mut().zip([held_up.min(LONGEST_WAIT), status, place, count])
        {
            column.store(simd, first, word);
        }

        let flags =
            bits_if::<S>(is_in_wall, flag::IN_WALL) | bits_if::<S>(is_on_beat, flag::ON_BEAT);
        let unordered = bits_if::<S>(!is_on_grid, AgentState::NO_ROUTE.0);
        block.positions[0].store(simd, first, given.position.x.to_bits());
        block.positions[1].store(simd, first, given.position.y.to_bits());
        block.strides.store(simd, first, stride);
        block.preferred.store(simd, first, is_driven.select(preferred, stride));
        block.route_headings.store(simd, first, body.rank.bitcast());
        block.flags.store(simd, first, flags);
        block.surroundings.store(simd, first, surroundings);
        block.states.store(simd, first, follows.select(given.state, unordered));
        block.fields.store(simd, first, body.field);
    }
}

/// A velocity as a move along the grid's axes, cut short at about a cell so that nothing overflows.
#[inline(always)]
fn as_move<S: Simd>(simd: S, setting: &Setting, velocity: Vectors<S>) -> Vectors<S> {
    let [cosine, sine] = setting.frame.rotation().map(|part| part as f32);
    let most = all(simd, 1.0) / velocity.x.abs().at_least(velocity.y.abs());
    let Vectors { x, y } = velocity * most.at_most((setting.seconds * setting.cells).min(f32::MAX));
    Vectors { x: x * cosine + y * sine, y: y * cosine - x * sine }
}
