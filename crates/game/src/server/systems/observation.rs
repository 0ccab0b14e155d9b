//! Casts each player's light, and writes who observes each creature.

use woodlands_core::common::Lantern;

use crate::protocol::PlayerId;
use crate::server::prelude::*;

pub struct UpdateObservers;

#[derive(SystemData)]
pub struct ObserveData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    positions: ReadStorage<'a, Position>,
    gazes: ReadStorage<'a, Gaze>,
    stats: ReadStorage<'a, Stats>,
    held: ReadStorage<'a, Held>,
    flames: ReadStorage<'a, Flame>,
    kinds: LazyRead<'a, EnemyType>,
    reported: LazyRead<'a, ReportedSeen>,
    ids: ReadStorage<'a, NetworkId>,
    awake: ReadStorage<'a, IsAwake>,
}

impl<'a> System<'a> for UpdateObservers {
    type SystemData = (ObserveData<'a>, Write<'a, Lamps>, WriteStorage<'a, Lantern>, WriteStorage<'a, ObservedBy>);

    fn run(&mut self, (data, mut lamps, mut lanterns, mut observed): Self::SystemData) {
        let ObserveData { game, party, positions, gazes, stats, held, flames, reported, ids, awake, .. } = &data;
        for (_, observed) in (awake, &mut observed).join() {
            observed.players.clear();
            observed.lately.retain(|&(_, lit_at)| game.now <= lit_at + game.tuning.sight.report_trust);
        }
        let is_shining = |member: &&PlayerEntry| member.is_in_woods() && !held[member.player].has(HeldBy::Drag);
        for member in party
            .0
            .iter()
            .filter(|it| !is_shining(it) && (game.options.is_party || flames[it.player] != Flame::default()))
        {
            lanterns[member.player] = Lantern::default();
        }
        for &PlayerEntry { player, .. } in party.0.iter().filter(is_shining) {
            let lantern = &mut lanterns[player];
            let flame = &flames[player];
            let lens = flame.lens(&stats[player], &game.tuning);
            let is_shut = flame.shutter.is_shut(game.now);
            lantern.update(lens, game.terrain(), positions[player].0, gazes[player].0, is_shut);
            for (_, id, &Position(at), observed) in (awake, ids, positions, &mut observed).join() {
                if lantern.shows(at) {
                    observed.lately.retain(|&(who, _)| who != player.id);
                    observed.lately.push((player.id, game.now));
                    observed.players.push(player.id);
                } else if !is_shut
                    && observed.lately.iter().any(|&(who, _)| who == player.id)
                    && reported[player].has(*id)
                {
                    observed.players.push(player.id);
                }
            }
            data.dazzle(player, lantern, &mut observed);
        }
        lamps.cast(game.terrain(), game.now);
        if !lamps.is_empty() || data.stats.as_slice().iter().any(|stats| stats.afterglow > Ticks(0)) {
            data.observe_without_player(&lamps, &mut observed);
        }
    }
}

impl ObserveData<'_> {
    /// Records how long the lit flowers stay frozen, if the player's light has an afterglow.
    fn dazzle(&self, player: Player, lantern: &Lantern, observed: &mut WriteStorage<ObservedBy>) {
        let until = self.game.now + self.stats[player].afterglow;
        if until == self.game.now {
            return;
        }
        for (_, kind, &Position(at), observed) in (&self.awake, &*self.kinds, &self.positions, observed).join() {
            if kind.0.has(Property::FrozenByLight) && lantern.shows(at) {
                match observed.lately.iter_mut().find(|(who, _)| *who == PlayerId::NOBODY) {
                    Some((_, earlier)) => *earlier = until.max(*earlier),
                    None => observed.lately.push((PlayerId::NOBODY, until)),
                }
            }
        }
    }

    /// Marks creatures as observed if a lamp lights them or an afterglow still freezes them.
    fn observe_without_player(&self, lamps: &Lamps, observed: &mut WriteStorage<ObservedBy>) {
        for (_, &Position(at), observed) in (&self.awake, &self.positions, observed).join() {
            let is_dazzled =
                observed.lately.iter().any(|&(who, until)| who == PlayerId::NOBODY && self.game.now <= until);
            if is_dazzled || lamps.show(at) {
                observed.players.push(PlayerId::NOBODY);
            }
        }
    }
}
