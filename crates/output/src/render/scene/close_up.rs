//! When a game has a close-up, which takes the whole screen. It has one only when the player has no choice left.

use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Look;
use woodlands_game::client::View;
use woodlands_game::protocol::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseUp {
    /// With no killer, the lantern ran dry.
    Death(Option<EnemyKind>),
    Dawn,
}

impl CloseUp {
    pub const LENGTH: Ticks = Ticks(36);

    /// The close-up of a game that has ended for this player.
    pub fn of_ending(view: &View) -> Option<Self> {
        let ending = view.me().ending?;
        if ending.outcome == Outcome::Escaped {
            return view.regions().last().is_some_and(|(_, look)| look == Look::Dawn).then_some(Self::Dawn);
        }
        // A player who was away when their party ended did not die of anything.
        (ending.killer.is_some() || view.me().vitals.health == 0).then_some(Self::Death(ending.killer))
    }

    /// The last death that sent the player back to a checkpoint, and its time. A party plays on at once, so it has none.
    pub fn of_setback(view: &View) -> Option<(Self, Ticks)> {
        let (killer, at) = view.story().went_back.filter(|_| !view.options().is_party)?;
        Some((Self::Death(killer), at))
    }
}
