//! Opens a pack on disk, and keeps it from naming any file outside its folder.

use std::path::{Component, Path, PathBuf};

use super::level_files::ron_files_in;
use super::pack::{Pack, PackedLevel};
use crate::fs::FileId;
use crate::parse::{Finding, Report, Source, ValuePath, did_you_mean, excerpt};

/// How many folders above a level's file are searched for its pack.
const MAX_DEPTH: usize = 3;
const MAX_BYTES: u64 = 16 << 20;

impl Pack {
    pub const FILE_NAME: &str = "pack.ron";

    /// Opens a folder, a folder's `pack.ron`, or a pack in one file.
    pub fn open(path: &Path) -> Result<Self, Report> {
        match path.parent() {
            _ if path.is_dir() => Self::in_folder(path),
            Some(folder) if path.ends_with(Self::FILE_NAME) && path.is_file() => Self::in_folder(folder),
            _ => Self::in_one_file(Source::open(path)?, path),
        }
    }

    /// The pack whose `pack.ron` names this file, and the file's index in it.
    pub fn containing(file: &Path) -> Option<(Self, usize)> {
        let folder = file.ancestors().skip(1).take(MAX_DEPTH).find(|folder| folder.join(Self::FILE_NAME).is_file())?;
        let pack = Self::in_folder(folder).ok()?;
        let index = pack.index_of(file)?;
        Some((pack, index))
    }

    /// The `.ron` files in its folder that it does not name.
    pub fn unlisted_files(&self) -> Vec<PathBuf> {
        let files = ron_files_in(&self.path).into_iter();
        files.filter(|file| !file.ends_with(Self::FILE_NAME) && self.index_of(file).is_none()).collect()
    }

    /// Every file that it is read from.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let own = if self.path.is_dir() { self.path.join(Self::FILE_NAME) } else { self.path.clone() };
        (0..self.count()).filter_map(|index| self.file_of(index)).map(Path::to_owned).chain([own])
    }

    fn index_of(&self, file: &Path) -> Option<usize> {
        let wanted = FileId::of(file);
        (0..self.count()).find(|&index| self.file_of(index).is_some_and(|listed| FileId::of(listed) == wanted))
    }

    /// A folder with no `pack.ron` is a pack of all its levels, in the order of their names.
    fn in_folder(path: &Path) -> Result<Self, Report> {
        let mut folder = PackFolder::at(path)?;
        let file = path.join(Self::FILE_NAME);
        let source = if file.symlink_metadata().is_ok() {
            folder.find(Self::FILE_NAME).map_err(|finding| Report::about(&file.to_string_lossy(), &finding.cause))?;
            Source::open(&file)?
        } else {
            folder.listing()?
        };
        // A path such as `.` does not say what the pack is called.
        let named = if path.file_name().is_some() { path.components().collect() } else { folder.real.clone() };
        Self::read(source, &named, &mut |name| folder.find(name).map(PackedLevel::File))
    }
}

struct PackFolder<'a> {
    /// As the user wrote it, for messages.
    path: &'a Path,
    /// With every link followed.
    real: PathBuf,
    /// The size of the files that have been named.
    bytes: u64,
}

impl<'a> PackFolder<'a> {
    fn at(path: &'a Path) -> Result<Self, Report> {
        let unreadable = |error| Report::about(&path.to_string_lossy(), &format!("cannot read it: {error}"));
        Ok(Self { path, real: Path::new(".").join(path).canonicalize().map_err(unreadable)?, bytes: 0 })
    }

    fn level_names(&self) -> Vec<String> {
        let files = ron_files_in(&self.real);
        let names = files.iter().filter_map(|file| file.file_name()).map(|name| name.to_string_lossy().into_owned());
        names.filter(|name| name != Pack::FILE_NAME).collect()
    }

    /// The `pack.ron` that a folder without one would have.
    fn listing(&self) -> Result<Source, Report> {
        let path = self.path.to_string_lossy();
        let names = self.level_names();
        if names.is_empty() {
            return Err(Report::about(&path, "this folder has no pack.ron, and no level: a level's file ends in .ron"));
        }
        let name = self.real.file_name().unwrap_or_default().to_string_lossy();
        let levels = names.iter().map(|name| format!("        {name:?},\n")).collect::<Vec<_>>().concat();
        let text = format!("Pack(\n    format: 1,\n    name: {name:?},\n    levels: [\n{levels}    ],\n)\n");
        Ok(Source::new(&format!("the files of {path}"), &text))
    }

    /// The path of a file that the pack names, if it is a plain file inside the folder.
    fn find(&mut self, name: &str) -> Result<PathBuf, Finding> {
        let error = |cause: &str, fix: &str| {
            Finding::error(ValuePath::default(), format!("`{}` {cause}", excerpt(name))).fix(fix)
        };
        let copy_it = "copy the file into the pack's folder, and name it from there";
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !Path::new(name).components().all(stays_inside) {
            return Err(error("is outside the pack's folder", copy_it));
        }
        if name.contains(|character: char| matches!(character, '\\' | ':') || character.is_control()) {
            return Err(error("is not a file's name on every system", "leave out `:`, and write `/` after a folder"));
        }
        let Ok(real) = self.real.join(name).canonicalize() else {
            let names = self.level_names();
            let known: Vec<_> = names.iter().map(String::as_str).collect();
            let fix = if known.is_empty() { copy_it.to_owned() } else { did_you_mean(name, &known) };
            return Err(error("is not in the pack's folder", &fix));
        };
        if !real.starts_with(&self.real) {
            return Err(error("is a link that leads outside the pack's folder", copy_it));
        }
        let file = real.metadata().ok().filter(std::fs::Metadata::is_file);
        let size = file.ok_or_else(|| error("is not a file", "name a level's file"))?.len();
        self.bytes = self.bytes.saturating_add(size);
        if self.bytes > MAX_BYTES {
            return Err(error("makes the pack too large: the limit is 16 MiB in all", "make it several packs"));
        }
        Ok(self.path.join(name))
    }
}
