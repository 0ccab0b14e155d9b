//! The settings, and the RON file that keeps them.

use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Bindings, Control, Key, Preset, read_or_default, write_ron};
use crate::text::{Finding, Place, Report};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_excessive_bools, reason = "each is a switch of its own")]
pub struct Settings {
    pub format: u32,
    /// The game's speed, in percent.
    pub speed: u32,
    /// Whether a struggle key can be held down, and need not be pressed in turn.
    pub hold_to_struggle: bool,
    /// Whether every walk goes on until the next walking key.
    pub walk_on: bool,
    /// Whether things flicker, flash and shake.
    pub flicker: bool,
    pub colour_blind: bool,
    /// Whether the mouse aims the gaze.
    pub mouse: bool,
    pub preset: Preset,
    /// The keys that differ from the preset's. Of two with one key, the later has it.
    pub keys: Vec<(Control, Key)>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            speed: 100,
            hold_to_struggle: false,
            walk_on: false,
            flicker: true,
            colour_blind: false,
            mouse: true,
            preset: Preset::Wasd,
            keys: Vec::new(),
        }
    }
}

impl Settings {
    const FORMAT: u32 = 1;
    pub const SPEEDS: std::ops::RangeInclusive<u32> = 50..=100;

    /// The defaults if there is no file yet.
    pub fn load(path: &Path) -> Result<Self, Report> {
        read_or_default(path, Self::FORMAT, Self::check)
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_ron(path, self)
    }

    pub fn bindings(&self) -> Bindings {
        Bindings::new(self.preset, &self.keys)
    }

    /// Gives a control a key, which whatever had it loses.
    pub fn bind(&mut self, control: Control, key: Key) {
        self.keys.retain(|&(bound, _)| bound != control);
        self.keys.push((control, key));
    }

    fn check(&self) -> Vec<Finding> {
        let too_slow_or_fast = Finding::error(Place::top("speed"), "the speed is in percent, from 50 to 100");
        (!Self::SPEEDS.contains(&self.speed)).then_some(too_slow_or_fast).into_iter().collect()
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
        settings.save(&path).unwrap();
        assert_eq!(Settings::load(&path).unwrap(), settings);
    }

    #[test]
    #[cfg(unix)]
    fn settings_that_are_a_link_are_saved_through_it() {
        let home = tempfile::TempDir::new().unwrap();
        let (link, file) = (home.path().join("settings.ron"), home.path().join("dotfile.ron"));
        Settings::default().save(&file).unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        Settings { speed: 60, ..Settings::default() }.save(&link).unwrap();
        assert_eq!((link.is_symlink(), Settings::load(&file).unwrap().speed), (true, 60));
    }

    #[test]
    fn a_bad_setting_is_refused_with_its_cause() {
        let home = tempfile::TempDir::new().unwrap();
        let path = home.path().join("settings.ron");
        for (text, cause) in [("(speed: 0)", "from 50 to 100"), (r#"(keys: [(Jump, "spcae")])"#, "space")] {
            std::fs::write(&path, text).unwrap();
            let report = Settings::load(&path).unwrap_err().to_string();
            assert!(report.contains(cause), "{report}");
        }
    }
}
