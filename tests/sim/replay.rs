//! The same calls give the same bits: on any back end and workers, and across a save.

use moonnavkit::{AgentState, BLOCKED, Backend, Command, Grid, Simulation, Workers};

use crate::common::seeds;
use crate::game::Game;
use crate::stage::{TICK, cell};
use crate::threads::Threads;

fn assert_same(one: &Simulation, other: &Simulation, what: &str) {
    assert!(
        one.units().eq(other.units()) && one.events().eq(other.events()),
        "the units differ: {what}"
    );
    assert!(one.save().unwrap() == other.save().unwrap(), "the saves differ: {what}");
}

#[test]
fn a_game_that_is_loaded_at_any_tick_goes_on_as_it_would_have() {
    let mut states = std::collections::HashSet::new();
    for (seed, mut rng) in seeds(40) {
        let mut game = Game::new(seed);
        let new = |game: &Game| {
            Simulation::new(
                &Grid::new(game.grid.width(), game.grid.height()).unwrap(),
                Default::default(),
            )
            .unwrap()
        };
        let (mut original, mut copy) =
            (Simulation::new(&game.grid, game.options).unwrap(), new(&game));
        for tick in 0..400 {
            // The save may fall between an edit and the step that takes it in.
            let seconds = game.prepare(tick);
            if tick == 0 || rng.u8(..12) == 0 {
                match rng.u8(..3) {
                    0 => copy = new(&game),
                    1 => (0..rng.u64(..20)).for_each(|ahead| {
                        game.play(1000 + tick + ahead, &mut copy);
                        copy.step(&game.grid, TICK).unwrap();
                    }),
                    _ => {}
                }
                copy.load(&original.save().unwrap())
                    .unwrap_or_else(|error| panic!("seed {seed}, tick {tick}: {error}"));
                assert_same(&original, &copy, &format!("seed {seed}, loaded at {tick}"));
            }
            let equal = game.grid.try_clone().unwrap();
            for (sim, grid) in [(&mut original, &game.grid), (&mut copy, &equal)] {
                game.play(tick, sim);
                sim.step(grid, seconds).unwrap();
            }
            assert_same(&original, &copy, &format!("seed {seed}, tick {tick}"));
            states.extend(original.units().map(|unit| unit.state));
        }
    }
    assert_eq!(states.len(), 6, "{states:?}");
}

fn played(mut game: Game, backend: Backend, workers: &dyn Workers, ticks: u64) -> Simulation {
    let mut sim = Simulation::new(&game.grid, game.options.backend(backend)).unwrap();
    for tick in 0..ticks {
        let seconds = game.prepare(tick);
        game.play(tick, &mut sim);
        sim.step_on(workers, &game.grid, seconds).unwrap();
    }
    sim
}

#[test]
fn every_back_end_gives_the_same_bits() {
    for (seed, _) in seeds(15) {
        let plain = played(Game::new(seed), Backend::Reference, &(), 300);
        for backend in Backend::available() {
            assert_same(
                &plain,
                &played(Game::new(seed), backend, &(), 300),
                &format!("seed {seed}, {backend}"),
            );
        }
    }
}

#[test]
fn any_number_of_workers_gives_the_same_bits() {
    let large = (0..).filter(|&seed| Game::new(seed).grid.width() > 150);
    for seed in large.take(3) {
        let game = || Game::new(seed).with_levy(3000);
        let alone = played(game(), Backend::Auto, &(), 60);
        for count in [2, 3, 8] {
            assert_same(
                &alone,
                &played(game(), Backend::Auto, &Threads(count), 60),
                &format!("seed {seed}, {count} workers"),
            );
        }
    }
}

#[test]
fn no_unit_of_a_random_game_is_left_waiting_for_a_route() {
    for (seed, _) in seeds(30) {
        let mut game = Game::new(seed);
        game.options = game.options.budget(0);
        let mut sim = Simulation::new(&game.grid, game.options).unwrap();
        for tick in 0..300 {
            let seconds = game.prepare(tick);
            game.play(tick, &mut sim);
            sim.step(&game.grid, seconds).unwrap();
        }
        let mut waiting: Vec<_> = sim.units().map(|unit| unit.id).collect();
        for _ in 0..300 {
            sim.step(&game.grid, TICK).unwrap();
            // No route starts in a wall.
            waiting.retain(|&unit| {
                let unit = sim.read(unit).unwrap();
                unit.state == AgentState::PENDING
                    && game.grid.weight(cell(unit.position)) != Some(BLOCKED)
            });
        }
        assert_eq!(waiting.first().and_then(|&unit| sim.read(unit)), None, "seed {seed}");
        let all: Vec<_> = sim.units().map(|unit| unit.id).collect();
        sim.command(Command::stop(), &all).unwrap();
        sim.step(&game.grid, TICK).unwrap();
        assert_eq!(sim.field_count(), 0, "seed {seed}");
    }
}

#[test]
fn a_forged_save_is_refused_or_harmless() {
    let mut loaded = 0;
    for (seed, mut rng) in seeds(600) {
        let byte = |rng: &mut fastrand::Rng| [rng.u8(..), 0, 1, 0x7F, 0xFF][rng.usize(..5)];
        let changes: Vec<_> = (0..rng.u8(1..4)).map(|_| (rng.u16(..), byte(&mut rng))).collect();
        println!("seed {seed}");
        loaded += u32::from(crate::forgery::forge(seed, rng.u64(..120), &changes));
    }
    assert!(loaded > 100, "{loaded}");
}
