//! What a game adds to the player's progress.

use std::path::Path;

use crate::client::View;
use crate::level::{Level, Origin};
use crate::profile::{Folders, Progress, Score};
use crate::session::About;

/// Something for the end screen to praise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Honour {
    BestTime,
    /// Its place among the runs, from 1.
    Rank(usize),
}

/// Notes the creatures met, and the result if the game has one that counts.
pub fn note(
    view: &View,
    about: &About,
    level: &Level,
    session: Option<&Path>,
    folders: &Folders,
) -> Result<Option<Honour>, String> {
    let ending = view.me().ending;
    Progress::update(&folders.progress(), |progress| {
        progress.meet(view.met().iter().copied().chain(ending.and_then(|ending| ending.killer)));
        let (ending, origin, ticks) =
            (ending.filter(|_| !about.practice && !about.together)?, about.origin.as_ref()?, view.tick() + 1);
        if !about.scored {
            return (ending.killer.is_none() && progress.add_time(&origin.key_of(level), ticks))
                .then_some(Honour::BestTime);
        }
        Some(Honour::Rank(progress.add_run(Score {
            score: ending.score,
            seed: about.seed,
            difficulty: about.difficulty,
            daily: *origin == Origin::Daily,
            turns: about.takes_turns,
            date: about.started_as("%Y-%m-%d"),
            ticks,
            saved: ending.saved,
            killer: ending.killer,
            session: session.and_then(Path::file_stem).map(|name| name.to_string_lossy().into_owned()),
        })))
    })
}
