//! The files of `data/`, which are compiled into the binary.

use serde::de::DeserializeOwned;

#[derive(Clone, Copy, Debug)]
pub struct DataFile {
    pub text: &'static str,
}

impl DataFile {
    /// # Panics
    /// If the file is wrong, which no user can cause: every such file is read by a test.
    pub fn parse<T: DeserializeOwned>(self) -> T {
        crate::parse::built_in(self.text)
    }
}

/// The file whose path under `data/` is these literals joined. Enemies and levels use it for their own lists.
macro_rules! data_file {
    ($($part:expr),+) => {
        $crate::common::embedded_files::DataFile { text: const { woodlands_data::text(concat!($($part),+)) } }
    };
}
pub(crate) use data_file;

pub const TUNING: DataFile = data_file!("tuning.ron");
pub const DIFFICULTIES: DataFile = data_file!("difficulties.ron");
pub(super) const ITEMS: DataFile = data_file!("items.ron");
pub(super) const BOONS: DataFile = data_file!("boons.ron");
pub(super) const BARGAINS: DataFile = data_file!("bargains.ron");
pub const LANTERNS: DataFile = data_file!("lanterns.ron");
pub const DEPTHS: DataFile = data_file!("depths.ron");
pub const INVITE_WORDS: DataFile = data_file!("words.txt");
pub const EDITOR: DataFile = data_file!("editor.txt");
pub const FONT: DataFile = data_file!("font.txt");
pub const ILLUSTRATIONS: DataFile = data_file!("illustrations.ron");
pub const TREES: DataFile = data_file!("trees.ron");
pub const WEATHER: DataFile = data_file!("night/weather.ron");
pub const ACHIEVEMENTS: DataFile = data_file!("deeds.ron");
pub const BOOK: DataFile = data_file!("story/book.ron");
pub const STRANGER: DataFile = data_file!("story/stranger.ron");
pub const LOST_LANTERN: DataFile = data_file!("story/lost_lantern.ron");
pub const LOOKS: DataFile = data_file!("looks.ron");
pub const SOUNDS: DataFile = data_file!("sounds.ron");
pub const ITEM_MARKS: DataFile = data_file!("item_marks.ron");
pub const PROP_GLYPHS: DataFile = data_file!("prop_glyphs.ron");
pub const SKIES: DataFile = data_file!("night/skies.ron");
pub const LANDSCAPES: DataFile = data_file!("landscapes.ron");
pub const NIGHT_TABLES: DataFile = data_file!("night/road.ron");
pub(super) const REGIONS: DataFile = data_file!("night/regions.ron");
pub const ENCOUNTERS: DataFile = data_file!("night/encounters.ron");
pub(super) const DETOURS: DataFile = data_file!("night/detours.ron");
pub(super) const PIECES: DataFile = data_file!("night/pieces.ron");
pub(super) const REGION_PIECES: DataFile = data_file!("night/region_pieces.ron");
pub(super) const HUNT_ROOMS: DataFile = data_file!("night/hunt_rooms.ron");
pub const LAST_LAMP: DataFile = data_file!("night/last_lamp.ron");
pub const LAST_LEGS: DataFile = data_file!("night/last_legs.ron");
