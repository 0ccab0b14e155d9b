//! Each player's colour, and each friend's posture.

use super::theme::{Colour, Palette};
use crate::client::View;
use crate::grid::{Studs, Ticks};
use crate::protocol::{Friend, PlayerId, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Posture {
    Downed,
    Held,
    Hiding,
    /// Raising or freeing another.
    Helping,
    Walking,
    Standing,
}

impl Posture {
    pub fn of(friend: &Friend, view: &View) -> Self {
        match () {
            () if friend.status == Status::Downed => Self::Downed,
            () if friend.is_held => Self::Held,
            () if friend.helps.is_some() => Self::Helping,
            () if friend.is_hiding => Self::Hiding,
            () if view.last_step_of(friend) > Studs(0) => Self::Walking,
            () => Self::Standing,
        }
    }
}

pub fn player_colour(player: PlayerId, view: &View, palette: &Palette) -> Colour {
    palette.seat(view.seat_of(player))
}

/// The friends whose positions are known, in drawing order: downed friends and the watched friend come last.
pub fn nearby_friends<'a>(view: &View<'a>) -> Vec<&'a Friend> {
    let mut friends: Vec<_> = view.friends().filter(|friend| view.is_near(friend)).collect();
    friends.sort_by_key(|friend| {
        (view.spectated_player() == Some(friend.id), friend.status == Status::Downed, friend.at.y)
    });
    friends
}

/// Rounded up, so that a countdown shows 0 only when it is over.
pub fn seconds_until(time: Ticks, view: &View) -> u32 {
    time.0.saturating_sub(view.tick()).div_ceil(Ticks::PER_SECOND)
}
