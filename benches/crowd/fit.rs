//! Fits the constants of `src/crowd/tuning.rs` by an evolution strategy.
//!
//! `cargo bench --features fit --bench crowd fit` prints the values that it ends with, and how they
//! and today's do on seeds that it has not seen. Adopt them only if they win there.

use std::ops::Range;

use fastrand::Rng;
use moonnavkit::CrowdOptions;

use crate::encounter::{Game, NEVER};
use crate::families::FAMILIES;
use crate::scenes::{self, Scene};
use crate::{run, stepper};

const GENERATIONS: u64 = 24;
/// Each trial is paired with its mirror image, on the same seeds.
const PAIRS: usize = 6;
const SEEDS: u64 = 12;
/// The farthest that a trial strays, as a share of each constant's range.
const SPREAD: f32 = 0.25;
const UNSEEN: Range<u64> = 2_000_000..2_000_300;

/// For each constant, its place in its range from 0 to 1.
type Genes = Vec<f32>;

fn values(genes: &Genes) -> impl Iterator<Item = (&'static str, f32)> {
    let constants = CrowdOptions::TUNABLE.iter().zip(genes);
    constants.map(|(&(name, _, [least, most]), gene)| (name, least + (most - least) * gene))
}

fn options(genes: &Genes) -> CrowdOptions {
    values(genes).fold(CrowdOptions::default(), |options, (name, value)| options.tuned(name, value))
}

/// The mean delay as a share of what its family allows, and 10 more for a scene that fails.
fn encounter_cost(options: CrowdOptions, seeds: Range<u64>) -> f32 {
    let mut costs = Vec::new();
    for family in &FAMILIES {
        for seed in seeds.clone() {
            let mut game = Game::new(family.scene(seed), options);
            let outcome = game.play();
            let fails = outcome.lateness >= NEVER || (family.spares_idlers && outcome.shove > 2.0);
            let delay = outcome.lateness * game.scene.pace() / family.allowed;
            costs.push(delay.min(3.0) + if fails { 10.0 } else { 0.0 });
        }
    }
    costs.iter().sum::<f32>() / costs.len() as f32
}

/// The geometric mean of the ticks that the masses take. Pressing and trembling are the easy ways to
/// be quick, so each hundredth of overlap or of reversals counts as a tenth more.
fn mass_cost(options: CrowdOptions, masses: &[(&str, Scene)]) -> f32 {
    let outcomes = masses.iter().map(|(_, scene)| run(scene, stepper(scene, options)));
    let costs = outcomes.map(|it| (it.ticks as f32).ln() + 10.0 * (it.mean_overlap + it.reversals));
    (costs.sum::<f32>() / masses.len() as f32).exp()
}

pub fn fit() {
    let (masses, mut rng) = (Vec::from(scenes::races()), Rng::with_seed(1));
    let constants = CrowdOptions::TUNABLE.iter();
    let today: Genes =
        constants.map(|(_, value, [least, most])| (value - least) / (most - least)).collect();
    let mut mean = today.clone();
    for generation in 0..GENERATIONS {
        // New seeds each time, so that none is learnt by heart. The tests use those below 1,000.
        let (first, mass) = (1000 + generation * SEEDS, generation as usize % masses.len());
        let mut trials = Vec::new();
        for _ in 0..PAIRS {
            let stray: Genes = mean.iter().map(|_| SPREAD * (2.0 * rng.f32() - 1.0)).collect();
            for sign in [1.0, -1.0] {
                let genes: Genes = mean
                    .iter()
                    .zip(&stray)
                    .map(|(at, by)| (at + sign * by).clamp(0.0, 1.0))
                    .collect();
                let cost = encounter_cost(options(&genes), first..first + SEEDS).ln()
                    + 3.0 * mass_cost(options(&genes), &masses[mass..=mass]).ln();
                trials.push((cost, genes));
            }
        }
        trials.sort_by(|a, b| a.0.total_cmp(&b.0));
        let best = &trials[..PAIRS / 2];
        for (index, gene) in mean.iter_mut().enumerate() {
            *gene = best.iter().map(|(_, genes)| genes[index]).sum::<f32>() / best.len() as f32;
        }
    }
    values(&mean).for_each(|(name, value)| println!("{name} = {value:.2}"));
    for (name, genes) in [("Today's", &today), ("Fitted", &mean)] {
        let (cost, mass) =
            (encounter_cost(options(genes), UNSEEN), mass_cost(options(genes), &masses));
        println!("{name}: encounters cost {cost:.3} on unseen seeds, and masses {mass:.0}");
    }
}
