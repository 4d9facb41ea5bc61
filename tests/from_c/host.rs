//! Living in someone else's process: its threads, its memory cap, and being unloaded.

use crate::c;

#[test]
fn eight_threads_share_a_grid_and_a_field() {
    assert_eq!(c::run("tests/c/threads.c"), "8 threads agree\n");
}

#[test]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), ignore = "needs glibc")]
fn a_thousand_cycles_unload_the_library_and_leak_nothing() {
    let program = c::scratch("unload");
    c::succeed(c::compiler().args(["tests/c/unload.c", "-ldl", "-o"]).arg(&program));
    let library = c::library_folder().join("libmoonnavkit.so");
    assert_eq!(c::succeed(c::command(program).arg(library)), "1000 cycles\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a cap on address space")]
fn the_largest_grid_meets_a_memory_cap_with_an_error() {
    let whole_field = std::env::var_os("MNK_WHOLE_FIELD");
    let ending = if whole_field.is_some() { "built in 3 GiB\n" } else { "" };
    let output = c::succeed(c::command(c::compile("tests/c/largest_grid.c")).args(whole_field));
    assert_eq!(output, format!("refused, and recovered\n{ending}"));
}
