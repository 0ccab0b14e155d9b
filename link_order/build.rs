//! Has the linker put the functions that every game runs side by side, in a release build on Linux.
//!
//! Linux maps a binary 64 kB at a time, so a few small functions that lie far apart would bring most of it into memory.
//! The order changes nothing else. A name in `hot_functions.txt` that no longer exists is ignored.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const HOT_FUNCTIONS: &str = include_str!("hot_functions.txt");

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=link_order");
    if variable("PROFILE") != "release" || variable("CARGO_CFG_TARGET_OS") != "linux" {
        return Ok(());
    }
    let out = PathBuf::from(variable("OUT_DIR"));
    let script = out.join("hot_functions.ld");
    fs::write(&script, linker_script())?;
    let option = format!("-T{}", script.display());
    if links_with(&option, &out)? {
        println!("cargo::rustc-link-arg-bins={option}");
    }
    Ok(())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// Each function is in a section of its own, whose name holds the function's name and then a hash.
fn linker_script() -> String {
    let mut sections = String::new();
    for name in HOT_FUNCTIONS.lines() {
        let _ = writeln!(sections, "*(.text.{name}* .text.unlikely.{name}*)");
    }
    format!("SECTIONS {{ .text.hot : {{\n{sections}}} }} INSERT BEFORE .text;\n")
}

/// Whether the user's linker takes the option. GNU ld and lld do, but gold and mold do not.
fn links_with(option: &str, out: &Path) -> io::Result<bool> {
    fs::write(out.join("empty.rs"), "fn main() {}")?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(out.join("empty.rs")).arg("--out-dir").arg(out);
    rustc.args(["--target", &variable("TARGET"), &format!("-Clink-arg={option}")]);
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split_terminator('\x1f'));
    Ok(rustc.output()?.status.success())
}
