//! `woodlands levels --add`: checks a level or a pack, and copies it into the user's folder of levels.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use woodlands_core::common::Content;
use woodlands_core::level::{Origin, Pack, Playable, levels_in};
use woodlands_core::parse::{counted, printable, same_name};
use woodlands_party::profile::Folders;

use super::level_arg::{self, Opened};
use super::overwrite_guard::OverwriteGuard;
use super::{Failure, check, output};

/// The folder, among the user's levels, that keeps each file that an update replaced. Lists skip it, as it is hidden.
const REPLACED: &str = ".replaced";
const MAX_NAME_CHARS: usize = 48;

/// What tells a new version of a level or a pack from another one.
#[derive(PartialEq, Eq)]
enum Title {
    Level(String),
    Pack { name: String, author: String },
}

impl Title {
    fn of_pack(pack: &Pack) -> Self {
        Self::Pack { name: pack.name.clone(), author: pack.author.clone() }
    }

    /// `None` for a folder, which is an author's work and is never replaced, and for a file with errors.
    fn of_installed(path: &Path) -> Option<Self> {
        match path.is_file().then(|| level_arg::open_file(path).ok())?? {
            Opened::Pack(pack) => Some(Self::of_pack(&pack)),
            Opened::Level(level) => Some(Self::Level(level.read(Content::built_in()).ok()?.name().to_owned())),
        }
    }

    fn name(&self) -> &str {
        let (Self::Level(name) | Self::Pack { name, .. }) = self;
        name
    }
}

pub fn run(path: &Path) -> Result<(), Failure> {
    let (title, text, size) = match level_arg::open_file(path)? {
        Opened::Pack(pack) => {
            check::refuse_broken_pack(&pack)?;
            (Title::of_pack(&pack), pack.to_one_file()?, format!(" ({})", counted(pack.count(), "level")))
        }
        Opened::Level(source) => {
            let level = check::refuse_broken_level(&source)?;
            (Title::Level(level.name().to_owned()), source.source.text().to_owned(), String::new())
        }
    };
    let target = place_for(&title, &short_name(path, &title), &Folders::find());
    let mut kept = String::new();
    let done = if fs::read(&target).is_ok_and(|old| old == text.as_bytes()) {
        "Already installed:"
    } else if target.exists() {
        kept = format!("The older version is kept in {}\n", printable(&keep_copy(&target)?.to_string_lossy()));
        write(&target, text.as_bytes())?;
        "Updated"
    } else {
        write(&target, text.as_bytes())?;
        "Installed"
    };
    let line = format!("{done} {}{size}. Play it with `woodlands play {}`.", title.name(), Playable::name_of(&target));
    output::print(printable(&line) + "\n" + &kept)
}

/// A name that needs no quotes in a shell: from the file's own name if that says anything, and else from the title.
fn short_name(path: &Path, title: &Title) -> String {
    let is_named = (path.is_file() || path.is_dir()) && !path.ends_with(Pack::FILE_NAME) && !path.starts_with("/dev");
    let slug = |text: &str| {
        let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        words.join("-").to_lowercase().chars().take(MAX_NAME_CHARS).collect::<String>()
    };
    let names = is_named.then(|| Playable::name_of(path)).into_iter().chain([title.name().replace('\'', "")]);
    names.map(|name| slug(&name)).find(|name| !name.is_empty()).unwrap_or_else(|| "level".to_owned())
}

/// The file of an older version, or else a file under a name that nothing has.
fn place_for(title: &Title, wanted: &str, folders: &Folders) -> PathBuf {
    let installed = levels_in(&folders.levels());
    let is_older = |file: &&PathBuf| Title::of_installed(file).as_ref() == Some(title);
    // A new version of a pack may come under any file name. A level's title alone is too weak to tell by.
    if let Some(older) = installed.iter().filter(|_| matches!(title, Title::Pack { .. })).find(is_older) {
        return older.clone();
    }
    let mut number = 1;
    loop {
        let name = numbered(wanted, number);
        let file = folders.levels().join(format!("{name}.ron"));
        let is_reserved = level_arg::built_in_named(&name).is_some()
            || same_name(&name, Origin::NIGHT)
            || file.ends_with(Pack::FILE_NAME);
        match installed.iter().find(|other| same_name(&Playable::name_of(other), &name)) {
            Some(other) if is_older(&other) => return other.clone(),
            None if !is_reserved && file.symlink_metadata().is_err() => return file,
            _ => number += 1,
        }
    }
}

fn numbered(name: &str, number: usize) -> String {
    if number == 1 { name.to_owned() } else { format!("{name}-{number}") }
}

/// Copies a file that is about to be replaced, and returns where the copy is.
fn keep_copy(file: &Path) -> Result<PathBuf, Failure> {
    let old = fs::read(file).map_err(|error| Failure::Other(format!("cannot read {}: {error}", file.display())))?;
    let folder = file.with_file_name(REPLACED);
    let copies = (1..usize::MAX).map(|number| folder.join(numbered(&Playable::name_of(file), number) + ".ron"));
    let copy = copies.into_iter().find(|copy| copy.symlink_metadata().is_err()).unwrap_or_default();
    write(&copy, &old).map(|()| copy)
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Failure::writing(&folder.to_string_lossy(), &error))?;
    let mut file = OverwriteGuard::new().open_level(path)?;
    file.write(|out| out.write_all(bytes))?;
    file.finish()
}
