//! Steering and body size, each beside an 8-way build of the same map.
//!
//! `cargo bench --bench agents [steering] [clearance]`

mod support;

use std::hint::black_box;

use fastrand::Rng;
use moonnavkit::{BLOCKED, Clearance, ClearanceOptions, Field, Movement, Rect};
use support::maps::{self, Map};
use support::{options, quantile, race, time};

const AGENTS: usize = 100_000;
/// The agents that are also steered one to a call.
const SINGLES: usize = 2000;
const ROUNDS: usize = 25;

fn main() {
    support::run(&[("steering", steering), ("clearance", clearance)]);
}

fn maps() -> impl Iterator<Item = Map> {
    std::iter::once(maps::open(1024)).chain(maps::large())
}

/// An engine's own record of an agent.
struct Agent<T> {
    position: [T; 2],
    heading: [T; 2],
}

/// Agents are scattered over the whole map in no order, which is the worst case for the cache.
fn steering() {
    println!("| Map | Build, ms | {AGENTS}, ms | Builds | 16.16, ms | Builds | Singly, ns |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for map in maps() {
        let (goals, frame, mut rng) = (map.goals(1), map.grid.frame(), Rng::with_seed(1));
        let mut baseline = Field::build(&map.grid, &goals, options(Movement::EightWay)).unwrap();
        let field = Field::build(&map.grid, &goals, options(Movement::AnyAngle)).unwrap();
        let mut fixed: Vec<Agent<i32>> = (map.connected_cells(AGENTS).iter())
            .map(|cell| [cell.x, cell.y].map(|at| at << 16 | rng.i32(0..1 << 16)))
            .map(|position| Agent { position, heading: [0; 2] })
            .collect();
        let mut floating: Vec<Agent<f32>> = (fixed.iter())
            .map(|agent| agent.position.map(|at| at as f32 / 65_536.0))
            .map(|position| Agent { position, heading: [0.0; 2] })
            .collect();
        let steer = |agents: &mut [Agent<f32>]| {
            let outcome = field.steer(
                frame,
                black_box(agents),
                |agent| agent.position,
                |agent, heading| agent.heading = heading.vector(),
            );
            outcome.unwrap();
        };
        let [build, float_time, fixed_time] = race(
            ROUNDS,
            [
                &mut || baseline.rebuild(&map.grid, &goals).unwrap(),
                &mut || steer(&mut floating),
                &mut || {
                    let outcome = field.steer_fixed(
                        black_box(&mut fixed),
                        |agent| agent.position,
                        |agent, heading| agent.heading = heading.vector(),
                    );
                    outcome.unwrap();
                },
            ],
        );
        let [singly] = race(3, [&mut || floating[..SINGLES].chunks_mut(1).for_each(steer)]);
        println!(
            "| {} | {:.2} | {:.2} | {:.2} | {:.2} | {:.2} | {:.0} |",
            map.name,
            build * 1e3,
            float_time * 1e3,
            float_time / build,
            fixed_time * 1e3,
            fixed_time / build,
            singly * 1e9 / SINGLES as f64
        );
    }
}

/// Deriving includes allocating the new grid. The update is the median after a 3 x 3 edit.
fn clearance() {
    let point = ClearanceOptions::default();
    let bodies = [
        ("radius 2.5", point.radius(2.5)),
        ("3 x 3", point.side(3)),
        // Nav2's shipped settings, in cells of 0.05 m.
        ("Nav2", point.radius(4.4).falloff(14.0, 0.15)),
    ];
    println!(
        "| Map | Body | Build, ms | Derive, ms | Builds | Update, us | Times faster | At p90 |"
    );
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    for map in maps() {
        let goals = map.goals(1);
        let mut baseline = Field::build(&map.grid, &goals, options(Movement::EightWay)).unwrap();
        for (name, body) in bodies {
            let [build, derive] = race(
                ROUNDS,
                [&mut || baseline.rebuild(&map.grid, &goals).unwrap(), &mut || {
                    black_box(Clearance::new(&map.grid, body).unwrap());
                }],
            );
            let mut source = map.grid.try_clone().unwrap();
            let mut clearance = Clearance::new(&source, body).unwrap();
            let updates: Vec<f64> = (map.connected_cells(200).iter())
                .map(|cell| {
                    let (x, y) = (cell.x.min(source.width() - 3), cell.y.min(source.height() - 3));
                    source.fill(Rect::new(x, y, 3, 3), BLOCKED).unwrap();
                    time(|| clearance.update(&source).unwrap())
                })
                .collect();
            let [median, slow] = [0.5, 0.9].map(|share| quantile(&updates, share));
            println!(
                "| {} | {name} | {:.2} | {:.2} | {:.2} | {:.1} | {:.0} | {:.0} |",
                map.name,
                build * 1e3,
                derive * 1e3,
                derive / build,
                median * 1e6,
                derive / median,
                derive / slow
            );
        }
    }
}
