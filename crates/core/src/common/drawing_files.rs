//! The files of `data/drawings/`. `render::drawing` parses them, and a level only needs the names of the figures.

use super::embedded_files::data_file;
use super::for_each_enemy;

macro_rules! files {
    ($($name:expr),*) => { &[$(($name, data_file!("drawings/", $name, ".ron").text)),*] };
}

macro_rules! files_with_creatures {
    ($($kind:ident $file:ident $about:literal)*) => {
        files!($(stringify!($file),)* "shared", "traveller", "items", "props", "figures", "omens", "emblems", "scenery")
    };
}

/// Each file's name and text. The creatures' come first, in the order of their kinds.
pub static FILES: &[(&str, &str)] = for_each_enemy!(files_with_creatures);

/// The files whose entries a level can place as figures.
pub const FIGURE_FILES: [&str; 2] = ["figures", "omens"];

/// What the `art` of a level's `Figure` may be. An entry's name starts a line, after one indent.
pub fn figure_names() -> Vec<&'static str> {
    let lines = FILES.iter().filter(|(name, _)| FIGURE_FILES.contains(name)).flat_map(|(_, text)| text.lines());
    lines.filter_map(|line| Some(line.strip_prefix("    \"")?.split_once('"')?.0)).collect()
}
