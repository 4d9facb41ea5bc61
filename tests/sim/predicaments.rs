//! Places where a game may put a unit, and from which it must still get away.

use moonnavkit::{AgentState, BLOCKED, Command, UnitOptions};

use crate::common::seeds;
use crate::stage::{SPEED, Stage};

#[test]
fn a_wide_body_gets_out_of_a_gap_that_is_narrower_than_itself() {
    for (seed, mut rng) in seeds(120) {
        let radius = 0.6 + 2.0 * rng.f32();
        let (width, length) = (rng.i32(1..=(2.0 * radius) as i32), rng.i32(1..10));
        let mut stage = Stage::open(50, 40);
        stage.tick = 1.0 / rng.choice([20.0, 30.0, 60.0]).unwrap();
        stage.fill(20, 10, length, 20, BLOCKED);
        stage.fill(20, 18, length, width, 1);
        let within = [(20, length), (18, width)]
            .map(|(first, side)| f64::from(first) + f64::from(side) * (0.05 + 0.9 * rng.f64()));
        let unit = stage.one(UnitOptions::new(radius, SPEED), within);
        let to = [rng.choice([6.0, 43.0]).unwrap(), 5.0 + 30.0 * rng.f64()];
        stage.tell(Command::move_to(to), &[unit]);
        let seconds = stage.until(60.0, |stage| stage.read(unit).state == AgentState::ARRIVED);
        assert!(seconds.is_some(), "seed {seed}: {:?}", stage.read(unit));
    }
}
