//! Applies the host's events to the client's copy of the party.

use woodlands_core::common::Lens;
use woodlands_core::grid::{Point, Studs};

use crate::protocol::{
    CHAT_HISTORY, ChatLine, Friend, FriendUpdate, MAX_CHAT_CHARS, MAX_NAME_CHARS, MAX_PLAYERS, Packet, PartyState,
    PlayerId, PointMarker, SyncEvent, sanitize_text,
};

/// The assumed distance of a friend when only their direction is known.
const FAR_OFF: Studs = Studs::whole(80);

impl PartyState {
    /// `at` is this player's position after the packet.
    pub(super) fn receive(&mut self, packet: &Packet, you: PlayerId, at: Point) {
        let own = (you, at);
        for event in &packet.events {
            match *event {
                SyncEvent::StatusChanged(own) => self.own = own,
                SyncEvent::Named { id, ref name } if id == you => self.name = sanitize_text(name, MAX_NAME_CHARS),
                SyncEvent::Named { id, ref name } => {
                    self.change(id, own, |it| it.name = sanitize_text(name, MAX_NAME_CHARS));
                }
                SyncEvent::FriendChanged { id, news } => self.change(id, own, |it| it.apply_news(news)),
                SyncEvent::FriendMoved { id, at } => self.change(id, own, |it| it.at = at),
                SyncEvent::FriendTurned { id, gaze } => self.change(id, own, |it| it.gaze = gaze),
                SyncEvent::Said { by, ref text } => {
                    self.chat.push(ChatLine { by, text: sanitize_text(text, MAX_CHAT_CHARS), at: packet.tick });
                    self.chat.drain(..self.chat.len().saturating_sub(CHAT_HISTORY));
                }
                SyncEvent::Pointed { by, at, kind } if by == you || self.friend(by).is_some() => {
                    self.markers.retain(|earlier| earlier.by != by);
                    self.markers.push(PointMarker { by, at, kind, since: packet.tick });
                }
                SyncEvent::Summaries { ref tales } => {
                    self.summaries.clone_from(tales);
                    self.summaries
                        .iter_mut()
                        .for_each(|summary| summary.name = sanitize_text(&summary.name, MAX_NAME_CHARS));
                }
                _ => {}
            }
        }
        let eye = self.watched().map_or(at, |friend| friend.at);
        for friend in &mut self.friends {
            friend.at = friend.far.map_or(friend.at, |way| eye + way.stride(FAR_OFF));
        }
    }

    /// How far the packet will move each nearby friend. Call this before `receive`.
    pub(super) fn strides(&self, packet: &Packet) -> Vec<(PlayerId, Studs)> {
        let stride = |event: &SyncEvent| {
            let SyncEvent::FriendMoved { id, at } = *event else { return None };
            self.friend(id).filter(|friend| friend.is_near()).map(|friend| (id, friend.at.distance(at)))
        };
        packet.events.iter().filter_map(stride).collect()
    }

    pub(super) fn friend(&self, id: PlayerId) -> Option<&Friend> {
        self.friends.iter().find(|friend| friend.id == id)
    }

    /// The friend whom this player is spectating.
    pub(super) fn watched(&self) -> Option<&Friend> {
        self.friend(self.own.eyes?).filter(|friend| friend.is_near())
    }

    /// The first event about a friend adds them, at this player's position until their own is known.
    fn change(&mut self, id: PlayerId, (you, at): (PlayerId, Point), change: impl FnOnce(&mut Friend)) {
        match self.friends.binary_search_by_key(&id, |friend| friend.id) {
            Ok(index) => change(&mut self.friends[index]),
            Err(index) if id != you && self.friends.len() < MAX_PLAYERS => {
                self.friends.insert(index, Friend { id, at, ..Friend::default() });
                change(&mut self.friends[index]);
            }
            Err(_) => {}
        }
    }
}

impl Friend {
    fn apply_news(&mut self, news: FriendUpdate) {
        FriendUpdate {
            status: self.status,
            health: self.health,
            downed_until: self.downed_until,
            far: self.far,
            is_held: self.is_held,
            is_hiding: self.is_hiding,
            lens: self.lens,
            helps: self.helps,
        } = news;
        self.lens = self.lens.map(Lens::clamped);
    }
}
