//! What a game adds to the player's progress.

use std::path::Path;

use crate::client::View;
use crate::level::Level;
use crate::profile::{Folders, NightStats, Progress, Reward, Score};
use crate::protocol::Outcome;
use crate::session::SessionInfo;

/// Something for the end screen to praise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    BestTime,
    /// Its place among the runs or the nights, from 1.
    Rank(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Awards {
    pub placing: Option<Placing>,
    pub rewards: Vec<Reward>,
}

/// Notes the creatures met, and the result if the game has one that counts.
pub fn note(
    view: &View,
    about: &SessionInfo,
    level: &Level,
    session: Option<&Path>,
    folders: &Folders,
) -> Result<Awards, String> {
    Progress::update(&folders.progress(), |progress| {
        progress.meet(view.kinds_met().iter().copied());
        if about.practice || about.together {
            return Awards::default();
        }
        Awards {
            rewards: earn(view, about.scored && about.counts_as_a_night(), progress),
            placing: rank(view, about, level, session, progress),
        }
    })
}

/// Counts a game towards the lanterns and depths, if it has ended.
pub fn earn(view: &View, is_night: bool, progress: &mut Progress) -> Vec<Reward> {
    let Some(ending) = view.me().ending else { return Vec::new() };
    let night = is_night.then(|| NightStats {
        depth: view.tuning().loadout.depth,
        has_escaped: ending.outcome == Outcome::Escaped,
        legs_unhurt: view.scorecard().legs_unhurt(),
        oil: view.oil().unwrap_or(0),
    });
    progress.earned.add(ending.saved, night)
}

fn rank(
    view: &View,
    about: &SessionInfo,
    level: &Level,
    session: Option<&Path>,
    progress: &mut Progress,
) -> Option<Placing> {
    let ending = view.me().ending?;
    let origin = about.origin.as_ref()?;
    let ticks = view.tick() + 1;
    let has_escaped = ending.outcome == Outcome::Escaped;
    if !about.scored {
        return (has_escaped && progress.add_time(&origin.key_of(level), ticks)).then_some(Placing::BestTime);
    }
    Some(Placing::Rank(progress.add_run(Score {
        score: ending.score,
        seed: about.seed,
        difficulty: about.difficulty,
        daily: origin.is_daily(),
        turns: about.takes_turns,
        date: about.format_start_time("%Y-%m-%d"),
        ticks,
        saved: ending.saved,
        killer: ending.killer,
        ran_dry: !has_escaped && ending.killer.is_none(),
        session: session.and_then(Path::file_stem).map(|name| name.to_string_lossy().into_owned()),
        outfit: origin.is_night().then(|| origin.outfit()),
    })))
}
