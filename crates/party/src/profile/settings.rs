//! The settings, and the RON file that keeps them.

use std::path::Path;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{Difficulty, LanternKind, Loadout};
use woodlands_core::parse::{Finding, Report, Source, ValuePath};

use super::{Bindings, Control, Hints, Key, Preset, ron_file};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Settings {
    pub format: u32,
    /// The game's speed, in percent.
    pub speed: u32,
    /// Whether holding one struggle key is enough, instead of pressing two alternately.
    pub hold_to_struggle: bool,
    /// Whether every walk goes on until the next walking key.
    pub walk_on: bool,
    /// Whether walking along the trail follows its bends automatically.
    pub follow_trail: bool,
    pub hints: Hints,
    /// `None` means the best that the terminal can show.
    pub picture: Option<Picture>,
    /// Whether things flicker, flash and shake.
    pub flicker: bool,
    pub colour_blind: bool,
    /// Whether a ring marks how far each creature reaches, in blocks and in the image.
    pub show_ranges: bool,
    /// Whether to write only 7-bit characters. `None` leaves it to the locale.
    pub ascii: Option<bool>,
    /// Whether the mouse aims the gaze.
    pub mouse: bool,
    /// The difficulty and turn mode that were last chosen for a night.
    pub difficulty: Difficulty,
    pub turns: bool,
    /// The lantern and depth for the next night. They apply only if they are unlocked.
    pub lantern: LanternKind,
    pub depth: u8,
    pub sound: bool,
    /// In percent.
    pub volume: u32,
    /// Replaces `sound` when the game runs in an SSH login, because sound would play on the remote computer.
    pub sound_over_ssh: bool,
    /// The player's name in a party. If it is empty, the party gives them one.
    pub name: String,
    pub preset: Preset,
    /// The keys that differ from the preset's. If two entries have the same key, the later one wins.
    pub keys: Vec<(Control, Key)>,
}

/// How the woods are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Picture {
    Image,
    Pixels,
    Glyphs,
}

impl Picture {
    pub fn label(self) -> &'static str {
        match self {
            Self::Image => "image picture",
            Self::Pixels => "pixel picture",
            Self::Glyphs => "glyph picture",
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            speed: 100,
            hold_to_struggle: false,
            walk_on: false,
            follow_trail: true,
            hints: Hints::default(),
            picture: None,
            flicker: true,
            colour_blind: false,
            show_ranges: false,
            ascii: None,
            mouse: true,
            difficulty: Difficulty::Normal,
            turns: false,
            lantern: LanternKind::default(),
            depth: 0,
            sound: true,
            volume: 100,
            sound_over_ssh: false,
            name: String::new(),
            preset: Preset::Wasd,
            keys: Vec::new(),
        }
    }
}

impl Settings {
    const FORMAT: u32 = 1;
    pub const SPEEDS: std::ops::RangeInclusive<u32> = 50..=100;

    /// The defaults if there is no file yet, or an empty one.
    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::read(&ron_file::open(path)?)
    }

    fn read(source: &Source) -> Result<Self, Report> {
        ron_file::read_or_default(source, Self::FORMAT, Self::check)
    }

    /// Writes only the fields that differ from `earlier`, and returns the file's new contents. The user may have
    /// edited the file meanwhile, so its other fields and its comments are kept.
    pub fn save(&self, earlier: &Self, path: &Path) -> Result<Self, String> {
        let left_alone = |_| ron_file::unreadable_message(path);
        let file = ron_file::open(path).map_err(left_alone)?;
        let theirs = Self::read(&file).map_err(left_alone)?;
        let text = if file.text().trim().is_empty() {
            ron_file::to_ron(self)?
        } else {
            let ours = ron_file::to_ron(&Self { keys: self.merge_keys(earlier, &theirs), ..self.clone() })?;
            let earlier = ron_file::to_ron(&Self { keys: theirs.keys, ..earlier.clone() })?;
            let changed = ours.fields().filter(|&field| earlier.fields().all(|old| old != field));
            changed.fold(file, |file, (name, value)| file.with_field(name, value))
        };
        let merged = Self::read(&text).map_err(left_alone)?;
        ron_file::write(path, &text).map(|()| merged)
    }

    /// A three-way merge: the keys of `theirs`, plus what `self` has bound or reset since `earlier`.
    fn merge_keys(&self, earlier: &Self, theirs: &Self) -> Vec<(Control, Key)> {
        if theirs.keys == earlier.keys || self.keys.is_empty() && !earlier.keys.is_empty() {
            return self.keys.clone();
        }
        let mut merged = theirs.clone();
        merged.keys.retain(|key| self.keys.contains(key) || !earlier.keys.contains(key));
        for &(control, key) in self.keys.iter().filter(|key| !earlier.keys.contains(key)) {
            merged.bind(control, key);
        }
        merged.keys
    }

    pub fn loadout(&self) -> Loadout {
        Loadout { lantern: self.lantern, depth: self.depth }
    }

    pub fn bindings(&self) -> Bindings {
        Bindings::new(self.preset, &self.keys)
    }

    /// Binds a key to a control. Any other control loses that key.
    pub fn bind(&mut self, control: Control, key: Key) {
        self.keys.retain(|&(bound, _)| bound != control);
        self.keys.push((control, key));
    }

    fn check(&self) -> Vec<Finding> {
        let too_slow_or_fast = Finding::error(ValuePath::top("speed"), "the speed is in percent, from 50 to 100");
        let too_loud = Finding::error(ValuePath::top("volume"), "the volume is in percent, from 0 to 100");
        let too_slow_or_fast = (!Self::SPEEDS.contains(&self.speed)).then_some(too_slow_or_fast);
        too_slow_or_fast.into_iter().chain((self.volume > 100).then_some(too_loud)).collect()
    }
}

#[cfg(test)]
#[allow(clippy::unwrap_used, reason = "a test's fixtures may panic as the test does")]
mod tests {
    use super::*;

    #[test]
    fn saved_settings_load_as_they_were() {
        let home = tempfile::TempDir::new().unwrap();
        let path = home.path().join("settings.ron");
        assert_eq!(Settings::load(&path).unwrap(), Settings::default());
        let keys = vec![(Control::Jump, Key::Char('"')), (Control::Item(2), Key::Char(' ')), (Control::Stop, Key::End)];
        let settings = Settings { speed: 50, preset: Preset::Vi, keys, ..Settings::default() };
        settings.save(&Settings::default(), &path).unwrap();
        assert_eq!(Settings::load(&path).unwrap(), settings);
    }

    #[test]
    #[cfg(unix)]
    fn settings_that_are_a_link_are_saved_through_it() {
        let links: [fn(&Path, &Path) -> std::io::Result<()>; 3] = [
            |file, link| std::os::unix::fs::symlink(file, link),
            |file, link| std::fs::remove_file(file).and_then(|()| std::os::unix::fs::symlink(file, link)),
            |file, link| std::fs::hard_link(file, link),
        ];
        for make_link in links {
            let home = tempfile::TempDir::new().unwrap();
            let link = home.path().join("settings.ron");
            let file = home.path().join("dotfile.ron");
            std::fs::write(&file, "(speed: 100)").unwrap();
            make_link(&file, &link).unwrap();
            let was_symbolic = link.is_symlink();
            Settings { speed: 60, ..Settings::default() }.save(&Settings::default(), &link).unwrap();
            assert_eq!((link.is_symlink(), Settings::load(&file).unwrap().speed), (was_symbolic, 60));
        }
    }

    #[test]
    fn an_empty_file_gives_the_defaults_and_can_be_saved_over() {
        let home = tempfile::TempDir::new().unwrap();
        let path = home.path().join("settings.ron");
        let slow = Settings { speed: 60, ..Settings::default() };
        for text in ["", "\n", "// (mouse: false)", "/* later */\r\n", "()"] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(Settings::load(&path).unwrap(), Settings::default(), "{text}");
            slow.save(&Settings::default(), &path).unwrap();
            assert_eq!(Settings::load(&path).unwrap(), slow, "{text}");
        }
    }

    #[test]
    fn keys_bound_in_the_file_and_in_the_game_are_merged() {
        let home = tempfile::TempDir::new().unwrap();
        let path = home.path().join("settings.ron");
        let mut settings = Settings::default();
        std::fs::write(&path, r#"(keys: [(Jump, "j")])"#).unwrap();
        settings.bind(Control::Stop, Key::End);
        settings.save(&Settings::default(), &path).unwrap();
        assert_eq!(Settings::load(&path).unwrap().keys, [(Control::Jump, Key::Char('j')), (Control::Stop, Key::End)]);
    }

    #[test]
    fn a_bad_setting_is_refused_with_its_cause() {
        let home = tempfile::TempDir::new().unwrap();
        let path = home.path().join("settings.ron");
        for (text, cause) in [
            ("(speed: 0)", "from 50 to 100"),
            ("(volume: 101)", "from 0 to 100"),
            (r#"(keys: [(Jump, "spcae")])"#, "space"),
        ] {
            std::fs::write(&path, text).unwrap();
            let report = Settings::load(&path).unwrap_err().to_string();
            assert!(report.contains(cause), "{report}");
        }
    }
}
