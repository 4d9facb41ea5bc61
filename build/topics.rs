//! Regroups the header by topic. cbindgen writes all constants, then all types, then all functions.

use std::fs;

/// Each topic's title and source file, in the header's order. A type must come before its uses.
const TOPICS: [(&str, &str); 26] = [
    ("Statuses and the version", "src/ffi/status.rs"),
    ("Cells, areas and goals", "src/geometry.rs"),
    ("Grids", "src/ffi/grid.rs"),
    ("Barriers and links", "src/ffi/passages.rs"),
    ("Views of a grid", "src/ffi/view.rs"),
    ("World positions", "src/ffi/frame.rs"),
    ("Shapes and obstacles", "src/ffi/obstacles.rs"),
    ("Heights, and baking a level", "src/ffi/terrain.rs"),
    ("Map files and live ROS data", "src/ffi/load.rs"),
    ("Body size", "src/ffi/clearance.rs"),
    ("Building a field", "src/ffi/field.rs"),
    ("Keeping a field up to date", "src/ffi/update.rs"),
    ("Reading a field", "src/ffi/query.rs"),
    ("Steering", "src/ffi/steer.rs"),
    ("The host's threads", "src/ffi/workers.rs"),
    ("A simulation of units", "src/ffi/sim.rs"),
    ("Finding units, and their events", "src/ffi/sim_queries.rs"),
    ("Crowds", "src/ffi/crowd.rs"),
    ("Sending a crowd to places", "src/ffi/dispatch.rs"),
    ("Fleets of robots", "src/ffi/fleet.rs"),
    ("Line of sight, waypoints and ways in", "src/ffi/waypoints.rs"),
    ("Routes to drive", "src/ffi/polyline.rs"),
    ("As near as possible", "src/ffi/order.rs"),
    ("Single routes", "src/ffi/search.rs"),
    ("Placement checks and nearest cells", "src/ffi/probe.rs"),
    ("JSON", "src/ffi/json.rs"),
];

const LINE_LENGTH: usize = 100;

pub fn regroup(header: &str) -> String {
    let sources = TOPICS.map(|(_, path)| fs::read_to_string(path).expect("a topic has its file"));
    let start = header.find("\n\n/**\n").expect("the first declaration has a comment");
    let end = header.rfind("\n\n#endif").expect("the header has a guard");
    let mut declarations: Vec<_> = (header[start + 2..end].split("\n\n"))
        .map(|declaration| (place(declaration, &sources), tighten(declaration)))
        .collect();
    declarations.sort();

    let mut out = header[..start].to_owned() + "\n\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
    for topic in declarations.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
        let title = format!("/* ==== {} ", TOPICS[topic[0].0.0].0);
        out += &format!("\n{title:=<width$} */\n", width = LINE_LENGTH - 3);
        let mut last_family = None;
        for (_, declaration) in topic {
            let family = family(declaration);
            out += if family.is_some() && family == last_family { "" } else { "\n" };
            out += declaration;
            last_family = family;
        }
    }
    out + "\n#ifdef __cplusplus\n}\n#endif" + &header[end..]
}

/// The topic that declares something, and how far into its source.
fn place(declaration: &str, sources: &[String]) -> (usize, usize) {
    let code = declaration.split_once("*/").map_or(declaration, |(_, code)| code);
    let head = code.split(['(', '{', ';']).next().unwrap_or(code);
    let mut words = head.split([' ', '*', '\n']);
    let name = words.rfind(|word| word.to_lowercase().starts_with("mnk_")).expect("it has a name");
    let find = |source: &String| {
        // `TraceStep` is renamed to `mnk_trace_step`, and so on.
        let plain = |name: &str| name.trim_start_matches("mnk_").replace('_', "").to_lowercase();
        source.lines().filter(|line| line.starts_with("pub ")).position(|line| {
            let declared = line.split([':', '(', '{', '=']).next().unwrap_or(line);
            declared.split_whitespace().next_back().is_some_and(|word| plain(word) == plain(name))
        })
    };
    let found = sources.iter().enumerate().find_map(|(topic, source)| Some((topic, find(source)?)));
    found.unwrap_or_else(|| panic!("{name} is in no file that build/topics.rs lists"))
}

/// The first two words of a constant's name. Those that share them stand together.
fn family(declaration: &str) -> Option<Vec<&str>> {
    Some(declaration.split_once("#define ")?.1.split(['_', ' ']).take(2).collect())
}

/// Puts a short comment on one line, and that of a member after the member.
fn tighten(declaration: &str) -> String {
    let (mut out, mut lines) = (String::new(), &declaration.lines().collect::<Vec<_>>()[..]);
    loop {
        let (text, rest) = match lines {
            [] => return out,
            [open, comment, close, code, rest @ ..]
                if [open, close].map(|line| line.trim()) == ["/**", "*/"] =>
            {
                let comment = comment.trim_start_matches([' ', '*']);
                let (after, before) =
                    (format!("{code:<27} /**< {comment} */"), format!("{open} {comment} */"));
                if code.starts_with(' ') && after.len() <= LINE_LENGTH {
                    (after, rest)
                } else if before.len() <= LINE_LENGTH {
                    (format!("{before}\n{code}"), rest)
                } else {
                    (lines[..4].join("\n"), rest)
                }
            }
            [line, rest @ ..] => ((*line).to_owned(), rest),
        };
        (out, lines) = (out + &text + "\n", rest);
    }
}
