//! `calls.txt` has a row for every function of the header, and no other rows.

#[path = "../common/declarations.rs"]
mod declarations;

const LIST: &str = include_str!("calls.txt");
const BINDINGS: [&str; 5] = ["Rust", "C++", "C#", "Godot", "Python"];

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    let lines = LIST.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    lines.map(|line| line.split('|').map(str::trim).collect())
}

#[test]
fn every_export_has_one_row() {
    let functions = declarations::parse(declarations::HEADER).functions;
    for name in functions.iter().map(|function| &function.result.name) {
        let count = rows().filter(|row| row[0] == name).count();
        assert_eq!(count, 1, "{name} needs one row in tests/bindings/calls.txt");
    }
    for row in rows() {
        assert!(functions.iter().any(|it| it.result.name == row[0]), "{} is no export", row[0]);
        let is_whole = row.len() == 1 + BINDINGS.len() && !row.contains(&"");
        assert!(is_whole, "{} needs a cell for each of {BINDINGS:?}", row[0]);
    }
}
