//! Computes the night score from the events sent to each player, so no other system has to report to it.

use woodlands_core::sort;

use crate::protocol::{Ending, Outcome, ScorePart};
use crate::server::prelude::*;

pub struct KeepScore;

#[derive(SystemData)]
pub struct ScoreData<'a> {
    game: ReadExpect<'a, GameContext>,
    leg_progress: Read<'a, LegTracker>,
    journeys: LazyRead<'a, Journey>,
    stances: LazyRead<'a, Stance>,
    health: LazyRead<'a, Health>,
    flames: LazyRead<'a, Flame>,
}

impl<'a> System<'a> for KeepScore {
    type SystemData = (ScoreData<'a>, Write<'a, ScoreTrackers>, Write<'a, Party>, Write<'a, Outbox>);

    fn run(&mut self, (data, mut score_trackers, mut party, mut outbox): Self::SystemData) {
        for PlayerEntry { player, ending, .. } in &mut party.0 {
            let score_tracker = score_trackers.of(player.id);
            let player = *player;
            if !score_tracker.card.parts.is_empty() {
                continue;
            }
            outbox.to(player).iter().for_each(|event| data.note(player, event, score_tracker));
            if let Some(ending) = ending {
                data.end_leg(score_tracker, ending.outcome == Outcome::Escaped);
                score_tracker.card.other_harm = score_tracker.other_harm;
                score_tracker.card.parts = data.parts(player, score_tracker, ending);
                ending.score = score_tracker.card.score();
                update_party_score(&mut outbox.for_all, player, ending.score);
            } else if data.leg_progress.next.is_some() {
                data.end_leg(score_tracker, data.leg_progress.progress.waiting.contains(&player.id));
            } else {
                continue;
            }
            outbox.to(player).push(SyncEvent::Scored(score_tracker.card.clone()));
        }
    }
}

impl ScoreData<'_> {
    fn note(&self, player: Player, event: &SyncEvent, score_tracker: &mut ScoreTracker) {
        match *event {
            SyncEvent::Hurt { by, damage } => {
                let wounds = &mut score_tracker.card.wounds;
                match wounds.iter_mut().find(|(kind, _)| *kind == by) {
                    Some((_, taken)) => *taken = taken.saturating_add(damage.into()),
                    None => wounds.push((by, damage.into())),
                }
                sort::by_key(wounds, |&(_, taken)| std::cmp::Reverse(taken));
                score_tracker.is_hurt = true;
            }
            SyncEvent::ItemFound { .. } | SyncEvent::Bargained { .. } if !self.stances[player].on_path => {
                let place = (self.game.leg, self.journeys[player].chunk);
                if !score_tracker.detours.contains(&place) {
                    score_tracker.detours.push(place);
                }
            }
            _ => {}
        }
    }

    /// The legs before a player joined count as hurt.
    fn end_leg(&self, score_tracker: &mut ScoreTracker, has_reached_its_end: bool) {
        score_tracker.card.unhurt.resize(self.leg_progress.progress.taken.len(), false);
        score_tracker.card.unhurt.push(!std::mem::take(&mut score_tracker.is_hurt) && has_reached_its_end);
    }

    fn parts(&self, player: Player, score_tracker: &ScoreTracker, ending: &Ending) -> Vec<(ScorePart, u64)> {
        let tuning = &self.game.tuning;
        let has_escaped = ending.outcome == Outcome::Escaped;
        let usual = tuning.score;
        let night = tuning.night_score;
        let times = |points: u16, count: u64| u64::from(points).saturating_mul(count);
        let at_dawn = |amount: u16| if has_escaped { amount.into() } else { 0 };
        let mut parts = vec![
            (ScorePart::Road, times(night.per_leg, self.hundredths_of_legs(player, has_escaped)) / 100),
            (
                ScorePart::Unhurt,
                streaks(&score_tracker.card.unhurt)
                    .map(|before| times(night.unhurt, 1) + times(night.streak, before))
                    .sum(),
            ),
            (ScorePart::Rescues, times(usual.per_rescue, ending.saved.into())),
            (ScorePart::Detours, times(night.per_detour, score_tracker.detours.len() as u64)),
            (ScorePart::Health, times(usual.per_health, at_dawn(self.health[player].0))),
            (ScorePart::Oil, times(night.per_oil, at_dawn(self.flames[player].oil().unwrap_or(0)))),
            (ScorePart::Escape, times(usual.escape, has_escaped.into())),
        ];
        let sum: u64 = parts.iter().map(|&(_, points)| points).sum();
        parts.push((
            ScorePart::Depth,
            times(night.percent_per_depth, sum.saturating_mul(tuning.loadout.depth.into())) / 100,
        ));
        parts
    }

    fn hundredths_of_legs(&self, player: Player, has_escaped: bool) -> u64 {
        let trail = self.game.trail();
        let of_this = Ratio::of(trail.along(self.journeys[player].furthest_node).0, trail.along(trail.last()).0);
        100 * self.leg_progress.progress.taken.len() as u64 + if has_escaped { 100 } else { of_this.percent().into() }
    }
}

/// For each leg walked unhurt, how many in a row were before it.
fn streaks(unhurt: &[bool]) -> impl Iterator<Item = u64> {
    unhurt.split(|&unhurt| !unhurt).flat_map(|streak| 0..streak.len() as u64)
}

/// Replaces the simple score that `DecideOutcome` put in the party's summary.
fn update_party_score(events: &mut [SyncEvent], player: Player, score: u64) {
    for event in events {
        if let SyncEvent::Summaries { tales } = event {
            tales.iter_mut().filter(|summary| summary.who == player.id).for_each(|summary| summary.score = score);
        }
    }
}
