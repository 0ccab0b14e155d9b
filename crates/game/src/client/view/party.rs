//! The part of a view that only a multiplayer game uses: friends, rescues, chat and markers.

use woodlands_core::common::Lantern;
use woodlands_core::grid::{Point, Ratio, Studs, Ticks};

use super::View;
use crate::protocol::{Assist, ChatLine, Friend, PartyState, PlayerId, PlayerSummary, PointMarker, Status};

/// By seat, for players who gave no name.
const DEFAULT_NAMES: [&str; 4] = ["Player 1", "Player 2", "Player 3", "Player 4"];

#[derive(Clone, Copy)]
pub struct PartyView<'a> {
    view: View<'a>,
}

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn party(&self) -> PartyView<'a> {
        PartyView { view: *self }
    }
}

impl<'a> PartyView<'a> {
    fn party_state(&self) -> &'a PartyState {
        &self.view.client.state.party
    }

    pub fn downed_until(&self) -> Option<Ticks> {
        self.party_state().own.downed_until
    }

    /// Whether the player has fallen since the last campfire, so that after another fall they are lost.
    pub fn has_fallen(&self) -> bool {
        self.party_state().own.has_fallen
    }

    /// The friend whom the player is watching, while out of the game.
    pub fn spectated_player(&self) -> Option<PlayerId> {
        self.party_state().watched().map(|friend| friend.id)
    }

    /// Whom the player is raising or freeing, and the progress.
    pub fn helping(&self) -> Option<(PlayerId, Ratio)> {
        self.party_state().own.helping.map(|aid| self.aid_progress(aid))
    }

    /// Who is raising or freeing the player, and the progress.
    pub fn helped_by(&self) -> Option<(PlayerId, Ratio)> {
        self.party_state().own.helped.map(|aid| self.aid_progress(aid))
    }

    fn aid_progress(&self, Assist { friend, since, until }: Assist) -> (PlayerId, Ratio) {
        (friend, Ratio::of((self.view.now().min(until) - since).0.into(), (until - since).0.into()))
    }

    /// Every other seat, in the order of their ids.
    pub fn friends(&self) -> impl Iterator<Item = &'a Friend> + use<'a> {
        self.party_state().friends.iter()
    }

    pub fn friend(&self, id: PlayerId) -> Option<&'a Friend> {
        self.party_state().friend(id)
    }

    /// Whether a friend's light is shared, and their place known.
    pub fn is_near(&self, friend: &Friend) -> bool {
        self.view.options().is_party && friend.is_near()
    }

    /// How far a friend who is near went in the last tick.
    pub fn last_step_of(&self, friend: &Friend) -> Studs {
        self.view.client.friend_steps.iter().find(|(id, _)| *id == friend.id).map_or(Studs(0), |&(_, stride)| stride)
    }

    /// The lanterns whose light is shared now.
    pub fn friends_lanterns(&self) -> impl Iterator<Item = (&'a Friend, &'a Lantern)> + use<'a> {
        self.friends().zip(&self.view.client.friend_lanterns).filter(|(_, lantern)| lantern.gaze().is_some())
    }

    /// A player's index in the order of ids, which decides their colour.
    pub fn seat_of(&self, player: PlayerId) -> usize {
        let ids = self.friends().map(|friend| friend.id).chain([self.view.you()]);
        ids.filter(|&id| id < player).count() % DEFAULT_NAMES.len()
    }

    pub fn name_of(&self, player: PlayerId) -> &'a str {
        let given = if player == self.view.you() {
            Some(&self.party_state().name)
        } else {
            self.friend(player).map(|it| &it.name)
        };
        given.filter(|name| !name.is_empty()).map_or(DEFAULT_NAMES[self.seat_of(player)], String::as_str)
    }

    /// The last few lines, the oldest first.
    pub fn chat(&self) -> &'a [ChatLine] {
        &self.party_state().chat
    }

    /// What has been pointed at lately.
    pub fn marks(&self) -> impl Iterator<Item = &'a PointMarker> + use<'a> {
        let now = self.view.now();
        let lasts = self.view.tuning().together.mark;
        self.party_state().markers.iter().filter(move |it| now < it.since + lasts)
    }

    /// What each player did. Empty until the game ends.
    pub fn player_summaries(&self) -> &'a [PlayerSummary] {
        &self.party_state().summaries
    }

    /// The nearest friend whom `Interact` would raise or free from `at`.
    pub(in crate::client) fn friend_in_need(&self, at: Point) -> Option<&'a Friend> {
        let in_need = self.friends().filter(|it| it.is_near() && (it.is_held || it.status == Status::Downed));
        let in_reach =
            in_need.filter(|it| self.helping().is_none() && it.at.is_within(self.view.tuning().player.reach, at));
        in_reach.min_by_key(|it| it.at.distance_squared(at))
    }
}
