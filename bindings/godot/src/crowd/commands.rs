//! The methods of `MoonNavCrowd` that need the simulation: commands, teams and queries.

use godot::global::Error;
use godot::prelude::*;
use moonnavkit::{Change, Command, Query};

use super::MoonNavCrowd;
use super::units::Units;
use crate::failure::{Failure, Outcome, status, value_or, within};
use crate::map::Map;
use crate::placement::widen;

#[godot_api(secondary)]
impl MoonNavCrowd {
    /// Sends agents to a position, a [Rect2], or whichever of an array of them is cheapest now. A lone
    /// agent stops on its position, and a group fills the ground round it.
    ///
    /// One that cannot get there goes as near as it can. If the place itself is blocked, it has arrived
    /// when it is within `tolerance`. `flags` is a sum of [constant QUEUED] and [constant IN_FORMATION].
    #[func]
    fn send(
        &self,
        ids: PackedInt32Array,
        to: Variant,
        #[opt(default = 0.0)] tolerance: f64,
        #[opt(default = 0)] flags: i64,
    ) -> Error {
        status("MoonNavCrowd.send", || {
            let manner = manner(flags)?;
            self.with_units(|units, map| {
                units.send(map, &units.group(ids.as_slice())?, &to, |it| {
                    manner(it).tolerance(tolerance)
                })
            })
        })
    }

    /// Has agents close on another until the gap between their bodies is at most `reach`, and again
    /// whenever it grows. They spread round it. The chase ends when it is removed or paused.
    #[func]
    fn chase(
        &self,
        ids: PackedInt32Array,
        target_id: i64,
        #[opt(default = 0.0)] reach: f64,
        #[opt(default = 0)] flags: i64,
    ) -> Error {
        status("MoonNavCrowd.chase", || {
            self.with_units(|units, _| {
                let command = manner(flags)?(Command::chase(units.unit(target_id)?).range(reach));
                Ok(units.sim.command(command, &units.group(ids.as_slice())?)?)
            })
        })
    }

    /// Throws an agent so far in a quarter of a second, unless walls or bodies stop it.
    #[func]
    fn knock_back(&self, id: i64, by: Vector2) {
        self.change_unit("MoonNavCrowd.knock_back", id, || Ok(Change::KnockBack(widen(by))));
    }

    /// An agent's team, which is 0 at first.
    #[func]
    fn get_agent_team(&self, id: i64) -> i64 {
        value_or("MoonNavCrowd.get_agent_team", 0, || Ok(self.bodies.read().body(id)?.team.into()))
    }

    /// Puts an agent on a team, from 0 to 31. One that stands makes way for its own team, and blocks
    /// the others.
    #[func]
    fn set_agent_team(&self, id: i64, team: i64) {
        self.change_unit("MoonNavCrowd.set_agent_team", id, || {
            within("team", team, 0..=31).map(Change::Team)
        });
    }

    /// Takes an agent out of play, or puts it back. A paused agent keeps its place and its commands.
    /// It blocks no one, and no query finds it.
    #[func]
    fn set_agent_paused(&self, id: i64, paused: bool) {
        self.change_unit("MoonNavCrowd.set_agent_paused", id, || Ok(Change::Pause(paused)));
    }

    /// The ids of the agents whose centres are in a circle. `teams` has a bit for each team that counts.
    #[func]
    fn find_in_circle(
        &self,
        center: Vector2,
        radius: f64,
        #[opt(default = -1)] teams: i64,
    ) -> PackedInt32Array {
        self.find("MoonNavCrowd.find_in_circle", teams, |_| Query::circle(widen(center), radius))
    }

    /// The same for a rectangle.
    #[func]
    fn find_in_rect(&self, rect: Rect2, #[opt(default = -1)] teams: i64) -> PackedInt32Array {
        self.find("MoonNavCrowd.find_in_rect", teams, |_| {
            Query::between(widen(rect.position), widen(rect.end()))
        })
    }

    /// The id of the nearest agent but `except_id`, or -1 if none is within `radius`, which may be `INF`.
    #[func]
    fn find_nearest(
        &self,
        position: Vector2,
        radius: f64,
        #[opt(default = -1)] teams: i64,
        #[opt(default = -1)] except_id: i64,
    ) -> i32 {
        let query = |units: &Units| {
            Query::nearest(widen(position), radius)
                .except(units.unit(except_id).unwrap_or_default())
        };
        self.find("MoonNavCrowd.find_nearest", teams, query).get(0).unwrap_or(-1)
    }
}

impl MoonNavCrowd {
    fn with_units<T>(&self, body: impl FnOnce(&mut Units, &Map) -> Outcome<T>) -> Outcome<T> {
        if !self.fields.0.is_empty() {
            return Err(Failure::invalid(
                "the crowd has fields of yours; empty fields, or use follow",
            ));
        }
        let mut bodies = self.bodies.write();
        self.with_map(|map| body(bodies.as_units(map)?, map))
    }

    fn find(
        &self,
        method: &str,
        teams: i64,
        query: impl FnOnce(&Units) -> Query,
    ) -> PackedInt32Array {
        let mut ids = Vec::new();
        status(method, || {
            self.with_units(|units, _| {
                Ok(units
                    .sim
                    .find(query(units).teams(teams as u32), |unit| ids.push(unit.index() as i32))?)
            })
        });
        ids.into()
    }

    fn change_unit(&self, method: &str, id: i64, change: impl FnOnce() -> Outcome<Change>) {
        status(method, || self.with_units(|units, _| units.change(id, change()?)));
    }
}

/// Puts a script's flags on a command.
fn manner(flags: i64) -> Outcome<impl Fn(Command) -> Command> {
    within("flags", flags, 0..=MoonNavCrowd::QUEUED | MoonNavCrowd::IN_FORMATION)?;
    Ok(move |command: Command| {
        let command = if flags & MoonNavCrowd::QUEUED != 0 { command.queued() } else { command };
        if flags & MoonNavCrowd::IN_FORMATION != 0 { command.in_formation() } else { command }
    })
}
