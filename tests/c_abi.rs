//! The C ABI, tested from C.

#[path = "common/c.rs"]
mod c;

#[test]
fn the_calling_rules_hold() {
    assert_eq!(c::run("tests/c/calling_rules.c"), "all rules hold\n");
}
