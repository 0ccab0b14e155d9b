//! What a game adds to the player's progress.

use std::path::Path;

use crate::client::View;
use crate::level::Level;
use crate::profile::{Folders, NightWalked, Progress, Reward, Score};
use crate::protocol::Outcome;
use crate::session::About;

/// Something for the end screen to praise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Honour {
    BestTime,
    /// Its place among the runs or the nights, from 1.
    Rank(usize),
}

#[derive(Clone, Debug, Default)]
pub struct Honours {
    pub praise: Option<Honour>,
    pub rewards: Vec<Reward>,
}

/// Notes the creatures met, and the result if the game has one that counts.
pub fn note(
    view: &View,
    about: &About,
    level: &Level,
    session: Option<&Path>,
    folders: &Folders,
) -> Result<Honours, String> {
    Progress::update(&folders.progress(), |progress| {
        progress.meet(view.met().iter().copied());
        if about.practice || about.together {
            return Honours::default();
        }
        Honours {
            rewards: earn(view, about.scored && about.counts_as_a_night(), progress),
            praise: rank(view, about, level, session, progress),
        }
    })
}

/// Counts a game towards the lanterns and depths, if it has ended.
pub fn earn(view: &View, is_night: bool, progress: &mut Progress) -> Vec<Reward> {
    let Some(ending) = view.me().ending else { return Vec::new() };
    let night = is_night.then(|| NightWalked {
        depth: view.tuning().outfit.depth,
        has_escaped: ending.outcome == Outcome::Escaped,
        legs_unhurt: view.scorecard().legs_unhurt(),
        oil: view.oil().unwrap_or(0),
    });
    progress.earned.add(ending.saved, night)
}

fn rank(view: &View, about: &About, level: &Level, session: Option<&Path>, progress: &mut Progress) -> Option<Honour> {
    let (ending, origin, ticks) = (view.me().ending?, about.origin.as_ref()?, view.tick() + 1);
    let has_escaped = ending.outcome == Outcome::Escaped;
    if !about.scored {
        return (has_escaped && progress.add_time(&origin.key_of(level), ticks)).then_some(Honour::BestTime);
    }
    Some(Honour::Rank(progress.add_run(Score {
        score: ending.score,
        seed: about.seed,
        difficulty: about.difficulty,
        daily: origin.is_daily(),
        turns: about.takes_turns,
        date: about.started_as("%Y-%m-%d"),
        ticks,
        saved: ending.saved,
        killer: ending.killer,
        ran_dry: !has_escaped && ending.killer.is_none(),
        session: session.and_then(Path::file_stem).map(|name| name.to_string_lossy().into_owned()),
        outfit: origin.is_night().then(|| origin.outfit()),
    })))
}
