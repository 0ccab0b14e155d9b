//! What a key can be bound to.

use serde::{Deserialize, Serialize};
use woodlands_core::grid::Direction::{self, *};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Walk(Direction),
    /// Stops walking. In turn mode, passes a turn.
    Stop,
    Look(Direction),
    /// Makes the lantern point in the walking direction again.
    Release,
    LockOn,
    Jump,
    Interact,
    /// By slot, from 0.
    Item(u8),
    Pause,
    Help,
    /// Marks what the player looks at, for their friends.
    Point,
    /// Hands an item to a friend.
    Give,
    Chat,
    /// Switches between pixels and glyphs.
    Picture,
    /// Follows the trail automatically until something happens.
    Travel,
    /// In turn mode, waits until something happens.
    Wait,
    /// Closes or opens the lantern.
    Shutter,
}

impl Control {
    /// Every control that a preset binds.
    pub fn all() -> impl Iterator<Item = Self> {
        let walks = [N, W, S, E, NW, NE, SW, SE].map(Self::Walk).into_iter().chain([Self::Stop]);
        let looks = [N, W, S, E].map(Self::Look).into_iter().chain([Self::Release, Self::LockOn, Self::Shutter]);
        walks.chain(looks).chain([Self::Jump, Self::Interact]).chain((0..3).map(Self::Item)).chain([
            Self::Pause,
            Self::Help,
            Self::Point,
            Self::Give,
            Self::Chat,
            Self::Picture,
            Self::Travel,
            Self::Wait,
        ])
    }

    pub fn name(self) -> String {
        const WAYS: [&str; 8] = ["up", "up-right", "right", "down-right", "down", "down-left", "left", "up-left"];
        match self {
            Self::Walk(direction) => format!("Walk {}", WAYS[direction as usize]),
            Self::Look(direction) => format!("Look {}", WAYS[direction as usize]),
            Self::Item(slot) => format!("Use item {}", u16::from(slot) + 1),
            Self::Release => "Look ahead".into(),
            Self::Shutter => "Shutter".into(),
            Self::LockOn => "Lock on".into(),
            Self::Give => "Give an item".into(),
            Self::Picture => "Switch picture".into(),
            Self::Travel => "Travel on".into(),
            Self::Wait => "Wait it out".into(),
            Self::Stop | Self::Jump | Self::Interact | Self::Pause | Self::Help | Self::Point | Self::Chat => {
                format!("{self:?}")
            }
        }
    }
}
