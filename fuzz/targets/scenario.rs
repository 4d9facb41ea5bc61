//! Moving AI scenarios.
#![no_main]

use moonnavkit::Scenario;
use moonnavkit_fuzz::{judged, read_as_saved, with_file};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let read = |file: &[u8]| with_file("scen", file, |path| judged(Scenario::load(path)));
    let Some(Scenario { width, height, trials, .. }) = read_as_saved(file, read) else { return };
    assert!(!trials.is_empty());
    for trial in trials {
        assert!(trial.length.is_finite() && trial.length >= 0.0);
        for cell in [trial.start, trial.goal] {
            assert!((0..width).contains(&cell.x) && (0..height).contains(&cell.y));
        }
    }
});
