//! What the benchmarks share: maps, timing and the choice of sections.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod maps;

use std::time::Instant;

use moonnavkit::{FieldOptions, Movement};

pub const WAYS: [(&str, Movement); 2] =
    [("4-way", Movement::FourWay), ("8-way", Movement::EightWay)];

pub fn options(movement: Movement) -> FieldOptions {
    FieldOptions::default().movement(movement)
}

/// Runs the sections that the command line names, or all of them.
pub fn run(sections: &[(&str, fn())]) {
    let chosen: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, section) in sections {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n## {name}");
            section();
        }
    }
}

/// In seconds.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The best time of each entrant. They take turns, so that a busy host slows all alike.
pub fn race<const N: usize>(rounds: usize, mut entrants: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, entrant) in best.iter_mut().zip(&mut entrants) {
            *best = best.min(time(entrant));
        }
    }
    best
}

/// The value that this share of `values` is at or below.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() - 1) as f64 * share).round() as usize]
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}
