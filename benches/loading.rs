//! Time and peak memory of loading each format, to show that both grow with the number of cells.

mod support;

use moonnavkit::{LoadOptions, Map};

const SIDES: [usize; 3] = [1000, 2000, 4000];
const YAML: &[u8] =
    b"{resolution: 0.05, origin: [0, 0, 0], negate: 0, occupied_thresh: 0.65, free_thresh: 0.2}";

/// Makes a file from a square of cells, in which `true` is a wall.
type Writer = fn(&[bool], usize) -> Vec<u8>;

const FORMATS: [(&str, Writer); 5] = [
    ("Moving AI", |walls, side| {
        let header = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
        text(header, walls, side, [".", "@"])
    }),
    ("Text art", |walls, side| text(String::new(), walls, side, [".", "#"])),
    ("CSV", |walls, side| text(String::new(), walls, side, ["1,", "0,"])),
    ("ROS, PGM", |walls, side| {
        format!("P5 {side} {side} 255\n").bytes().chain(greys(walls)).collect()
    }),
    ("ROS, PNG", |walls, side| {
        let mut file = Vec::new();
        let mut writer =
            png::Encoder::new(&mut file, side as u32, side as u32).write_header().unwrap();
        writer.write_image_data(&greys(walls).collect::<Vec<u8>>()).unwrap();
        drop(writer);
        file
    }),
];

fn text(mut file: String, walls: &[bool], side: usize, cells: [&str; 2]) -> Vec<u8> {
    for row in walls.chunks(side) {
        file.extend(row.iter().map(|&wall| cells[usize::from(wall)]).chain(["\n"]));
    }
    file.into_bytes()
}

fn greys(walls: &[bool]) -> impl Iterator<Item = u8> {
    walls.iter().map(|&wall| if wall { 0 } else { 254 })
}

fn main() {
    println!(
        "Nanoseconds and peak bytes a cell, from memory; the grid counts and the file does not.\n"
    );
    println!("| Format |{}", SIDES.map(|side| format!(" {side} x {side} |")).concat());
    println!("| --- |{}", " ---: |".repeat(SIDES.len()));
    for (name, write) in FORMATS {
        print!("| {name} |");
        for side in SIDES {
            let (mut rng, cells) = (fastrand::Rng::with_seed(1), side * side);
            let file = write(&(0..cells).map(|_| rng.u8(..5) == 0).collect::<Vec<bool>>(), side);
            let mut load = || {
                let map = match name.starts_with("ROS") {
                    true => Map::from_ros_memory(YAML, &file, LoadOptions::default()),
                    false => Map::from_memory(&file, LoadOptions::default()),
                };
                assert_eq!(map.unwrap().grid.height() as usize, side);
            };
            let bytes = allocation_counter::measure(&mut load).bytes_max as f64;
            let [seconds] = support::race(5, [&mut load]);
            print!(" {:.1} ns, {:.1} B |", seconds * 1e9 / cells as f64, bytes / cells as f64);
        }
        println!();
    }
}
