//! Decides whether each party member falls, is lost or escapes, and whether the game is over.

use crate::protocol::{Deeds, Outcome, Status, Tiding};
use crate::server::prelude::*;

pub struct Reckon;

#[derive(SystemData)]
pub struct ReckonData<'a> {
    fellows: Fellows<'a>,
    dread: LazyWrite<'a, Dread>,
    journeys: LazyRead<'a, Journey>,
    names: LazyRead<'a, PlayerName>,
}

impl<'a> System<'a> for Reckon {
    type SystemData = ReckonData<'a>;

    fn run(&mut self, mut data: Self::SystemData) {
        if data.fellows.party.outcome().is_some() {
            return;
        }
        for player in data.fellows.party.in_woods().collect::<Vec<_>>() {
            data.reckon(player);
        }
        if data.is_over() {
            data.end();
        }
        data.fellows.party.find_eyes();
    }
}

impl ReckonData<'_> {
    fn reckon(&mut self, player: Player) {
        let (fellows, fate) = (&self.fellows, self.fellows.party.fate(player));
        match fate.state {
            Status::Downed if fellows.game.now >= fate.downed_until => self.leave(player, Status::Lost),
            Status::Standing if fellows.health[player].0 == 0 => self.fall(player),
            Status::Standing if fellows.game.is_way_out(fellows.at(player)) => self.leave(player, Status::Escaped),
            _ => {}
        }
    }

    fn fall(&mut self, player: Player) {
        let fellows = &mut self.fellows;
        fellows.tales[player].falls = fellows.tales[player].falls.saturating_add(1);
        let fate = fellows.party.fate_mut(player);
        if std::mem::replace(&mut fate.has_fallen, true) {
            return self.leave(player, Status::Lost);
        }
        (fate.state, fate.downed_until) = (Status::Downed, fellows.game.now + fellows.game.tuning.together.downed);
        self.dread[player] = Dread::default();
        fellows.let_go(player);
        fellows.announce(Tiding::Fell(player.id));
    }

    fn leave(&mut self, player: Player, state: Status) {
        self.fellows.party.fate_mut(player).state = state;
        self.dread[player] = Dread::default();
        self.fellows.withdraw(player);
        self.fellows.announce(if state == Status::Lost { Tiding::Lost(player.id) } else { Tiding::Escaped(player.id) });
    }

    /// True if nobody is standing and no standing player is expected back. If all are away, the game waits for ever.
    fn is_over(&self) -> bool {
        let (game, mut fates) = (&self.fellows.game, self.fellows.party.0.iter().map(|member| member.fate));
        let is_expected = |since| game.now < since + game.tuning.together.awaited;
        fates.clone().any(|fate| fate.away_since.is_none())
            && !fates.any(|fate| fate.state == Status::Standing && fate.away_since.is_none_or(is_expected))
    }

    fn end(&mut self) {
        let (fellows, mut tales) = (&mut self.fellows, Vec::new());
        for Member { player, ending, fate } in &mut fellows.party.0 {
            if fate.state == Status::Downed {
                fate.state = Status::Lost;
            }
            let (tale, journey) = (&fellows.tales[*player], &self.journeys[*player]);
            let outcome = if fate.state == Status::Escaped { Outcome::Escaped } else { Outcome::Died };
            let end = ending.insert(fellows.game.ending(journey, fellows.health[*player].0, outcome, tale.felled_by));
            tales.push(Deeds {
                who: player.id,
                name: self.names[*player].0.clone(),
                status: fate.status(),
                raised: tale.raised.clone(),
                freed: tale.freed,
                falls: tale.falls,
                saved: end.saved,
                killer: end.killer,
                score: end.score,
            });
        }
        fellows.outbox.for_all.push(SyncEvent::Tales { tales });
    }
}
