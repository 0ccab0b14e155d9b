//! Reads the packs and levels that the list shows, each with the player's progress in it.

use std::path::Path;

use woodlands_core::common::{Content, Tuning};
use woodlands_core::grid::Ticks;
use woodlands_core::level::{BuiltIn, LevelSource, Origin, Pack, Playable, levels_in};
use woodlands_core::parse::{Report, printable};
use woodlands_party::profile::Progress;

use crate::ui::Context;
use crate::ui::widgets::Row;

const HAS_ERRORS: &str = "This file has errors. Choose it to see them.";

/// A row of the left pane: a pack, or anything else that can be played.
#[derive(Clone, Default)]
pub struct Entry {
    pub title: String,
    pub author: String,
    pub about: String,
    /// What choosing it plays. In a pack, that is the first level that has not been escaped.
    pub plays: Option<Origin>,
    /// Empty unless it is a pack.
    pub levels: Vec<Row<PackLevel>>,
    pub escaped: usize,
    pub is_done: bool,
}

/// A row of the right pane.
#[derive(Clone)]
pub struct PackLevel {
    pub origin: Origin,
    pub about: String,
}

/// What the list says about one level.
struct LevelFacts {
    name: String,
    about: String,
    /// Its best time, or else what keeps the player from having one.
    detail: String,
    is_escaped: bool,
}

pub struct EntryReader {
    progress: Progress,
    content: Content,
}

impl EntryReader {
    /// The built-in entries, and then the user's. A party's list begins with the generated games.
    pub fn rows(context: &mut Context, is_for_party: bool) -> Vec<Row<Entry>> {
        let known = Tuning::content_of(context.tuning.as_ref()).unwrap_or_else(|_| Content::built_in().clone());
        let reader = Self { progress: context.progress(), content: known };
        let mut rows = Vec::new();
        if is_for_party {
            let night = Origin::Night(reader.progress.earned.allowed(context.settings.loadout()));
            rows.push(plain("A new run", "A night that nobody has seen, whose road you vote on.", Some(night)));
            rows.push(plain("The daily run", "The night that everyone has today.", Some(Origin::DailyNight)));
            rows.push(Row::heading(""));
        }
        rows.extend(BuiltIn::alone().map(|level| reader.level(level.origin())));
        // The bestiary offers the lessons, as their creatures are met.
        let packs = Pack::all_built_in().iter().filter(|pack| pack.path != Path::new(Pack::LESSONS));
        rows.extend(packs.map(|pack| reader.pack(pack)));
        rows.extend([Row::heading(""), Row::heading("Your own")]);
        rows.extend(levels_in(&context.folders.levels()).iter().map(|path| reader.own(path)));
        let how = format!(
            "Press n to make a level in the editor.\n\nTo install a level or a pack, run\n\n  woodlands levels --add FILE\n\nOr put files and folders in\n\n{}",
            printable(&context.folders.levels().to_string_lossy())
        );
        rows.push(plain("Add more…", &how, None));
        rows
    }

    fn own(&self, path: &Path) -> Row<Entry> {
        match Playable::at(path) {
            Ok(Playable::Pack(pack)) => self.pack(&pack),
            Ok(Playable::Level(origin)) => self.level(origin),
            Err(_) => {
                let origin = Origin::InPack { pack: path.to_owned(), index: 0 };
                plain(&printable(&Origin::file_name(path)), HAS_ERRORS, Some(origin)).detail("errors")
            }
        }
    }

    fn level(&self, origin: Origin) -> Row<Entry> {
        let LevelFacts { name, about, detail, is_escaped } = self.facts(&origin, origin.source());
        let entry = Entry { title: name.clone(), about, plays: Some(origin), is_done: is_escaped, ..Entry::default() };
        Row::new(entry, name).detail(detail)
    }

    fn pack(&self, pack: &Pack) -> Row<Entry> {
        let mut entry = Entry {
            title: pack.name.clone(),
            author: pack.author.clone(),
            about: pack.about.clone(),
            ..Entry::default()
        };
        let digits = pack.count().to_string().len();
        for index in 0..pack.count() {
            let origin = pack.origin(index);
            let LevelFacts { name, about, detail, is_escaped } = self.facts(&origin, pack.level(index));
            entry.escaped += usize::from(is_escaped);
            entry.plays = entry.plays.or_else(|| (!is_escaped).then(|| origin.clone()));
            let label = format!("{:digits$} {name}", index + 1);
            entry.levels.push(Row::new(PackLevel { origin, about }, label).detail(detail));
        }
        entry.is_done = entry.plays.is_none();
        entry.plays.get_or_insert_with(|| pack.origin(0));
        let detail = if entry.is_done { "done".to_owned() } else { format!("{}/{}", entry.escaped, pack.count()) };
        Row::new(entry, &pack.name).detail(detail)
    }

    fn facts(&self, origin: &Origin, source: Result<LevelSource, Report>) -> LevelFacts {
        let file =
            source.as_ref().map_or_else(|_| origin.key(), |source| Origin::file_name(source.source.name().as_ref()));
        let Ok(level) = source.and_then(|source| source.read(&self.content)) else {
            let name = printable(&file);
            return LevelFacts { name, about: HAS_ERRORS.to_owned(), detail: "errors".to_owned(), is_escaped: false };
        };
        let best = self.progress.best_time(&origin.key_of(&level));
        let detail = match (best, level.plan().min_players) {
            (Some(ticks), _) => format!("best {}", Ticks(ticks)),
            (None, players @ 2..) => format!("{players} players"),
            (None, _) => String::new(),
        };
        let name = if level.plan().name.trim().is_empty() { printable(&file) } else { level.name().to_owned() };
        LevelFacts { name, about: printable(&level.plan().about), detail, is_escaped: best.is_some() }
    }
}

fn plain(title: &str, about: &str, plays: Option<Origin>) -> Row<Entry> {
    let is_done = plays.is_none();
    Row::new(Entry { title: title.to_owned(), about: about.to_owned(), plays, is_done, ..Entry::default() }, title)
}
