//! What holders cost: two armies meet, and each soldier may stop to fight and then move on.

use fastrand::Rng;
use moonnavkit::{Agent, Crowd, Dispatcher, Grid, Order, Rect};

use crate::scenes::TICK;
use crate::support::time;

const SOLDIERS: usize = 2400;
const TICKS: usize = 900;

struct Battle {
    grid: Grid,
    crowd: Crowd,
    dispatcher: Dispatcher,
    agents: Vec<Agent>,
}

impl Battle {
    fn new(side: i32) -> Self {
        let (grid, middle) = (Grid::new(side, side).unwrap(), side as f32 / 2.0);
        let soldier = |index: usize| {
            let (army, rank, file) = (index % 2, index / 2 / 60, index / 2 % 60);
            let x = middle + (4.0 + 1.3 * rank as f32) * [-1.0, 1.0][army];
            Agent::new([x, middle + 1.3 * (file as f32 - 30.0)], 0.4, 3.0)
        };
        let (crowd, dispatcher) =
            (Crowd::new(Default::default()), Dispatcher::new(Default::default()));
        let agents = (0..SOLDIERS).map(soldier).collect();
        let mut battle =
            Self { grid, crowd: crowd.unwrap(), dispatcher: dispatcher.unwrap(), agents };
        (0..SOLDIERS).for_each(|index| battle.send(index));
        battle
    }

    fn send(&mut self, index: usize) {
        let middle = self.grid.width() / 2;
        let to = [Rect::new(middle + [58, -58][index % 2], middle, 1, 1)];
        self.dispatcher.send(&self.grid, &to, 4.0, &mut self.agents[index..=index]).unwrap();
    }

    fn timed_step(&mut self) -> f64 {
        time(|| self.dispatcher.step(&mut self.crowd, &self.grid, &mut self.agents, TICK).unwrap())
    }
}

/// The two battles take turns, so that a busy host slows both alike.
pub fn run() {
    println!("| Map | ns an agent and tick, with no holders | With half holding | Ratio |");
    println!("| --- | ---: | ---: | ---: |");
    for side in [128, 512] {
        let (mut battles, mut rng) = ([side; 2].map(Battle::new), Rng::with_seed(1));
        let mut seconds = [0.0; 2];
        for _ in 0..TICKS {
            // Each changes about every two seconds, so half are holding at any time.
            for index in (0..SOLDIERS).filter(|_| rng.f32() < TICK / 2.0) {
                match battles[1].agents[index].order {
                    Order::HOLD => battles[1].send(index),
                    _ => battles[1].agents[index].order = Order::HOLD,
                }
            }
            seconds.iter_mut().zip(&mut battles).for_each(|(sum, it)| *sum += it.timed_step());
        }
        let [plain, held] = seconds.map(|sum| 1e9 * sum / (TICKS * SOLDIERS) as f64);
        println!("| {side} x {side} | {plain:.0} | {held:.0} | {:.2} |", held / plain);
    }
}
