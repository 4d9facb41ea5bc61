//! The committed header is the one that `build.rs` generates, and describes the library that is built.

mod abi;
#[path = "../common/c.rs"]
mod c;
#[path = "../common/declarations.rs"]
mod declarations;

use std::collections::BTreeSet;
use std::process::Command;

const GENERATED: &str = include_str!(concat!(env!("OUT_DIR"), "/moonnavkit.h"));

#[test]
fn the_committed_header_is_fresh() {
    let path = c::root().join("include/moonnavkit.h");
    if std::env::var_os("MNK_REFRESH").is_some() {
        std::fs::write(&path, GENERATED).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().lines().eq(GENERATED.lines()),
        "include/moonnavkit.h is stale. Refresh it with: .ci/refresh"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads ELF symbols")]
fn the_library_exports_what_the_header_declares_and_no_more() {
    let functions = declarations::parse(GENERATED).functions;
    let declared: BTreeSet<&str> = functions.iter().map(|each| &*each.result.name).collect();
    let library = c::library_folder().join("libmoonnavkit.so");
    let symbols = c::succeed(Command::new("nm").args(["-D", "--defined-only"]).arg(library));
    let exported: BTreeSet<&str> =
        symbols.lines().filter_map(|line| line.rsplit(' ').next()).collect();
    assert!(declared.contains("mnk_field_build"));
    assert_eq!(declared, exported);
}

#[test]
fn every_macro_has_the_prefix() {
    let mut names = GENERATED.lines().filter_map(|line| line.strip_prefix("#define "));
    assert_eq!(names.next(), Some("MOONNAVKIT_H"));
    assert_eq!(names.find(|name| !name.starts_with("MNK_")), None);
}
