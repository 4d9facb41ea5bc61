//! Moves: alone, as a group, to areas, one after another, and where there is no way.

use moonnavkit::{AgentState, BLOCKED, Command, EventKind, Grid, Rect, UnitOptions};

use crate::common::seeds;
use crate::stage::{Stage, block, distance, soldier};

#[test]
fn a_lone_unit_stops_on_its_point_and_stays() {
    for (seed, mut rng) in seeds(150) {
        let mut stage = Stage::open(48, 48);
        stage.tick = 1.0 / rng.choice([4.0, 20.0, 30.0, 60.0, 144.0]).unwrap();
        stage.fill(22, 10, 3, 28, BLOCKED);
        let (radius, speed) = (
            rng.choice([0.05, 0.3, 0.45, 0.8, 2.0]).unwrap(),
            rng.choice([1.5, 3.0, 12.0, 60.0]).unwrap(),
        );
        let unit = stage
            .one(UnitOptions::new(radius, speed), [4.0 + rng.f64() * 12.0, 4.0 + rng.f64() * 40.0]);
        // Half of the points are as near to the wall as the body can be.
        let to = [
            25.0 + f64::from(radius) + rng.f64() * rng.choice([0.05, 15.0]).unwrap(),
            4.0 + rng.f64() * 40.0,
        ];
        stage.tell(Command::move_to(to), &[unit]);
        stage.until_all(&[unit], AgentState::ARRIVED, 3.0 + 90.0 / speed);
        let first = stage.at(unit);
        stage.run(1.5);
        assert!(
            distance(first, to) <= 0.01 * f64::from(radius),
            "seed {seed}: {first:?}, not {to:?}"
        );
        assert_eq!(
            (stage.at(unit), stage.events_of(unit)),
            (first, vec![EventKind::Arrived]),
            "seed {seed}"
        );
        assert_eq!(stage.sim.field_count(), 0, "seed {seed}");
    }
}

#[test]
fn a_range_ends_a_move_at_its_edge() {
    for range in [0.3, 1.0, 5.0, 70.0] {
        let mut stage = Stage::open(120, 20);
        let unit = stage.one(soldier(), [3.2, 4.0]);
        stage.tell(Command::move_to([110.3, 12.9]).range(range), &[unit]);
        stage.until_all(&[unit], AgentState::ARRIVED, 60.0);
        let left = distance(stage.at(unit), [110.3, 12.9]);
        assert!((range - 0.11..=range + 1e-4).contains(&left), "{left} for {range}");
    }
}

#[test]
fn a_group_fills_the_ground_round_its_point_and_comes_to_rest() {
    for (seed, mut rng) in seeds(12) {
        let (mut stage, count, to) =
            (Stage::open(80, 60), rng.usize(2..200), [55.0 + rng.f64(), 30.0 + rng.f64()]);
        let mut units = stage.add(soldier(), &block([15.0, 30.0], count, 14, 1.0));
        if rng.bool() {
            units.extend(stage.add(UnitOptions::new(0.9, 2.0), &block([15.0, 45.0], 5, 5, 2.0)));
        }
        // Games also give each unit the same point by itself.
        units
            .chunks(if seed % 3 == 0 { 1 } else { 999 })
            .for_each(|some| stage.tell(Command::move_to(to), some));
        stage.until_all(&units, AgentState::ARRIVED, 50.0);
        stage.run(8.0);
        let farthest = units.iter().map(|&unit| distance(stage.at(unit), to)).fold(0.0, f64::max);
        assert!(
            farthest < 3.5 + 0.75 * (units.len() as f64).sqrt(),
            "seed {seed}: {farthest} for {count}"
        );
        assert!(stage.is_still() && stage.sim.field_count() == 0, "seed {seed}");
        assert!(
            units.iter().all(|&unit| stage.events_of(unit) == [EventKind::Arrived]),
            "seed {seed}"
        );
    }
}

/// In the later shuffles, one that has arrived is swept over twelve cells along by the rest.
#[test]
fn two_hundred_each_take_a_place_of_their_own() {
    for seed in [1, 4, 11, 15] {
        let mut stage = Stage::open(256, 256);
        let units = stage.add(soldier(), &block([40.0, 128.0], 200, 14, 1.0));
        let mut places = block([90.0, 128.0], 200, 14, 1.6);
        fastrand::Rng::with_seed(seed).shuffle(&mut places);
        let orders = || units.iter().zip(&places);
        orders().for_each(|(&unit, &to)| stage.tell(Command::move_to(to), &[unit]));
        stage.until_all(&units, AgentState::ARRIVED, 60.0);
        stage.run(8.0);
        // One that is nudged again and again stops correcting the last hair's breadth.
        let gaps = orders().map(|(&unit, &to)| distance(stage.at(unit), to));
        let misses: Vec<_> = gaps.filter(|&gap| gap > 0.004).collect();
        assert!(
            misses.len() <= 4 && misses.iter().all(|&gap| gap < 0.02),
            "seed {seed}: {misses:?}"
        );
    }
}

#[test]
fn a_group_enters_an_open_area_and_surrounds_a_blocked_one() {
    for (weight, radius) in [(1, 0.4), (BLOCKED, 0.4), (BLOCKED, 1.1)] {
        let mut stage = Stage::open(70, 50);
        stage.fill(40, 20, 10, 10, weight);
        let units = stage
            .add(UnitOptions::new(radius, 3.0), &block([15.0, 25.0], 30, 5, (2.4 * radius).into()));
        stage.tell(Command::move_into(Rect::new(40, 20, 10, 10)), &units);
        stage.until_all(&units, AgentState::ARRIVED, 45.0);
        for &unit in &units {
            let [x, y] = stage.at(unit);
            let outside = ((x - 45.0).abs() - 5.0).max((y - 25.0).abs() - 5.0);
            assert!(
                outside < if weight == BLOCKED { 8.0 * f64::from(radius) } else { 1.5 },
                "{x}, {y} with {weight}"
            );
        }
    }
}

#[test]
fn a_waypoint_is_passed_without_stopping_or_narrowing() {
    for (count, is_in_formation) in [(1, false), (36, false), (100, false), (36, true)] {
        let mut stage = Stage::open(140, 140);
        let units = stage.add(soldier(), &block([15.0, 15.0], count, count.isqrt(), 1.0));
        let (legs, first) = ([[100.0, 20.0], [90.0, 110.0], [30.0, 70.0]], stage.spread(&units));
        for to in legs {
            let command = Command::move_to(to).queued();
            stage.tell(if is_in_formation { command.in_formation() } else { command }, &units);
        }
        stage.run(2.0);
        let (mut misses, mut slowest, mut widest) = ([f64::MAX; 2], f32::MAX, 0.0_f64);
        let ended = stage.until(110.0, |stage| {
            let middle = stage.middle(&units);
            misses = [0, 1].map(|leg| misses[leg].min(distance(middle, legs[leg])));
            let speeds =
                units.iter().map(|&unit| stage.read(unit).velocity).map(|[x, y]| x.hypot(y));
            slowest = slowest.min(speeds.sum::<f32>() / count as f32);
            widest = widest.max(stage.spread(&units));
            distance(middle, legs[2]) < 12.0
        });
        let what =
            format!("{count}, {is_in_formation}: {ended:?} {misses:?} {slowest} {widest} {first}");
        assert!(ended.is_some() && misses.iter().all(|&miss| miss < 2.0), "{what}");
        assert!(slowest > 0.9 && widest <= 1.25 * first, "{what}");
        stage.until_all(&units, AgentState::ARRIVED, 15.0);
        assert_eq!(stage.events.len(), count);
    }
}

#[test]
fn queued_commands_follow_in_turn_and_another_clears_them() {
    let mut stage = Stage::open(40, 20);
    let unit = stage.one(soldier(), [2.0, 2.0]);
    stage.tell(Command::move_to([20.0, 10.0]), &[unit]);
    stage.tell(Command::hold().queued(), &[unit]);
    stage.until_all(&[unit], AgentState::IDLE, 10.0);
    assert!(distance(stage.at(unit), [20.0, 10.0]) < 0.004);
    stage.tell(Command::move_to([30.0, 10.0]).queued(), &[unit]);
    stage.tell(Command::move_to([30.0, 2.0]).queued(), &[unit]);
    stage.run(1.0);
    stage.tell(Command::move_to([5.0, 5.0]), &[unit]);
    stage.run(20.0);
    assert!(distance(stage.at(unit), [5.0, 5.0]) < 0.004);
    assert_eq!(stage.events_of(unit), [EventKind::Arrived; 2]);
}

#[test]
fn a_command_that_is_given_in_every_tick_changes_nothing() {
    let [once, always] = [1, 200].map(|times| {
        let mut stage = Stage::open(80, 30);
        let units = stage.add(soldier(), &block([10.0, 15.0], 25, 5, 1.0));
        for tick in 0..200 {
            if tick < times {
                stage.tell(Command::move_to([70.0, 20.0]).in_formation(), &units);
            }
            stage.step();
        }
        stage.sim.units().collect::<Vec<_>>()
    });
    assert_eq!(once, always);
}

fn with_a_room() -> Stage {
    let mut stage = Stage::open(64, 40);
    stage.fill(40, 10, 20, 20, BLOCKED);
    stage.fill(41, 11, 18, 18, 1);
    stage
}

#[test]
fn units_that_are_cut_off_wait_at_the_wall_until_it_opens() {
    for (count, is_in_formation) in [(1, false), (20, false), (20, true)] {
        let mut stage = with_a_room();
        let units = stage.add(soldier(), &block([10.0, 20.0], count, count.isqrt(), 1.0));
        let command = Command::move_to([46.5, 20.5]);
        stage.tell(if is_in_formation { command.in_formation() } else { command }, &units);
        stage.until_all(&units, AgentState::CUT_OFF, 25.0);
        assert!(distance(stage.middle(&units), [39.5, 20.5]) < if count == 1 { 0.2 } else { 4.0 });
        // An opening that leads nowhere is no news.
        stage.fill(5, 2, 2, 2, BLOCKED);
        stage.run(2.0);
        stage.fill(5, 2, 2, 2, 1);
        assert_eq!(
            stage.until(5.0, |stage| stage.count(&units, AgentState::CUT_OFF) < count),
            None
        );
        stage.fill(50, 10, 3, 1, 1);
        stage.until_all(&units, AgentState::ARRIVED, 30.0);
        assert!(
            units
                .iter()
                .all(|&unit| stage.events_of(unit) == [EventKind::CutOff, EventKind::Arrived])
        );
    }
}

#[test]
fn a_place_that_a_wall_keeps_a_unit_from_is_never_arrived_at() {
    let in_the_wall = [40.5, 20.5];
    for (radius, to) in [
        (0.4, in_the_wall),
        (0.4, [41.1, 20.5]),
        (1.5, [41.1, 20.5]),
        (1.5, in_the_wall),
        (0.4, [-30.0, 5.0]),
        (0.4, [1e300, 5.0]),
    ] {
        let mut stage = with_a_room();
        let unit = stage.one(UnitOptions::new(radius, 3.0), [30.0, 20.5]);
        stage.tell(Command::move_to(to), &[unit]);
        stage.until_all(&[unit], AgentState::CUT_OFF, 25.0);
        stage.run(2.0);
        assert_eq!(stage.events_of(unit), [EventKind::CutOff], "{radius} to {to:?}");
    }
}

#[test]
fn a_wide_unit_is_cut_off_at_a_narrow_door_and_a_slim_one_goes_in() {
    let mut stage = with_a_room();
    stage.fill(40, 26, 1, 1, 1);
    let (wide, slim) =
        (stage.one(UnitOptions::new(1.0, 3.0), [20.0, 20.0]), stage.one(soldier(), [20.0, 24.0]));
    stage.tell(Command::move_to([46.5, 20.5]), &[wide, slim]);
    stage.run(20.0);
    assert_eq!(
        [wide, slim].map(|unit| stage.read(unit).state),
        [AgentState::CUT_OFF, AgentState::ARRIVED]
    );
}

#[test]
fn a_unit_that_is_shut_in_on_its_way_says_so() {
    let mut stage = Stage::open(300, 20);
    let unit = stage.one(soldier(), [3.0, 10.5]);
    stage.tell(Command::move_to([290.0, 10.5]), &[unit]);
    stage.run(2.0);
    stage.fill(30, 0, 1, 20, BLOCKED);
    stage.until_all(&[unit], AgentState::CUT_OFF, 12.0);
    assert!(distance(stage.at(unit), [29.6, 10.5]) < 0.05, "{:?}", stage.at(unit));
}

#[test]
fn a_one_way_step_cuts_off_only_those_below_it() {
    let mut grid = Grid::new(40, 30).unwrap();
    grid.write_barriers(Rect::new(0, 15, 40, 1), &[moonnavkit::Direction::MinusY.bit(); 40], 0)
        .unwrap();
    let mut stage = Stage::on(grid);
    let [above, below] = [10.0, 22.0].map(|y| stage.one(soldier(), [5.0, y]));
    stage.tell(Command::move_to([30.5, 5.5]), &[above, below]);
    stage.run(20.0);
    assert_eq!(
        [above, below].map(|unit| stage.read(unit).state),
        [AgentState::ARRIVED, AgentState::CUT_OFF]
    );
    assert!(distance(stage.at(below), [30.5, 15.5]) < 1.0);
}

#[test]
fn units_that_are_sent_one_by_one_gather_round_their_point_and_not_in_a_queue() {
    for (count, door) in [(6, 1), (12, 2), (40, 1), (40, 3), (150, 2)] {
        let mut stage = Stage::open(90, 60);
        stage.fill(30, 0, 1, 60, BLOCKED);
        stage.fill(30, 20, 1, door, 1);
        let units = stage.add(soldier(), &block([15.0, 20.0], count, 10, 1.0));
        units.iter().for_each(|&unit| stage.tell(Command::move_to([60.0, 35.0]), &[unit]));
        stage.until_all(&units, AgentState::ARRIVED, 200.0);
        stage.run(3.0);
        let farthest =
            units.iter().map(|&unit| distance(stage.at(unit), [60.0, 35.0])).fold(0.0, f64::max);
        let disc = 0.4 * (count as f64 / 0.5).sqrt();
        assert!(farthest < 1.5 * disc, "{count} through {door}: {farthest}");
    }
}
