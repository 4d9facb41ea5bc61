//! Crowds: a race with `dodgy_2d`, time and memory as a crowd grows, a battle, and small encounters.
//!
//! `cargo bench --bench crowd [race] [scale] [battle] [encounters]`

#[path = "../../tests/common/allocator.rs"]
mod allocator;
mod battle;
mod dodgy;
#[path = "../../tests/crowd/encounter.rs"]
mod encounter;
#[path = "../../tests/crowd/families.rs"]
mod families;
#[cfg(feature = "fit")]
mod fit;
mod scenes;
#[path = "../support/mod.rs"]
mod support;

use moonnavkit::{Agent, Crowd, CrowdOptions, Field, Point};
use scenes::{Scene, TICK};
use support::{geometric_mean, quantile, time};

const MOST_TICKS: u32 = 6000;

fn main() {
    support::run(&[
        ("race", race),
        ("scale", scale),
        ("battle", battle::run),
        ("encounters", encounters),
        #[cfg(feature = "fit")]
        ("fit", fit::fit),
    ]);
}

/// The seeds are not those of the tests or of the fitter.
fn encounters() {
    const SEEDS: std::ops::Range<u64> = 1_000_000..1_000_300;
    println!("| Family | By | Median delay | 90% | Never end | Farthest shove | Worst seed |");
    println!("| --- | --- | ---: | ---: | ---: | ---: | ---: |");
    let both = |family| [(family, "dispatcher"), (family, "simulation")];
    for (family, by) in families::FAMILIES.iter().chain([&families::CRAMPED]).flat_map(both) {
        let (mut delays, mut never, mut shove, mut worst) = (Vec::new(), 0, 0.0_f32, (0.0, 0));
        for seed in SEEDS {
            let mut game = match by {
                "simulation" => encounter::Game::simulated(family.scene(seed)),
                _ => encounter::Game::new(family.scene(seed), CrowdOptions::default()),
            };
            let outcome = game.play();
            delays.push(f64::from(outcome.lateness * game.scene.pace()));
            never += u32::from(outcome.lateness >= encounter::NEVER);
            shove = shove.max(outcome.shove);
            worst = if outcome.lateness > worst.0 { (outcome.lateness, seed) } else { worst };
        }
        let (name, [median, late]) =
            (family.name, [0.5, 0.9].map(|share| quantile(&delays, share)));
        println!(
            "| {name} | {by} | {median:.1} | {late:.1} | {never} | {shove:.1} | {} |",
            worst.1
        );
    }
    println!("\nDelays are in cells of walking, over {} scenes each.", SEEDS.end - SEEDS.start);
}

struct Outcome {
    ticks: u32,
    left: usize,
    /// As a share of the sum of two radii.
    worst_overlap: f32,
    /// The sum over all pairs, for each agent and tick.
    mean_overlap: f32,
    /// The share of moves that turn back on the one before.
    reversals: f32,
    nanoseconds: f64,
}

/// Runs until all have left, which each does in a goal's cell. Only `step` is timed.
fn run(scene: &Scene, mut step: impl FnMut(&mut [Agent])) -> Outcome {
    let (mut agents, mut bins) = (scene.agents.clone(), dodgy::Bins::new(&scene.grid));
    let (mut ticks, mut worst_overlap, mut seconds, mut moves) = (0, 0.0_f32, 0.0, 0);
    let (mut overlaps, mut reversals) = (0.0, 0);
    while !agents.is_empty() && ticks < MOST_TICKS {
        let before: Vec<_> = agents.iter().map(|agent| agent.velocity).collect();
        seconds += time(|| step(&mut agents));
        for (agent, [x, y]) in agents.iter().zip(before) {
            let onward = agent.velocity[0] * x + agent.velocity[1] * y;
            reversals += u32::from(onward < -1e-4 * agent.speed * agent.speed);
        }
        (ticks, moves) = (ticks + 1, moves + agents.len());
        bins.fill(&agents);
        for (index, agent) in agents.iter().enumerate() {
            for other in bins.near(agent).filter(|&other| other < index).map(|other| &agents[other])
            {
                let [dx, dy] = [0, 1].map(|axis| agent.position[axis] - other.position[axis]);
                let overlap = (1.0 - dx.hypot(dy) / (agent.radius + other.radius)).max(0.0);
                worst_overlap = worst_overlap.max(overlap);
                overlaps += f64::from(overlap);
            }
        }
        agents.retain(|agent| {
            let cell = Point::new(agent.position[0] as i32, agent.position[1] as i32);
            scene.fields[agent.field as usize].cost(cell) != Ok(Some(0))
        });
    }
    let (mean_overlap, nanoseconds) =
        ((overlaps / moves as f64) as f32, 1e9 * seconds / moves as f64);
    let reversals = reversals as f32 / moves as f32;
    Outcome { ticks, left: agents.len(), worst_overlap, mean_overlap, reversals, nanoseconds }
}

fn stepper(scene: &Scene, options: CrowdOptions) -> impl FnMut(&mut [Agent]) {
    let mut crowd = Crowd::new(options).unwrap();
    let fields: Vec<&Field> = scene.fields.iter().collect();
    move |agents| crowd.step(&scene.grid, &fields, agents, TICK).unwrap()
}

/// Both take their headings from the same fields, and the time of both includes that.
fn race() {
    println!(
        "| Scene | Agents | By | Ticks | Never arrive | Worst overlap | Mean | Reversals | ns an agent and tick |"
    );
    println!("| --- | ---: | --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let mut ratios = Vec::new();
    for (name, scene) in scenes::races() {
        let mut peer = dodgy::Peer::new(&scene);
        let (ours, theirs) = (
            run(&scene, stepper(&scene, CrowdOptions::default())),
            run(&scene, |agents| peer.step(agents)),
        );
        ratios.push(theirs.nanoseconds / ours.nanoseconds);
        for (by, outcome) in [("MoonNavKit", ours), ("dodgy_2d", theirs)] {
            let Outcome { ticks, left, worst_overlap, mean_overlap, reversals, nanoseconds } =
                outcome;
            let [worst, mean, turns] =
                [worst_overlap, mean_overlap, reversals].map(|it| 100.0 * it);
            let count = scene.agents.len();
            println!(
                "| {name} | {count} | {by} | {ticks} | {left} | {worst:.0}% | {mean:.1}% | {turns:.1}% | {nanoseconds:.0} |"
            );
        }
    }
    println!("\nA tick is {:.1} times as fast, as a geometric mean.", geometric_mean(&ratios));
}

/// The crowds take turns, so that a busy host slows all alike, and each gives its median tick.
fn scale() {
    const TICKS: usize = 30;
    let (mut pile, mut giant) = (scenes::plain(100_000), scenes::plain(100_000));
    let point = pile.agents[50_000].position;
    pile.agents.iter_mut().for_each(|agent| agent.position = point);
    giant.agents[50_000].radius = 8.0;
    let scenes = [
        ("10,000", scenes::plain(10_000)),
        ("100,000", scenes::plain(100_000)),
        ("100,000 on one point", pile),
        ("100,000, one of radius 8", giant),
        ("10,000 over 4,096 cells square", scenes::desert(10_000)),
    ];
    let mut runs = scenes.each_ref().map(|(_, scene)| {
        let (mut agents, mut step) =
            (scene.agents.clone(), stepper(scene, CrowdOptions::default()));
        let ((), bytes) = allocator::measured(|| step(&mut agents));
        (agents, step, bytes, Vec::new())
    });
    for _ in 0..TICKS {
        for (agents, step, _, times) in &mut runs {
            times.push(1e9 * time(|| step(agents)) / agents.len() as f64);
        }
    }
    println!("| Agents | ns an agent and tick | Times the first | Scratch bytes an agent |");
    println!("| --- | ---: | ---: | ---: |");
    let first = quantile(&runs[0].3, 0.5);
    for ((name, _), (agents, _, bytes, times)) in scenes.iter().zip(&runs) {
        let (median, bytes) = (quantile(times, 0.5), *bytes as usize / agents.len());
        println!("| {name} | {median:.0} | {:.2} | {bytes} |", median / first);
    }
}
