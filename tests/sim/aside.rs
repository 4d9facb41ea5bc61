//! Units that are paused or off the grid, and grids that change under a simulation.

use moonnavkit::{
    AgentState, BLOCKED, Change, Command, EventKind, Frame, Grid, Query, Rect, SimulationOptions,
};

use crate::common::seeds;
use crate::stage::{Stage, block, distance, soldier};

#[test]
fn a_paused_unit_is_out_of_play_and_then_carries_on() {
    let mut stage = Stage::open(40, 1);
    let [guard, walker, wolf] = [20.5, 5.5, 1.5].map(|x| stage.one(soldier(), [x, 0.5]));
    stage.tell(Command::move_to([25.5, 0.5]), &[guard]);
    stage.tell(Command::move_to([30.5, 0.5]).queued(), &[guard]);
    stage.tell(Command::move_to([38.5, 0.5]), &[walker]);
    stage.tell(Command::chase(guard), &[wolf]);
    stage.sim.change(Change::Pause(true), &[guard]).unwrap();
    stage.sim.change(Change::KnockBack([3.0, 0.0]), &[guard]).unwrap();
    stage.checks_overlap = false;
    stage.until_all(&[walker], AgentState::ARRIVED, 13.0);
    assert_eq!((stage.at(guard), stage.read(wolf).state), ([20.5, 0.5], AgentState::IDLE));
    stage.sim.find(Query::circle([20.5, 0.5], 2.0), |unit| panic!("{unit:?} was found")).unwrap();

    stage.sim.change(Change::Pause(false), &[guard]).unwrap();
    stage.until_all(&[guard], AgentState::ARRIVED, 5.0);
    assert!(distance(stage.at(guard), [30.5, 0.5]) < 0.01);
}

#[test]
fn a_unit_off_the_grid_is_cut_off_once_and_sets_out_when_a_grid_covers_it() {
    let options = SimulationOptions::default().allows_off_grid(true);
    let mut stage = Stage::with(Grid::new(10, 10).unwrap(), options);
    let unit = stage.one(soldier(), [14.0, 5.0]);
    for _ in 0..5 {
        stage.tell(Command::move_to([2.0, 2.0]), &[unit]);
        stage.step();
    }
    assert_eq!((stage.at(unit), stage.events_of(unit)), ([14.0, 5.0], vec![EventKind::CutOff]));

    stage.grid = Grid::new(20, 10).unwrap();
    stage.sim.move_to_grid(&stage.grid, None).unwrap();
    stage.until_all(&[unit], AgentState::ARRIVED, 6.0);
}

#[test]
fn commands_outlast_a_move_to_any_frame() {
    for (seed, mut rng) in seeds(12) {
        let mut stage = Stage::open(40, 40);
        let squad = stage.add(soldier(), &block([8.0, 8.0], 9, 3, 1.2));
        let [scout, guard, wolf, sleeper] =
            [4.0, 14.0, 24.0, 34.0].map(|x| stage.one(soldier(), [x, 36.0]));
        stage.tell(Command::move_to([30.0, 12.0]).in_formation(), &squad);
        stage.tell(Command::move_to([4.0, 28.0]), &[scout]);
        stage.tell(Command::move_into(Rect::new(2, 18, 2, 2)).queued(), &[scout]);
        stage.tell(Command::hold(), &[guard]);
        stage.tell(Command::chase(guard).range(2.0), &[wolf]);
        stage.tell(Command::move_to([34.0, 35.0]), &[sleeper]);
        stage.run(1.5);

        let (size, angle) = (rng.choice([0.5, 1.0, 1.5]).unwrap(), rng.f64() * 6.3);
        let (side, (sine, cosine)) = ((64.0 / size) as i32, angle.sin_cos());
        let origin = [20.0 - 32.0 * (cosine - sine), 20.0 - 32.0 * (sine + cosine)];
        let mut grid = Grid::new(side, side).unwrap();
        grid.set_frame(Frame::new(origin, size).unwrap().with_rotation(cosine, sine).unwrap());
        let before: Vec<_> = stage.sim.units().collect();
        stage.sim.move_to_grid(&grid, None).unwrap();
        for old in before {
            let new = stage.read(old.id);
            assert!(distance(old.position, new.position) < 1e-4 && (new.speed - 3.0).abs() < 1e-5);
        }
        let mut events = 0;
        for _ in 0..400 {
            stage.sim.step(&grid, 0.05).unwrap();
            events += stage.sim.events().filter(|event| event.unit == sleeper).count();
        }
        assert_eq!((stage.count(&squad, AgentState::ARRIVED), events), (9, 0), "seed {seed}");
        assert!(distance(stage.middle(&squad), [30.0, 12.0]) < 1.5, "seed {seed}");
        assert!(distance(stage.at(scout), [3.0, 19.0]) < 2.0 + 1.5 * size, "seed {seed}");
        assert!((2.0..2.9).contains(&distance(stage.at(wolf), [14.0, 36.0])), "seed {seed}");
    }
}

#[test]
fn a_tolerance_excuses_a_blocked_place_and_not_one_that_is_sealed_off() {
    let mut stage = Stage::open(40, 20);
    stage.fill(25, 5, 9, 9, BLOCKED);
    stage.fill(29, 9, 1, 1, 1);
    let goals = [([27.5, 9.5], 6.0), ([27.5, 7.5], 1.0), ([29.5, 9.5], 6.0)];
    let units = goals.map(|(to, tolerance)| {
        let unit = stage.one(soldier(), [5.0 + tolerance + to[0] / 2.0, 9.5]);
        stage.tell(Command::move_to(to).tolerance(tolerance), &[unit]);
        unit
    });
    stage.run(12.0);
    assert_eq!(
        units.map(|unit| stage.events_of(unit)),
        [[EventKind::Arrived], [EventKind::CutOff], [EventKind::CutOff]]
    );
}
