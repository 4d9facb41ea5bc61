//! Every export, misused and starved. This file turns the header into a table of calls, and
//! `tests/c/misuse` makes them. A parameter that has no rule here fails the tests.

use std::fmt::Write;
use std::fs;

use crate::c;
use crate::declarations::{self, Declarations, HEADER, Typed};

const HANDLES: [&str; 10] = [
    "grid",
    "field",
    "search",
    "probe",
    "crowd",
    "dispatcher",
    "fleet",
    "sim",
    "obstacles",
    "clearance",
];
/// The structs that have grown since their release, each with the first member that it gained.
const GROWN: &[(&str, &str)] = &[
    ("mnk_clearance_options", "keep_out_weight"),
    ("mnk_field_options", "outward"),
    ("mnk_search_options", "hex_layout"),
    ("mnk_field_info", "cost_limit"),
    ("mnk_load_options", "format"),
    ("mnk_fleet_options", "cache_bytes"),
    ("mnk_unit_options", "flags"),
    ("mnk_command", "area"),
    ("mnk_sim_options", "allows_off_grid"),
];

/// The `Role` of `trial.h` that says what to pass for a parameter.
fn role(found: &Declarations, Typed { kind, name }: &Typed, all: &[Typed]) -> Option<String> {
    let has = |name: &str| all.iter().any(|other| other.name == name);
    let (item, is_input) = (item_of(kind), kind.starts_with("const "));
    if name == "fields" && has("field_count") {
        return Some("FIELD_LIST".to_owned());
    }
    if let Some(handle) = item.strip_prefix("mnk_").filter(|handle| HANDLES.contains(handle)) {
        let prefix = match (kind.ends_with("**"), is_input) {
            (false, _) => "",
            (true, false) => "NEW_",
            (true, true) => "LENT_",
        };
        return Some(format!("{prefix}{}", handle.to_uppercase()));
    }
    if let Some(callbacks @ ("workers" | "level")) = item.strip_prefix("mnk_") {
        return Some(callbacks.to_uppercase());
    }
    if found.structs.iter().any(|layout| layout.name == item && layout.may_grow()) {
        return Some(if is_input { "OPTIONS" } else { "INFO" }.to_owned());
    }
    let is_coordinate = ["x", "y", "width", "height"].contains(&name.rsplit('_').next()?);
    let role = match (kind.as_str(), name.as_str()) {
        ("int32_t", "width" | "height") if has("row_stride") => "SIDE",
        ("double", "tolerance" | "spacing" | "radius") => "DISTANCE",
        ("double", "overlap") => "SHARE",
        ("double", _) if has("weight") => "COORDINATE",
        ("uint64_t", "key") | ("mnk_unit", "unit") => "ANY_INTEGER",
        ("size_t", "cell_count") => "CELL_COUNT",
        ("const float *", "heights") => "HEIGHTS_IN",
        ("float *", "heights") => "HEIGHTS_OUT",
        ("float *", "out") if has("at") => "ITEMS_OUT",
        ("const mnk_rect *", "area") if has("tolerance") => "LOOSE_AREA",
        ("int32_t", "x") if has("walls") => "COLUMN_OF_WALL",
        ("int32_t", _) if is_coordinate => "ANY_INTEGER",
        ("double", _) if is_coordinate => "ANY_REAL",
        ("uint32_t", "radius" | "margin" | "budget" | "backend" | "field") | ("mnk_status", _) => {
            "ANY_INTEGER"
        }
        ("uint32_t", "direction" | "hex_layout" | "is_there") => "CHOICE",
        ("uint32_t", "bits") => "BITS",
        ("uint32_t", "corners") => "CORNERS",
        ("uint32_t", "weight") | ("size_t", "index") => "BOUNDED",
        ("const mnk_unit *", "units") => "UNITS",
        ("const mnk_query *", "queries") => "QUERIES",
        ("const uint8_t *", "bytes") if has("length") => "SAVED_BYTES",
        ("size_t", "length") => "FILE_SIZE",
        ("size_t *", "ends") | ("mnk_unit_state *", "out") => "ITEMS_OUT",
        ("mnk_unit *", "out") if has("at") => "ITEMS_OUT",
        ("float", "seconds") if has("sim") => "SIM_SECONDS",
        ("float", "seconds") => "SECONDS",
        ("size_t", "count") => "COUNT",
        ("size_t", "field_count") => "FIELD_COUNT",
        ("size_t", "area_count") => "AREA_COUNT",
        ("size_t", "table_length") => "TABLE_LENGTH",
        ("size_t", "capacity") => "CAPACITY",
        ("size_t", "size" | "yaml_size" | "image_size") => "FILE_SIZE",
        ("size_t", "stride" | "heading_stride" | "row_stride") => "STRIDE",
        ("size_t *", "length") => "LENGTH",
        ("const mnk_rect *", "area") => "AREA",
        ("const mnk_rect *", "areas") => "AREA_LIST",
        ("const uint16_t *", "table") => "TABLE",
        ("const char *", "utf8_path") => "PATH",
        ("const void *", "data" | "yaml" | "image") => "FILE_BYTES",
        ("mnk_status *", "each") => "EACH",
        ("mnk_agent *", "agents") if has("areas") => "AGENTS_TO_SEND",
        ("mnk_agent *", "agents") if has("dispatcher") => "AGENTS_SENT",
        ("mnk_agent *", "agents") => "AGENTS",
        ("const mnk_agent *", "agents") => "AGENTS_IN",
        ("mnk_robot *", "robots") => "ROBOTS",
        ("const mnk_robot *", "robots") => "ROBOTS_IN",
        ("const mnk_agent *", "agent") => "ONE_AGENT",
        _ if !kind.ends_with('*') => return None,
        _ if is_input && has("row_stride") => "RASTER_IN",
        _ if is_input && has("count") => "ITEMS_IN",
        _ if is_input => return None,
        _ if has("row_stride") => "RASTER_OUT",
        _ if has("capacity") => "BUFFER_OUT",
        _ if has("each") || has("cells") => "ITEMS_OUT",
        _ => "VALUE_OUT",
    };
    Some(role.to_owned())
}

fn item_of(kind: &str) -> &str {
    kind.trim_start_matches("const ").trim_end_matches([' ', '*'])
}

/// The C initializer of a `Parameter`.
fn describe(found: &Declarations, parameter: &Typed, all: &[Typed]) -> Option<String> {
    let (role, item) = (role(found, parameter, all)?, item_of(&parameter.kind));
    let is_opaque = found.aliases.iter().any(|alias| alias.kind == item && alias.name == item);
    let item_size = match item {
        _ if is_opaque || role == "FIELD_LIST" => "sizeof(void *)".to_owned(),
        "void" => "1".to_owned(),
        _ => format!("sizeof({item})"),
    };
    let layouts = found.structs.iter().filter(|layout| layout.name == item && role == "OPTIONS");
    let members: String = (layouts.flat_map(|layout| &layout.members[1..]))
        // No value of these is wrong by itself.
        .filter(|member| !["cache_bytes", "budget", "target", "area"].contains(&&*member.name))
        .flat_map(|Typed { kind, name }| match &**kind {
            "mnk_position" => ["x", "y"].map(|axis| ("double", format!("{name}.{axis}"))).to_vec(),
            kind => vec![(kind, name.clone())],
        })
        .map(|(kind, name)| {
            let is_real = u8::from(kind == "double" || kind == "float");
            format!("{{offsetof({item}, {name}), sizeof({kind}), {is_real}}}, ")
        })
        .collect();
    let first_size = match GROWN.iter().find(|(grown, _)| *grown == item) {
        Some((_, gained)) => format!("offsetof({item}, {gained})"),
        None => item_size.clone(),
    };
    let name = &parameter.name;
    Some(format!(
        "{{\"{name}\", \"{item}\", {role}, {item_size}, {first_size}, {{{members}{{0, 0, 0}}}}}}"
    ))
}

fn table_of_calls(header: &str) -> Result<String, String> {
    let found = declarations::parse(header);
    let (mut callers, mut rows) = (String::new(), String::new());
    for function in &found.functions {
        let (name, all) = (&function.result.name, &function.parameters);
        let (mut arguments, mut described) = (Vec::new(), String::new());
        for (index, parameter) in all.iter().enumerate() {
            let description = describe(&found, parameter, all);
            described += &description.ok_or(format!("{name} has no rule for {parameter:?}"))?;
            described += ", ";
            arguments.push(match &*parameter.kind {
                "double" => format!("values[{index}].real"),
                "float" => format!("(float)values[{index}].real"),
                kind if kind.ends_with('*') => format!("values[{index}].pointer"),
                kind => format!("({kind})values[{index}].integer"),
            });
        }
        let call = format!("{name}({})", arguments.join(", "));
        let status = match &*function.result.kind {
            "mnk_status" => call,
            "void" if name.ends_with("_free") => format!("{call}, forget(values[0].pointer)"),
            "const char *" => format!("strlen({call}) < 2048 ? MNK_OK : MNK_ERR_INTERNAL"),
            "uint32_t" => format!("{call} ? MNK_OK : MNK_ERR_INTERNAL"),
            other => return Err(format!("{name} has no rule for its result, {other}")),
        };
        let has_status = u8::from(function.result.kind == "mnk_status");
        let caller = format!("static mnk_status call_{name}(const Value *values)");
        writeln!(callers, "{caller} {{ (void)values; return {status}; }}").unwrap();
        writeln!(rows, "{{\"{name}\", call_{name}, {has_status}, {{{described}{{0}}}}}},").unwrap();
    }
    let formats = u8::from(cfg!(feature = "formats"));
    Ok(format!(
        "#include \"tests/c/misuse/trial.h\"\n{callers}\
         const Export exports[] = {{\n{rows}{{0}}}};\nconst int has_formats = {formats};\n"
    ))
}

/// Runs a program of `tests/c/misuse`, and returns the numbers that it prints.
fn run(name: &str) -> Vec<usize> {
    let table = c::scratch(&format!("exports_for_{name}.c"));
    fs::write(&table, table_of_calls(HEADER).unwrap()).unwrap();
    let shared = ["arguments", "crowds", "fleets", "handles", "sims", "terrain", "trial"]
        .map(|part| format!("tests/c/misuse/{part}.c"));
    let more: Vec<_> =
        shared.iter().map(AsRef::as_ref).chain(["-I.".as_ref(), table.as_os_str()]).collect();
    let program = c::compile_with(&format!("tests/c/misuse/{name}.c"), &more);
    let output = c::succeed(&mut c::command(program));
    print!("{output}");
    output.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn every_export_survives_misuse() {
    let [exports, calls, refusals] = run("misuse")[..] else { panic!("no summary") };
    assert_eq!(exports, declarations::parse(HEADER).functions.len());
    assert!(refusals > 10 * exports && calls > refusals + 10 * exports);
}

#[test]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), ignore = "needs glibc")]
fn every_allocation_of_every_export_may_fail() {
    let [allocating_exports, failures] = run("starve")[..] else { panic!("no summary") };
    assert!(allocating_exports >= 15 && failures > 1000);
}

#[test]
fn a_new_kind_of_parameter_needs_a_rule() {
    let header =
        format!("mnk_status mnk_field_blur(struct mnk_field *field, float sigma);\n{HEADER}");
    assert!(table_of_calls(&header).is_err_and(|error| error.contains("mnk_field_blur")));
}
