//! Units that have arrived on points of their own, and are pushed off them.

use moonnavkit::{AgentState, BLOCKED, Command, EventKind};

use crate::common::seeds;
use crate::stage::{Stage, block, cell, distance, soldier};

/// For longer than any unit pauses between two tries.
fn comes_to_rest(stage: &mut Stage) -> bool {
    let mut still_steps = 0;
    let has_settled = |stage: &Stage| {
        still_steps = if stage.is_still() { still_steps + 1 } else { 0 };
        still_steps > 150
    };
    stage.until(240.0, has_settled).is_some()
}

/// Two rooms, and a passage for one between them that turns a corner at each end.
fn rooms_with_a_passage(length: i32) -> Stage {
    let mut stage = Stage::open(length + 24, 24);
    stage.fill(12, 0, length, 24, BLOCKED);
    for (x, y, width, height) in [(12, 8, 2, 1), (13, 8, 1, 5), (13, 12, length - 2, 1)] {
        stage.fill(x, y, width, height, 1);
    }
    stage.fill(length + 10, 12, 1, 5, 1);
    stage.fill(length + 10, 16, 2, 1, 1);
    stage
}

/// It must not drive the squad back down the passage to do so.
#[test]
fn one_that_is_swept_out_of_sight_of_its_point_comes_back_with_no_second_event() {
    for (seed, mut rng) in seeds(40) {
        let length = rng.i32(8..60);
        let mut stage = rooms_with_a_passage(length);
        let point = [f64::from(rng.i32(14..length + 10)) + 0.5, 12.5];
        let guard = stage.one(soldier(), [14.5, 12.5]);
        stage.tell(Command::move_to(point), &[guard]);
        stage.until_all(&[guard], AgentState::ARRIVED, 60.0);

        let squad = stage.add(soldier(), &block([6.0, 8.0], rng.usize(1..7), 3, 1.0));
        stage.tell(Command::move_to([f64::from(length) + 19.0, 16.0]), &squad);
        let is_swept = |stage: &Stage| stage.at(guard)[1] > 14.0;
        assert!(stage.until(60.0, is_swept).is_some(), "seed {seed}");
        let is_back = |stage: &Stage| {
            assert_eq!(stage.read(guard).state, AgentState::ARRIVED);
            distance(stage.at(guard), point) < 0.004 && stage.is_still()
        };
        assert!(stage.until(90.0, is_back).is_some(), "seed {seed}: {:?}", stage.at(guard));
        assert_eq!(stage.count(&squad, AgentState::ARRIVED), squad.len());
        assert_eq!(stage.events_of(guard), [EventKind::Arrived]);
    }
}

#[test]
fn those_that_need_each_others_way_in_a_passage_come_to_rest() {
    for (seed, mut rng) in seeds(24) {
        let length = rng.i32(12..30);
        let mut stage = rooms_with_a_passage(length);
        let mut cells: Vec<_> = (14..length + 10).step_by(2).collect();
        rng.shuffle(&mut cells);
        for (&x, order) in cells.iter().zip(0..rng.i32(2..5)) {
            let room = if rng.bool() { 6.0 } else { f64::from(length) + 18.0 };
            let unit = stage.one(soldier(), [room, 4.5 + 2.0 * f64::from(order)]);
            stage.tell(Command::move_to([f64::from(x) + 0.5, 12.5]), &[unit]);
            stage.run(10.0);
        }
        assert!(comes_to_rest(&mut stage), "seed {seed}");
    }
}

#[test]
fn in_narrow_streets_all_come_to_rest_and_nearly_all_on_their_points() {
    let (mut sent, mut astray) = (0, 0);
    for (seed, mut rng) in seeds(60) {
        let mut stage = Stage::open(32, 32);
        let side = rng.i32(5..7);
        for house in (0..16).filter(|_| rng.f32() < 0.8) {
            stage.fill(2 + house % 4 * 7, 2 + house / 4 * 7, side, side, BLOCKED);
        }
        let centres = (0..32 * 32).map(|it| [f64::from(it % 32) + 0.5, f64::from(it / 32) + 0.5]);
        let mut open: Vec<_> =
            centres.filter(|&at| stage.grid.weight(cell(at)) != Some(BLOCKED)).collect();
        rng.shuffle(&mut open);
        let (starts, points) = open.split_at(rng.usize(6..30));
        let units = stage.add(soldier(), starts);
        for (&unit, &point) in units.iter().zip(points) {
            stage.tell(Command::move_to(point), &[unit]);
            stage.run(2.0 * rng.f32());
        }
        stage.until_all(&units, AgentState::ARRIVED, 120.0);
        assert!(comes_to_rest(&mut stage), "seed {seed}");
        for (&unit, &point) in units.iter().zip(points) {
            assert_eq!(stage.events_of(unit), [EventKind::Arrived], "seed {seed}");
            sent += 1;
            astray += u32::from(distance(stage.at(unit), point) > 1.0);
        }
    }
    assert!(100 * astray <= sent, "{astray} of {sent} are off their points");
}
