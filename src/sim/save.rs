//! Saving and loading. The order of the members below is the format, of version 1.
//!
//! A save is the version, a signature, the grid's size, the routes, the game, and then the XXH64 of
//! all that. A change to any of it needs a new version, and a way to read the old.

use xxhash_rust::xxh64::xxh64;

use super::command::within_reach;
use super::event::{EventKind, Happening};
use super::formation::Formation;
use super::mind::{Knock, Mind, Progress, Pulse, Stage};
use super::options::Settings;
use super::roster::Roster;
use super::routes::SavedRoutes;
use super::scale::MAX_SPEED;
use super::slab::NONE;
use super::stored::{Reader, Stored, check, damaged, stored, stored_as};
use super::task::{Hunt, Journey, Task};
use super::trail::{Mark, Trail};
use super::{Game, Simulation};
use crate::crowd::{Vector, team_of};
use crate::dispatch::Size;
use crate::error::fail;
use crate::tile::Layout;
use crate::{Agent, AgentState, MAX_AGENTS, Order, Result};

const VERSION: u32 = 1;
const SIGNATURE: u32 = u32::from_le_bytes(*b"MNKS");

const STAGES: [Stage; 3] = [Stage::Going, Stage::Settled, Stage::Resting];
const EVENTS: [EventKind; 4] =
    [EventKind::Arrived, EventKind::CutOff, EventKind::InRange, EventKind::AtLink];

stored_as!(
    Stage,
    u8,
    |it| it as u8,
    |it| STAGES.get(usize::from(it)).copied(),
    "a stage is unknown"
);
stored_as!(
    EventKind,
    u8,
    |it| it as u8,
    |it| EVENTS.get(usize::from(it)).copied(),
    "an event is unknown"
);
stored!(Game { settings, tick, holders_due_in, roster, formations, events });
stored!(Settings { budget, full_speed_weight, waits_at_links, allows_off_grid, overlap });
stored!(Agent { position, velocity, radius, speed, mass, order, field, drive, state, memory });
stored!(Pulse { route, wanted, nap, expected, is_ghost });
stored!(Mind {
    id,
    team,
    given_radius,
    size,
    speed,
    mass,
    state,
    was_chased,
    is_paused,
    knock,
    task,
    progress,
    queue
});
stored!(Knock { to, speed, seconds_left });
stored!(Journey { area, point, range, tolerance, spread, offset, formation });
stored!(Hunt { quarry, range });
stored!(Progress {
    stage,
    substitute,
    shortfall,
    openings,
    is_listed,
    is_drifting,
    lure,
    place,
    post,
    owns_post,
    is_returning,
    oustings,
    is_aiming,
    failures,
    pause,
    wait,
    is_obstacle
});
stored!(Formation { route, trail, front, sides, length });
stored!(Trail { marks, measured, end, chord });
stored!(Mark { at, room });
stored!(Happening { unit, kind, at });

impl Stored for Task {
    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        match *self {
            Self::Stop => 0_u8.write(out),
            Self::Move(journey) => (1_u8, journey).write(out),
            Self::Chase(hunt) => (2_u8, hunt).write(out),
            Self::Hold => 3_u8.write(out),
            Self::Drive(velocity) => (4_u8, velocity).write(out),
        }
    }

    fn read(input: &mut Reader) -> Result<Self> {
        Ok(match u8::read(input)? {
            0 => Self::Stop,
            1 => Self::Move(Stored::read(input)?),
            2 => Self::Chase(Stored::read(input)?),
            3 => Self::Hold,
            4 => Self::Drive(Stored::read(input)?),
            _ => return Err(damaged("a command is unknown")),
        })
    }
}

impl Stored for Roster {
    fn write(&self, out: &mut Vec<u8>) -> Result<()> {
        (self.added, (self.teams_ever, self.minds.len() as u32)).write(out)?;
        for ((agent, pulse), mind) in self.agents.iter().zip(&self.pulses).zip(&self.minds) {
            (pulse.nap != Pulse::ABSENT).write(out)?;
            if pulse.nap != Pulse::ABSENT {
                (*agent, *pulse).write(out)?;
                mind.write(out)?;
            }
        }
        Ok(())
    }

    fn read(input: &mut Reader) -> Result<Self> {
        let (mut roster, (added, (teams_ever, places))) =
            (Self::default(), <(u64, (u32, u32))>::read(input)?);
        check(places as usize <= MAX_AGENTS.min(input.0.len()), "it has too many units")?;
        check(added < u64::MAX / 2 / MAX_AGENTS as u64, "it has given too many ids")?;
        roster.make_room(places as usize)?;
        (roster.added, roster.teams_ever) = (added, teams_ever);
        for index in 0..places as usize {
            match Option::<((Agent, Pulse), Mind)>::read(input)? {
                Some(((agent, pulse), mind)) => {
                    let is_sound = pulse.nap != Pulse::ABSENT && mind.id.index() == index;
                    check(
                        is_sound && (1..=added).contains(&mind.id.serial()),
                        "a unit has a wrong id",
                    )?;
                    roster.put(index, (agent, pulse, mind));
                }
                None => roster.remove(index),
            }
        }
        Ok(roster)
    }
}

impl Simulation {
    /// All that the simulation knows, with its options and its copy of the grid, but not its frame.
    pub fn save(&self) -> Result<Vec<u8>> {
        let (mut out, Layout { width, height, .. }) = (Vec::new(), self.scale.layout);
        ([VERSION, SIGNATURE], [width, height]).write(&mut out)?;
        self.routes.write(&mut out)?;
        self.game.write(&mut out)?;
        xxh64(&out, 0).write(&mut out)?;
        Ok(out)
    }

    /// Becomes a saved simulation, which was of the same size. From then on, the same calls on an
    /// equal grid give the same bits as if that one had gone on. After an error, nothing has changed.
    ///
    /// The next step builds whichever of its fields this one does not have, whatever the budget.
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        let Some((body, &checksum)) = bytes
            .split_last_chunk()
            .filter(|(body, _)| body.get(4..8) == Some(&SIGNATURE.to_le_bytes()))
        else {
            fail!(Format, "these {} bytes are not a saved simulation", bytes.len());
        };
        let input = &mut Reader(body);
        let [version, _] = <[u32; 2]>::read(input)?;
        if version != VERSION {
            fail!(
                Format,
                "the saved simulation is of version {version}, and this release reads only {VERSION}"
            );
        }
        check(xxh64(body, 0) == u64::from_le_bytes(checksum), "its checksum is wrong")?;
        let ([saved_width, saved_height], Layout { width, height, .. }) =
            (<[i32; 2]>::read(input)?, self.scale.layout);
        if [saved_width, saved_height] != [width, height] {
            fail!(
                Argument,
                "the saved simulation is {saved_width} x {saved_height}, but this one is {width} x {height}"
            );
        }
        let (mut routes, mut game) = (self.routes.read(input)?, Game::read(input)?);
        check(input.0.is_empty(), "there is more after its end")?;
        game.join_up(&mut routes, self.scale.layout)?;
        self.routes.replace_with(routes);
        self.crowd.set_overlap(game.settings.overlap.map(f64::from))?;
        self.game = game;
        self.note_moves();
        Ok(())
    }
}

impl Game {
    /// Counts the users of routes and formations, and checks all that a step relies on.
    fn join_up(&mut self, routes: &mut SavedRoutes, layout: Layout) -> Result<()> {
        let Self { roster, formations, settings, .. } = self;
        check(
            settings.overlap.is_none_or(|it| (0.0..=1.0).contains(&it)),
            "the overlap is out of range",
        )?;
        for index in roster.present() {
            let (agent, pulse, mind) =
                (&roster.agents[index], &roster.pulses[index], &roster.minds[index]);
            let is_on_the_grid = |cell| layout.bounds().contains(cell);
            let is_speed = |speed: f32| (0.0..=MAX_SPEED).contains(&speed);
            let is_body = agent.check(index, usize::MAX, 1.0, 0.0).is_ok()
                && mind.size == Size::in_cells(agent.radius);
            let speeds = [agent.speed, mind.speed, mind.knock.map_or(0.0, |knock| knock.speed)];
            check(
                is_body && speeds.into_iter().all(is_speed) && mind.mass > 0.0,
                "a unit's body is out of range",
            )?;
            check([agent.mass, mind.mass].map(team_of) == [mind.team; 2], "a unit is of no team")?;
            let is_aside = pulse.nap == Pulse::ASIDE;
            let is_out_of_play =
                agent.order == Order::ABSENT && [pulse.route, pulse.wanted] == [NONE; 2];
            check(
                if is_aside { is_out_of_play && mind.knock.is_none() } else { !mind.is_paused },
                "a unit that is out of play is busy",
            )?;
            let cells = [
                Some(Vector::from(agent.position).cell()).filter(|_| !is_aside),
                mind.progress.substitute,
                mind.progress.lure,
            ];
            check(cells.into_iter().flatten().all(is_on_the_grid), "a unit is off the grid")?;
            check(mind.state.0 <= AgentState::IDLE.0, "a unit's state is unknown")?;
            let has_its_field =
                agent.order != Order::FOLLOW || (agent.field == pulse.route && pulse.route != NONE);
            let has_routes =
                routes.share(pulse.route, mind.size) && routes.share(pulse.wanted, mind.size);
            check(has_its_field && has_routes, "a unit follows no known route")?;
            for task in mind.queue.iter().chain([&mind.task]) {
                let is_sound = match task {
                    Task::Move(journey) => {
                        journey.area == within_reach(journey.area)
                            && journey.range.min(journey.spread) >= 0.0
                    }
                    Task::Chase(hunt) => hunt.quarry != mind.id && hunt.range >= 0.0,
                    _ => true,
                };
                check(is_sound && formations.share(task.formation()), "a command is out of range")?;
            }
        }
        let is_sound = |(number, formation): (u32, &Formation)| {
            formations.users(number) > 0 && formation.is_sound()
        };
        check(formations.iter().all(is_sound), "a formation is out of range")?;
        check(routes.are_all_used(), "a route has no unit")
    }
}
