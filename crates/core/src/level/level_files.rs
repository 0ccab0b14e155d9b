//! Lists the levels and packs in a folder, in the order that a person expects: 1, 2, 10.

use std::path::{Path, PathBuf};

use crate::fs;
use crate::sort;

/// Every number in a name is padded to this many digits for sorting.
const NUMBER_WIDTH: usize = 20;

/// The `.ron` files, and the folders that are neither hidden nor empty. A folder is a pack.
pub fn levels_in(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")).map(|it| it.path());
    let folders = visible.filter(|path| path.read_dir().is_ok_and(|mut inside| inside.next().is_some()));
    sorted(folders.chain(ron_files_in(folder)).collect())
}

pub(super) fn ron_files_in(folder: &Path) -> Vec<PathBuf> {
    sorted(
        fs::files_in(folder)
            .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron")))
            .collect(),
    )
}

fn sorted(mut paths: Vec<PathBuf>) -> Vec<PathBuf> {
    sort::by_key(&mut paths, |path| (sort_key(path), path.clone()));
    paths
}

/// The name in lower case, with its numbers padded.
fn sort_key(path: &Path) -> String {
    let letters: Vec<char> = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase().chars().collect();
    let padded = |run: &[char]| {
        let text = String::from_iter(run);
        if run[0].is_ascii_digit() { format!("{text:0>NUMBER_WIDTH$}") } else { text }
    };
    letters.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit()).map(padded).collect()
}
