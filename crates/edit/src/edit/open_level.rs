//! A level that is open in the editor: its document, its file, its unsaved copy, and the work done in the background.

use std::path::Path;
use std::sync::Arc;

use woodlands_core::common::{Difficulty, Tuning, Variant};
use woodlands_core::grid::Tile;
use woodlands_core::parse::{Report, Source, same_name};
use woodlands_game::server::Setup;
use woodlands_party::profile::Folders;

use super::checking::{Checked, Problem, Surroundings, check};
use super::chunks::new_level;
use super::document::{Document, Version};
use super::level_file::LevelFile;
use super::name_references::{Tie, ties};
use super::playtest::BotRun;
use super::recovery::Recovery;
use super::worker::Worker;

pub struct OpenLevel {
    pub document: Document,
    pub file: LevelFile,
    /// The version that the file holds, or that a level with no file began as.
    saved: Version,
    /// Whether the file has changed on disk under unsaved work.
    pub has_conflict: bool,
    recovery: Recovery,
    surroundings: Surroundings,
    /// The version that was last handed to the checker and to `recovery`.
    published: Option<Version>,
    checker: Worker<(Checked, Vec<Tie>)>,
    pub problems: Vec<Problem>,
    pub ties: Vec<Tie>,
    /// The game of the last version that had no errors.
    pub last_playable: Option<Setup>,
    pub variants: Vec<Variant>,
    bot: Worker<Result<BotRun, String>>,
    bot_tries: u64,
    pub bot_run: Option<BotRun>,
    /// Something to tell the author.
    pub notice: Option<String>,
}

/// What has happened in the background.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum News {
    Checked,
    BotFinished,
    FileChanged,
    Notice,
}

impl OpenLevel {
    /// If there is no such file, the level begins as `template`, or else as a plain trail.
    pub fn open(
        path: &Path,
        template: Option<&str>,
        folders: &Folders,
        tuning: Option<Source>,
    ) -> Result<Self, Report> {
        let refuse = |why: &str| Report::about(&path.to_string_lossy(), why);
        let mut file = LevelFile::at(path);
        let text = file.load()?.unwrap_or_else(|| template.map_or_else(|| new_level(&title_of(path)), str::to_owned));
        let document = Document::new(&text);
        let level = document.level();
        if !(same_name(level.name(), "Level") || level.field("chunks").is_some() || Source::new("", &text).is_blank()) {
            return Err(refuse("it is not a level, which begins with `Level(`"));
        }
        let recovery =
            Recovery::open(&folders.unsaved(), path).map_err(|_| refuse("another Woodlands is editing it"))?;
        let mut open_level = Self {
            saved: Arc::clone(level),
            document,
            file,
            has_conflict: false,
            recovery,
            surroundings: Surroundings { path: path.to_owned(), tuning },
            published: None,
            checker: Worker::start(),
            problems: Vec::new(),
            ties: Vec::new(),
            last_playable: None,
            variants: Vec::new(),
            bot: Worker::start(),
            bot_tries: 0,
            bot_run: None,
            notice: None,
        };
        if let Some((unsaved, checksum)) = open_level.recovery.read().filter(|(unsaved, _)| *unsaved != text) {
            open_level.document.replace_text(&unsaved);
            open_level.document.commit(open_level.start());
            open_level.has_conflict = open_level.file.exists() && checksum != open_level.file.checksum();
            open_level.notice = Some("Your unsaved work is back. Undo goes back to what was saved.".to_owned());
        }
        open_level.publish();
        Ok(open_level)
    }

    /// The start of the leg that is shown, or else its corner.
    pub fn start(&self) -> Tile {
        let leg_layout = self.document.leg_layout();
        leg_layout.find('@').first().copied().unwrap_or(leg_layout.bounds().corner)
    }

    pub fn has_unsaved_work(&self) -> bool {
        *self.document.committed() != self.saved
    }

    pub fn tuning(&self) -> Arc<Tuning> {
        self.last_playable.as_ref().map_or_else(|| Tuning::of(Difficulty::Normal), |setup| Arc::clone(&setup.tuning))
    }

    /// Has the last committed version checked and kept safe, if it is new.
    pub fn publish(&mut self) {
        let version = Arc::clone(self.document.committed());
        if self.published.replace(Arc::clone(&version)).is_some_and(|last| Arc::ptr_eq(&last, &version)) {
            return;
        }
        self.update_recovery();
        let surroundings = self.surroundings.clone();
        self.checker.run(move || (check(&version, &surroundings), ties(&version)));
    }

    fn update_recovery(&mut self) {
        if self.has_unsaved_work() {
            // After a conflict no checksum may match, so that the conflict is found again.
            let checksum = self.file.checksum() ^ u32::from(self.has_conflict);
            self.recovery.keep(Arc::clone(self.document.committed()), checksum);
        } else {
            self.recovery.discard();
        }
    }

    pub fn is_checking(&self) -> bool {
        self.checker.is_busy()
    }

    pub fn is_bot_playing(&self) -> bool {
        self.bot.is_busy()
    }

    /// Checks the level here and now, and gives its game if it has no errors.
    pub fn playable(&mut self) -> Option<Setup> {
        let Checked { problems, setup, .. } = check(self.document.committed(), &self.surroundings);
        self.problems = problems;
        setup
    }

    /// Lets the bot try the leg that is shown, on the next seed.
    pub fn start_bot(&mut self) {
        let version = Arc::clone(self.document.committed());
        let surroundings = self.surroundings.clone();
        let leg = self.document.leg_layout().leg;
        let seed = self.bot_tries;
        self.bot_tries += 1;
        self.bot.run(move || {
            let setup = check(&version, &surroundings).setup.ok_or("The bot cannot try a level that has errors.")?;
            BotRun::play(&setup, leg, seed)
        });
    }

    /// Takes in the next thing that has happened. The file is looked at only while no edit is under way.
    pub fn poll(&mut self, is_at_rest: bool) -> Option<News> {
        if let Some((checked, ties)) = self.checker.take() {
            self.problems = checked.problems;
            self.ties = ties;
            if checked.setup.is_some() {
                self.last_playable = checked.setup;
                self.variants = checked.variants;
            }
            return Some(News::Checked);
        }
        if let Some(run) = self.bot.take() {
            self.notice = Some(run.as_ref().map_or_else(String::clone, BotRun::summary));
            self.bot_run = run.ok();
            return Some(News::BotFinished);
        }
        if let Some(error) = self.recovery.take_error() {
            self.notice = Some(format!("Unsaved work would not survive a crash: {error}"));
            return Some(News::Notice);
        }
        if !(is_at_rest && self.file.poll()) {
            return None;
        }
        self.has_conflict = self.has_unsaved_work();
        if !self.has_conflict {
            let loaded = "The file changed on disk, and has been loaded. Undo brings yours back.";
            self.notice = Some(self.reload().map_or_else(|why| why, |()| loaded.to_owned()));
        }
        Some(News::FileChanged)
    }

    fn reload(&mut self) -> Result<(), String> {
        let text = self.file.load().map_err(|report| report.to_string().lines().take(1).collect::<String>())?;
        self.document.replace_text(&text.ok_or("The file has gone.")?);
        self.document.commit(self.start());
        self.now_matches_file();
        Ok(())
    }

    fn now_matches_file(&mut self) {
        self.saved = Arc::clone(self.document.committed());
        self.has_conflict = false;
        self.update_recovery();
        self.publish();
    }

    /// Does not save over a change on disk: it sets `has_conflict` instead.
    pub fn save(&mut self) -> Result<String, String> {
        self.has_conflict |= self.file.has_changed();
        if self.has_conflict { Err("The file has changed on disk.".to_owned()) } else { self.write() }
    }

    fn write(&mut self) -> Result<String, String> {
        self.file.save(&self.document.committed().to_string()).map_err(not_saved)?;
        self.now_matches_file();
        Ok(format!("Saved {}", self.file.path.display()))
    }

    /// Ends a conflict by saving. The version on disk is kept beside the file.
    pub fn keep_mine(&mut self) -> Result<String, String> {
        if !self.file.path.exists() {
            return self.write();
        }
        let copy = self.file.keep_beside(None).map_err(not_saved)?;
        self.write().map(|_| format!("Saved. The other version is in {copy}."))
    }

    /// Ends a conflict by loading the file. The editor's version is kept beside it.
    pub fn take_theirs(&mut self) -> Result<String, String> {
        let copy = self.file.keep_beside(Some(&self.document.committed().to_string())).map_err(not_saved)?;
        self.reload().map(|()| format!("Loaded. Your version is in {copy}."))
    }

    /// Saves to a new file in the same folder, and goes on editing that one.
    pub fn save_as(&mut self, name: &str, folders: &Folders) -> Result<String, String> {
        let has_extension = Path::new(name).extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
        let path = self.file.path.with_file_name(if has_extension { name.to_owned() } else { format!("{name}.ron") });
        if path == self.file.path {
            return self.save();
        }
        if path.exists() {
            return Err("There is a file of that name already.".to_owned());
        }
        let recovery = Recovery::open(&folders.unsaved(), &path).map_err(not_saved)?;
        if recovery.read().is_some() {
            return Err("There is unsaved work on a level of that name.".to_owned());
        }
        let mut file = LevelFile::at(&path);
        file.save(&self.document.committed().to_string()).map_err(not_saved)?;
        self.discard();
        self.recovery = recovery;
        self.file = file;
        self.surroundings.path = path;
        self.now_matches_file();
        Ok(format!("Saved {}", self.file.path.display()))
    }

    /// Gives up the unsaved work, as the author leaves.
    pub fn discard(&mut self) {
        self.recovery.discard();
    }
}

#[allow(clippy::needless_pass_by_value, reason = "`map_err` passes it so")]
fn not_saved(error: std::io::Error) -> String {
    format!("Not saved: {error}")
}

/// "The Gate" for `the-gate.ron`.
fn title_of(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    stem.split(['-', '_', ' ']).map(capitalised).collect::<Vec<String>>().join(" ")
}
