//! Finds a drawing by its name, and parses its file on first use.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use woodlands_core::common::drawing_files::FILES;
use woodlands_core::parse::built_in;

use super::format::Drawing;

type Entries = BTreeMap<String, Drawing>;

static PARSED: LazyLock<Vec<OnceLock<Entries>>> = LazyLock::new(|| FILES.iter().map(|_| OnceLock::new()).collect());

pub fn entries(file: &str) -> Option<&'static Entries> {
    let index = FILES.iter().position(|(name, _)| *name == file)?;
    Some(PARSED[index].get_or_init(|| built_in(FILES[index].1)))
}

impl Drawing {
    /// The drawing with a name such as `items/knife`: its file, and its entry there.
    pub fn named(name: &str) -> Option<&'static Self> {
        let (file, entry) = name.split_once('/')?;
        entries(file)?.get(entry)
    }

    /// An entry of a file, or else `fallback`. A level's own items and boons have no drawing.
    pub(super) fn or_else(file: &str, entry: &str, fallback: &str) -> &'static Self {
        let found = entries(file).and_then(|entries| entries.get(entry)).or_else(|| Self::named(fallback));
        found.expect("a test draws each fallback")
    }

    /// The inks and pieces that every drawing may use.
    pub(super) fn shared() -> &'static Self {
        Self::named("shared/shared").expect("every drawing in the tests uses it")
    }
}
