//! A grid holds what was written to it.

mod common;

use common::*;
use moonnavkit::{ErrorKind, Grid, Point, Rect};

#[test]
fn every_kind_of_write_reads_back() {
    let table: [u16; 256] = std::array::from_fn(|byte| (byte * 257) as u16);
    for (seed, mut rng) in seeds(150) {
        let (width, height) = (rng.i32(1..52), rng.i32(1..52));
        let (mut grid, mut plain) =
            (Grid::new(width, height).unwrap(), vec![1; (width * height) as usize]);
        for _ in 0..8 {
            let area = random_area(&mut rng, &grid, 40);
            let stride = area.width as usize + rng.usize(..3);
            let bytes: Vec<u8> = (0..stride * area.height as usize).map(|_| rng.u8(..)).collect();
            let mut weights: Vec<u16> =
                bytes.iter().map(|&byte| table[usize::from(byte)]).collect();
            match rng.u8(..3) {
                0 => grid.write_bytes(area, &bytes, stride, &table).unwrap(),
                1 => grid.write_weights(area, &weights, stride).unwrap(),
                _ => {
                    weights.fill(rng.u16(..));
                    grid.fill(area, weights[0]).unwrap();
                }
            }
            let mut read = weights.clone();
            for Point { x, y } in cells(area) {
                let index = (y - area.y) as usize * stride + (x - area.x) as usize;
                (plain[(y * width + x) as usize], read[index]) = (weights[index], !weights[index]);
            }
            grid.read_weights(area, &mut read, stride).unwrap();
            assert_eq!(read, weights, "seed {seed}");
        }
        let copy = grid.try_clone().unwrap();
        assert!(
            cells(copy.bounds()).map(|cell| copy.weight(cell).unwrap()).eq(plain),
            "seed {seed}"
        );
    }
}

#[test]
fn slices_that_do_not_cover_the_area_are_refused() {
    let (mut grid, area) = (Grid::new(4, 4).unwrap(), Rect::new(1, 1, 3, 2));
    for (length, stride, kind) in [
        (5, 0, ErrorKind::Buffer),
        (6, 4, ErrorKind::Buffer),
        (9, usize::MAX, ErrorKind::Buffer),
        (9, 2, ErrorKind::Argument),
    ] {
        assert_eq!(grid.write_weights(area, &vec![7; length], stride).unwrap_err().kind(), kind);
        assert_eq!(grid.read_weights(area, &mut vec![7; length], stride).unwrap_err().kind(), kind);
    }
    assert!(cells(grid.bounds()).all(|cell| grid.weight(cell) == Some(1)));
    assert_eq!(Grid::from_weights(2, 2, &[1; 5]).unwrap_err().kind(), ErrorKind::Argument);
}
