//! The class `MoonNavRiders`. Like `instances`, its loops use plain floats.

use godot::classes::{Node2D, Node3D};
use godot::global::Error;
use godot::prelude::*;
use moonnavkit::Change;

use super::MoonNavCrowd;
use crate::failure::{Outcome, status};
use crate::lock::Lock;

/// In cells. A node that is farther than this from its agent was moved by something else.
const SLACK: f32 = 0.02;

type Triple = [f32; 3];

/// Carries the parents of agent nodes along with a crowd. It serves the crowd nodes, and may change.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MoonNavRiders {
    /// By the agent's id.
    riders: Lock<Vec<Option<Rider>>>,
}

struct Rider {
    node: Parent,
    is_carried: bool,
    height_offset: f32,
    /// Where its node was before this step, in the world and in the grid's space.
    global: Triple,
    local: Triple,
    velocity: Triple,
}

#[derive(Clone)]
enum Parent {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

#[godot_api]
impl MoonNavRiders {
    /// Has a [Node2D] or [Node3D] ride on an agent. Unless `is_carried`, it only gets a velocity.
    #[func]
    fn attach(&self, id: u32, node: Gd<Node>, is_carried: bool, height_offset: f32) {
        let node =
            node.try_cast().map(Parent::Flat).or_else(|node| node.try_cast().map(Parent::Solid));
        let (mut riders, [global, local, velocity]) = (self.riders.write(), [[0.0; 3]; 3]);
        let count = riders.len().max(id as usize + 1);
        riders.resize_with(count, || None);
        riders[id as usize] = node.ok().map(|node| Rider {
            node,
            is_carried,
            height_offset,
            global,
            local,
            velocity,
        });
    }

    /// Undoes [method attach].
    #[func]
    fn detach(&self, id: u32) {
        self.riders.write().get_mut(id as usize).map(Option::take);
    }

    /// How a rider moved over the map in the last step. In 2D, its y is in z.
    #[func]
    fn get_velocity(&self, id: i64) -> Vector3 {
        let riders = self.riders.read();
        Vector3::from_array(
            riders.get(id as usize).and_then(Option::as_ref).map_or([0.0; 3], |it| it.velocity),
        )
    }

    /// Steps a crowd whose grid lies in `space`, and moves the riders. Returns the news, as pairs of
    /// an id and a state.
    #[func]
    fn step(&self, crowd: Gd<MoonNavCrowd>, space: Transform3D, delta: f32) -> PackedInt32Array {
        let (crowd, mut moves) = (crowd.bind(), Vec::new());
        let is_stepped = status("MoonNavRiders.step", || self.read_nodes(&crowd, space))
            == Error::OK
            && crowd.step(delta) == Error::OK;
        if is_stepped {
            status("MoonNavRiders.step", || self.list_moves(&crowd, space, delta, &mut moves));
        }
        let news = crowd.bodies.write().take_news();
        // A node's script may hear that it has moved, and call back. So nothing is held meanwhile.
        drop(crowd);
        for (node, [x, y, z]) in moves {
            match node {
                Parent::Flat(mut node) if node.is_instance_valid() => {
                    node.set_global_position(Vector2::new(x, z))
                }
                Parent::Solid(mut node) if node.is_instance_valid() => {
                    node.set_global_position(Vector3::new(x, y, z))
                }
                _ => {}
            }
        }
        news.into_iter().flat_map(|(id, state)| [id as i32, state.0 as i32]).collect()
    }
}

impl MoonNavRiders {
    fn read_nodes(&self, crowd: &MoonNavCrowd, space: Transform3D) -> Outcome<()> {
        let (mut riders, mut bodies) = (self.riders.write(), crowd.bodies.write());
        let slack = SLACK * crowd.with_map(|map| Ok(map.placement().cell_size))?;
        let (inverse, origin) = (linear(space.basis.inverse()), space.origin.to_array());
        for (id, rider) in riders.iter_mut().enumerate() {
            let Some((rider, body)) = rider.as_mut().zip(bodies.get(id)) else { continue };
            rider.global = match &rider.node {
                Parent::Flat(node) => {
                    let Vector2 { x, y } = node.get_global_position();
                    [x, 0.0, y]
                }
                Parent::Solid(node) => node.get_global_position().to_array(),
            };
            rider.local = inverse(std::array::from_fn(|axis| rider.global[axis] - origin[axis]));
            let ([x, _, y], [own_x, own_y]) = (rider.local, body.agent.position);
            // One whose node has no finite place stays where it is, and stops no other.
            if (x - own_x).abs().max((y - own_y).abs()) > slack && (x + y).is_finite() {
                bodies.change(id as i64, Change::Teleport([x.into(), y.into()]))?;
            }
        }
        Ok(())
    }

    fn list_moves(
        &self,
        crowd: &MoonNavCrowd,
        space: Transform3D,
        delta: f32,
        moves: &mut Vec<(Parent, Triple)>,
    ) -> Outcome<()> {
        let (mut riders, bodies, basis) =
            (self.riders.write(), crowd.bodies.read(), linear(space.basis));
        let (rate, up_scale) =
            (if delta > 0.0 { 1.0 / delta } else { 0.0 }, space.basis.col_b().length());
        moves.reserve(riders.len());
        crowd.with_map(|map| {
            let least = SLACK * SLACK * map.placement().cell_size;
            for (id, rider) in riders.iter_mut().enumerate() {
                let Some((rider, body)) = rider.as_mut().zip(bodies.get(id)) else { continue };
                let ([x, y], [old_x, old_height, old_y]) = (body.agent.position, rider.local);
                rider.velocity = basis([x - old_x, 0.0, y - old_y]).map(|part| part * rate);
                let ground = map.height_at(Vector2::new(x, y));
                let rise =
                    ground.map_or(0.0, |it| it + rider.height_offset / up_scale - old_height);
                let motion = [x - old_x, rise, y - old_y];
                if rider.is_carried && motion.iter().any(|part| part.abs() > least) {
                    let shift = basis(motion);
                    moves.push((
                        rider.node.clone(),
                        std::array::from_fn(|axis| rider.global[axis] + shift[axis]),
                    ));
                }
            }
            Ok(())
        })
    }
}

fn linear(basis: Basis) -> impl Fn(Triple) -> Triple {
    let rows = basis.rows.map(|row| row.to_array());
    move |[x, y, z]| rows.map(|row| row[0] * x + row[1] * y + row[2] * z)
}
