//! The manual's C code runs as it is printed.

use std::fs;
use std::path::{Path, PathBuf};

use crate::c;

/// A ROS map of 8 by 5 metres, in which `is_dark` picks the occupied points.
fn save_map(folder: &Path, name: &str, resolution: f64, is_dark: impl Fn(f64, f64) -> bool) {
    let [width, height] = [8.0, 5.0].map(|metres: f64| (metres / resolution) as usize);
    let mut image = format!("P5 {width} {height} 255\n").into_bytes();
    for row in (0..height).rev() {
        let is_dark = |column: usize| is_dark(column as f64 * resolution, row as f64 * resolution);
        image.extend((0..width).map(|column| if is_dark(column) { 0 } else { 255 }));
    }
    let yaml = format!(
        "image: {name}.pgm\nresolution: {resolution}\norigin: [0, 0, 0]\nnegate: 0\n\
         occupied_thresh: 0.65\nfree_thresh: 0.196\n"
    );
    fs::write(folder.join(format!("{name}.pgm")), image).unwrap();
    fs::write(folder.join(format!("{name}.yaml")), yaml).unwrap();
}

/// Compiles a page's code inside its program in `tests/c`, and gives a folder to run it in.
fn compile_page(path: &str) -> (PathBuf, PathBuf) {
    let name = Path::new(path).file_stem().unwrap().to_string_lossy().to_lowercase();
    let folder = c::scratch(&format!("{name}_code"));
    fs::create_dir_all(&folder).unwrap();
    let page = fs::read_to_string(c::root().join(path)).unwrap();
    let code: String = page.split("```").filter_map(|block| block.strip_prefix('c')).collect();
    fs::write(folder.join(format!("{name}_page.inc")), code).unwrap();
    let source = format!("tests/c/{name}_page.c");
    (c::compile_with(&source, &["-I".as_ref(), folder.as_ref()]), folder)
}

#[test]
fn the_readmes_agent_and_unit_arrive() {
    let (program, _) = compile_page("README.md");
    assert_eq!(c::succeed(&mut c::command(&program)), "15 15, 12.0 2.0\n");
}

#[test]
fn the_squad_of_the_simulations_page_arrives() {
    let (program, _) = compile_page("docs/simulation.md");
    assert_eq!(c::succeed(&mut c::command(&program)), "3 selected, arrived\n");
}

#[test]
fn the_robots_page_plans_on_cells_of_any_size() {
    let (program, folder) = compile_page("docs/robots.md");
    for resolution in [0.05, 0.03, 0.01] {
        save_map(&folder, "depot", resolution, |_, y| y > 4.8);
        save_map(&folder, "depot_keepout", 0.1, |x, y| (3.5..4.5).contains(&x) && y < 3.0);
        save_map(&folder, "depot_speed", 0.1, |x, _| x < 2.0);
        let output = c::succeed(c::command(&program).current_dir(&folder));
        let expected = "ends at 7.0 1.0\ngoes round the zone\nthen MNK_NOT_FOUND\n";
        assert_eq!(output, expected, "cells of {resolution}");
    }
}
