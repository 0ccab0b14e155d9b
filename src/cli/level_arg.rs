//! Finds the level or the pack that a LEVEL argument names.

use std::path::Path;

use woodlands_core::common::Loadout;
use woodlands_core::level::{BuiltIn, LevelSource, Origin, Pack, Playable, levels_in};
use woodlands_core::parse::{Source, did_you_mean, same_name};
use woodlands_party::profile::Folders;

use super::{Failure, output};

/// A level's text or a pack, for a command that reads all of it.
pub enum Opened {
    Level(LevelSource),
    Pack(Pack),
}

/// Looks for a file, a built-in name, one of the user's names, the night, a folder and `PACK/N`, in that order.
pub fn locate(path: &Path) -> Result<Playable, Failure> {
    let name = path.to_string_lossy();
    if output::is_dash(path) || path.exists() && !path.is_dir() {
        return Ok(Playable::at(path)?);
    }
    if let Some(built_in) = built_in_named(&name) {
        return Ok(built_in);
    }
    let own = levels_in(&Folders::find().levels());
    if let Some(file) = own.iter().find(|file| same_name(&Playable::name_of(file), &name)) {
        return Ok(Playable::at(file)?);
    }
    if same_name(&name, Origin::NIGHT) {
        return Ok(Playable::Level(Origin::Night(Loadout::default())));
    }
    if let Some((pack, number)) = pack_and_number(path) {
        return level_in(pack, number).map(Playable::Level);
    }
    if path.exists() || path.extension().is_some() || name.contains(std::path::is_separator) {
        return Ok(Playable::at(path)?);
    }
    let packs = Pack::all_built_in().iter().map(|pack| &pack.path);
    let others: Vec<_> = packs.chain(&own).map(|file| Playable::name_of(file)).collect();
    let levels = BuiltIn::ALL.iter().map(|level| level.name);
    let known: Vec<_> = levels.chain(others.iter().map(String::as_str)).chain([Origin::NIGHT]).collect();
    Err(Failure::Other(format!("there is no level or file named `{name}`: {}", did_you_mean(&name, &known))))
}

pub fn built_in_named(name: &str) -> Option<Playable> {
    let level = BuiltIn::named(name).map(|level| Playable::Level(level.origin()));
    level.or_else(|| Pack::built_in(name).map(|pack| Playable::Pack(Box::new(pack.clone()))))
}

/// Like [`locate`], but reads a file once, so it also knows a pack that comes through a pipe.
pub fn open(path: &Path) -> Result<Opened, Failure> {
    Ok(match locate(path)? {
        Playable::Pack(pack) => Opened::Pack(*pack),
        Playable::Level(Origin::File(file)) => open_file(&file)?,
        Playable::Level(origin) if origin.is_night() => {
            Opened::Level(LevelSource::alone(Source::new(Origin::NIGHT, &origin.level(0, None)?.plan().to_string())))
        }
        Playable::Level(origin) => Opened::Level(origin.source()?),
    })
}

/// Opens a file or a folder by itself, whatever names the game knows and whatever pack lies around it.
pub fn open_file(path: &Path) -> Result<Opened, Failure> {
    if path.is_dir() || path.ends_with(Pack::FILE_NAME) {
        return Ok(Opened::Pack(Pack::open(path)?));
    }
    let source = Source::open(path)?;
    Ok(if Pack::is_in(&source) {
        Opened::Pack(Pack::in_one_file(source, path)?)
    } else {
        Opened::Level(LevelSource::alone(source))
    })
}

/// Splits `PACK/N`, unless there is a folder of that name.
fn pack_and_number(path: &Path) -> Option<(&Path, usize)> {
    let pack = path.parent().filter(|pack| !pack.as_os_str().is_empty() && !path.exists())?;
    Some((pack, path.file_name()?.to_str()?.parse().ok()?))
}

fn level_in(path: &Path, number: usize) -> Result<Origin, Failure> {
    let name = path.display();
    match locate(path)? {
        Playable::Pack(pack) if (1..=pack.count()).contains(&number) => Ok(pack.origin(number - 1)),
        Playable::Pack(pack) => {
            Err(Failure::Other(format!("`{name}` has no level {number}: its levels go from 1 to {}", pack.count())))
        }
        Playable::Level(_) => {
            Err(Failure::Other(format!("there is no pack named `{name}`, so it has no level {number}")))
        }
    }
}
