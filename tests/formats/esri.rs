//! ESRI ASCII rasters.

use moonnavkit::ErrorKind::{Format, Limit};
use moonnavkit::MapNoteKind::Skipped;
use moonnavkit::{Frame, LoadOptions, Map, MapFormat, Point};

use crate::helpers::{assert_notes, read, read_with, refused, rows, save, savings};

const HEADER: &str =
    "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 900\ncellsize 30\nNODATA_value 255\n";
const WEIGHTS: [[u16; 3]; 2] = [[1, 0, 2], [4, 5, 0]];

fn raster() -> String {
    format!("{HEADER}1 255 2\n4 5 0\n")
}

fn load(file: impl AsRef<[u8]>) -> Map {
    Map::from_memory(file.as_ref(), LoadOptions::default()).unwrap()
}

#[test]
fn no_data_is_a_wall_and_cells_have_their_size() {
    let file = HEADER.replace("nrows 2", "nrows 1") + "1 255 2\n";
    for name in ["raster.asc", "raster.csv"] {
        let map = Map::load(save(name, &file), LoadOptions::default()).unwrap();
        assert_eq!((map.format, rows(&map.grid)), (MapFormat::EsriAscii, vec![vec![1, 0, 2]]));
        assert_eq!((map.grid.frame().cell_size(), &*map.notes), (30.0, &[][..]));
    }
}

#[test]
fn a_raster_reads_the_same_however_it_was_written() {
    let plain = raster();
    let least_float = "-3.4028234663852885981e+38";
    let spellings = [
        plain.to_uppercase(),
        plain.replace("corner 500", "center 515").replace("corner 900", "center 915"),
        plain.replace(' ', "  \t"),
        plain.replace(' ', ","),
        plain.replace(' ', ";").replace("30", "30,0;"),
        plain.replace("2\n4 5 0", "2 4\n5\n0"),
        plain.replace("1 255 2", "1,0 255,0 2,0"),
        plain.replace("NODATA_value 255\n", "").replace("255", "-9999"),
        plain.replacen("255", "nan", 1).replace("255", "-NaN"),
        plain.replacen("255", "-3.4028235e38", 1).replace("255", least_float),
        format!("Valley\n2024\n{plain}# The end\n"),
        plain.replace("cellsize 30", "dx 30\ndy 30.0001"),
        plain.replacen('\n', " ", 5),
        plain.replacen('\n', " ", 5).replace(' ', ","),
        plain.replace('\n', " ") + "\n",
        plain.clone(),
    ];
    for file in spellings.iter().flat_map(|text| savings(text)) {
        assert_eq!(read(&file), WEIGHTS);
        // The centre of the south-west cell.
        assert_eq!(load(file).grid.frame().cell_to_world(Point::new(0, 1)), [515.0, -915.0]);
    }
    let gap_first = HEADER.replace("255", "NA") + "NA 1 1\n1 1 1";
    assert_eq!(read(gap_first)[0], [0, 1, 1]);
}

#[test]
fn a_cell_that_is_not_a_number_is_a_wall_whatever_the_header_declares() {
    for declared in ["", "NODATA_value 255\n", "NODATA_value 0\n", "NODATA_value nan\n"] {
        for gap in ["nan", "NaN", "-nan", "null", "-nan(ind)", "1.#QNAN", "-1.#IND00"] {
            let header = HEADER.replace("NODATA_value 255\n", declared);
            let map = load(format!("{header}{gap} 1 2\n4 {gap} 6\n"));
            assert_eq!(rows(&map.grid), [[0, 1, 2], [4, 0, 6]], "{declared}{gap}");
            assert_notes(&map, &[]);
        }
    }
}

#[test]
fn cells_that_are_not_square_give_no_frame_and_say_so() {
    let file = raster().replace("cellsize 30", "dx 30\ndy 20");
    let map = load(&file);
    assert_eq!(map.grid.frame(), Frame::default());
    assert_eq!(rows(&map.grid), WEIGHTS);
    assert_notes(&map, &[(Skipped, "its cells are 30.0 by 20.0; resample it")]);
}

#[test]
fn a_raster_may_be_scaled_or_a_mask() {
    let (options, body) = (LoadOptions::default(), "0.5 255 1.25\n0 2 2");
    refused(format!("{HEADER}{body}"), Format, "line 7, column 1: '0.5' is a fraction; set the");
    assert_eq!(read_with(format!("{HEADER}{body}"), options.weight_scale(4.0))[0], [2, 0, 5]);

    let mask = options.wall_mask(true);
    assert_eq!(read_with(format!("{HEADER}0 255 1\n0 0 0"), mask)[0], [1, 0, 0]);
    assert_eq!(read_with(HEADER.replace("255", "0") + "0 1 1\n0 0 0", mask)[0], [1, 0, 0]);
    // An island in a sea of no data is not mostly 0.
    let island = load(format!("{HEADER}255 7 255\n255 255 255"));
    assert_eq!((&*rows(&island.grid)[0], &*island.notes), (&[0, 7, 0][..], &[][..]));
}

#[test]
fn a_broken_raster_is_refused_by_line() {
    for (old, new, kind, cause) in [
        ("4 5 0", "4 5", Format, "line 8: the file ends after 5 of 3 x 2 values"),
        ("4 5 0", "4 5 0\n1", Format, "line 9: more values than the 3 x 2 stated"),
        ("4 5 0", "4 x 0", Format, "line 8, column 2: 'x' is not a number"),
        ("4 5 0", "4 inf 0", Format, "line 8, column 2: 'inf' is not a number"),
        ("4 5 0", "4 -9999 0", Format, "line 8, column 2: -9999 is not a weight"),
        ("size 30", "size 0", Format, "line 5: the cellsize is '0', not above 0"),
        ("size 30", "size 1e308", Format, "line 6: the header's coordinates are too large"),
        ("500", "east", Format, "line 3: the xllcorner is 'east', not a number"),
        ("yllcorner", "xllcenter", Format, "line 4: the xllcenter repeats"),
        ("ncols 3", "ncols 2.5", Format, "line 1: the ncols is '2.5', not a whole number"),
        ("ncols 3", "ncols 70000", Limit, "line 1: the ncols is '70000', past the limit"),
        ("3\nnrows 2", "60000\nnrows 60000", Limit, "60000 x 60000 is past the limit"),
    ] {
        refused(raster().replace(old, new), kind, cause);
    }
}
