//! The levels and packs in `data/levels`, which are compiled in.

use std::path::Path;
use std::sync::LazyLock;

use super::pack::{Pack, PackedLevel};
use super::{Level, LevelSource};
use crate::common::Content;
use crate::common::embedded_files::data_file;
use crate::parse::{Finding, Source, ValuePath, same_name};

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// Its file's name, and its name on the command line.
    pub name: &'static str,
    text: &'static str,
}

macro_rules! files {
    (alone: [$($alone:literal),* $(,)?], $($pack:literal: [$($name:literal),* $(,)?],)*) => {
        const LEVELS: &[BuiltIn] = &[
            $(BuiltIn { name: $alone, text: data_file!("levels/", $alone, ".ron").text },)*
            $($(BuiltIn { name: $name, text: data_file!("levels/", $pack, "/", $name, ".ron").text },)*)*
        ];
        /// Each pack's folder, and the text of its `pack.ron`.
        const PACK_FILES: &[(&str, &str)] = &[$(($pack, data_file!("levels/", $pack, "/pack.ron").text)),*];
    };
}

// The levels that are in no pack, and then each pack's folder with its files. A pack's own file gives their order.
files! {
    alone: ["first-night"],
    "lessons": [
        "tutorial", "tutorial-flowers", "tutorial-twins", "tutorial-snares", "tutorial-snatchers", "tutorial-howl",
        "tutorial-bushes", "tutorial-quirkymals", "tutorial-stalker", "tutorial-watcher", "tutorial-shutter",
        "tutorial-road", "tutorial-moths", "tutorial-listener", "tutorial-owl", "tutorial-echo", "tutorial-tenant",
        "tutorial-weaver", "tutorial-wisp", "tutorial-fetch",
    ],
    "campaign": [
        "the-long-stare", "the-tall-grass", "mind-your-step", "the-causeway", "lost-and-found", "look-dont-look",
        "log-to-log", "the-laughing-hedge", "nobody-left-behind", "the-long-way-home", "the-moth-garden",
        "the-quiet-mile", "statues", "no-turning-back", "no-vacancy", "the-loom", "fools-fire", "the-looking-glass",
    ],
    "byways": ["the-shy-hedge", "light-them-home", "dead-weight", "the-toll", "the-blue-one", "after-you"],
}

static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
    let read = |&(folder, text): &(&str, &str)| {
        Pack::read(Source::new(folder, text), Path::new(folder), &mut find_level)
            .unwrap_or_else(|report| panic!("a built-in pack is wrong: {report}"))
    };
    PACK_FILES.iter().map(read).collect()
});

fn find_level(file: &str) -> Result<PackedLevel, Finding> {
    let level = LEVELS.iter().find(|level| file.strip_suffix(".ron") == Some(level.name));
    let level = level.ok_or_else(|| Finding::error(ValuePath::default(), "`built_in.rs` does not list this file"))?;
    Ok(PackedLevel::BuiltIn { name: level.name, text: level.text })
}

impl BuiltIn {
    pub const ALL: &[Self] = LEVELS;
    /// The level that a new player begins with.
    pub const FIRST_NIGHT: &str = "first-night";

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| same_name(level.name, name))
    }

    /// The levels that are in no pack.
    pub fn alone() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|level| level.pack().is_none())
    }

    /// Its pack, and its index there.
    pub fn pack(self) -> Option<(&'static Pack, usize)> {
        let is_it = |level: &PackedLevel| matches!(level, PackedLevel::BuiltIn { name, .. } if *name == self.name);
        PACKS.iter().find_map(|pack| Some((pack, pack.levels.iter().position(is_it)?)))
    }

    pub fn source(self) -> Source {
        Source::new(self.name, self.text)
    }

    /// Its text, with what its pack adds.
    pub fn level_source(self) -> LevelSource {
        let in_pack = self.pack().and_then(|(pack, index)| pack.level(index).ok());
        in_pack.unwrap_or_else(|| LevelSource::alone(self.source()))
    }

    /// # Panics
    /// If the file is wrong, which no user can cause: a test reads every one.
    pub fn level(self) -> Level {
        self.level_source()
            .read(Content::built_in())
            .unwrap_or_else(|report| panic!("a built-in level is wrong: {report}"))
    }
}

impl Pack {
    pub const LESSONS: &str = "lessons";

    /// In the order in which they are played.
    pub fn all_built_in() -> &'static [Self] {
        &PACKS
    }

    pub fn built_in(name: &str) -> Option<&'static Self> {
        PACKS.iter().find(|pack| same_name(&pack.path.to_string_lossy(), name))
    }
}

#[warn(missing_docs, clippy::missing_errors_doc)]
impl Level {
    /// The built-in level that `woodlands levels` lists under `name`.
    #[must_use]
    pub fn built_in(name: &str) -> Option<Self> {
        BuiltIn::named(name).map(BuiltIn::level)
    }
}
