//! The levels in `data/levels`, in the order that the menu lists them.

use super::Level;
use crate::common::Content;
use crate::common::embedded_files::data_file;
use crate::parse::{Source, same_name};

/// The part of the menu that a level belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Tutorial,
    Campaign,
}

impl Series {
    pub const ALL: [Self; 2] = [Self::Tutorial, Self::Campaign];

    pub fn name(self) -> &'static str {
        ["Tutorial", "Campaign"][self as usize]
    }

    pub fn levels(self) -> impl Iterator<Item = BuiltIn> {
        BuiltIn::ALL.iter().copied().filter(move |level| level.series == self)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// Its file's name, and its name on the command line.
    pub name: &'static str,
    pub series: Series,
    text: &'static str,
}

macro_rules! in_series {
    ($($series:ident: [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($(BuiltIn {
            name: $name,
            series: Series::$series,
            text: data_file!("levels/", $name, ".ron").text,
        },)*)*]
    };
}

impl BuiltIn {
    pub const ALL: &[Self] = in_series! {
        Tutorial: [
            "tutorial",
            "tutorial-flowers",
            "tutorial-twins",
            "tutorial-snares",
            "tutorial-snatchers",
            "tutorial-howl",
            "tutorial-bushes",
            "tutorial-quirkymals",
            "tutorial-stalker",
            "tutorial-watcher",
            "tutorial-shutter",
            "tutorial-road",
            "tutorial-moths",
            "tutorial-listener",
            "tutorial-owl",
            "tutorial-echo",
            "tutorial-tenant",
            "tutorial-weaver",
            "tutorial-wisp",
            "tutorial-fetch",
        ],
        Campaign: [
            "the-long-stare",
            "the-tall-grass",
            "mind-your-step",
            "the-causeway",
            "lost-and-found",
            "look-dont-look",
            "log-to-log",
            "the-laughing-hedge",
            "nobody-left-behind",
            "the-long-way-home",
            "the-moth-garden",
            "the-quiet-mile",
            "statues",
            "no-turning-back",
            "no-vacancy",
            "the-loom",
            "fools-fire",
            "the-looking-glass",
        ],
    };

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|level| same_name(level.name, name))
    }

    pub fn source(self) -> Source {
        Source::new(self.name, self.text)
    }

    /// # Panics
    /// If the file is wrong, which no user can cause: a test reads every one.
    pub fn level(self) -> Level {
        Level::read(&self.source(), Content::built_in())
            .unwrap_or_else(|report| panic!("a built-in level is wrong: {report}"))
    }
}

impl Level {
    /// The built-in level that `woodlands levels` lists under `name`.
    #[must_use]
    pub fn built_in(name: &str) -> Option<Self> {
        BuiltIn::named(name).map(BuiltIn::level)
    }
}
