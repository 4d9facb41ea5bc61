//! The shared library, as C programs meet it.

mod agents;
#[path = "../common/c.rs"]
mod c;
#[path = "../common/declarations.rs"]
mod declarations;
mod examples;
mod host;
#[cfg(feature = "formats")]
mod manual;
mod misuse;
mod scenes;

#[test]
fn the_calling_rules_hold() {
    assert_eq!(c::run("tests/c/calling_rules.c"), "all rules hold\n");
}
