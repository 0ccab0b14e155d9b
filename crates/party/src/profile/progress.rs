//! The progress file: best times, scores, known creatures, unlocks and the story.

use std::cmp::Reverse;
use std::path::Path;

use serde::{Deserialize, Serialize};
use woodlands_core::common::{Difficulty, EnemyKind, Loadout};
use woodlands_core::fs;
use woodlands_core::level::{Level, Origin};
use woodlands_core::parse::{Report, printable};
use woodlands_core::sort;
use woodlands_game::client::EncounterResult;

use super::counted_games::CountedGames;
use super::story::StoryProgress;
use super::{KnownCreatures, Unlocks, ron_file};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    format: u32,
    best_times: Vec<BestTime>,
    /// Scores from a game mode of earlier releases, the best first.
    runs: Vec<Score>,
    /// The best first. Nights are scored differently from `runs`, so they are ranked separately.
    nights: Vec<Score>,
    /// The bestiary of format 1. It is read and migrated, never written.
    #[serde(skip_serializing)]
    met: Vec<EnemyKind>,
    pub bestiary: KnownCreatures,
    pub earned: Unlocks,
    pub(super) games: CountedGames,
    pub story: StoryProgress,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct BestTime {
    /// The key from [`Origin::key_of`]. The first release stored a file's path here.
    level: String,
    ticks: u32,
}

impl BestTime {
    /// Replaces a stored path with the level's key. If the file is gone, the key has its name and no checksum.
    fn replace_path_with_key(&mut self) {
        let path = Path::new(&self.level);
        if path.has_root() {
            let origin = Origin::File(path.to_owned());
            let level = path.is_file().then(|| Level::load(path).ok());
            self.level = level.flatten().map_or_else(|| origin.key() + "#", |level| origin.key_of(&level));
        }
    }

    /// Whether the key or the checksum is the same, so that a renamed level keeps its time.
    fn is_same_level(&self, key: &str) -> bool {
        let checksum = |key| str::rsplit_once(key, '#').map(|(_, checksum)| checksum).filter(|it| !it.is_empty());
        self.level == key || checksum(key).is_some_and(|own| checksum(&self.level) == Some(own))
    }

    /// Like `is_same_level`, but a best time with no checksum matches any level with the same file name.
    fn matches(&self, key: &str) -> bool {
        self.is_same_level(key)
            || self.level.strip_suffix('#').is_some_and(|name| key.rsplit_once('#').is_some_and(|it| it.0 == name))
    }
}

/// One row of the score table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[allow(clippy::struct_field_names, clippy::struct_excessive_bools, reason = "the fields are those of the file")]
pub struct Score {
    pub score: u64,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub daily: bool,
    pub turns: bool,
    /// Whether any of it was played at less than full speed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub slowed: bool,
    /// The day on which it began.
    pub date: String,
    pub ticks: u32,
    pub saved: u32,
    /// `None` for an escape, and for a death from running out of oil (`ran_dry`).
    pub killer: Option<EnemyKind>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ran_dry: bool,
    /// The name of its session.
    pub session: Option<String>,
    /// `None` unless the game was a night.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outfit: Option<Loadout>,
}

impl Default for Progress {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            best_times: Vec::new(),
            runs: Vec::new(),
            nights: Vec::new(),
            met: Vec::new(),
            bestiary: KnownCreatures::default(),
            earned: Unlocks::default(),
            games: CountedGames::default(),
            story: StoryProgress::default(),
        }
    }
}

impl Progress {
    const FORMAT: u32 = 4;

    pub fn load(path: &Path) -> Result<Self, Report> {
        Self::load_unmigrated(path).map(Self::migrated)
    }

    fn load_unmigrated(path: &Path) -> Result<Self, Report> {
        let mut progress: Self = ron_file::read_or_default(&ron_file::open(path)?, Self::FORMAT, |_| Vec::new())?;
        progress.runs.iter_mut().chain(&mut progress.nights).for_each(|run| run.date = printable(&run.date));
        Ok(progress)
    }

    fn migrated(mut self) -> Self {
        self.best_times.iter_mut().for_each(BestTime::replace_path_with_key);
        for kind in std::mem::take(&mut self.met) {
            self.bestiary.mark_understood(kind);
        }
        if std::mem::replace(&mut self.format, Self::FORMAT) < 2 {
            self.earned.add(self.runs.iter().fold(0, |saved, run| run.saved.saturating_add(saved)), None);
        }
        self
    }

    /// Loads, changes and saves the file. A file that cannot be read is never overwritten.
    pub fn update<T>(path: &Path, change: impl FnOnce(&mut Self) -> T) -> Result<T, String> {
        // Another process may be saving too. If the file system has no locks, go on without one.
        let _turn = ron_file::make_folder_of(path).and_then(|()| fs::wait_for_lock(path));
        let before = Self::load_unmigrated(path).map_err(|_| ron_file::unreadable_message(path))?;
        let mut progress = before.clone().migrated();
        let result = change(&mut progress);
        if progress != before {
            ron_file::write(path, &ron_file::to_ron(&progress)?)?;
        }
        Ok(result)
    }

    pub fn best_time(&self, level: &str) -> Option<u32> {
        self.best_times.iter().filter(|best| best.matches(level)).map(|best| best.ticks).min()
    }

    /// Records an escape from a level. Returns whether it is the best time.
    pub fn add_time(&mut self, level: &str, ticks: u32) -> bool {
        let is_best = self.best_time(level).is_none_or(|best| ticks < best);
        if is_best {
            self.best_times.retain(|best| !best.is_same_level(level));
            self.best_times.push(BestTime { level: level.to_owned(), ticks });
        }
        is_best
    }

    pub fn runs(&self) -> &[Score] {
        &self.runs
    }

    pub fn nights(&self) -> &[Score] {
        &self.nights
    }

    /// Adds a score to its table, and returns its rank there, from 1.
    pub fn add_run(&mut self, run: Score) -> usize {
        let table = if run.outfit.is_some() { &mut self.nights } else { &mut self.runs };
        let rank = table.iter().filter(|other| other.score >= run.score).count() + 1;
        table.push(run);
        sort::by_key(table, |run| Reverse(run.score));
        rank
    }

    pub fn meet(&mut self, kinds: impl IntoIterator<Item = EnemyKind>) {
        for kind in kinds {
            self.bestiary.learn(kind, EncounterResult::Met);
        }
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
    fn games_that_end_at_once_are_all_kept() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("new/progress.ron");
        let add = || Progress::update(&path, |progress| progress.add_run(Score::default())).unwrap();
        std::thread::scope(|scope| (0..16).for_each(|_| drop(scope.spawn(add))));
        assert_eq!(Progress::load(&path).unwrap().runs.len(), 16);
    }

    #[test]
    fn an_empty_file_is_no_progress_yet() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("progress.ron");
        for text in ["", "\u{feff} \r\n", "// cleared"] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(Progress::update(&path, |progress| progress.add_time("bog", 1)), Ok(true));
            assert_eq!(Progress::load(&path).unwrap().best_time("bog"), Some(1));
        }
    }

    #[test]
    fn times_kept_by_path_follow_their_levels() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("progress.ron");
        let levels = [("a", "@=>", 10), ("b", "@==>", 20)].map(|(folder, row, ticks)| {
            let file = home.path().join(folder).join("mine.ron");
            ron_file::make_folder_of(&file).unwrap();
            std::fs::write(&file, format!("Level(chunks: [Chunk(rows: [{row:?}])])")).unwrap();
            (Level::load(&file).unwrap(), format!("(level: {:?}, ticks: {ticks})", file.to_str().unwrap()))
        });
        std::fs::write(&path, format!("(best_times: [{}, {}])", levels[0].1, levels[1].1)).unwrap();
        Progress::update(&path, |_| ()).unwrap();
        assert!(!std::fs::read_to_string(&path).unwrap().contains(['/', '\\']));
        let progress = Progress::load(&path).unwrap();
        let moved = Origin::File("elsewhere/renamed.ron".into());
        assert_eq!(levels.map(|(level, _)| progress.best_time(&moved.key_of(&level))), [Some(10), Some(20)]);
    }

    #[test]
    fn a_file_that_cannot_be_read_is_never_overwritten() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("progress.ron");
        for text in ["(runs: [(score: 9000", "(format: 5)"] {
            std::fs::write(&path, text).unwrap();
            assert!(Progress::update(&path, |progress| progress.add_time("bog", 1)).is_err());
            assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
        }
    }
}
