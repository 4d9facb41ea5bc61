//! The flags and JSON keys that the release adds to `mnk`.

use crate::command::Shell;
use crate::json::assert_includes;

#[test]
fn passages() {
    let shell = Shell::new("passages");
    let route = |flags: &str, cost: u32| {
        let line = format!("route room.txt --from 0,0 -g 4,0 -f json {flags}");
        shell.json(&line, &format!(r#"{{"cost":{cost}}}"#));
    };
    route("--map-format text-art --link 0,0,4,0,3", 3);
    route("--outward --cost-limit 9", 8);
    route("-m hex --hex-layout axial", 6);
    for flags in [
        "--barrier 2,2,+x",
        "--thin-wall 2,2,-x",
        "--one-way 1,2,3,2,-x",
        "--enclose 0,0,1,2",
        "--cost-limit 8",
    ] {
        shell.exits(1, &format!("route room.txt --from 0,0 -g 4,0 {flags}"));
    }
    shell.json("field room.txt -g 4,0 --link 0,0,4,0,3", r#"{"grid":{"width":5}}"#);
}

#[test]
fn orders() {
    let shell = Shell::new("orders");
    let picture = shell.exits(0, "field room.txt -g 4,0 --from 3,0 --cover -f png");
    assert!(picture.starts_with(b"\x89PNG"));
    for flags in ["-t 1", "--tolerance 1 -p", "--tolerance 1 --polyline --spacing 2"] {
        let text = shell.text(&format!("route room.txt --from 0,0 -g 2,0 -f json {flags}"));
        assert!(text.contains(r#""points":[{"x":"#), "{text}");
    }
    shell.json("info tiles.csv -f json --weights --weight-scale 2", r#"{"weights":{"max":14}}"#);
    shell.json(
        "field ros.yaml -g 0,0 --falloff 1,3 --keep-out ros.yaml --speed-mask ros.yaml",
        r#"{"reachable_cells":4}"#,
    );
}

#[test]
fn crowd() {
    let shell = Shell::new("crowd");
    for flags in [
        "--agents 2 --seed 7 --radius 0.25 --speed 4 --seconds 30 --frame-ticks 2 --leave",
        "-n 1 --group 0,0,1,0,0.25 -r 0.25 --overlap 0.3 --congestion -m 8",
    ] {
        let text = shell.text(&format!("crowd room.txt -g 4,0 -f json {flags}"));
        assert_includes(&text, r#"{"ticks_a_second":30,"arrived":2}"#);
        for key in [r#""ticks":"#, r#"{"group":0,"radius":0.25}"#, r#"[{"tick":0,"positions":[["#] {
            assert!(text.contains(key), "{key} is not in {text}");
        }
    }
    assert!(shell.exits(0, "crowd room.txt -g 4,0 -n 1 -f png --scale 4").starts_with(b"\x89PNG"));
}
