//! The C# declarations of the C layer.

use std::path::Path;
use std::{env, fs, process};

use anyhow::{Result, anyhow, ensure};

use crate::{read, walk};

/// Where they lie in the package.
pub const FILE: &str = "Runtime/Native/NativeMethods.g.cs";

const HEADER: &str = "\
#if !UNITY_EDITOR && ((UNITY_IOS && !MOONNAVKIT_IOS_PLUGIN) || (UNITY_WEBGL && !MOONNAVKIT_WEB_PLUGIN))
#define NO_PLUGIN
#endif
#pragma warning disable CS1591 // Some members have no doc comment.";

/// Burst compiles a throw only in this form.
const NO_PLUGIN: &str =
    r#" => throw new DllNotFoundException("MoonNavKit has no plugin for this platform.");"#;

pub fn write(root: &Path, file: &Path) -> Result<()> {
    let mut sources = walk(&root.join("src/ffi"))?;
    sources.retain(|path| path.extension().is_some_and(|extension| extension == "rs"));
    sources.push(root.join("src/geometry.rs"));
    sources
        .iter()
        .fold(csbindgen::Builder::new(), csbindgen::Builder::input_extern_file)
        .csharp_file_header(HEADER)
        .csharp_namespace("MoonNavKit.Native")
        .csharp_class_accessibility("public")
        .csharp_dll_name("moonnavkit")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        // Reflecting on a function pointer overflows Mono's stack, so a callback is a `void*`.
        .csharp_use_function_pointer(false)
        .csharp_generate_const_filter(|name| name.starts_with("MNK_"))
        .csharp_type_rename(header_name)
        .csharp_file_footer(error_statuses(&read(&root.join("src/ffi/status.rs"))?))
        .generate_csharp_file(file)
        .map_err(|error| anyhow!("generating {}: {error}", file.display()))?;
    Ok(fs::write(file, with_stand_ins(&read(file)?))?)
}

pub fn check(root: &Path, package: &Path) -> Result<()> {
    let file = env::temp_dir().join(format!("moonnavkit-{}.g.cs", process::id()));
    write(root, &file)?;
    let fresh = read(&file)?;
    fs::remove_file(&file)?;
    ensure!(fresh == read(&package.join(FILE))?, "{FILE} is stale: run .ci/refresh");
    Ok(())
}

/// iOS and the web link imports when the player is built, which would fail without a plugin. So
/// each import gets a twin that throws.
fn with_stand_ins(source: &str) -> String {
    let (mut lines, mut out) = (source.lines(), String::new());
    while let Some(line) = lines.next() {
        if line.trim_start().starts_with("[DllImport(") {
            let import = lines.next().unwrap_or_default();
            let twin = import.replace(" extern ", " ").replace(';', NO_PLUGIN);
            out += &format!("#if NO_PLUGIN\n{twin}\n#else\n{line}\n{import}\n#endif\n");
        } else {
            out += &format!("{line}\n");
        }
    }
    out
}

/// The renames of cbindgen.toml, and the one C type that csbindgen does not know.
fn header_name(rust_name: String) -> String {
    match rust_name.as_str() {
        "Point" => "mnk_point",
        "Rect" => "mnk_rect",
        "Link" => "mnk_link",
        "Goal" => "mnk_goal",
        "TraceStep" => "mnk_trace_step",
        "size_t" => "nuint",
        other => other,
    }
    .to_owned()
}

/// csbindgen skips negative constants.
fn error_statuses(source: &str) -> String {
    let constants: String = source
        .lines()
        .filter_map(|line| line.strip_prefix("pub const ")?.split_once(": mnk_status = -"))
        .map(|(name, value)| format!("        public const int {name} = -{value}\n"))
        .collect();
    let class = format!("    public static partial class NativeMethods\n    {{\n{constants}    }}");
    format!("\nnamespace MoonNavKit.Native\n{{\n{class}\n}}\n")
}
