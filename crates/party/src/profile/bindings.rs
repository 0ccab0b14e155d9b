//! Which key does what.

use woodlands_core::grid::Direction::*;
use woodlands_core::level::KeyName;

use super::{Control, Key, Preset};

/// The keys of a preset, with the player's changes. Esc always pauses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bindings {
    keys: Vec<(Control, Key)>,
    preset: Preset,
    /// What each [`KeyName`] stands for. Every frame shows several.
    names: Vec<String>,
}

impl Bindings {
    /// Each change replaces the preset's keys for its control, and unbinds its key from any other control.
    pub fn new(preset: Preset, changes: &[(Control, Key)]) -> Self {
        let mut keys = preset.keys();
        for &change in changes {
            keys.retain(|&(control, key)| change.0 != control && change.1 != key);
            keys.push(change);
        }
        let mut bindings = Self { keys, preset, names: vec![String::new(); KeyName::WORDS.len()] };
        for (_, name) in KeyName::WORDS {
            bindings.names[name as usize] = bindings.spell(name);
        }
        bindings
    }

    pub fn control(&self, key: Key) -> Option<Control> {
        self.control_of_char(key).or_else(|| self.control_of_shifted(key, None))
    }

    /// The control bound to this character, or to the Latin letter on the same key.
    pub fn control_of_char(&self, key: Key) -> Option<Control> {
        let bound = |key| self.keys.iter().find(|&&(_, bound)| bound == key).map(|&(control, _)| control);
        if key == Key::Esc { Some(Control::Pause) } else { bound(key).or_else(|| bound(key.in_latin())) }
    }

    /// The control of the key that types this character with Shift. `place` is the physical key, if the terminal
    /// reported it. Otherwise it is guessed from common layouts.
    pub fn control_of_shifted(&self, key: Key, place: Option<Key>) -> Option<Control> {
        match (place, self.preset) {
            (Some(place), _) => self.control_of_char(place),
            (_, Preset::Azerty) => key.unshifted_in_french().find_map(|key| self.control_of_char(key)),
            // The numpad has a `*` of its own, which is no shifted 8.
            (_, Preset::Numpad) if key == Key::Char('*') => None,
            _ => key.unshifted().find_map(|key| self.control_of_char(key)),
        }
    }

    pub fn key(&self, control: Control) -> Option<Key> {
        self.keys.iter().find(|&&(bound, _)| bound == control).map(|&(_, key)| key)
    }

    /// A warning for a player whose custom keys already use the default key of a control that was added later.
    pub fn missing_keys_warning(&self) -> Option<String> {
        let is_new = |control: &Control| matches!(control, Control::Shutter | Control::Travel | Control::Wait);
        let lacking = Control::all().filter(is_new).filter(|&control| self.key(control).is_none());
        let names: Vec<_> = lacking.map(Control::name).collect();
        let needs = if names.len() == 1 { "needs a key" } else { "need keys" };
        (!names.is_empty()).then(|| format!("{} {needs}: yours are kept. Choose in Settings.", names.join(" and ")))
    }

    pub fn label(&self, control: Control) -> String {
        self.key(control).map_or_else(|| "(no key)".into(), Key::label)
    }

    /// The keys for a group of controls. Single characters are joined without spaces, as in `wasd`.
    pub fn labels(&self, controls: impl IntoIterator<Item = Control>) -> String {
        let labels: Vec<_> = controls.into_iter().map(|control| self.label(control)).collect();
        labels.join(if labels.iter().all(|label| label.chars().count() == 1) { "" } else { " " })
    }

    /// The keys that a placeholder such as `{walk}` stands for.
    pub fn named(&self, name: KeyName) -> String {
        self.names[name as usize].clone()
    }

    fn spell(&self, name: KeyName) -> String {
        match name {
            KeyName::Walk => self.labels([N, W, S, E].map(Control::Walk)),
            KeyName::Diagonals => self.labels([NW, NE, SW, SE].map(Control::Walk)),
            KeyName::Sprint => format!("shift+{}", self.spell(KeyName::Walk)),
            KeyName::Look => self.labels([W, N, S, E].map(Control::Look)),
            KeyName::Struggle => [W, E].map(|side| self.label(Control::Walk(side))).join(" "),
            KeyName::Items => [0, 1, 2].map(|slot| self.label(Control::Item(slot))).join(" "),
            KeyName::Stop => self.label(Control::Stop),
            KeyName::Release => self.label(Control::Release),
            KeyName::Lock => self.label(Control::LockOn),
            KeyName::Shutter => self.label(Control::Shutter),
            KeyName::Jump => self.label(Control::Jump),
            KeyName::Interact => self.label(Control::Interact),
            KeyName::Pause => self.label(Control::Pause),
            KeyName::Help => self.label(Control::Help),
            KeyName::Travel => self.label(Control::Travel),
            KeyName::Wait => self.label(Control::Wait),
        }
    }
}
