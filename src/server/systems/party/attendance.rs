//! Applies the party commands: joining, leaving, chat, pointing and spectating.

use crate::protocol::{Action, Command, LONGEST_LINE, LONGEST_NAME, SeatCommand, Status, Tiding, tidied};
use crate::server::prelude::*;

pub struct Attend;

#[derive(SystemData)]
pub struct AttendData<'a> {
    fellows: Fellows<'a>,
    pointers: Lazy<'a, Write<'a, Pointers>>,
    names: LazyWrite<'a, PlayerName>,
    latencies: LazyWrite<'a, Latency>,
    manners: LazyWrite<'a, Manners>,
}

impl<'a> System<'a> for Attend {
    type SystemData = (AttendData<'a>, Read<'a, Inbox>);

    fn run(&mut self, (mut data, inbox): Self::SystemData) {
        for (from, command) in &inbox.0 {
            let Some(player) = data.fellows.party.find(*from) else { continue };
            match (command, data.fellows.party.status(player)) {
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

impl AttendData<'_> {
    fn seat(&mut self, player: Player, command: &SeatCommand) {
        let game = &self.fellows.game;
        match command {
            SeatCommand::Named(name) => {
                let name = tidied(name, LONGEST_NAME);
                self.names[player].0.clone_from(&name);
                self.fellows.outbox.for_all.push(SyncEvent::Named { id: player.id, name });
            }
            SeatCommand::Away => self.leave(player),
            SeatCommand::Back => self.come_back(player),
            SeatCommand::RoundTrip(time) => self.latencies[player].allowance = game.tuning.together.most_lag.min(*time),
            SeatCommand::Late => self.latencies[player].late_at = Some(game.now),
        }
    }

    fn leave(&mut self, player: Player) {
        let fellows = &mut self.fellows;
        let fate = fellows.party.fate_mut(player);
        if fate.away_since.is_none() {
            fate.away_since = Some(fellows.game.now);
            fellows.withdraw(player);
            fellows.announce(Tiding::Left(player.id));
        }
    }

    fn come_back(&mut self, player: Player) {
        let fellows = &mut self.fellows;
        let fate = fellows.party.fate_mut(player);
        let Some(since) = fate.away_since.take() else { return };
        // A downed player's timer is paused while they are away.
        fate.downed_until += fellows.game.now - since;
        if fate.state.is_in_woods() {
            fellows.bring_in(player);
        }
        fellows.announce(Tiding::Came(player.id));
    }

    fn say(&mut self, player: Player, line: &str) {
        let (now, numbers) = (self.fellows.game.now, self.fellows.game.tuning.together);
        let (text, said_until) =
            (tidied(line, LONGEST_LINE), self.manners[player].said_until.max(now) + numbers.line_gap);
        let burst = Ticks(numbers.line_gap.0.saturating_mul(numbers.lines_at_once.into()));
        if !text.is_empty() && said_until <= now + burst {
            self.manners[player].said_until = said_until;
            self.fellows.outbox.for_all.push(SyncEvent::Said { by: player.id, text });
        }
    }

    /// `MarkPointedSpots` finds what they point at, after the lanterns have turned.
    fn point(&mut self, player: Player) {
        let (game, manners) = (&self.fellows.game, &mut self.manners[player]);
        if game.now >= manners.next_point {
            manners.next_point = game.now + game.tuning.together.point_gap.max(Ticks::ONE);
            self.pointers.0.push(player);
        }
    }

    fn watch_next(&mut self, player: Player) {
        let party = &mut self.fellows.party;
        let (eyes, friends) = (party.fate(player).eyes, || party.in_woods().map(|friend| friend.id));
        let next = friends().find(|&friend| Some(friend) > eyes).or(friends().next());
        party.fate_mut(player).eyes = next;
    }
}
