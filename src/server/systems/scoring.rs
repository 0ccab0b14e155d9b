//! Computes the night score from the events sent to each player, so no other system has to report to it.

use crate::protocol::{Ending, Merit, Outcome};
use crate::server::prelude::*;

pub struct KeepScore;

#[derive(SystemData)]
pub struct ScoreData<'a> {
    game: ReadExpect<'a, GameContext>,
    wayfaring: Read<'a, Wayfaring>,
    journeys: LazyRead<'a, Journey>,
    stances: LazyRead<'a, Stance>,
    health: LazyRead<'a, Health>,
    flames: LazyRead<'a, Flame>,
}

impl<'a> System<'a> for KeepScore {
    type SystemData = (ScoreData<'a>, Write<'a, AllFeats>, Write<'a, Party>, Write<'a, Outbox>);

    fn run(&mut self, (data, mut all_feats, mut party, mut outbox): Self::SystemData) {
        for Member { player, ending, .. } in &mut party.0 {
            let (player, feats) = (*player, all_feats.of(player.id));
            if !feats.card.parts.is_empty() {
                continue;
            }
            outbox.to(player).iter().for_each(|event| data.note(player, event, feats));
            if let Some(ending) = ending {
                data.end_leg(feats, ending.outcome == Outcome::Escaped);
                feats.card.parts = data.parts(player, feats, ending);
                ending.score = feats.card.score();
                retell(&mut outbox.for_all, player, ending.score);
            } else if data.wayfaring.next.is_some() {
                data.end_leg(feats, data.wayfaring.road.waiting.contains(&player.id));
            } else {
                continue;
            }
            outbox.to(player).push(SyncEvent::Scored(feats.card.clone()));
        }
    }
}

impl ScoreData<'_> {
    fn note(&self, player: Player, event: &SyncEvent, feats: &mut Feats) {
        match *event {
            SyncEvent::Hurt { by, damage } => {
                let wounds = &mut feats.card.wounds;
                match wounds.iter_mut().find(|(kind, _)| *kind == by) {
                    Some((_, taken)) => *taken = taken.saturating_add(damage.into()),
                    None => wounds.push((by, damage.into())),
                }
                wounds.sort_by_key(|&(_, taken)| std::cmp::Reverse(taken));
                feats.is_hurt = true;
            }
            SyncEvent::ItemFound { .. } | SyncEvent::Bargained { .. } if !self.stances[player].on_path => {
                let place = (self.game.leg, self.journeys[player].chunk);
                if !feats.detours.contains(&place) {
                    feats.detours.push(place);
                }
            }
            _ => {}
        }
    }

    /// The legs before a player joined count as hurt.
    fn end_leg(&self, feats: &mut Feats, has_reached_its_end: bool) {
        feats.card.unhurt.resize(self.wayfaring.road.taken.len(), false);
        feats.card.unhurt.push(!std::mem::take(&mut feats.is_hurt) && has_reached_its_end);
    }

    fn parts(&self, player: Player, feats: &Feats, ending: &Ending) -> Vec<(Merit, u64)> {
        let (tuning, has_escaped) = (&self.game.tuning, ending.outcome == Outcome::Escaped);
        let (usual, night) = (tuning.score, tuning.night_score);
        let times = |points: u16, count: u64| u64::from(points).saturating_mul(count);
        let at_dawn = |amount: u16| if has_escaped { amount.into() } else { 0 };
        let mut parts = vec![
            (Merit::Road, times(night.per_leg, self.hundredths_of_legs(player, has_escaped)) / 100),
            (
                Merit::Unhurt,
                streaks(&feats.card.unhurt).map(|before| times(night.unhurt, 1) + times(night.streak, before)).sum(),
            ),
            (Merit::Rescues, times(usual.per_rescue, ending.saved.into())),
            (Merit::Detours, times(night.per_detour, feats.detours.len() as u64)),
            (Merit::Health, times(usual.per_health, at_dawn(self.health[player].0))),
            (Merit::Oil, times(night.per_oil, at_dawn(self.flames[player].oil().unwrap_or(0)))),
            (Merit::Escape, times(usual.escape, has_escaped.into())),
        ];
        let sum: u64 = parts.iter().map(|&(_, points)| points).sum();
        parts
            .push((Merit::Depth, times(night.percent_per_depth, sum.saturating_mul(tuning.outfit.depth.into())) / 100));
        parts
    }

    fn hundredths_of_legs(&self, player: Player, has_escaped: bool) -> u64 {
        let trail = self.game.trail();
        let of_this = Ratio::of(trail.along(self.journeys[player].furthest_node).0, trail.along(trail.last()).0);
        100 * self.wayfaring.road.taken.len() as u64 + if has_escaped { 100 } else { of_this.percent().into() }
    }
}

/// For each leg walked unhurt, how many in a row were before it.
fn streaks(unhurt: &[bool]) -> impl Iterator<Item = u64> {
    unhurt.split(|&unhurt| !unhurt).flat_map(|streak| 0..streak.len() as u64)
}

/// Replaces the simple score that `DecideOutcome` put in the party's summary.
fn retell(events: &mut [SyncEvent], player: Player, score: u64) {
    for event in events {
        if let SyncEvent::Tales { tales } = event {
            tales.iter_mut().filter(|deeds| deeds.who == player.id).for_each(|deeds| deeds.score = score);
        }
    }
}
