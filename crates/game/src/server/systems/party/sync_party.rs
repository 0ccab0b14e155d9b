//! Sends each client its player's status and news of their friends. For a distant friend it sends only
//! their direction, status and health.

use woodlands_core::common::Lantern;
use woodlands_core::grid::Direction;

use crate::protocol::{Assist, FriendUpdate, PartyEvent, PlayerStatus, Status};
use crate::server::prelude::*;

pub struct SyncParty;

#[derive(SystemData)]
pub struct PartyData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    names: LazyRead<'a, PlayerName>,
    positions: ReadStorage<'a, Position>,
    gazes: ReadStorage<'a, Gaze>,
    health: ReadStorage<'a, Health>,
    stances: ReadStorage<'a, Stance>,
    held: ReadStorage<'a, Held>,
    lanterns: ReadStorage<'a, Lantern>,
    helping: ReadStorage<'a, Helping>,
    stats: LazyRead<'a, Stats>,
    last_sent: ReadStorage<'a, LastSent>,
}

impl<'a> System<'a> for SyncParty {
    type SystemData = (PartyData<'a>, Write<'a, Outbox>, WriteStorage<'a, SentPartyState>);

    fn run(&mut self, (data, mut outbox, mut sent): Self::SystemData) {
        for player in data.party.all() {
            if data.game.now > Ticks(0) && data.last_sent[player].at.is_none() {
                outbox.for_all.push(SyncEvent::PartyEvent(PartyEvent::Came(player.id)));
            }
            let SentPartyState { status, friends } = &mut sent[player];
            let events = outbox.to(player);
            events.extend(if_changed(status, data.status_of(player)).map(SyncEvent::StatusChanged));
            // Seats are only ever added, so each friend keeps their place in the list.
            friends.resize_with(data.party.0.len() - 1, SentFriendState::default);
            for (friend, sent) in data.party.all().filter(|it| it.id != player.id).zip(friends) {
                data.send_friend(friend, data.positions[data.party.viewpoint(player)].0, sent, events);
            }
        }
    }
}

impl PartyData<'_> {
    fn status_of(&self, player: Player) -> PlayerStatus {
        let member_state = self.party.member_state(player);
        let assist_by = |it: Player| Some(self.helping.get(it.entity)?.assist);
        let from = |helper: Player| {
            Some(Assist { friend: helper.id, ..assist_by(helper).filter(|it| it.friend == player.id)? })
        };
        PlayerStatus {
            status: member_state.status(),
            downed_until: self.lies_until(member_state),
            has_fallen: member_state.has_fallen,
            safe_until: member_state.safe_until,
            eyes: member_state.spectating,
            helping: assist_by(player),
            helped: self.party.standing().filter_map(from).min_by_key(|assist| assist.until),
        }
    }

    /// In a respite, nobody who is down has a countdown.
    fn lies_until(&self, member_state: MemberState) -> Option<Ticks> {
        member_state.lies_until().filter(|_| !self.party.standing().any(|player| self.stats[player].respite))
    }

    fn send_friend(&self, friend: Player, eye: Point, sent: &mut SentFriendState, events: &mut Vec<SyncEvent>) {
        let id = friend.id;
        let news = self.news(friend, eye);
        if sent.update.is_none() && !self.names[friend].0.is_empty() {
            events.push(SyncEvent::Named { id, name: self.names[friend].0.clone() });
        }
        let is_near = news.status.is_in_woods() && news.far.is_none();
        let at = if_changed(&mut sent.at, is_near.then_some(self.positions[friend].0));
        let gaze = if_changed(&mut sent.gaze, is_near.then_some(self.gazes[friend].0));
        events.extend(if_changed(&mut sent.update, Some(news)).map(|_| SyncEvent::FriendChanged { id, news }));
        events.extend(at.flatten().map(|at| SyncEvent::FriendMoved { id, at }));
        events.extend(gaze.flatten().map(|gaze| SyncEvent::FriendTurned { id, gaze }));
    }

    fn news(&self, friend: Player, eye: Point) -> FriendUpdate {
        let member_state = self.party.member_state(friend);
        let at = self.positions[friend].0;
        let held = &self.held[friend];
        let status = member_state.status();
        let health = self.health[friend].0;
        let downed_until = self.lies_until(member_state);
        let from_afar = FriendUpdate { status, health, downed_until, ..FriendUpdate::default() };
        if !status.is_in_woods() {
            return from_afar;
        }
        if !at.is_within(self.game.tuning.together.share, eye) {
            return FriendUpdate { far: Some(Direction::nearest(at - eye).unwrap_or(Direction::E)), ..from_afar };
        }
        FriendUpdate {
            is_held: status == Status::Standing && held.is_held(),
            is_hiding: self.stances[friend].hiding,
            lens: self.observes(friend).then(|| self.lanterns[friend].lens()),
            helps: self.helping.get(friend.entity).map(|it| it.assist.friend),
            ..from_afar
        }
    }

    /// Whether their light was cast in this tick. It was not if they have just been released from a drag, and a
    /// flower may then have moved to where the light would show it.
    fn observes(&self, friend: Player) -> bool {
        self.lanterns[friend].gaze().is_some() && !self.held[friend].has(HeldBy::Drag)
    }
}
