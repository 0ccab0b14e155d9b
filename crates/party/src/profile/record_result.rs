//! Decides whether a game counts for this player, and adds its result to their progress.

use std::path::Path;

use woodlands_core::common::LanternKind;
use woodlands_core::level::{BuiltIn, Origin};
use woodlands_game::protocol::{GameId, GameInfo, GameResult, Outcome, Played};
use woodlands_game::server::Setup;
use woodlands_session::session::SessionInfo;

use super::{NightStats, Progress, Reward, Score};

/// Whether a game counts for a player, or why it does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Counts,
    Practice,
    /// Another game was the player's first try at this daily night.
    DailyRetry,
    /// The game has ended once already, in another copy of its session.
    AlreadyCounted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    BestTime,
    /// The place in the score table, from 1.
    Rank(usize),
}

/// What a result has added to the player's progress.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Awards {
    /// If this is set, nothing was added.
    pub is_practice: bool,
    pub placing: Option<Placing>,
    pub rewards: Vec<Reward>,
}

impl Progress {
    /// Describes a new single-player game. It is practice if that is asked for, if the player has not unlocked its
    /// outfit, or if it is a daily night that they have tried before.
    pub fn new_game_info(&self, setup: &Setup, origin: Option<Origin>, is_practice: bool) -> SessionInfo {
        let is_unlocked = match origin {
            Some(Origin::Night(outfit)) => self.earned.allowed(outfit) == outfit,
            _ => setup.tuning.loadout.lantern == LanternKind::Storm,
        };
        let mut info = SessionInfo::new(setup, origin);
        info.practice |= is_practice || !is_unlocked || self.standing(&info.game_info()) != Standing::Counts;
        info.scored = !info.practice && info.origin.as_ref().is_some_and(Origin::is_generated);
        info
    }

    pub fn standing(&self, game: &GameInfo) -> Standing {
        if self.has_counted(game.id) {
            Standing::AlreadyCounted
        } else if game.daily.is_some_and(|day| self.has_other_try(day, game.id)) {
            Standing::DailyRetry
        } else if game.is_practice {
            Standing::Practice
        } else {
            Standing::Counts
        }
    }

    /// Call this as soon as a game is played, so that leaving a daily night early does not give another first try.
    pub fn record_try(&mut self, game: &GameInfo) {
        if let Some(day) = game.daily
            && self.games.first_try(day).is_none()
            && !self.has_other_try(day, game.id)
        {
            self.games.first_tries.push((day, game.id));
        }
    }

    /// The only way in which a game earns a score, a best time or an unlock. `session` is its recording.
    pub fn apply(&mut self, result: &GameResult, session: Option<&Path>) -> Awards {
        self.record_try(&result.game);
        if self.standing(&result.game) != Standing::Counts {
            return Awards { is_practice: true, ..Awards::default() };
        }
        self.games.counted.push(result.game.id);
        let rewards =
            if result.earns_unlocks { self.earned.add(result.ending.saved, night_stats(result)) } else { Vec::new() };
        let is_placed = !result.together || matches!(&result.played, Played::Level(key) if is_party_key(key));
        let placing = if is_placed { self.place(result, session) } else { None };
        Awards { is_practice: false, placing, rewards }
    }

    fn has_counted(&self, id: GameId) -> bool {
        if id.nonce != 0 {
            return self.games.counted.contains(&id);
        }
        // Earlier releases kept no log. But a score names its session, and that name begins with the start time.
        let start = SessionInfo::format_time(id.started, SessionInfo::TIME_IN_NAME);
        let mut sessions = self.nights().iter().chain(self.runs()).filter_map(|score| score.session.as_ref());
        self.games.counted.contains(&id) || sessions.any(|name| name.starts_with(&start))
    }

    fn has_other_try(&self, day: u64, id: GameId) -> bool {
        match self.games.first_try(day) {
            Some(first) => first != id,
            // A daily that ended in an earlier release has a score, but is not in the log.
            None => self.nights().iter().any(|score| score.daily && score.seed == day),
        }
    }

    /// Whether this game would use up the player's one try at today's night.
    pub fn is_first_try_today(&self, game: &GameInfo) -> bool {
        let today = Origin::DailyNight.fresh_seed();
        game.daily == Some(today) && !self.has_other_try(today, game.id)
    }

    fn place(&mut self, result: &GameResult, session: Option<&Path>) -> Option<Placing> {
        if let Played::Level(key) = &result.played {
            let has_escaped = result.ending.outcome == Outcome::Escaped;
            return (has_escaped && self.add_time(key, result.ticks)).then_some(Placing::BestTime);
        }
        Score::of(result, session).map(|score| Placing::Rank(self.add_run(score)))
    }
}

impl Score {
    /// `None` for a game that has no score table.
    pub(super) fn of(result: &GameResult, session: Option<&Path>) -> Option<Self> {
        let ending = result.ending;
        let (outfit, daily) = match result.played {
            Played::Night { outfit, is_daily } => (Some(outfit), is_daily),
            Played::OldForest { is_daily } => (None, is_daily),
            Played::Level(_) | Played::Other => return None,
        };
        Some(Self {
            score: ending.score,
            seed: result.seed,
            difficulty: result.difficulty,
            daily,
            turns: result.takes_turns,
            slowed: result.is_slowed,
            date: SessionInfo::format_time(result.game.id.started, "%Y-%m-%d"),
            ticks: result.ticks,
            saved: ending.saved,
            killer: ending.killer,
            ran_dry: ending.outcome != Outcome::Escaped && ending.killer.is_none(),
            session: session.and_then(Path::file_stem).map(|name| name.to_string_lossy().into_owned()),
            outfit,
        })
    }
}

/// Whether a host could honestly have sent this key: it is a built-in level's name, or a checksum alone.
fn is_party_key(key: &str) -> bool {
    let is_checksum = |digits: &str| digits.len() == 8 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    key.strip_prefix('#').is_some_and(is_checksum) || BuiltIn::named(key).is_some_and(|level| level.name == key)
}

fn night_stats(result: &GameResult) -> Option<NightStats> {
    let Played::Night { outfit, .. } = result.played else { return None };
    Some(NightStats {
        depth: outfit.depth,
        has_escaped: result.ending.outcome == Outcome::Escaped,
        legs_unhurt: result.legs_unhurt,
        oil: result.oil,
    })
}
