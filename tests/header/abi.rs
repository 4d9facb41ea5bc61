//! The ABI only grows: every line of `abi.txt` must stay true of the header.

use std::fs;

use crate::c;
use crate::declarations::{self, HEADER};

const BASELINE: &str = include_str!("abi.txt");

/// A line for each thing that a compiled program relies on. A C compiler works out the numbers.
fn facts(header: &str, name: &str) -> Vec<String> {
    let found = declarations::parse(header);
    let mut prints = Vec::new();
    let mut print = |text: String, numbers: &[String]| {
        let numbers: String =
            numbers.iter().map(|number| format!(", (long long)({number})")).collect();
        prints.push(format!("printf(\"{text}\\n\"{numbers});\n"));
    };
    for name in found.constants.iter().filter(|name| !name.starts_with("MNK_VERSION")) {
        print(
            format!("constant {name} = %lld, of %lld bytes"),
            &[name.clone(), format!("sizeof({name})")],
        );
    }
    for alias in &found.aliases {
        print(format!("type {} = {}", alias.name, alias.kind), &[]);
    }
    for layout in &found.structs {
        let name = &layout.name;
        if !layout.may_grow() {
            print(format!("struct {name}, of %lld bytes"), &[format!("sizeof({name})")]);
        }
        for declarations::Typed { kind, name: member } in &layout.members {
            print(
                format!("member {name}.{member}: {kind} at %lld"),
                &[format!("offsetof({name}, {member})")],
            );
        }
    }
    for function in &found.functions {
        // The names count too: two integers that trade places have the same types as before.
        let parameters =
            function.parameters.iter().map(|each| format!("{}: {}", each.name, each.kind));
        let (result, parameters) = (&function.result, parameters.collect::<Vec<_>>().join(", "));
        print(format!("function {}({parameters}) -> {}", result.name, result.kind), &[]);
    }

    let (source, program) = (c::scratch(&format!("{name}.c")), c::scratch(name));
    let main = format!("#include <stdio.h>\nint main(void) {{\n{}}}\n", prints.concat());
    fs::write(&source, format!("{header}\n{main}")).unwrap();
    c::succeed(c::compiler().arg(&source).arg("-o").arg(&program));
    c::succeed(&mut c::command(program)).lines().map(str::to_owned).collect()
}

fn broken(facts: &[String]) -> Vec<&'static str> {
    BASELINE.lines().filter(|line| !facts.iter().any(|fact| fact == line)).collect()
}

#[test]
fn the_header_keeps_the_baseline_and_the_baseline_lists_the_header() {
    let facts = facts(crate::GENERATED, "abi");
    assert_eq!(broken(&facts), [""; 0], "programs rely on these; add beside them instead");

    let is_new = |fact: &&String| !BASELINE.lines().any(|line| line == *fact);
    let added: String = facts.iter().filter(is_new).map(|fact| format!("{fact}\n")).collect();
    if std::env::var_os("MNK_REFRESH").is_some() {
        return fs::write(c::root().join("tests/header/abi.txt"), BASELINE.to_owned() + &added)
            .unwrap();
    }
    assert_eq!(added, "", "lock these with: .ci/refresh");
}

#[test]
fn each_kind_of_break_is_noticed_and_growth_is_not_one() {
    let changes = [
        ("mnk_status mnk_probe_new(struct mnk_probe **out);", "", Some("mnk_probe_new")),
        ("uint64_t *out)", "uint32_t *out)", Some("mnk_field_checksum")),
        (
            "mnk_grid_new(int32_t width, int32_t height,",
            "mnk_grid_new(int32_t height, int32_t width,",
            Some("mnk_grid_new"),
        ),
        ("MNK_PENDING 3", "MNK_PENDING 4", Some("MNK_PENDING")),
        ("typedef int32_t mnk_status", "typedef int64_t mnk_status", Some("mnk_status")),
        ("uint32_t ties;", "uint32_t new;\nuint32_t ties;", Some("mnk_field_options.ties")),
        ("uint32_t start_cost;", "uint32_t start_cost;\nuint32_t new;", Some("mnk_goal")),
        ("} mnk_field_options;", "uint32_t new;\n} mnk_field_options;", None),
    ];
    for (old, new, culprit) in changes {
        assert!(HEADER.contains(old), "{old}");
        let broken = broken(&facts(&HEADER.replace(old, new), "abi_changed"));
        match culprit {
            Some(name) => assert!(broken.first().is_some_and(|it| it.contains(name)), "{broken:?}"),
            None => assert_eq!(broken, [""; 0]),
        }
    }
}
