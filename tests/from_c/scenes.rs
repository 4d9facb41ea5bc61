//! One set of scenes gives one set of checksums. `.ci/platforms` runs them on other machines.

use moonnavkit::Backend;

use crate::c;

#[test]
fn every_back_end_gives_the_committed_checksums() {
    let program = c::compile("tests/c/scenes.c");
    for backend in Backend::available() {
        let applies = |line: &&str| {
            // The reference finishes in one step.
            !(line.starts_with("slices") && backend == Backend::Reference)
                && (cfg!(feature = "formats") || !line.starts_with("ros"))
        };
        let output = c::succeed(c::command(&program).arg(backend.to_string()));
        let mut lines = output.lines().filter(applies);
        assert_eq!(lines.next(), Some(&*backend.to_string()));
        for expected in include_str!("../c/scenes.txt").lines().filter(applies) {
            assert_eq!(lines.next(), Some(expected), "on {backend}");
        }
        assert_eq!(lines.next(), None);
    }
}
