//! What the player knows of their friends in a multiplayer game.

use super::View;
use crate::grid::{Point, Ratio, Studs, Ticks, Tile};
use crate::protocol::{Aid, Company, Deeds, Friend, PlayerId, Pointing, Remark, Status};
use crate::rules::{Ground, Lantern};

/// By seat, for players who gave no name.
const NAMELESS: [&str; 4] = ["Player 1", "Player 2", "Player 3", "Player 4"];

impl<'a> View<'a> {
    fn company(&self) -> &'a Company {
        &self.client.state.company
    }

    pub(crate) fn is_together(&self) -> bool {
        self.client.scenario.together
    }

    pub(crate) fn you(&self) -> PlayerId {
        self.client.you
    }

    pub(crate) fn status(&self) -> Status {
        self.company().lot.status
    }

    pub(crate) fn downed_until(&self) -> Option<Ticks> {
        self.company().lot.downed_until
    }

    /// Whether the player has fallen since the last campfire, so that after another fall they are lost.
    pub(crate) fn has_fallen(&self) -> bool {
        self.company().lot.has_fallen
    }

    /// The friend whom the player is watching, while out of the game.
    pub(crate) fn eyes(&self) -> Option<PlayerId> {
        self.company().watched().map(|friend| friend.id)
    }

    /// Whom the player is raising or freeing, and the progress.
    pub(crate) fn helping(&self) -> Option<(PlayerId, Ratio)> {
        self.company().lot.helping.map(|aid| self.how_far(aid))
    }

    /// Who is raising or freeing the player, and the progress.
    pub(crate) fn helped(&self) -> Option<(PlayerId, Ratio)> {
        self.company().lot.helped.map(|aid| self.how_far(aid))
    }

    fn how_far(&self, Aid { friend, since, until }: Aid) -> (PlayerId, Ratio) {
        (friend, Ratio::of((self.now().min(until) - since).0.into(), (until - since).0.into()))
    }

    /// Every other seat, in the order of their ids.
    pub(crate) fn friends(&self) -> impl Iterator<Item = &'a Friend> + use<'a> {
        self.company().friends.iter()
    }

    pub(crate) fn friend(&self, id: PlayerId) -> Option<&'a Friend> {
        self.company().friend(id)
    }

    /// Whether a friend's light is shared, and their place known.
    pub(crate) fn is_near(&self, friend: &Friend) -> bool {
        self.is_together() && friend.is_near()
    }

    /// How far a friend who is near went in the last tick.
    pub(crate) fn stride_of(&self, friend: &Friend) -> Studs {
        self.client.strides.iter().find(|(id, _)| *id == friend.id).map_or(Studs(0), |&(_, stride)| stride)
    }

    /// The lanterns whose light is shared now.
    pub(crate) fn friends_lanterns(&self) -> impl Iterator<Item = (&'a Friend, &'a Lantern)> + use<'a> {
        self.friends().zip(&self.client.shared).filter(|(_, lantern)| lantern.gaze().is_some())
    }

    /// A player's index in the order of ids, which decides their colour.
    pub(crate) fn seat_of(&self, player: PlayerId) -> usize {
        let ids = self.friends().map(|friend| friend.id).chain([self.you()]);
        ids.filter(|&id| id < player).count() % NAMELESS.len()
    }

    pub(crate) fn name_of(&self, player: PlayerId) -> &'a str {
        let given =
            if player == self.you() { Some(&self.company().name) } else { self.friend(player).map(|it| &it.name) };
        given.filter(|name| !name.is_empty()).map_or(NAMELESS[self.seat_of(player)], String::as_str)
    }

    /// The last few lines, the oldest first.
    pub(crate) fn chat(&self) -> &'a [Remark] {
        &self.company().chat
    }

    /// What has been pointed at lately.
    pub(crate) fn marks(&self) -> impl Iterator<Item = &'a Pointing> + use<'a> {
        let (now, lasts) = (self.now(), self.tuning().together.mark);
        self.company().pointings.iter().filter(move |it| now < it.since + lasts)
    }

    /// What each player did. Empty until the game ends.
    pub(crate) fn tales(&self) -> &'a [Deeds] {
        &self.company().tales
    }

    /// Whether friends have taken all the room in a log.
    pub(crate) fn is_full(&self, tile: Tile) -> bool {
        let inside = self.friends().filter(|it| it.is_hiding && it.at.tile() == tile).count();
        inside >= self.tuning().together.log_holds.max(1).into() && self.map().terrain.ground(tile) == Ground::Log
    }

    /// The nearest friend whom `Interact` would raise or free from `at`.
    pub(in crate::client) fn friend_in_need(&self, at: Point) -> Option<&'a Friend> {
        let in_need = self.friends().filter(|it| it.is_near() && (it.is_held || it.status == Status::Downed));
        let in_reach = in_need.filter(|it| self.helping().is_none() && it.at.is_within(self.tuning().player.reach, at));
        in_reach.min_by_key(|it| it.at.distance_squared(at))
    }
}
