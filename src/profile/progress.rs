//! What the player has done: best times, best runs, and the creatures that they have met.

use std::cmp::Reverse;
use std::fs::File;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{read_or_default, write_ron};
use crate::rules::{Difficulty, EnemyKind};
use crate::text::{Report, printable};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    format: u32,
    best_times: Vec<BestTime>,
    /// The best first.
    runs: Vec<Score>,
    met: Vec<EnemyKind>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct BestTime {
    /// A built-in level's name, or a file's path.
    level: String,
    ticks: u32,
}

/// A run that has ended.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_field_names, reason = "the names are those of the file")]
pub struct Score {
    pub score: u64,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub daily: bool,
    pub turns: bool,
    /// The day on which it began.
    pub date: String,
    pub ticks: u32,
    pub saved: u32,
    /// `None` for an escape.
    pub killer: Option<EnemyKind>,
    /// The name of its session.
    pub session: Option<String>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { format: Self::FORMAT, best_times: Vec::new(), runs: Vec::new(), met: Vec::new() }
    }
}

impl Progress {
    const FORMAT: u32 = 1;

    pub fn load(path: &Path) -> Result<Self, Report> {
        let mut progress: Self = read_or_default(path, Self::FORMAT, |_| Vec::new())?;
        progress.runs.iter_mut().for_each(|run| run.date = printable(&run.date));
        Ok(progress)
    }

    /// Changes the file. One that cannot be read is left as it is, and the error says why.
    pub fn update<T>(path: &Path, change: impl FnOnce(&mut Self) -> T) -> Result<T, String> {
        // Another Woodlands may be ending a game too. Without a folder to lock, there is no file to lose.
        let folder = path.parent().and_then(|folder| File::open(folder).ok());
        let _lock = folder.filter(|folder| folder.lock().is_ok());
        let before = Self::load(path).map_err(|_| format!("{} has errors, and is left as it is", path.display()))?;
        let mut progress = before.clone();
        let result = change(&mut progress);
        if progress != before {
            write_ron(path, &progress).map_err(|error| format!("{error} ({})", path.display()))?;
        }
        Ok(result)
    }

    pub fn best_time(&self, level: &str) -> Option<u32> {
        self.best_times.iter().find(|best| best.level == level).map(|best| best.ticks)
    }

    /// Notes an escape from a level. True if it is the quickest yet.
    pub fn add_time(&mut self, level: &str, ticks: u32) -> bool {
        let is_best = self.best_time(level).is_none_or(|best| ticks < best);
        if is_best {
            self.best_times.retain(|best| best.level != level);
            self.best_times.push(BestTime { level: level.to_owned(), ticks });
        }
        is_best
    }

    pub fn runs(&self) -> &[Score] {
        &self.runs
    }

    /// Notes a run, and gives its rank from 1.
    pub fn add_run(&mut self, run: Score) -> usize {
        let rank = self.runs.iter().filter(|other| other.score >= run.score).count() + 1;
        self.runs.push(run);
        self.runs.sort_by_key(|run| Reverse(run.score));
        rank
    }

    pub fn has_met(&self, kind: EnemyKind) -> bool {
        self.met.contains(&kind)
    }

    pub fn meet(&mut self, kinds: impl IntoIterator<Item = EnemyKind>) {
        self.met.extend(kinds);
        self.met.sort_unstable();
        self.met.dedup();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_quicker_escape_is_a_best_time() {
        let mut progress = Progress::default();
        assert_eq!([90, 120, 60].map(|ticks| progress.add_time("bog", ticks)), [true, false, true]);
        assert_eq!((progress.best_time("bog"), progress.best_time("fen")), (Some(60), None));
    }

    #[test]
    fn runs_are_ranked_by_score_and_kept_in_the_file() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new/progress.ron");
        let add = |score| {
            Progress::update(&path, |progress| progress.add_run(Score { score, seed: u64::MAX, ..Score::default() }))
        };
        assert_eq!([10, 30, 20].map(add), [Ok(1), Ok(1), Ok(2)]);
        let runs = Progress::load(&path).unwrap().runs;
        assert_eq!(
            runs.iter().map(|run| (run.score, run.seed)).collect::<Vec<_>>(),
            [30, 20, 10].map(|score| (score, u64::MAX))
        );
    }

    #[test]
    fn a_file_that_cannot_be_read_is_never_overwritten() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("progress.ron");
        for text in ["(runs: [(score: 9000", "(format: 2)"] {
            std::fs::write(&path, text).unwrap();
            assert!(Progress::update(&path, |progress| progress.add_time("bog", 1)).is_err());
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }
}
