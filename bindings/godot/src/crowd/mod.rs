//! The class `MoonNavCrowd`.

mod bodies;
mod commands;
mod followers;
mod instances;
mod riders;
mod units;

use godot::global::Error;
use godot::prelude::*;
use godot::register::property::SimpleVar;
use moonnavkit::{Agent, AgentState, Change, Crowd, CrowdOptions, Field, MAX_AGENTS, Order, Step};

use crate::failure::{Failure, Outcome, no_grid, status, value_or, within};
use crate::grid::MoonNavGrid;
use crate::image::{Image, paint};
use crate::lock::Lock;
use crate::map::Map;
use crate::placement::{Placement, widen};
use crate::scene::with_scene;
use crate::solution::costs_of;
use bodies::Bodies;
use followers::Followers;
use instances::{Facings, in_2d, in_3d};
use units::Units;

/// Any array, since `var fields = [field]` is untyped.
#[derive(Clone, GodotConvert)]
#[godot(transparent)]
pub struct Fields(AnyArray);

impl SimpleVar for Fields {}

/// Round bodies that go where they are sent, keep apart and go round walls.
///
/// Set [member grid], add agents, [method send] them, and call [method step] in each physics tick.
/// [MoonNavCrowd2D] and [MoonNavCrowd3D] do that for you. Lengths are in the units of
/// [member MoonNavGrid.cell_size].
///
/// Agents may instead [method follow] [member fields] of yours. While it has any, a crowd has no
/// commands, teams or queries, and the agents that were sent are idle.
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
    bodies: Lock<Bodies>,
    facings: Lock<Facings>,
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
    /// A flag: the command follows the agents' others, instead of taking their place.
    #[constant]
    const QUEUED: i64 = 1;
    /// A flag: on a move, the group keeps its shape and its slowest member's pace.
    #[constant]
    const IN_FORMATION: i64 = 2;
    /// No agent has this id.
    #[constant]
    const STATE_ABSENT: i32 = -1;
    /// The agent is on its way, though it may be held up; or it is on the grid and follows no field.
    #[constant]
    const STATE_MOVING: i32 = 0;
    /// The agent is at a goal, as near as the group round it allows, or in range of its quarry.
    #[constant]
    const STATE_ARRIVED: i32 = 1;
    /// The agent is off the grid, or has no way to its goal. It sets out again when one opens.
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
    /// may have a radius of up to 8 cells. Thousands that were sent use the [WorkerThreadPool].
    #[func]
    fn step(&self, delta: f32) -> Error {
        status("MoonNavCrowd.step", || {
            let (grid, mut bodies) = (self.grid.as_ref().ok_or_else(no_grid)?, self.bodies.write());
            if let (Bodies::Units(units), true) = (&mut *bodies, self.fields.0.is_empty()) {
                return self.with_map(|map| units.step(map, self.overlap, delta));
            }
            let agents = &mut bodies.as_followers()?.agents;
            self.with_simulator(|crowd| {
                with_scene(grid, &self.fields.0, |cells, fields| {
                    Ok(crowd.step(cells, fields, agents, delta)?)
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
            let agents: Vec<Agent> = self.bodies.read().agents().collect();
            self.with_simulator(|crowd| {
                let (grid, busy) = (grid.bind(), busy.bind());
                busy.map.write_from([&grid.map; 2], |raised, [plain, _]| {
                    plain.placement().check_square("a crowd")?;
                    raised.derive_from(plain, |plain, raised| {
                        Ok(crowd.write_congestion(plain, &agents, raised)?)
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
            let agent =
                Agent { mass: 1.0, ..Agent::new(position, radius, not_negative("speed", speed)?) };
            let id = match &mut *self.bodies.write() {
                Bodies::Followers(own) => own.add(agent)?,
                Bodies::Units(own) => {
                    self.with_map(|map| own.keep_up_with(map)).and_then(|()| own.add(&agent))?
                }
            };
            self.facings.write().forget(id);
            Ok(id as i64)
        })
    }

    /// Removes an agent. The others keep their ids.
    #[func]
    fn remove_agent(&self, id: i64) {
        status("MoonNavCrowd.remove_agent", || {
            let mut bodies = self.bodies.write();
            bodies.body(id).map(|_| match &mut *bodies {
                Bodies::Followers(own) => own.remove(id as usize),
                Bodies::Units(own) => own.remove(id as usize),
            })
        });
    }

    /// Removes every agent.
    #[func]
    fn clear(&self) {
        *self.bodies.write() = Bodies::default();
    }

    /// Whether an agent has this id.
    #[func]
    fn has_agent(&self, id: i64) -> bool {
        self.bodies.read().body(id).is_ok()
    }

    /// The number of agents, without those that were removed.
    #[func]
    fn get_agent_count(&self) -> i64 {
        match &*self.bodies.read() {
            Bodies::Followers(own) => own.count() as i64,
            Bodies::Units(own) => own.sim.len() as i64,
        }
    }

    /// Sends an agent to a goal of the field at `field_index` in [member fields].
    #[func]
    fn follow(&self, id: i64, #[opt(default = 0)] field_index: i64) {
        status("MoonNavCrowd.follow", || {
            let mut bodies = self.bodies.write();
            bodies.body(id)?;
            let (index, count) =
                (within("field_index", field_index, 0..=MAX_AGENTS)?, self.fields.0.len());
            if index >= count {
                let message = format!("field_index is {index}, but fields has {count} items");
                return Err(Failure::invalid(message));
            }
            let own = bodies.as_followers()?;
            own.agents[id as usize].follow(index as u32);
            own.told[id as usize] = AgentState::MOVING;
            Ok(())
        });
    }

    /// The number of fields that the crowd keeps: one for each place and size of body that is in use.
    #[func]
    fn get_kept_field_count(&self) -> i64 {
        if let Bodies::Units(own) = &*self.bodies.read() { own.sim.field_count() as i64 } else { 0 }
    }

    /// The costs of the field that the crowd keeps for an agent, as [method MoonNavField.get_image]
    /// paints them, or `null` if it keeps none.
    #[func]
    fn get_kept_field_image(&self, id: i64) -> Image {
        self.ask_field(
            "MoonNavCrowd.get_kept_field_image",
            id,
            Image(None),
            |_, field, placement| paint(placement.region.size, &costs_of(field)?),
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

    /// The ids of the agents that have arrived, lost their route or come to a link since the last
    /// call. Each arrives once for each order.
    #[func]
    fn take_news(&self) -> PackedInt32Array {
        self.bodies.write().take_news().into_iter().map(|(id, _)| id as i32).collect()
    }

    /// The `buffer` of a 2D [MultiMesh] with an instance for each of `ids`. `space` takes positions
    /// to its node's space. If `turns`, each call turns an instance's +x towards its motion.
    /// `seconds_ago` takes them back along their velocities, for interpolation.
    #[func]
    fn get_instances_2d(
        &self,
        ids: PackedInt32Array,
        space: Transform2D,
        turns: bool,
        #[opt(default = 0.0)] seconds_ago: f32,
    ) -> PackedFloat32Array {
        value_or("MoonNavCrowd.get_instances_2d", PackedFloat32Array::new(), || {
            let bodies = self.bodies.read();
            self.facings.write().pack(&bodies, ids.as_slice(), (turns, seconds_ago), in_2d(space))
        })
    }

    /// The same in 3D, where the grid's x and y are the x and z of `space`, and -z is forward. They stand
    /// on the grid's heights, if it has any.
    #[func]
    fn get_instances_3d(
        &self,
        ids: PackedInt32Array,
        space: Transform3D,
        turns: bool,
        #[opt(default = 0.0)] seconds_ago: f32,
    ) -> PackedFloat32Array {
        value_or("MoonNavCrowd.get_instances_3d", PackedFloat32Array::new(), || {
            let bodies = self.bodies.read();
            self.with_map(|map| {
                let height = |at: [f32; 2]| map.height_at(Vector2::from_array(at)).unwrap_or(0.0);
                self.facings.write().pack(
                    &bodies,
                    ids.as_slice(),
                    (turns, seconds_ago),
                    in_3d(space, height),
                )
            })
        })
    }

    /// Has an agent try for a velocity. It may be called in every tick. At zero the agent is idle,
    /// and makes way for others.
    #[func]
    fn drive(&self, id: i64, velocity: Vector2) {
        status("MoonNavCrowd.drive", || {
            self.bodies.write().drive(id, Some(finite("velocity", velocity)?))
        });
    }

    /// Has an agent stand where no other agent can move it.
    #[func]
    fn hold(&self, id: i64) {
        status("MoonNavCrowd.hold", || self.bodies.write().drive(id, None));
    }

    /// An agent's last order, such as [constant ORDER_FOLLOW].
    #[func]
    fn get_agent_order(&self, id: i64) -> i64 {
        self.ask("MoonNavCrowd.get_agent_order", id, -1, |agent| agent.order.0.into())
    }

    /// The index in [member fields] of the field that an agent follows, or -1 if it has another order.
    #[func]
    fn get_agent_field_index(&self, id: i64) -> i64 {
        self.ask("MoonNavCrowd.get_agent_field_index", id, -1, |agent| {
            if agent.order == Order::FOLLOW && !self.fields.0.is_empty() {
                agent.field.into()
            } else {
                -1
            }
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
        value_or("MoonNavCrowd.get_agent_held_up_time", 0.0, || {
            Ok(self.bodies.read().body(id)?.held_up_seconds)
        })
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

    /// Puts an agent somewhere else, at rest. It keeps an order that it has yet to carry out.
    #[func]
    fn set_agent_position(&self, id: i64, position: Vector2) {
        let checked = finite("position", position).map(|_| Change::Teleport(widen(position)));
        self.change("MoonNavCrowd.set_agent_position", id, checked);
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
        self.change(
            "MoonNavCrowd.set_agent_radius",
            id,
            positive("radius", radius).map(Change::Radius),
        );
    }

    /// The most that an agent moves in a second.
    #[func]
    fn get_agent_speed(&self, id: i64) -> f32 {
        self.ask("MoonNavCrowd.get_agent_speed", id, 0.0, |agent| agent.speed)
    }

    /// Sets the most that an agent moves in a second.
    #[func]
    fn set_agent_speed(&self, id: i64, speed: f32) {
        self.change(
            "MoonNavCrowd.set_agent_speed",
            id,
            not_negative("speed", speed).map(Change::Speed),
        );
    }

    /// An agent's mass. The heavier of two bodies gives less ground.
    #[func]
    fn get_agent_mass(&self, id: i64) -> f32 {
        self.ask("MoonNavCrowd.get_agent_mass", id, 0.0, |agent| agent.mass)
    }

    /// Sets an agent's mass, which is above 0.
    #[func]
    fn set_agent_mass(&self, id: i64, mass: f32) {
        self.change("MoonNavCrowd.set_agent_mass", id, positive("mass", mass).map(Change::Mass));
    }

    /// [method get_agent_position] for every id, with zero for one that is unused.
    #[func]
    fn get_positions(&self) -> PackedVector2Array {
        self.bodies.read().agents().map(|agent| position_of(&agent)).collect()
    }

    /// [method get_agent_velocity] for every id, with zero for one that is unused.
    #[func]
    fn get_velocities(&self) -> PackedVector2Array {
        self.bodies.read().agents().map(|agent| velocity_of(&agent)).collect()
    }

    /// [method get_agent_state] for every id, with [constant STATE_ABSENT] for one that is unused.
    #[func]
    fn get_states(&self) -> PackedInt32Array {
        self.bodies.read().agents().map(|agent| state_of(&agent)).collect()
    }

    /// The ids of the cells on which agents stand outside the field at `field_index`, to give to
    /// [method MoonNavField.extend]. See [method is_agent_outside_field].
    #[func]
    fn get_stray_cells(&self, #[opt(default = 0)] field_index: i64) -> Array<Vector2i> {
        value_or("MoonNavCrowd.get_stray_cells", Array::new(), || {
            let placement = self.grid.as_ref().ok_or_else(no_grid)?.bind().map.read().placement();
            let order = (Order::FOLLOW, within("field_index", field_index, 0..=u32::MAX)?);
            let bodies = self.bodies.read();
            let strays = (bodies.agents())
                .filter(|agent| (agent.order, agent.field) == order && agent.is_outside_field());
            Ok(strays.filter_map(|agent| placement.id_at(position_of(&agent)).ok()).collect())
        })
    }

    /// All that the crowd knows of its agents and their commands, for a saved game or a rollback.
    #[func]
    fn get_snapshot(&self) -> PackedByteArray {
        value_or("MoonNavCrowd.get_snapshot", PackedByteArray::new(), || {
            Ok(match &*self.bodies.read() {
                Bodies::Followers(own) => own.snapshot()?.into(),
                Bodies::Units(own) => own.snapshot()?.into(),
            })
        })
    }

    /// Replaces the agents with those of [method get_snapshot]. With the same grid, fields and
    /// properties, the steps that follow are exactly those that followed it.
    #[func]
    fn restore_snapshot(&self, snapshot: PackedByteArray) -> Error {
        status("MoonNavCrowd.restore_snapshot", || {
            let (bytes, mut bodies) = (snapshot.as_slice(), self.bodies.write());
            if !Units::is_snapshot(bytes) {
                return Followers::from_snapshot(bytes).map(|own| *bodies = Bodies::Followers(own));
            }
            let kept = if let Bodies::Units(own) = &mut *bodies { Some(&mut **own) } else { None };
            if let Some(fresh) = Units::restore(kept, bytes)? {
                *bodies = Bodies::Units(Box::new(fresh));
            }
            Ok(())
        })
    }
}

impl MoonNavCrowd {
    fn with_simulator(&self, body: impl FnOnce(&mut Crowd) -> Outcome<()>) -> Outcome<()> {
        let options = CrowdOptions::default().overlap(self.overlap).congestion(self.congestion);
        let mut simulator = self.simulator.write();
        let (_, crowd) = match &mut *simulator {
            Some(kept) if kept.0 == options => kept,
            stale => stale.insert((options, Crowd::new(options)?)),
        };
        body(crowd)
    }

    fn with_map<T>(&self, body: impl FnOnce(&Map) -> Outcome<T>) -> Outcome<T> {
        let grid = self.grid.as_ref().ok_or_else(no_grid)?.bind();
        let map = grid.map.read();
        map.placement().check_square("a crowd").and_then(|()| body(&map))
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
            let bodies = self.bodies.read();
            let (agent, Bodies::Units(own)) = (bodies.body(id)?.agent, &*bodies) else {
                return Ok(None);
            };
            own.sim.field(own.unit(id)?).map(|field| body(&agent, field, own.placement)).transpose()
        });
        answer.unwrap_or(fallback)
    }

    fn ask<T>(&self, method: &str, id: i64, fallback: T, body: impl FnOnce(&Agent) -> T) -> T {
        value_or(method, fallback, || Ok(body(&self.bodies.read().body(id)?.agent)))
    }

    fn change(&self, method: &str, id: i64, change: Outcome<Change>) {
        status(method, || self.bodies.write().change(id, change?));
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
