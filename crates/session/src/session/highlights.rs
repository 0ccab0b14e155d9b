//! Finds a game's narrow escapes, for clips.

use std::ops::Range;

use woodlands_core::grid::Ticks;
use woodlands_core::sort;
use woodlands_game::protocol::PlayerId;

use super::error::SessionError;
use super::file::Session;
use super::replay::Replay;

/// A moment shows this much of what led to its worst tick, and then this much of what followed.
const LEAD_IN: u32 = Ticks::seconds(5).0;
const LEAD_OUT: u32 = Ticks::seconds(3).0;
const LENGTH: u32 = LEAD_IN + LEAD_OUT;
/// With the game's end, they last under a minute.
const MOST_ESCAPES: usize = 6;
/// A tick's peril is summed with that of the ticks this near, so that a brush does not beat a struggle.
const SPREAD: usize = Ticks::seconds(1).0 as usize;
/// The peril of losing one point of health.
const PER_WOUND: f64 = 10.0;
/// A moment with less is no narrow escape. It is about a second with a creature a few steps away.
const LEAST_PERIL: f64 = 150.0;

/// The moments of one player's game, as ranges of ticks.
pub struct Highlights {
    /// The narrowest first.
    escapes: Vec<Range<u32>>,
    end: Range<u32>,
}

impl Highlights {
    pub fn of(session: &Session, player: PlayerId) -> Result<Self, SessionError> {
        let mut replay = Replay::new(session.clone(), player)?;
        let first = replay.view().tick();
        let mut health = replay.view().health();
        let mut perils = Vec::new();
        for tick in first..session.ticks() {
            replay.seek(tick)?;
            let view = replay.view();
            let wound = std::mem::replace(&mut health, view.health()).saturating_sub(view.health());
            perils.push(view.peril() + PER_WOUND * f64::from(wound));
        }
        Ok(Self::from_perils(first, &perils))
    }

    /// `perils` has one value for each tick from `first` on.
    fn from_perils(first: u32, perils: &[f64]) -> Self {
        let count = perils.len() as u32;
        let end = count.saturating_sub(LENGTH)..count;
        let around = |tick: usize| perils[tick.saturating_sub(SPREAD)..perils.len().min(tick + SPREAD)].iter().sum();
        let mut totals: Vec<f64> = (0..perils.len()).map(around).collect();
        // A peril that lasts to the end was not escaped. Only its onset is worth a moment.
        let onset = totals.iter().rposition(|&total| total < LEAST_PERIL).map_or(0, |calm| calm + 1);
        totals.truncate(onset + 2 * SPREAD);
        let mut escapes: Vec<Range<u32>> = Vec::new();
        while escapes.len() < MOST_ESCAPES {
            let moment = |tick: u32| tick.saturating_sub(LEAD_IN)..tick + LEAD_OUT;
            let is_free =
                |new: Range<u32>| escapes.iter().chain([&end]).all(|it| new.end <= it.start || it.end <= new.start);
            let free = (0..).zip(&totals).filter(|&(tick, &total)| total >= LEAST_PERIL && is_free(moment(tick)));
            let Some((worst, _)) = free.max_by(|one, other| one.1.total_cmp(other.1)) else { break };
            escapes.push(moment(worst));
        }
        let in_session = |ticks: Range<u32>| first + ticks.start..first + ticks.end;
        Self { escapes: escapes.into_iter().map(in_session).collect(), end: in_session(end) }
    }

    /// The narrowest escape, or the end if there was none.
    pub fn best(&self) -> Range<u32> {
        self.escapes.first().unwrap_or(&self.end).clone()
    }

    /// Every escape in the order of the game, and then its end.
    pub fn reel(&self) -> Vec<Range<u32>> {
        let mut reel = self.escapes.clone();
        sort::by_key(&mut reel, |ticks| ticks.start);
        reel.push(self.end.clone());
        reel
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_calm_game_has_only_its_end() {
        let calm = Highlights::from_perils(50, &[0.1; 1000]);
        assert_eq!((calm.best(), calm.reel().len()), (810..1050, 1));
        assert_eq!(Highlights::from_perils(0, &[99.0; 10]).best(), 0..10);
    }

    #[test]
    fn a_long_death_is_shown_from_where_it_began() {
        let perils: Vec<f64> = (0..1200).map(|tick| if tick < 400 { 0.0 } else { f64::from(tick) }).collect();
        let highlights = Highlights::from_perils(0, &perils);
        assert!(highlights.best().contains(&400) && highlights.reel().len() == 2, "{:?}", highlights.reel());
    }

    #[test]
    fn the_worst_moments_are_joined_in_order_and_last_under_a_minute() {
        let mut perils = vec![0.0; 20_000];
        for peak in 1..=12 {
            perils[peak * 1500] = 200.0 + (peak * 7 % 12) as f64;
        }
        let highlights = Highlights::from_perils(0, &perils);
        let reel = highlights.reel();
        let peaks: Vec<u32> = (1..=12).filter(|peak| reel.iter().any(|it| it.contains(&(peak * 1500)))).collect();
        assert_eq!(peaks, [1, 3, 5, 6, 8, 10]);
        assert!(highlights.best().contains(&7500));
        assert!(reel.is_sorted_by(|one, next| one.end <= next.start) && reel[6].end == 20_000);
        assert!(reel.iter().map(Range::len).sum::<usize>() < 60 * 30);
    }

    #[test]
    fn the_best_moment_of_a_real_game_has_a_creature_at_hand() {
        let session = Session::open(woodlands_fixtures::sample("saves/the-long-stare.session")).unwrap();
        let highlights = Highlights::of(&session, PlayerId::FIRST).unwrap();
        assert!(!highlights.escapes.is_empty());
        let mut replay = session.replay().unwrap();
        let mut is_in_danger = |tick| {
            replay.seek(tick).unwrap();
            replay.view().mind() > 0.0 || replay.view().creatures().any(|it| it.is_seen() && it.is_active())
        };
        assert!(highlights.best().any(&mut is_in_danger));
    }
}
