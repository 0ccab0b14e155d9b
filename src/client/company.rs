//! Applies the host's events to the client's copy of the party.

use crate::grid::{Point, Studs};
use crate::protocol::{
    Company, Friend, FriendNews, LINES_KEPT, LONGEST_LINE, LONGEST_NAME, MOST_PLAYERS, Packet, PlayerId, Pointing,
    Remark, SyncEvent, tidied,
};
use crate::rules::Lens;

/// The assumed distance of a friend when only their direction is known.
const FAR_OFF: Studs = Studs::whole(80);

impl Company {
    /// `at` is this player's position after the packet.
    pub(super) fn receive(&mut self, packet: &Packet, you: PlayerId, at: Point) {
        let own = (you, at);
        for event in &packet.events {
            match *event {
                SyncEvent::LotChanged(lot) => self.lot = lot,
                SyncEvent::Named { id, ref name } if id == you => self.name = tidied(name, LONGEST_NAME),
                SyncEvent::Named { id, ref name } => self.change(id, own, |it| it.name = tidied(name, LONGEST_NAME)),
                SyncEvent::FriendChanged { id, news } => self.change(id, own, |it| it.hear(news)),
                SyncEvent::FriendMoved { id, at } => self.change(id, own, |it| it.at = at),
                SyncEvent::FriendTurned { id, gaze } => self.change(id, own, |it| it.gaze = gaze),
                SyncEvent::Said { by, ref text } => {
                    self.chat.push(Remark { by, text: tidied(text, LONGEST_LINE), at: packet.tick });
                    self.chat.drain(..self.chat.len().saturating_sub(LINES_KEPT));
                }
                SyncEvent::Pointed { by, at, kind } if by == you || self.friend(by).is_some() => {
                    self.pointings.retain(|earlier| earlier.by != by);
                    self.pointings.push(Pointing { by, at, kind, since: packet.tick });
                }
                SyncEvent::Tales { ref tales } => {
                    self.tales.clone_from(tales);
                    self.tales.iter_mut().for_each(|tale| tale.name = tidied(&tale.name, LONGEST_NAME));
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
        self.friend(self.lot.eyes?).filter(|friend| friend.is_near())
    }

    /// The first event about a friend adds them, at this player's position until their own is known.
    fn change(&mut self, id: PlayerId, (you, at): (PlayerId, Point), change: impl FnOnce(&mut Friend)) {
        match self.friends.binary_search_by_key(&id, |friend| friend.id) {
            Ok(index) => change(&mut self.friends[index]),
            Err(index) if id != you && self.friends.len() < MOST_PLAYERS => {
                self.friends.insert(index, Friend { id, at, ..Friend::default() });
                change(&mut self.friends[index]);
            }
            Err(_) => {}
        }
    }
}

impl Friend {
    fn hear(&mut self, news: FriendNews) {
        FriendNews {
            status: self.status,
            health: self.health,
            downed_until: self.downed_until,
            far: self.far,
            is_held: self.is_held,
            is_hiding: self.is_hiding,
            lens: self.lens,
            helps: self.helps,
        } = news;
        self.lens = self.lens.map(Lens::tamed);
    }
}
