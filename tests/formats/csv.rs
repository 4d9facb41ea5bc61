//! CSV and TSV.

use moonnavkit::ErrorKind::{Argument, Format, Limit};
use moonnavkit::MapNoteKind::{LikelyLabels, LikelyMask, Skipped};
use moonnavkit::{Grid, LoadOptions, Map, MapFormat};

use crate::helpers::{
    assert_error, assert_notes, noted, read, read_with, refused, rows, save, savings,
};

const WEIGHTS: [[u16; 3]; 2] = [[1, 0, 3], [65535, 1, 1]];

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    for text in [
        "1,0,3\n65535,1,1\n",
        "1\t0\t3\n65535\t1\t1\n",
        "sep=;\n1;0;3,0\n65535;1;1\n",
        "\"1\",\"0\",\"3\"\n\"65535\", \"1\" ,1\n",
        "1.0,0.0,3.000\n6.5535e4,+1,01\n",
        "    1 0  3\n65535 1  1\n",
        "1,0,3,\n65535,1,1\n",
        "Cellar; 2nd floor, east\n\n1,0,3\n65535,1,1\n",
        "\"Two\nlines\",,\nLevel,2,\n,,\nA,B,C\n1,0,3\n,,\n65535,1,1\n,,\n",
        ",,,\n,1,0,3\n,65535,1,1\n",
    ] {
        for file in savings(text) {
            assert_eq!(read(file), WEIGHTS);
        }
    }
    assert_eq!(read(b"Caf\xE9\n1,0,3\n65535,1,1"), WEIGHTS);
    assert_eq!(read("4\n5\n"), [[4], [5]]);
    let path = save("\u{E9}tage \u{4E8C}.CSV", "1,0,3\n65535,1,1");
    assert_eq!(rows(&Grid::load(path, LoadOptions::default()).unwrap()), WEIGHTS);
}

#[test]
fn a_broken_sheet_is_refused_by_line_and_column() {
    for (text, cause) in [
        ("1,2,3\n\n4,5\n", "line 3: the row has 2 cells, but line 1 has 3"),
        ("1,2\n4,5,6\n", "line 2: the row has 3 cells, but line 1 has 2"),
        ("1,2,3\n4,,6\n", "line 2, column 2: the cell is empty"),
        ("1,2,3\n4,5,\n", "line 2, column 3: the cell is empty"),
        (",2,3\n4,5,6\n", "line 1, column 1: the cell is empty"),
        ("1,2\n3,1.5\n", "line 2, column 2: '1.5' is a fraction"),
        ("1;2\n3;1,5\n", "line 2, column 2: '1,5' is a fraction"),
        ("1;2\n3;1.000\n", "line 2, column 2: '1.000' could be thousands"),
        ("1,2\n3,65536\n", "line 2, column 2: 65536 is above the greatest weight"),
        ("1,2\n3,inf\n", "line 2, column 2: 'inf' is not a number"),
        ("wall,2\n3,4\n", "line 1, column 1: 'wall' is not a number"),
        ("NaN,NaN\n3,4\n", "line 1, column 1: 'NaN' is not a number"),
        ("1,2\nTotal,3\n", "line 2, column 1: 'Total' is not a number"),
        ("#N/A,2\n3,4\n", "line 1, column 1: '#N/A' is not a number"),
        ("1,2\n#,4\n", "line 2, column 1: '#' is not a number"),
        ("# a\n\n# b\n1,2\n# c\n3,x\n", "line 6, column 2: 'x' is not a number"),
        ("# #\n3 4\n", "line 1, column 1: '#' is not a number"),
        (",0,1\n1,1,1\n", "line 1, column 1: the cell is empty"),
        (",a,b\n0,1,1\n1,,\n", "line 3, column 2: the cell is empty"),
        (",a,b\n0,1,\n1,1,1\n", "line 3: the row has 2 cells, but line 2 has 1"),
        (",a,b\n0,,1\n1,,1\n", "line 2, column 2: the cell is empty"),
        ("0,1,2,3,4\n1,1,1,1,1\n", "line 1: the row counts up from 0"),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let path = save("broken.csv", text.replace('\n', ending));
            let cause = format!("broken.csv: {cause}");
            assert_error(Grid::load(path, LoadOptions::default()), Format, &cause);
        }
    }
    refused(format!("1,2\n3,4{}", "0".repeat(99)), Format, "line 2, column 2");
    refused("1,".repeat(65_536), Limit, "line 1: 65536 x 1 is past the limit");
    refused("1,".repeat(70_000), Limit, "line 1: the row is past the limit");
    refused("1\n".repeat(65_536), Limit, "line 65536: 1 x 65536 is past the limit");
}

#[test]
fn masks_and_weights_are_not_taken_for_each_other() {
    let mask = LoadOptions::default().wall_mask(true);
    // Tile 0, and a flipped tile, are walls too.
    assert_eq!(read_with("-1,0\n-2147483643,\u{2212}1\n", mask.free_weight(4)), [[4, 0], [0, 4]]);
    assert_eq!(read_with("0,7\n2147483655,0\n", mask), [[1, 0], [0, 1]]);

    let room = format!("{0}{1}{0}", "1,1,1,1,1,1,1,1\n", "1,0,0,0,0,0,0,1\n".repeat(6));
    for text in ["-1,5\n-1,-1\n", "0,0\n0,395\n", "1,2147483655\n", &room] {
        refused(text, Format, "set the option wall_mask");
    }
    assert_eq!(read_with("0,0\n0,395\n", mask.wall_mask(false)), [[0, 0], [0, 395]]);
    assert_eq!(read("1,1,1\n1,0,1\n1,1,1\n")[1], [1, 0, 1]);
    for text in ["2,3\n4,5\n", "1,1,5\n0,1,2\n"] {
        assert_error(Map::from_memory(text.as_bytes(), mask), Format, "drop the option wall_mask");
    }
}

#[test]
fn a_real_tiled_export_has_its_325_walls() {
    let Some(folder) = crate::data::folder("MNK_CSV") else { return };
    let path = folder.join("map_FloorBlocks.csv");
    assert_error(Grid::load(&path, LoadOptions::default()), Format, "wall_mask");
    let weights = rows(&Grid::load(&path, LoadOptions::default().wall_mask(true)).unwrap());
    assert_eq!((weights[0].len(), weights.len()), (57, 50));
    assert_eq!(weights.concat().iter().filter(|&&weight| weight == 0).count(), 325);
}

#[test]
fn padding_of_any_length_leaves_a_number_a_number() {
    for blanks in (0..300).map(|length| " ".repeat(length)) {
        for file in savings(&format!("{blanks}57{blanks},2\n3,\"{blanks}4\n\"\n")) {
            assert_eq!(read(file), [[57, 2], [3, 4]], "{} blanks", blanks.len());
        }
        assert_eq!(read(format!("1,2\n3,{}4", blanks.replace(' ', "0")))[1], [3, 4]);
        refused(format!("1,2\n3,4  {blanks}000"), Format, "line 2, column 2");
    }
}

#[test]
fn a_long_cell_of_several_lines_reads_alike_with_either_line_end() {
    for breaks in (0..140).map(|count| "\n".repeat(count)) {
        let sheet = format!("\"{breaks}{}\nnote\"\n7\n", "1".repeat(110));
        let [unix, windows] = [sheet.clone(), sheet.replace('\n', "\r\n")].map(|file| {
            let map = Map::load(save("long.csv", file), LoadOptions::default());
            map.map(|map| rows(&map.grid))
        });
        assert_eq!(unix, windows, "after {} breaks", breaks.len());
    }
}

#[test]
fn an_index_column_is_not_terrain() {
    let sheet = ",a,b,c\n0,1,1,1\n1,1,0,1\n2,1,1,1\n";
    assert_eq!(read(sheet), [[1, 1, 1], [1, 0, 1], [1, 1, 1]]);
    noted(sheet, &[(Skipped, "line 1 is skipped as a title or header"), (Skipped, "column 1")]);
    assert_eq!(read(",0\n0,4\n1,5\n"), [[4], [5]]);
    // A title in the second column is no header, nor is one that is a word short.
    for title in [",Cellar", "The cellar", "\"Cellar\",\"east\""] {
        assert_eq!(read(format!("{title}\n1,0,3\n65535,1,1")), WEIGHTS);
    }
    assert_eq!(read(",Cellar\nLevel,2\n1,0,3\n65535,1,1"), WEIGHTS);
    assert_eq!(read(",Cellar\n1,2\n3,4"), [[1, 2], [3, 4]]);
}

#[test]
fn sheets_read_as_pandas_r_and_numpy_write_them() {
    for text in [
        ",0,1,2\n0,1,0,3\n1,65535,1,1\n",
        "\t0\t1\t2\n0\t1\t0\t3\n1\t65535\t1\t1\n",
        ",a,b,c\nnorth,1.0,0.0,3.0\nsouth,65535.0,1.0,1.0\n",
        ",a,b,c\n-0.5,1,0,3\n70000,65535,1,1\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,3\n\"2\",65535,1,1\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 1 0 3\n\"2\" 65535 1 1\n",
        "# 1 2 3\n1.0e+00 0.0e+00 3.0e+00\n  # a \"quote\n6.5535e+04 1.0e+00 1.0e+00\n# end; 4\n",
        "#1,2,3\n#####\n1,0,3\n65535,1,1\n",
    ] {
        for file in savings(text) {
            assert_eq!(read_with(file, LoadOptions::default().format(MapFormat::Csv)), WEIGHTS);
        }
    }
    let commented = "# cost map 2 3\n1 0 3\n1 1 250\n";
    assert_eq!(read(commented), [[1, 0, 3], [1, 1, 250]]);
    noted(commented, &[(Skipped, "line 1 is skipped as comment text: '# cost map 2 3'")]);
}

#[test]
fn a_scale_makes_weights_of_fractions() {
    let scaled = |scale| LoadOptions::default().weight_scale(scale);
    refused("1,0.25", Format, "'0.25' is a fraction; set the option weight_scale");
    assert_eq!(read_with("0,0.25,1.04,1e-60,6553.5", scaled(10.0)), [[0, 3, 10, 1, 65535]]);
    assert_eq!(read_with("150,3000000", scaled(0.01)), [[2, 30000]]);
    for sheet in ["1,125;2", "1.125\t2"] {
        refused(sheet, Format, "for a decimal set the option weight_scale");
        assert_eq!(read_with(sheet, scaled(8.0)), [[9, 16]]);
    }
    // The header's numbers are not costs, and would be too large as such.
    assert_eq!(read_with(",0,1,2\n0,0.5,0.25,0", scaled(40_000.0)), [[20_000, 10_000, 0]]);
    for (sheet, scale, kind, cause) in [
        ("1,6553.6", 10.0, Format, "column 2: '6553.6' times 10 is above the greatest weight"),
        ("1,-0.5", 10.0, Format, "column 2: '-0.5' is negative"),
        ("1;1.000", 10.0, Format, "could be thousands"),
        ("1\t1.000", 0.5, Format, "could be thousands"),
        ("1", 0.0, Argument, "weight_scale is 0"),
        ("1", f32::NAN, Argument, "weight_scale is NaN"),
    ] {
        assert_error(Map::from_memory(sheet.as_bytes(), scaled(scale)), kind, cause);
    }
}

#[test]
fn what_was_skipped_or_is_in_doubt_is_noted() {
    let mask = "0,0,0,0,\n0,1,2,0,\n0,0,0,0\n";
    assert_eq!(read(mask), [[0, 0, 0, 0], [0, 1, 2, 0], [0, 0, 0, 0]]);
    noted(mask, &[(LikelyMask, "if 0 is open ground, set the option wall_mask")]);
    noted("1,2\n \n3,4\n\n", &[]);
    noted(
        "A\x1B\n,,,\n,1,1,,\n,,\n,1,1,,\n",
        &[
            (Skipped, "line 1 is skipped as a title or header: 'A\\u{1b}'"),
            (Skipped, "2 lines are skipped as empty, starting with line 2"),
            (Skipped, "1 before the numbers and 2 after them"),
        ],
    );
    let numbered = "0,1,2\n1,5,5\n2,5,5\n";
    noted(numbered, &[(LikelyLabels, "line 1 is read"), (LikelyLabels, "column 1 is read")]);
    for sheet in [mask, numbered] {
        let as_weights = LoadOptions::default().wall_mask(false);
        assert_notes(&Map::from_memory(sheet.as_bytes(), as_weights).unwrap(), &[]);
    }
}

#[test]
fn a_header_of_numbers_is_not_taken_for_a_row_without_a_word() {
    for header in ["1,2,3,4,5", "5,6,7,8,9", "10,20,30,40,50"] {
        let sheet = format!("{header}\n1,1,0,1,1\n1,1,1,1,1\n");
        refused(&sheet, Format, "line 1: the row counts up from");
        assert_eq!(read_with(sheet, LoadOptions::default().wall_mask(false)).len(), 3);
    }
    noted("1,2,3\n1,0,1\n1,1,1\n", &[(LikelyLabels, "like a header")]);
    noted("1,2,3,4,5\n3,4,5,6,7\n", &[]);
    noted("1,2,3,4,5\n", &[]);
}

#[test]
fn a_list_of_points_is_not_taken_for_a_map() {
    for points in [
        "5 15 1\n15 15 2\n25 15 0\n5 5 1\n15 5 1\n25 5 1\n",
        "X,Y,Z\n500012.5,5400037.5,1\n500037.5,5400037.5,2\n500012.5,5400012.5,1\n500037.5,5400012.5,1\n",
        "1 1 7\n1 2 7\n1 3 7\n2 1 7\n2 3 7\n",
    ] {
        savings(points).iter().for_each(|file| refused(file, Format, "GDAL's XYZ"));
    }
    let as_weights = LoadOptions::default().wall_mask(false);
    assert_eq!(read_with("1,1,7\n2,1,7\n1,2,7\n2,2,7\n", as_weights).len(), 4);
    assert_eq!(read("1,1,7\n2,1,7\n1,2,7\n2,2,7\n1,1,1\n").len(), 5);
}

#[test]
fn utf_16_with_no_byte_order_mark_is_refused_with_how_to_save_it() {
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let file: Vec<u8> = "1,2\n3,4\n".encode_utf16().flat_map(bytes).collect();
        refused(&file, Format, "UTF-16 with no byte-order mark, save it as UTF-8");
        assert_error(Grid::load(save("wide.csv", file), LoadOptions::default()), Format, "UTF-8");
    }
}
