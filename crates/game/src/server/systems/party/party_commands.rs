//! Applies the party commands: joining, leaving, chat, pointing and spectating.

use crate::protocol::{
    Action, Command, MAX_CHAT_CHARS, MAX_NAME_CHARS, PartyEvent, SeatCommand, Status, sanitize_text,
};
use crate::server::prelude::*;

pub struct ApplyPartyCommands;

#[derive(SystemData)]
pub struct PartyCommandData<'a> {
    members: PartyAccess<'a>,
    point_requests: Lazy<'a, Write<'a, PointRequests>>,
    names: LazyWrite<'a, PlayerName>,
    latencies: LazyWrite<'a, Latency>,
    rate_limits: LazyWrite<'a, RateLimits>,
}

impl<'a> System<'a> for ApplyPartyCommands {
    type SystemData = (PartyCommandData<'a>, Read<'a, Inbox>);

    fn run(&mut self, (mut data, inbox): Self::SystemData) {
        for (from, command) in &inbox.0 {
            let Some(player) = data.members.party.find(*from) else { continue };
            match (command, data.members.party.status(player)) {
                (Command::Seat(command), _) => data.seat(player, command),
                (_, Status::Away) => {}
                (Command::Say(line), _) => data.say(player, line),
                (Command::Act(Action::Point), _) => data.point(player),
                (Command::Act(Action::Interact), Status::Lost | Status::Escaped) => data.watch_next(player),
                _ => {}
            }
        }
    }
}

impl PartyCommandData<'_> {
    fn seat(&mut self, player: Player, command: &SeatCommand) {
        let game = &self.members.game;
        match command {
            SeatCommand::Named(name) => {
                let name = sanitize_text(name, MAX_NAME_CHARS);
                self.names[player].0.clone_from(&name);
                self.members.outbox.for_all.push(SyncEvent::Named { id: player.id, name });
            }
            SeatCommand::Away => self.leave(player),
            SeatCommand::Back => self.come_back(player),
            SeatCommand::RoundTrip(time) => self.latencies[player].allowance = game.tuning.together.most_lag.min(*time),
            SeatCommand::Late => self.latencies[player].late_at = Some(game.now),
        }
    }

    fn leave(&mut self, player: Player) {
        let members = &mut self.members;
        let member_state = members.party.member_state_mut(player);
        if member_state.away_since.is_none() {
            member_state.away_since = Some(members.game.now);
            members.remove_from_play(player);
            members.announce(PartyEvent::Left(player.id));
        }
    }

    fn come_back(&mut self, player: Player) {
        let members = &mut self.members;
        let member_state = members.party.member_state_mut(player);
        let Some(since) = member_state.away_since.take() else { return };
        // A downed player's timer is paused while they are away.
        member_state.downed_until += members.game.now - since;
        if member_state.state.is_in_woods() {
            members.place_near_friend(player);
        }
        members.announce(PartyEvent::Came(player.id));
    }

    fn say(&mut self, player: Player, line: &str) {
        let now = self.members.game.now;
        let numbers = self.members.game.tuning.together;
        let text = sanitize_text(line, MAX_CHAT_CHARS);
        let said_until = self.rate_limits[player].said_until.max(now) + numbers.line_gap;
        let burst = Ticks(numbers.line_gap.0.saturating_mul(numbers.lines_at_once.into()));
        if !text.is_empty() && said_until <= now + burst {
            self.rate_limits[player].said_until = said_until;
            self.members.outbox.for_all.push(SyncEvent::Said { by: player.id, text });
        }
    }

    /// `MarkPointedSpots` finds what they point at, after the lanterns have turned.
    fn point(&mut self, player: Player) {
        let game = &self.members.game;
        let rate_limits = &mut self.rate_limits[player];
        if game.now >= rate_limits.next_point {
            rate_limits.next_point = game.now + game.tuning.together.point_gap.max(Ticks::ONE);
            self.point_requests.0.push(player);
        }
    }

    fn watch_next(&mut self, player: Player) {
        let party = &mut self.members.party;
        let spectating = party.member_state(player).spectating;
        let friends = || party.in_woods().map(|friend| friend.id);
        let next = friends().find(|&friend| Some(friend) > spectating).or(friends().next());
        party.member_state_mut(player).spectating = next;
    }
}
