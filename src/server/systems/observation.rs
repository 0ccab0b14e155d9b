//! Casts each player's light, and writes who observes each creature.

use crate::rules::Lantern;
use crate::server::prelude::*;

pub struct Observe;

#[derive(SystemData)]
pub struct ObserveData<'a> {
    game: ReadExpect<'a, GameContext>,
    party: Read<'a, Party>,
    positions: ReadStorage<'a, Position>,
    gazes: ReadStorage<'a, Gaze>,
    traits: ReadStorage<'a, Traits>,
    held: ReadStorage<'a, Held>,
    reported: LazyRead<'a, ReportedSeen>,
    ids: ReadStorage<'a, NetworkId>,
    awake: ReadStorage<'a, IsAwake>,
}

impl<'a> System<'a> for Observe {
    type SystemData = (ObserveData<'a>, WriteStorage<'a, Lantern>, WriteStorage<'a, ObservedBy>);

    fn run(&mut self, (data, mut lanterns, mut observed): Self::SystemData) {
        let ObserveData { game, party, positions, gazes, traits, held, reported, ids, awake } = &data;
        for (_, observed) in (awake, &mut observed).join() {
            observed.players.clear();
            observed.lately.retain(|&(_, lit_at)| game.now <= lit_at + game.tuning.sight.report_trust);
        }
        let is_shining = |member: &&Member| member.is_in_woods() && !held[member.player].has(HeldBy::Drag);
        for member in party.0.iter().filter(|member| game.together && !is_shining(member)) {
            lanterns[member.player] = Lantern::default();
        }
        for &Member { player, .. } in party.0.iter().filter(is_shining) {
            let lantern = &mut lanterns[player];
            lantern.shine(game.terrain(), positions[player].0, Some(gazes[player].0), &traits[player]);
            for (_, id, &Position(at), observed) in (awake, ids, positions, &mut observed).join() {
                if lantern.shows(at) {
                    observed.lately.retain(|&(who, _)| who != player.id);
                    observed.lately.push((player.id, game.now));
                    observed.players.push(player.id);
                } else if observed.lately.iter().any(|&(who, _)| who == player.id) && reported[player].has(*id) {
                    observed.players.push(player.id);
                }
            }
        }
    }
}
