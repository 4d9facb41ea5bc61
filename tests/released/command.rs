//! Every released flag, exit code and JSON key of `mnk`.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, Output};

use crate::json::assert_includes;

/// Runs the command in a folder of maps, with one of them as its standard input.
pub struct Shell(PathBuf);

impl Shell {
    pub fn new(test: &str) -> Self {
        Self(crate::maps(test))
    }

    #[track_caller]
    pub fn exits(&self, code: i32, line: &str) -> Vec<u8> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mnk"));
        command.current_dir(&self.0).stdin(File::open(self.0.join("room.txt")).unwrap());
        let Output { status, stdout, stderr } = command.args(line.split(' ')).output().unwrap();
        assert_eq!(status.code(), Some(code), "mnk {line}: {}", String::from_utf8_lossy(&stderr));
        stdout
    }

    #[track_caller]
    pub fn text(&self, line: &str) -> String {
        String::from_utf8(self.exits(0, line)).unwrap()
    }

    #[track_caller]
    pub fn json(&self, line: &str, expected: &str) {
        assert_includes(&self.text(line), expected);
    }
}

#[test]
fn info() {
    let shell = Shell::new("info");
    shell.json(
        "info ros.yaml --format json",
        concat!(
            r#"{"format":"ros","width":3,"height":2,"open_cells":4,"blocked_cells":2,"#,
            r#""unknown_cells":1,"weights":{"min":1,"max":1},"#,
            r#""frame":{"cell_size":0.5,"origin":{"x":-1,"y":4},"yaw":0}}"#
        ),
    );
    shell.json(
        "info ros.yaml -f json --free-weight 3 --unknown-weight 9",
        r#"{"open_cells":5,"weights":{"min":3,"max":9}}"#,
    );
    shell.json("info - -f json", r#"{"format":"text-art","open_cells":13,"frame":null}"#);
    shell.json("info tiles.csv -f json --wall-mask", r#"{"format":"csv","open_cells":5}"#);
    shell.json("info tiles.csv -f json --weights", r#"{"open_cells":1,"weights":{"min":7}}"#);
    shell.json("info cave.map -f json", r#"{"format":"moving-ai"}"#);
    shell.json("info ros.pgm -f json --wall-mask", r#"{"format":"image"}"#);
    assert_eq!(shell.text("info room.txt"), shell.text("info room.txt -f text"));
}

#[test]
fn field_as_json() {
    let shell = Shell::new("field_as_json");
    let line = "field cave.map --goal 0,0 -g 2,1,1";
    let expected = concat!(
        r#"{"width":3,"height":2,"reachable_cells":5,"build_visited_count":5,"#,
        r#""goals":[{"x":0,"y":0},{"x":2,"y":1}],"costs":[0,1,null,1,2,1],"#,
        r#""next":[null,0,null,0,3,null],"target":[0,0,null,0,0,1]}"#
    );
    shell.json(line, expected);
    shell.json(&format!("{line} -o -"), expected);
    for (flags, file) in [("-o a.json", "a.json"), ("--output b --format json", "b")] {
        shell.text(&format!("{line} {flags}"));
        assert_includes(&fs::read_to_string(shell.0.join(file)).unwrap(), expected);
    }
}

#[test]
fn field_as_a_picture() {
    let shell = Shell::new("field_as_a_picture");
    let line = "field room.txt -g 4,0 -g 0,2 --scale 32";
    let draw = |flags: &str| shell.exits(0, &format!("{line} {flags}"));
    let plain = draw("-f png");
    assert_eq!((&plain[1..4], &plain[16..24]), (&b"PNG"[..], &[0, 0, 0, 160, 0, 0, 0, 96][..]));
    draw("-o a.png --colour cost");
    assert!(fs::read(shell.0.join("a.png")).unwrap() == plain);
    for spellings in [
        ["--colour goal", "--color goal"],
        ["--arrows", "-a"],
        ["--from 3,2 --from 1,0 --waypoints", "--from 3,2 --from 1,0 -w"],
    ] {
        let [one, other] = spellings.map(|flags| draw(&format!("-f png {flags}")));
        assert!(one == other && one != plain, "{spellings:?}");
    }
}

#[test]
fn route() {
    let shell = Shell::new("route");
    let line = "route room.txt --from 3,0 -g 4,0";
    shell.json(
        &format!("{line} --format json"),
        concat!(
            r#"{"found":true,"cost":1,"visited_count":2,"path":[{"x":3,"y":0},{"x":4,"y":0}],"#,
            r#""trace":{"steps":[{"order":0,"point":{"x":3,"y":0},"cost":1,"score":1},"#,
            r#"{"order":1,"point":{"x":4,"y":0},"cost":0,"score":0}]}}"#
        ),
    );
    assert_eq!(shell.text(&format!("{line} -f csv")), "x,y,cost\n3,0,1\n4,0,0\n");
    assert!(shell.text(line).ends_with("\n3,0\n4,0\n"));
    assert_eq!(shell.text(line), shell.text(&format!("{line} -f text")));
    shell.json(
        "route room.txt --from 3,2 -g 4,0 -f json --waypoints",
        r#"{"points":[{"x":3,"y":2,"cost":3},{"x":4,"y":0,"cost":0}]}"#,
    );
    for unit in ["--metres", "--meters"] {
        shell.json(
            &format!("route ros.yaml {unit} --from -0.9,4.1 -g -0.4,4.1 -f json"),
            r#"{"points":[{"x":-0.75,"y":4.25,"cost":1},{"x":-0.25,"y":4.25,"cost":0}]}"#,
        );
    }
    let none = shell.exits(1, "route pinch.txt --from 0,0 -g 1,1 -f json");
    assert_includes(&String::from_utf8(none).unwrap(), r#"{"found":false,"cost":-1,"path":[]}"#);
}

#[test]
fn movement() {
    let shell = Shell::new("movement");
    for (flags, cost) in [
        ("room.txt -g 4,0 --movement 4 --radius 0.5", 8),
        ("room.txt -g 4,0,100 --free-weight 2", 116),
        ("room.txt -g 4,0 -m 8", 478),
        ("room.txt -g 4,0 -m 8 --corners both-open", 478),
        ("room.txt -g 4,0 -m 8 --corners one-open", 396),
        ("pinch.txt -g 1,1 -m 8 --corners ignore", 99),
        ("room.txt -g 1,0 -m any-angle", 256),
    ] {
        shell.json(&format!("route {flags} --from 0,0 -f json"), &format!(r#"{{"cost":{cost}}}"#));
    }
}

#[test]
fn exit_codes() {
    let shell = Shell::new("exit_codes");
    for (code, line) in [
        (0, "--help"),
        (0, "-h"),
        (0, "help route"),
        (0, "--version"),
        (0, "-V"),
        (0, "check cave.map.scen"),
        (1, "route room.txt --from 0,0 -g 4,0 -r 1"),
        (1, "route pinch.txt --from 0,0 -g 1,1 -m 8 --corners one-open"),
        (1, "field room.txt -g 2,0"),
        (1, "field pinch.txt -g 1,1 --from 0,0 -f png"),
        (2, "info absent.map"),
        (2, "route room.txt --from here -g 4,0"),
        (3, "check wrong.scen --map cave.map"),
        (4, "field room.txt -g 4,0 -o absent/field.json"),
    ] {
        shell.exits(code, line);
    }
    assert_eq!(shell.text("many-agents").matches("3212").count(), 2);
}
