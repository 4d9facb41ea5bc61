//! The budget for fields.

use moonnavkit::{AgentState, BLOCKED, Command};

use crate::stage::{Stage, block, soldier};

#[test]
fn a_near_order_starts_at_once_while_far_ones_wait_their_turn() {
    let mut stage = Stage::open(1024, 1024);
    stage.fill(505, 495, 1, 12, BLOCKED);
    let far = stage.add(soldier(), &block([20.0, 20.0], 4, 2, 2.0));
    (0..).zip(&far).for_each(|(index, &unit)| {
        stage.tell(Command::move_to([900.0, 900.0 + f64::from(index)]), &[unit])
    });
    let near = stage.one(soldier(), [500.0, 500.0]);
    stage.step();
    stage.tell(Command::move_to([520.0, 500.0]), &[near]);
    stage.step();
    assert_ne!(stage.read(near).velocity, [0.0; 2]);
    assert_eq!(stage.count(&far, AgentState::PENDING), 4);
    stage.until_all(&far, AgentState::MOVING, 10.0);
}

#[test]
fn units_walk_on_while_their_large_field_takes_in_a_wall() {
    let mut stage = Stage::open(700, 700);
    let squad = stage.add(soldier(), &block([20.0, 350.0], 9, 3, 1.0));
    stage.tell(Command::move_to([680.0, 350.0]), &squad);
    stage.until_all(&squad, AgentState::MOVING, 2.0);
    stage.fill(40, 330, 2, 40, BLOCKED);
    let passed = stage.until(15.0, |stage| {
        assert_eq!(stage.count(&squad, AgentState::MOVING), 9);
        squad.iter().all(|&unit| stage.at(unit)[0] > 43.0)
    });
    assert!(passed.is_some());
}

#[test]
fn edits_in_every_tick_hold_no_one_up() {
    let (mut stage, mut rng) = (Stage::open(400, 400), fastrand::Rng::with_seed(1));
    let units = stage.add(soldier(), &block([20.0, 200.0], 8, 1, 3.0));
    (0..).zip(&units).for_each(|(index, &unit)| {
        stage.tell(Command::move_to([250.0, 150.0 + 12.0 * f64::from(index)]), &[unit])
    });
    while stage.count(&units, AgentState::ARRIVED) < 8 {
        stage.fill(
            rng.i32(40..240),
            rng.i32(100..300),
            2,
            2,
            rng.choice([BLOCKED, 1, 1, 4]).unwrap(),
        );
        stage.step();
        assert!(stage.seconds < 100.0);
    }
}

#[test]
fn a_route_that_costs_more_than_a_field_holds_fails_no_step() {
    let mut stage = Stage::open(400, 10);
    stage.fill(20, 0, 380, 10, u16::MAX);
    let units = stage.add(soldier(), &[[395.0, 5.0], [15.0, 5.0]]);
    stage.tell(Command::move_to([5.0, 5.0]), &units);
    stage.run(8.0);
    assert_eq!(
        [0, 1].map(|it| stage.read(units[it]).state),
        [AgentState::CUT_OFF, AgentState::ARRIVED]
    );
}

#[test]
fn a_far_point_that_moves_in_every_tick_is_followed() {
    for (seed, mut rng) in crate::common::seeds(6) {
        let options = moonnavkit::SimulationOptions::default().budget(3000);
        let mut stage = Stage::with(moonnavkit::Grid::new(200, 200).unwrap(), options);
        stage.fill(100, 20, 2, 180, BLOCKED);
        // In half of the runs the point wanders within a sealed pen.
        if seed % 2 == 1 {
            stage.grid.enclose(moonnavkit::Rect::new(165, 130, 30, 60)).unwrap();
        }
        let unit = stage.one(soldier(), [20.5, 150.5]);
        stage.sim.change(moonnavkit::Change::Speed(15.0), &[unit]).unwrap();
        let (phase, pace) = (rng.f64() * 6.0, 0.2 + rng.f64() / 4.0);
        let lure = |seconds: f32| [180.0, 160.0 + 20.0 * (phase + pace * f64::from(seconds)).sin()];
        while stage.seconds < 40.0 {
            stage.tell(Command::move_to(lure(stage.seconds)), &[unit]);
            stage.step();
        }
        assert!(stage.at(unit)[0] > 160.0, "seed {seed}: {:?}", stage.read(unit));
        let last = lure(stage.seconds);
        stage.tell(Command::move_to(last), &[unit]);
        stage.run(10.0);
        let gap = crate::stage::distance(stage.at(unit), last);
        assert!(gap < if seed % 2 == 1 { 16.0 } else { 0.01 }, "seed {seed}: {gap}");
    }
}
