//! Compiling and running C programs against the shared library that Cargo has just built.
#![allow(dead_code, reason = "each test crate uses a part")]

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Cargo leaves the library beside the test programs.
pub fn library_folder() -> PathBuf {
    env::current_exe().unwrap().parent().unwrap().to_owned()
}

/// Returns standard output, and fails the test unless the command succeeds.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
    assert!(status.success(), "{command:?} ended with {status}\n{stdout}\n{stderr}");
    stdout.into_owned()
}

/// A strict C99 compiler at the project's root, with the generated header. It heeds `CC` and `CFLAGS`.
pub fn compiler() -> Command {
    let mut compiler = Command::new(env::var_os("CC").unwrap_or("cc".into()));
    compiler.current_dir(root());
    compiler.args("-std=c99 -pedantic -Wall -Wextra -Werror -O2 -g -pthread".split(' '));
    compiler.arg("-I").arg(if cfg!(feature = "header") { env!("OUT_DIR") } else { "include" });
    compiler.args(env::var("CFLAGS").unwrap_or_default().split_whitespace());
    compiler
}

/// Builds one source file, given from the project's root, into a program.
pub fn compile(source: &str) -> PathBuf {
    compile_with(source, &[])
}

/// The same, with more sources or flags.
pub fn compile_with(source: &str, more: &[&OsStr]) -> PathBuf {
    let program = scratch(&source.replace(['/', '.'], "_"));
    let folder = library_folder().display().to_string();
    let link = [&format!("-L{folder}"), &format!("-Wl,-rpath,{folder}"), "-lmoonnavkit", "-lm"];
    succeed(compiler().arg(source).args(more).arg("-o").arg(&program).args(link));
    program
}

/// The program, to be run from the project's root.
pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    // Cargo's own search path may hold an older build of the library.
    command.current_dir(root()).env_remove("LD_LIBRARY_PATH");
    command
}

#[track_caller]
pub fn run(source: &str) -> String {
    succeed(&mut command(compile(source)))
}
