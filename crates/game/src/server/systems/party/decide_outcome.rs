//! Decides whether each party member falls, is lost or escapes, and whether the game is over.

use crate::protocol::{Outcome, PartyEvent, PlayerSummary, Status};
use crate::server::prelude::*;

pub struct DecideOutcome;

#[derive(SystemData)]
pub struct OutcomeData<'a> {
    members: PartyAccess<'a>,
    dread: LazyWrite<'a, Dread>,
    journeys: LazyRead<'a, Journey>,
    names: LazyRead<'a, PlayerName>,
}

impl<'a> System<'a> for DecideOutcome {
    type SystemData = OutcomeData<'a>;

    fn run(&mut self, mut data: Self::SystemData) {
        if data.members.party.outcome().is_some() {
            return;
        }
        for player in data.members.party.in_woods().collect::<Vec<_>>() {
            data.update_status(player);
        }
        if data.is_over() {
            data.end();
        }
        data.members.party.assign_spectators();
    }
}

impl OutcomeData<'_> {
    fn update_status(&mut self, player: Player) {
        let members = &self.members;
        let member_state = self.members.party.member_state(player);
        match member_state.state {
            Status::Downed if members.has_respite() => {
                let until = members.game.now + members.game.tuning.together.downed;
                self.members.party.member_state_mut(player).downed_until = until;
            }
            Status::Downed if members.game.now >= member_state.downed_until => self.leave(player, Status::Lost),
            Status::Standing if members.health[player].0 == 0 => self.fall(player),
            Status::Standing if members.game.escapes(player.id, members.at(player)) => {
                self.leave(player, Status::Escaped);
            }
            _ => {}
        }
    }

    fn fall(&mut self, player: Player) {
        let members = &mut self.members;
        members.records[player].falls = members.records[player].falls.saturating_add(1);
        let member_state = members.party.member_state_mut(player);
        if std::mem::replace(&mut member_state.has_fallen, true) {
            return self.leave(player, Status::Lost);
        }
        member_state.state = Status::Downed;
        member_state.downed_until = members.game.now + members.game.tuning.together.downed;
        self.dread[player] = Dread::default();
        members.release_holds(player);
        members.announce(PartyEvent::Fell(player.id));
    }

    fn leave(&mut self, player: Player, state: Status) {
        self.members.party.member_state_mut(player).state = state;
        self.dread[player] = Dread::default();
        self.members.remove_from_play(player);
        self.members.announce(if state == Status::Lost {
            PartyEvent::Lost(player.id)
        } else {
            PartyEvent::Escaped(player.id)
        });
    }

    /// True if nobody is standing and no standing player is expected back. If all are away, the game waits for ever.
    fn is_over(&self) -> bool {
        let game = &self.members.game;
        let mut member_states = self.members.party.0.iter().map(|member| member.member_state);
        let is_expected = |since| game.now < since + game.tuning.together.awaited;
        member_states.clone().any(|member_state| member_state.away_since.is_none())
            && !member_states.any(|member_state| {
                member_state.state == Status::Standing && member_state.away_since.is_none_or(is_expected)
            })
    }

    fn end(&mut self) {
        let members = &mut self.members;
        let mut tales = Vec::new();
        for PlayerEntry { player, ending, member_state } in &mut members.party.0 {
            if member_state.state == Status::Downed {
                member_state.state = Status::Lost;
            }
            let record = &members.records[*player];
            let journey = &self.journeys[*player];
            let outcome = if member_state.state == Status::Escaped { Outcome::Escaped } else { Outcome::Died };
            let end = ending.insert(members.game.ending(journey, members.health[*player].0, outcome, record.downed_by));
            tales.push(PlayerSummary {
                who: player.id,
                name: self.names[*player].0.clone(),
                status: member_state.status(),
                raised: record.raised.clone(),
                freed: record.freed,
                falls: record.falls,
                saved: end.saved,
                killer: end.killer,
                score: end.score,
            });
        }
        members.outbox.for_all.push(SyncEvent::Summaries { tales });
    }
}
