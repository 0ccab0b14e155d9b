//! Lists the data files for `lib.rs`, so that a new file is compiled in as soon as the game asks for it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=.");
    let mut entries = String::new();
    list(Path::new("."), "", &mut entries)?;
    let out = env::var_os("OUT_DIR").map(PathBuf::from).ok_or(io::ErrorKind::NotFound)?;
    fs::write(out.join("files.rs"), format!("&[{entries}]"))
}

/// Adds an entry for each data file under `folder`, whose paths begin with `prefix`.
fn list(folder: &Path, prefix: &str, entries: &mut String) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        let path = format!("{prefix}{}", name.display());
        // Editors and file managers leave hidden files that are not text.
        if name.as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if entry.file_type()?.is_dir() {
            list(&entry.path(), &format!("{path}/"), entries)?;
        } else if entry.path().extension().is_some_and(|extension| extension == "ron" || extension == "txt") {
            writeln!(entries, "data_file!({path:?}),").map_err(io::Error::other)?;
        }
    }
    Ok(())
}
