//! Agents as the instances of a `MultiMesh`.
//!
//! The loops use plain floats: the `godot` crate's vector methods are not inlined, and would take
//! nearly twice as long.

use godot::prelude::*;
use moonnavkit::Agent;

use super::bodies::{Bodies, no_agent};
use crate::failure::Outcome;

/// The share of a step's motion that an agent turns by. Less would lag, and more would twitch.
const TURNING: f32 = 0.25;

type Pair = [f32; 2];

const FIRST_FACING: Pair = [1.0, 0.0];

/// The way that each agent's instance faces, by id.
#[derive(Default)]
pub struct Facings(Vec<Pair>);

impl Facings {
    pub fn forget(&mut self, id: usize) {
        self.0.get_mut(id).into_iter().for_each(|facing| *facing = FIRST_FACING);
    }

    /// The floats that `lay` gives for each agent's position and facing, one agent after another.
    pub fn pack<const N: usize>(
        &mut self,
        bodies: &Bodies,
        ids: &[i32],
        (turns, seconds_ago): (bool, f32),
        lay: impl Fn(Pair, Option<Pair>) -> [f32; N],
    ) -> Outcome<PackedFloat32Array> {
        let mut buffer = PackedFloat32Array::new();
        buffer.resize(ids.len() * N);
        self.0.resize(bodies.extent(), FIRST_FACING);
        for (out, &id) in buffer.as_mut_slice().as_chunks_mut().0.iter_mut().zip(ids) {
            let (agent, facing) = (
                bodies.get(id as usize).ok_or_else(|| no_agent(id.into()))?.agent,
                &mut self.0[id as usize],
            );
            if turns && seconds_ago == 0.0 {
                *facing = turned(*facing, &agent);
            }
            let position =
                [0, 1].map(|axis| agent.position[axis] - agent.velocity[axis] * seconds_ago);
            *out = lay(position, turns.then_some(*facing));
        }
        Ok(buffer)
    }
}

/// Turns a unit vector towards the way that an agent is going, the more the faster it goes.
fn turned([x, y]: Pair, agent: &Agent) -> Pair {
    let ([vx, vy], rate) = (agent.velocity, TURNING / agent.speed.max(f32::MIN_POSITIVE));
    let (aside, ahead) = ((y * vx - x * vy) * rate, (x * vx + y * vy) * rate);
    // Straight backwards there is no side to turn to, so one is chosen.
    let turn = aside + ahead.min(0.0).copysign(aside);
    let (x, y) = (x + y * turn, y - x * turn);
    let scale = (x * x + y * y).sqrt().recip();
    [x * scale, y * scale]
}

/// `origin`, moved by `x` of the first axis and `y` of the second.
fn along<const N: usize>(
    origin: [f32; N],
    [first, second]: [[f32; N]; 2],
    [x, y]: Pair,
) -> [f32; N] {
    std::array::from_fn(|at| origin[at] + first[at] * x + second[at] * y)
}

/// An instance keeps its size, and its +x points the way that it faces.
pub fn in_2d(space: Transform2D) -> impl Fn(Pair, Option<Pair>) -> [f32; 8] {
    let (origin, axes) = (space.origin.to_array(), [space.a, space.b]);
    let units = axes.map(|axis| axis.normalized_or_zero().to_array());
    let axes = axes.map(|axis| axis.to_array());
    move |position, facing| {
        let [x, y] = along(origin, axes, position);
        let [cosine, sine] = facing.map_or([1.0, 0.0], |way| along([0.0; 2], units, way));
        [cosine, -sine, 0.0, x, sine, cosine, 0.0, y]
    }
}

/// The grid's x and y are the x and z of `space`. An instance's -z points the way that it faces.
pub fn in_3d(
    space: Transform3D,
    height: impl Fn(Pair) -> f32,
) -> impl Fn(Pair, Option<Pair>) -> [f32; 12] {
    let columns = space.basis.to_cols();
    let [across, up, ahead] = columns.map(Vector3::normalized_or_zero);
    let (origin, axes) = (space.origin.to_array(), [columns[0].to_array(), columns[2].to_array()]);
    let backs = [-across, -ahead].map(|axis| axis.to_array());
    let rights = [-across, -ahead].map(|axis| up.cross(axis).to_array());
    move |position, facing| {
        let (ground, rise) = (height(position), columns[1]);
        let origin =
            [origin[0] + rise.x * ground, origin[1] + rise.y * ground, origin[2] + rise.z * ground];
        let ([x, y, z], way) = (along(origin, axes, position), facing.unwrap_or([0.0, -1.0]));
        let (right, back) = (along([0.0; 3], rights, way), along([0.0; 3], backs, way));
        [right[0], up.x, back[0], x, right[1], up.y, back[1], y, right[2], up.z, back[2], z]
    }
}
