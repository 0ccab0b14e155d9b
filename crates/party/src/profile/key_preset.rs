//! The built-in sets of key bindings.

use serde::{Deserialize, Serialize};
use woodlands_core::grid::Direction::{self, *};

use super::{Control, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Preset {
    Wasd,
    Azerty,
    Vi,
    Numpad,
    Arrows,
}

impl Preset {
    pub const ALL: [Self; 5] = [Self::Wasd, Self::Azerty, Self::Vi, Self::Numpad, Self::Arrows];

    pub fn name(self) -> &'static str {
        ["WASD", "AZERTY", "vi", "numpad", "arrows"][self as usize]
    }

    pub(super) fn keys(self) -> Vec<(Control, Key)> {
        let letters = |text: &str| text.chars().map(Key::Char).collect::<Vec<_>>();
        // Clockwise from north, then the key in the middle.
        let pad =
            [Key::Up, Key::PageUp, Key::Right, Key::PageDown, Key::Down, Key::End, Key::Left, Key::Home, Key::Centre];
        let arrows = vec![Key::Up, Key::Right, Key::Down, Key::Left];
        let (walks, looks, items) = match self {
            Self::Wasd => (vec![letters("wedcszaqx")], arrows, "123"),
            Self::Azerty => (vec![letters("zedcswqax")], arrows, "&é\"123"),
            Self::Vi => (vec![letters("kulnjbhy.")], arrows, "123"),
            Self::Numpad => (vec![letters("896321475"), pad.to_vec()], letters("wdsa"), "zxc"),
            Self::Arrows => (vec![[&pad[..8], &[Key::Char('x')]].concat()], letters("wdsa"), "123"),
        };
        let steps = Direction::ALL.map(Control::Walk).into_iter().chain([Control::Stop]);
        let walks = walks.into_iter().flat_map(|keys| steps.clone().zip(keys));
        let looks = [N, E, S, W].map(Control::Look).into_iter().zip(looks);
        let items = (0..3).map(Control::Item).cycle().zip(letters(items));
        let rest = [
            (Control::Release, Key::Char('r')),
            (Control::LockOn, Key::Tab),
            (Control::Shutter, Key::Char('m')),
            (Control::Jump, Key::Char(' ')),
            (Control::Interact, Key::Char('f')),
            (Control::Pause, Key::Char('p')),
            (Control::Help, Key::Char('?')),
            (Control::Point, Key::Char('g')),
            (Control::Give, Key::Char('t')),
            (Control::Chat, Key::Enter),
            (Control::Picture, Key::Char('v')),
            (Control::Travel, Key::Char('o')),
            (Control::Wait, Key::Char('i')),
        ];
        // Without Num Lock some terminals send nothing for the numpad's 5, so its 0 stops too.
        let zero = [Key::Char('0'), Key::Insert].map(|key| (Control::Stop, key));
        let zero = zero.into_iter().filter(|_| self == Self::Numpad);
        walks.chain(zero).chain(looks).chain(items).chain(rest).collect()
    }
}
