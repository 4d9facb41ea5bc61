//! The class `MoonNavCrowd`.

use std::sync::Arc;

use godot::global::Error;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use moonnavkit::{Agent, Crowd, CrowdOptions, Field, MAX_AGENTS, Order, Step, UNREACHABLE};

use crate::errands::{Destination, places_in};
use crate::failure::{Failure, Outcome, no_grid, status, value_or, within};
use crate::grid::MoonNavGrid;
use crate::image::{Image, paint};
use crate::instances::{in_2d, in_3d, pack};
use crate::lock::Lock;
use crate::map::Map;
use crate::placement::Placement;
use crate::roster::Roster;
use crate::scene::with_scene;
use crate::solution::costs_of;

/// Any array, since `var fields = [field]` is untyped.
#[derive(Clone, GodotConvert)]
#[godot(transparent)]
pub struct Fields(AnyArray);

impl SimpleVar for Fields {}

/// Round bodies that follow [MoonNavField]s, keep apart and go round walls.
///
/// Set [member grid], add agents, [method send] them or have them [method follow] fields of yours,
/// and call [method step] in each physics tick. [MoonNavCrowd2D] and [MoonNavCrowd3D] do that for
/// you. Lengths are in the units of [member MoonNavGrid.cell_size].
///
/// An agent's id is its index in the arrays of [method get_positions] and the like. The ids of
/// removed agents are used again, lowest first. A call that fails reports an error and changes
/// nothing.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MoonNavCrowd {
    /// The map, which gives the walls.
    #[var]
    grid: Option<Gd<MoonNavGrid>>,
    /// The [MoonNavField]s that agents [method follow], by index. Each has the region of
    /// [member grid], and may be dirty. One that is `null` or not ready leaves its agents pending.
    #[var]
    #[init(val = Fields(VarArray::new().upcast_any_array()))]
    fields: Fields,
    /// How deeply two bodies may overlap, as a share of the sum of their radii, from 0 to 1. Above
    /// the default of 0.2, agents that are not on one field squeeze past each other.
    #[var]
    #[init(val = 0.2)]
    overlap: f64,
    /// Scales the weight that a jam adds in [method write_congestion], from 0 to 100. The default
    /// is 1.
    #[var]
    #[init(val = 1.0)]
    congestion: f64,

    simulator: Lock<Option<(CrowdOptions, Crowd)>>,
    roster: Lock<Roster>,
}

#[godot_api]
impl MoonNavCrowd {
    /// The agent goes to a goal of its field. See [method follow].
    #[constant]
    const ORDER_FOLLOW: i64 = 0;
    /// The agent tries for a velocity. See [method drive].
    #[constant]
    const ORDER_DRIVE: i64 = 1;
    /// The agent stands. See [method hold].
    #[constant]
    const ORDER_HOLD: i64 = 2;
    /// No agent has this id.
    #[constant]
    const STATE_ABSENT: i32 = -1;
    /// The agent is on its way, though it may be held up; or it is on the grid and follows no field.
    #[constant]
    const STATE_MOVING: i32 = 0;
    /// The agent is at a goal, or as near as the group round it allows.
    #[constant]
    const STATE_ARRIVED: i32 = 1;
    /// The agent is off the grid, or has found no way into its field.
    #[constant]
    const STATE_NO_ROUTE: i32 = 2;
    /// The agent's field is not ready. It is idle meanwhile.
    #[constant]
    const STATE_PENDING: i32 = 3;
    /// The agent's next step is a link. [method MoonNavField.get_next_id] says where it leads, and
    /// [method set_agent_position] puts the agent there.
    #[constant]
    const STATE_AT_LINK: i32 = 4;

    /// Moves every agent on by `delta` seconds, with the same result on every platform. An agent
    /// may have a radius of up to 8 cells, and go up to 16 cells in a step.
    #[func]
    fn step(&self, delta: f32) -> Error {
        status("MoonNavCrowd.step", || {
            self.with_simulator(|crowd, roster| {
                let grid = self.grid.as_ref().ok_or_else(no_grid)?;
                if !self.fields.0.is_empty() {
                    roster.end_errands();
                }
                let Roster { agents, errands, .. } = roster;
                let Some(errands) = errands else {
                    return with_scene(grid, &self.fields.0, |cells, fields| {
                        Ok(crowd.step(cells, fields, agents, delta)?)
                    });
                };
                self.with_map(|map| {
                    errands.keep_up_with(map, agents)?;
                    Ok(errands.dispatcher.step(crowd, map.cells()?, agents, delta)?)
                })
            })
        })
    }

    /// Makes `busy` a copy of [member grid] with weights on a finer scale, raised where agents are
    /// crowded and slow. Fields that are built on it lead round jams. Each call moves the weights
    /// part of the way, so call it a few times a second, and then repair those fields.
    #[func]
    fn write_congestion(&self, busy: Option<Gd<MoonNavGrid>>) -> Error {
        status("MoonNavCrowd.write_congestion", || {
            let grid = self.grid.as_ref().ok_or_else(no_grid)?;
            let busy = (busy.filter(|busy| busy != grid))
                .ok_or_else(|| Failure::invalid("busy must be a second MoonNavGrid"))?;
            self.with_simulator(|crowd, Roster { agents, .. }| {
                let (grid, busy) = (grid.bind(), busy.bind());
                busy.map.write_from([&grid.map; 2], |raised, [plain, _]| {
                    plain.placement().check_square("a crowd")?;
                    raised.derive_from(plain, |plain, raised| {
                        Ok(crowd.write_congestion(plain, agents, raised)?)
                    })
                })
            })
        })
    }

    /// Adds an idle agent of mass 1, and returns its id, or -1 after an error. `speed` is the most
    /// that it moves in a second.
    #[func]
    fn add_agent(&self, position: Vector2, radius: f32, speed: f32) -> i64 {
        value_or("MoonNavCrowd.add_agent", -1, || {
            let (position, radius) = (finite("position", position)?, positive("radius", radius)?);
            let agent = Agent::new(position, radius, not_negative("speed", speed)?);
            Ok(self.roster.write().add(Agent { mass: 1.0, ..agent })? as i64)
        })
    }

    /// Removes an agent. The others keep their ids.
    #[func]
    fn remove_agent(&self, id: i64) {
        status("MoonNavCrowd.remove_agent", || self.roster.write().remove(id));
    }

    /// Removes every agent.
    #[func]
    fn clear(&self) {
        *self.roster.write() = Roster::default();
    }

    /// Whether an agent has this id.
    #[func]
    fn has_agent(&self, id: i64) -> bool {
        self.roster.read().index_of(id).is_ok()
    }

    /// The number of agents, without those that were removed.
    #[func]
    fn get_agent_count(&self) -> i64 {
        self.roster.read().count() as i64
    }

    /// Sends an agent to a goal of the field at `field_index` in [member fields].
    #[func]
    fn follow(&self, id: i64, #[opt(default = 0)] field_index: i64) {
        status("MoonNavCrowd.follow", || {
            let mut roster = self.roster.write();
            let id = roster.index_of(id)?;
            let (index, count) =
                (within("field_index", field_index, 0..=MAX_AGENTS)?, self.fields.0.len());
            if index >= count {
                let message = format!("field_index is {index}, but fields has {count} items");
                return Err(Failure::invalid(message));
            }
            roster.end_errands();
            roster.agents[id].follow(index as u32);
            roster.shown[id].note_order();
            Ok(())
        });
    }

    /// Sends agents to a position, a [Rect2], or the cheapest of an array of them. One that cannot
    /// get there goes as near as it can within `tolerance`.
    ///
    /// The crowd keeps a field for each destination and size of body, solves it only as far as its
    /// followers, repairs it after edits, and frees it when no one follows. [member fields] must be
    /// empty: once it is not, the agents that were sent are idle.
    #[func]
    fn send(
        &self,
        ids: PackedInt32Array,
        to: Variant,
        #[opt(default = 0.0)] tolerance: f64,
    ) -> Error {
        status("MoonNavCrowd.send", || {
            if !self.fields.0.is_empty() {
                return Err(Failure::invalid(
                    "the crowd has fields of yours; empty fields, or use follow",
                ));
            }
            let to = Arc::new(Destination { places: places_in(&to)?, tolerance });
            let mut roster = self.roster.write();
            self.with_map(|map| roster.send(map, ids.as_slice(), to))
        })
    }

    /// The number of fields that the crowd keeps for agents that were sent.
    #[func]
    fn get_kept_field_count(&self) -> i64 {
        self.roster.read().errands.as_ref().map_or(0, |it| it.dispatcher.field_count() as i64)
    }

    /// The costs of the field that the crowd keeps for an agent, as [method MoonNavField.get_image]
    /// paints them, or `null` if it keeps none.
    #[func]
    fn get_kept_field_image(&self, id: i64) -> Image {
        self.ask_field(
            "MoonNavCrowd.get_kept_field_image",
            id,
            Image(None),
            |_, field, placement| {
                let mut costs = costs_of(field)?;
                // An order that cannot be met in full starts at a high cost.
                let least = costs.iter().copied().min().unwrap_or(0);
                costs
                    .iter_mut()
                    .filter(|cost| **cost != UNREACHABLE)
                    .for_each(|cost| *cost -= least);
                paint(placement.region.size, &costs)
            },
        )
    }

    /// The centre of the next cell of an agent that was sent, which at a link is its far end.
    /// If there is none, it is `Vector2.INF`.
    #[func]
    fn get_agent_next_position(&self, id: i64) -> Vector2 {
        self.ask_field(
            "MoonNavCrowd.get_agent_next_position",
            id,
            Vector2::INF,
            |agent, field, placement| {
                Ok(match field.next(placement.cell(placement.id_at(position_of(agent))?))? {
                    Step::To(cell) => placement.position(placement.id(cell)),
                    Step::AtGoal | Step::NotFound => Vector2::INF,
                })
            },
        )
    }

    /// The ids of the agents that have arrived, lost their route, begun to wait or come to a link
    /// since the last call. Each arrives once for each order.
    #[func]
    fn take_news(&self) -> PackedInt32Array {
        self.roster.write().take_news().map(|id| id as i32).collect()
    }

    /// The `buffer` of a 2D [MultiMesh] with an instance for each of `ids`. `space` takes positions
    /// to its node's space. If `turns`, each call turns an instance's +x towards its motion.
    #[func]
    fn get_instances_2d(
        &self,
        ids: PackedInt32Array,
        space: Transform2D,
        turns: bool,
    ) -> PackedFloat32Array {
        value_or("MoonNavCrowd.get_instances_2d", PackedFloat32Array::new(), || {
            pack(&mut self.roster.write(), ids.as_slice(), turns, in_2d(space))
        })
    }

    /// The same in 3D, where the grid's x and y are the x and z of `space`, and -z is forward.
    #[func]
    fn get_instances_3d(
        &self,
        ids: PackedInt32Array,
        space: Transform3D,
        turns: bool,
    ) -> PackedFloat32Array {
        value_or("MoonNavCrowd.get_instances_3d", PackedFloat32Array::new(), || {
            pack(&mut self.roster.write(), ids.as_slice(), turns, in_3d(space))
        })
    }

    /// Has an agent try for a velocity. It may be called in every tick. At zero the agent is idle,
    /// and makes way for others.
    #[func]
    fn drive(&self, id: i64, velocity: Vector2) {
        self.change("MoonNavCrowd.drive", id, |agent| {
            agent.drive = finite("velocity", velocity)?;
            if agent.order != Order::DRIVE {
                restart(agent, Order::DRIVE);
            }
            Ok(())
        });
    }

    /// Has an agent stand where no other agent can move it.
    #[func]
    fn hold(&self, id: i64) {
        self.change("MoonNavCrowd.hold", id, |agent| {
            restart(agent, Order::HOLD);
            Ok(())
        });
    }

    /// An agent's last order, such as [constant ORDER_FOLLOW].
    #[func]
    fn get_agent_order(&self, id: i64) -> i64 {
        self.ask("MoonNavCrowd.get_agent_order", id, -1, |agent| agent.order.0.into())
    }

    /// The index of the field that an agent follows, or -1 if it has another order. For an agent
    /// that was sent, it is a key that all on the same field share.
    #[func]
    fn get_agent_field_index(&self, id: i64) -> i64 {
        self.ask("MoonNavCrowd.get_agent_field_index", id, -1, |agent| {
            if agent.order == Order::FOLLOW { agent.field.into() } else { -1 }
        })
    }

    /// How an agent fared in its last step, such as [constant STATE_ARRIVED].
    #[func]
    fn get_agent_state(&self, id: i64) -> i32 {
        self.ask("MoonNavCrowd.get_agent_state", id, Self::STATE_ABSENT, state_of)
    }

    /// For about how many seconds an agent has been trying to move and getting nowhere.
    #[func]
    fn get_agent_held_up_time(&self, id: i64) -> f32 {
        self.ask("MoonNavCrowd.get_agent_held_up_time", id, 0.0, Agent::held_up_seconds)
    }

    /// Whether an agent began its last step in a cell that is not in its field: in a wall, too near
    /// one, cut off or beyond [method MoonNavField.get_limit_in_effect].
    #[func]
    fn is_agent_outside_field(&self, id: i64) -> bool {
        self.ask("MoonNavCrowd.is_agent_outside_field", id, false, Agent::is_outside_field)
    }

    /// An agent's centre.
    #[func]
    fn get_agent_position(&self, id: i64) -> Vector2 {
        self.ask("MoonNavCrowd.get_agent_position", id, Vector2::ZERO, position_of)
    }

    /// Puts an agent somewhere else, at rest. It keeps its order.
    #[func]
    fn set_agent_position(&self, id: i64, position: Vector2) {
        self.change("MoonNavCrowd.set_agent_position", id, |agent| {
            (agent.position, agent.velocity) = (finite("position", position)?, [0.0; 2]);
            restart(agent, agent.order);
            Ok(())
        });
    }

    /// An agent's velocity after its last step.
    #[func]
    fn get_agent_velocity(&self, id: i64) -> Vector2 {
        self.ask("MoonNavCrowd.get_agent_velocity", id, Vector2::ZERO, velocity_of)
    }

    /// The radius of an agent's body.
    #[func]
    fn get_agent_radius(&self, id: i64) -> f32 {
        self.ask("MoonNavCrowd.get_agent_radius", id, 0.0, |agent| agent.radius)
    }

    /// Sets the radius of an agent's body, which is above 0.
    #[func]
    fn set_agent_radius(&self, id: i64, radius: f32) {
        self.change("MoonNavCrowd.set_agent_radius", id, |agent| {
            positive("radius", radius).map(|radius| agent.radius = radius)
        });
    }

    /// The most that an agent moves in a second.
    #[func]
    fn get_agent_speed(&self, id: i64) -> f32 {
        self.ask("MoonNavCrowd.get_agent_speed", id, 0.0, |agent| agent.speed)
    }

    /// Sets the most that an agent moves in a second.
    #[func]
    fn set_agent_speed(&self, id: i64, speed: f32) {
        self.change("MoonNavCrowd.set_agent_speed", id, |agent| {
            not_negative("speed", speed).map(|speed| agent.speed = speed)
        });
    }

    /// An agent's mass. The heavier of two bodies gives less ground.
    #[func]
    fn get_agent_mass(&self, id: i64) -> f32 {
        self.ask("MoonNavCrowd.get_agent_mass", id, 0.0, |agent| agent.mass)
    }

    /// Sets an agent's mass, which is above 0.
    #[func]
    fn set_agent_mass(&self, id: i64, mass: f32) {
        self.change("MoonNavCrowd.set_agent_mass", id, |agent| {
            positive("mass", mass).map(|mass| agent.mass = mass)
        });
    }

    /// [method get_agent_position] for every id, with zero for one that is unused.
    #[func]
    fn get_positions(&self) -> PackedVector2Array {
        self.roster.read().agents.iter().map(position_of).collect()
    }

    /// [method get_agent_velocity] for every id, with zero for one that is unused.
    #[func]
    fn get_velocities(&self) -> PackedVector2Array {
        self.roster.read().agents.iter().map(velocity_of).collect()
    }

    /// [method get_agent_state] for every id, with [constant STATE_ABSENT] for one that is unused.
    #[func]
    fn get_states(&self) -> PackedInt32Array {
        self.roster.read().agents.iter().map(state_of).collect()
    }

    /// The ids of the cells on which agents stand outside the field at `field_index`, to give to
    /// [method MoonNavField.extend]. See [method is_agent_outside_field].
    #[func]
    fn get_stray_cells(&self, #[opt(default = 0)] field_index: i64) -> Array<Vector2i> {
        value_or("MoonNavCrowd.get_stray_cells", Array::new(), || {
            let placement = self.grid.as_ref().ok_or_else(no_grid)?.bind().map.read().placement();
            let order = (Order::FOLLOW, within("field_index", field_index, 0..=u32::MAX)?);
            let roster = self.roster.read();
            let strays = (roster.agents.iter())
                .filter(|agent| (agent.order, agent.field) == order && agent.is_outside_field());
            Ok(strays.filter_map(|agent| placement.id_at(position_of(agent)).ok()).collect())
        })
    }

    /// All that the crowd knows of its agents, for a saved game or a rollback. One that was sent
    /// with [method send] is saved as idle, so send it again.
    #[func]
    fn get_snapshot(&self) -> PackedByteArray {
        value_or("MoonNavCrowd.get_snapshot", PackedByteArray::new(), || {
            Ok(self.roster.read().snapshot()?.into())
        })
    }

    /// Replaces the agents with those of [method get_snapshot]. With the same grid, fields and
    /// properties, the steps that follow are exactly those that followed it, unless agents had been
    /// sent with [method send].
    #[func]
    fn restore_snapshot(&self, snapshot: PackedByteArray) -> Error {
        status("MoonNavCrowd.restore_snapshot", || {
            Roster::from_snapshot(snapshot.as_slice()).map(|saved| *self.roster.write() = saved)
        })
    }
}

impl MoonNavCrowd {
    fn with_simulator(
        &self,
        body: impl FnOnce(&mut Crowd, &mut Roster) -> Outcome<()>,
    ) -> Outcome<()> {
        let options = CrowdOptions::default().overlap(self.overlap).congestion(self.congestion);
        let mut simulator = self.simulator.write();
        let (_, crowd) = match &mut *simulator {
            Some(kept) if kept.0 == options => kept,
            stale => stale.insert((options, Crowd::new(options)?)),
        };
        body(crowd, &mut self.roster.write())
    }

    fn with_map<T>(&self, body: impl FnOnce(&Map) -> Outcome<T>) -> Outcome<T> {
        body(&self.grid.as_ref().ok_or_else(no_grid)?.bind().map.read())
    }

    /// Gives `fallback` with no error for an agent that has no kept field.
    fn ask_field<T>(
        &self,
        method: &str,
        id: i64,
        fallback: T,
        body: impl FnOnce(&Agent, &Field, Placement) -> Outcome<T>,
    ) -> T {
        let answer = value_or(method, None, || {
            let roster = self.roster.read();
            let agent = &roster.agents[roster.index_of(id)?];
            let kept = roster.errands.as_ref().and_then(|errands| errands.field_of(agent));
            kept.map(|(field, placement)| body(agent, field, placement)).transpose()
        });
        answer.unwrap_or(fallback)
    }

    fn ask<T>(&self, method: &str, id: i64, fallback: T, body: impl FnOnce(&Agent) -> T) -> T {
        value_or(method, fallback, || {
            let roster = self.roster.read();
            Ok(body(&roster.agents[roster.index_of(id)?]))
        })
    }

    fn change(&self, method: &str, id: i64, body: impl FnOnce(&mut Agent) -> Outcome<()>) {
        status(method, || {
            let mut roster = self.roster.write();
            let index = roster.index_of(id)?;
            body(&mut roster.agents[index])
        });
    }
}

fn position_of(agent: &Agent) -> Vector2 {
    Vector2::from_array(agent.position)
}

fn velocity_of(agent: &Agent) -> Vector2 {
    Vector2::from_array(agent.velocity)
}

fn state_of(agent: &Agent) -> i32 {
    if agent.order == Order::ABSENT { MoonNavCrowd::STATE_ABSENT } else { agent.state.0 as i32 }
}

fn restart(agent: &mut Agent, order: Order) {
    agent.order = order;
    (agent.state, agent.memory) = Default::default();
}

// One bad agent would stop every step, so a script's numbers are refused where they come in.
fn finite(name: &str, vector: Vector2) -> Outcome<[f32; 2]> {
    let failure = || Failure::invalid(format!("{name} is {vector}; it must be finite"));
    vector.is_finite().then(|| vector.to_array()).ok_or_else(failure)
}

fn positive(name: &str, number: f32) -> Outcome<f32> {
    let failure = || Failure::invalid(format!("{name} is {number}; it must be finite and above 0"));
    (number.is_finite() && number > 0.0).then_some(number).ok_or_else(failure)
}

fn not_negative(name: &str, number: f32) -> Outcome<f32> {
    let failure =
        || Failure::invalid(format!("{name} is {number}; it must be finite and at least 0"));
    (number.is_finite() && number >= 0.0).then_some(number).ok_or_else(failure)
}
