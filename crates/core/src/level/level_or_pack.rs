//! Tells whether a path is a level or a pack.

use std::path::Path;

use super::{Origin, Pack};
use crate::parse::{Report, Source};

pub enum Playable {
    Level(Origin),
    Pack(Box<Pack>),
}

impl Playable {
    /// A pipe can be read only once, so it is not looked into, and counts as a level.
    pub fn at(path: &Path) -> Result<Self, Report> {
        let holds_pack = || path.ends_with(Pack::FILE_NAME) || Source::open(path).is_ok_and(|it| Pack::is_in(&it));
        if path.is_dir() || path.is_file() && path != Path::new("-") && holds_pack() {
            Pack::open(path).map(|pack| Self::Pack(Box::new(pack)))
        } else {
            Ok(Self::Level(Origin::of_file(path)))
        }
    }

    /// The name that the command line knows a file or folder of the user's by.
    pub fn name_of(path: &Path) -> String {
        let name = if path.is_dir() { path.file_name() } else { path.file_stem() };
        name.unwrap_or_default().to_string_lossy().into_owned()
    }
}
