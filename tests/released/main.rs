//! Programs written against release 0.1.0, and in `v0_1_1` against the next, which every later
//! release must still build and pass.
//!
//! Nothing in this folder is edited to suit a change. Each binding's script in `.ci` runs the
//! clients in its language.

mod api;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod json;
mod types;
mod v0_1_1;

use std::fs;
use std::path::{Path, PathBuf};

const FILES: [(&str, &str); 8] = [
    ("room.txt", "..#..\n..#..\n.....\n"),
    ("pinch.txt", ".#\n#.\n"),
    ("tiles.csv", "0,0,7\n0,0,0\n"),
    ("ros.pgm", "P2 3 2 255\n0 254 254\n254 254 205\n"),
    (
        "ros.yaml",
        "image: ros.pgm\nresolution: 0.5\norigin: [-1, 4, 0]\nnegate: 0\n\
         occupied_thresh: 0.65\nfree_thresh: 0.196\n",
    ),
    ("cave.map", "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"),
    ("cave.map.scen", "version 1\n0 cave.map 3 2 0 0 1 1 1.41\n"),
    ("wrong.scen", "version 1\n0 absent.map 3 2 0 0 1 1 9\n"),
];

/// A folder of small maps, for one test alone.
fn maps(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("released").join(test);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    for (name, text) in FILES {
        fs::write(folder.join(name), text).unwrap();
    }
    folder
}

#[test]
#[cfg(not(feature = "cli"))]
#[ignore = "the client of the command needs the feature cli"]
fn the_command() {
    unreachable!("build with the feature cli");
}
