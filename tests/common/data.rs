//! Other people's maps, which are not in the repository.
#![allow(dead_code, reason = "each test crate uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};

/// The folder that `variable` names. Without one the test cannot run: it says so, and in CI fails.
pub fn folder(variable: &str) -> Option<PathBuf> {
    let folder = std::env::var_os(variable).map(PathBuf::from);
    if folder.is_none() {
        assert!(std::env::var_os("CI").is_none(), "{variable} must name a folder of maps in CI");
        let test = std::thread::current().name().unwrap_or("a test").to_owned();
        // Straight to the stream, as the test runner hides `eprintln` unless a test fails.
        let notice = format!("NOT RUN: {test} needs {variable} set to a folder of maps\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    folder
}

/// The files in `folder` with this extension, sorted. There must be some.
pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|found| found == extension));
    assert!(!files.is_empty(), "{} has no .{extension} file", folder.display());
    files.sort();
    files
}
