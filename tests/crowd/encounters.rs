//! Every scene of every family ends, and nearly all end soon.

use moonnavkit::{Agent, AgentState, Backend, CrowdOptions, Grid, Rect};

use crate::common::scaled;
use crate::encounter::{Encounter, Errand, Game, NEVER};
use crate::families::{CRAMPED, FAMILIES, Family};
use crate::scene::bits;

fn check(family: &Family, stage: fn(Encounter) -> Game) {
    let Family { name, spares_idlers, .. } = family;
    let mut delays = Vec::new();
    for seed in 0..scaled(50) {
        let mut game = stage(family.scene(seed));
        let outcome = game.play();
        assert!(outcome.lateness < NEVER, "{name}, seed {seed} never ends");
        assert!(outcome.shove <= 2.0 || !spares_idlers, "{name}, seed {seed}: {outcome:?}");
        delays.push(outcome.lateness * game.scene.pace());
    }
    check_delays(family, delays);
}

fn check_delays(Family { name, allowed, .. }: &Family, mut delays: Vec<f32>) {
    delays.sort_by(f32::total_cmp);
    let delay = delays[delays.len() * 9 / 10];
    assert!(delay <= *allowed, "{name}: one scene in ten is late by a walk of {delay} cells");
}

fn check_all(stage: fn(Encounter) -> Game) {
    std::thread::scope(|threads| {
        for family in &FAMILIES {
            threads.spawn(move || check(family, stage));
        }
    });
}

#[test]
fn every_scene_ends_and_nearly_all_end_soon() {
    check_all(|scene| Game::new(scene, CrowdOptions::default()));
}

#[test]
fn so_they_do_in_a_simulation() {
    check_all(Game::simulated);
}

#[test]
fn nine_cramped_scenes_in_ten_end_soon() {
    let delay = |seed| {
        let mut game = Game::simulated(CRAMPED.scene(seed));
        game.play().lateness * game.scene.pace()
    };
    check_delays(&CRAMPED, (0..scaled(50)).map(delay).collect());
}

fn both_games(scene: impl Fn() -> Encounter) -> [Game; 2] {
    [Game::new(scene(), CrowdOptions::default()), Game::simulated(scene())]
}

fn these_end(family: &Family, seeds: &[u64]) {
    for &seed in seeds {
        for mut game in both_games(|| family.scene(seed)) {
            assert!(game.play().lateness < NEVER, "seed {seed}");
        }
    }
}

fn these_worlds_end(seeds: &[u64]) {
    these_end(FAMILIES.iter().find(|family| family.name == "worlds").unwrap(), seeds);
}

#[test]
fn a_wide_stray_gets_through_the_gap_that_it_was_pressed_into() {
    these_worlds_end(&[890, 1053, 2093]);
}

#[test]
fn a_cornered_idler_comes_out_past_the_one_that_pushes_it() {
    these_worlds_end(&[1652, 1971]);
}

#[test]
fn a_wide_body_makes_way_to_where_it_has_room() {
    these_worlds_end(&[156, 2070]);
}

#[test]
fn a_wide_body_backs_out_of_a_passage_along_the_edge() {
    these_end(&CRAMPED, &[17, 609]);
}

#[test]
fn bystanders_elsewhere_do_not_make_a_goal_seem_full() {
    these_end(&CRAMPED, &[158, 657]);
}

#[test]
fn a_lone_wide_body_that_starts_over_a_thin_wall_gets_away() {
    for seed in [4, 531, 576, 617, 681] {
        let scene = CRAMPED.scene(seed);
        for index in (0..scene.agents.len()).filter(|&index| scene.agents[index].radius > 0.5) {
            let (agent, errand) = (scene.agents[index], scene.errands[index]);
            let alone =
                || Encounter { agents: vec![agent], errands: vec![errand], ..CRAMPED.scene(seed) };
            for mut game in both_games(alone) {
                let has_ended = game.runs_until(60.0, |agents| {
                    [AgentState::ARRIVED, AgentState::NO_ROUTE].contains(&agents[0].state)
                });
                assert!(has_ended, "seed {seed}, agent {index}");
            }
        }
    }
}

/// Whole scenes reach the plans that a few steps of a random one do not.
fn compare_back_ends(name: &str, ticks: u32, scene: impl Fn() -> Encounter) {
    let game = |backend| Game::new(scene(), CrowdOptions::default().backend(backend));
    let mut reference = game(Backend::Reference);
    let others = Backend::available().filter(|&backend| backend != Backend::Reference);
    let mut games: Vec<_> = others.map(|backend| (backend, game(backend))).collect();
    for tick in 0..ticks {
        reference.step();
        for (backend, game) in &mut games {
            game.step();
            let [own, expected] = [&*game, &reference].map(|it| it.scene.agents.iter().map(bits));
            assert!(own.eq(expected), "{name}: {backend} differs at tick {tick}");
        }
    }
}

#[test]
fn every_back_end_plays_every_family_as_the_reference_does() {
    for (family, seed) in FAMILIES.iter().flat_map(|it| (0..scaled(2)).map(move |seed| (it, seed)))
    {
        compare_back_ends(&format!("{}, seed {seed}", family.name), 500, || family.scene(seed));
    }
}

#[test]
fn every_back_end_moves_a_crowd_of_many_blocks_as_the_reference_does() {
    compare_back_ends("armies", 200, || {
        let soldier = |index: usize| {
            let (army, rank, file) = (index % 2, index / 2 / 30, index / 2 % 30);
            let x = 32.0 + (2.0 + 1.3 * rank as f32) * [-1.0, 1.0][army];
            let to = Rect::new([50, 14][army], 24, 1, 1);
            let agent = Agent::new([x, 5.0 + 1.3 * file as f32], [0.3, 0.4, 0.6][index % 3], 4.0);
            (agent, Some(Errand { to, tolerance: 0.0, counts: true }))
        };
        let (agents, errands) = (0..900).map(soldier).unzip();
        let grid = Grid::new(64, 48).unwrap();
        Encounter { grid, agents, errands, seconds: 1.0 / 30.0, must_settle: false }
    });
}
