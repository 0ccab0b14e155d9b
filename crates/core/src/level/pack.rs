//! A pack: levels in order, with the content that they share. `docs/packs.md` describes its file for authors.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::LevelSource;
use super::own_content::{self, SharedContent};
use crate::common::{Content, TuningOverrides, Variant};
use crate::parse::{Finding, ListLimit, Report, Source, ValuePath, printable, same_name};

const LIMITS: [ListLimit; 1] =
    [ListLimit::on("levels", 100, "too many levels: the limit is 100, and this is one more", "make it several packs")];

#[derive(Deserialize)]
#[serde(rename = "Pack")]
struct PackFile {
    format: Option<u32>,
    #[serde(default)]
    name: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    about: String,
    /// Each is read only when it is needed.
    levels: Vec<IgnoredAny>,
    #[serde(default)]
    tuning: TuningOverrides,
    #[serde(default)]
    variants: Vec<Variant>,
}

/// A pack whose own fields have been checked. Its levels have not been read.
#[derive(Clone, Debug)]
pub struct Pack {
    pub name: String,
    pub author: String,
    pub about: String,
    /// Its folder or its file. For a built-in pack, this is its name on the command line.
    pub path: PathBuf,
    source: Source,
    shared: SharedContent,
    /// Never empty.
    pub(super) levels: Vec<PackedLevel>,
}

/// Where the text of a pack's level is.
#[derive(Clone, Debug)]
pub(super) enum PackedLevel {
    Inline(Source),
    File(PathBuf),
    BuiltIn { name: &'static str, text: &'static str },
}

/// Finds the level that a pack names. Its error has no place yet.
pub(super) type LevelFinder<'a> = &'a mut dyn FnMut(&str) -> Result<PackedLevel, Finding>;

impl Pack {
    /// The newest format that this game reads.
    const FORMAT: u32 = 1;

    /// Whether a file is meant as a pack. One with mistakes counts too.
    pub fn is_in(source: &Source) -> bool {
        let mut tokens = source.tokens();
        let telling = match tokens.next() {
            Some("(") => tokens.find(|token| same_name(token, "levels") || same_name(token, "chunks")),
            first => first,
        };
        telling.is_some_and(|word| same_name(word, "Pack") || same_name(word, "levels"))
    }

    /// Reads a pack that is one file, and so may name no other.
    pub fn in_one_file(source: Source, path: &Path) -> Result<Self, Report> {
        Self::read(source, path, &mut |_| {
            let fix = "play the pack's folder, or make this file with `woodlands pack DIR -o FILE.ron`";
            Err(Finding::error(ValuePath::default(), "only a folder's `pack.ron` can name a file").fix(fix))
        })
    }

    pub(super) fn read(source: Source, path: &Path, find: LevelFinder) -> Result<Self, Report> {
        let mut levels = Vec::new();
        let (file, _) = source.reading().limited(&LIMITS).format(Self::FORMAT).checked(|file: &PackFile| {
            let mut findings = check_fields(file);
            for (index, item) in source.items_of("levels").into_iter().enumerate().take(file.levels.len()) {
                match packed_level(item, find) {
                    Ok(level) => levels.push(level),
                    Err(finding) => findings.push(Finding { at: ValuePath::top("levels").item(index), ..finding }),
                }
            }
            findings
        })?;
        let PackFile { name, author, about, tuning, variants, .. } = file;
        let name =
            if name.trim().is_empty() { path.file_stem().unwrap_or_default().to_string_lossy() } else { name.into() };
        Ok(Self {
            name: printable(&name),
            author: printable(&author),
            about: printable(&about),
            path: path.to_owned(),
            source,
            shared: SharedContent { tuning, variants },
            levels,
        })
    }

    /// How many levels it has.
    pub fn count(&self) -> usize {
        self.levels.len()
    }

    /// The text of a level, counted from 0.
    pub fn level(&self, index: usize) -> Result<LevelSource, Report> {
        let place = format!("{}/{}", self.path.display(), index.saturating_add(1));
        let level = match self.levels.get(index) {
            Some(PackedLevel::Inline(source)) => LevelSource { label: place, ..LevelSource::alone(source.clone()) },
            Some(PackedLevel::File(path)) => LevelSource::alone(Source::open(path)?),
            Some(PackedLevel::BuiltIn { name, text }) => LevelSource::alone(Source::new(name, text)),
            None => return Err(Report::about(&place, &format!("this pack's levels go from 1 to {}", self.count()))),
        };
        Ok(LevelSource { shared: self.shared.clone(), ..level })
    }

    /// The file of a level that has one to itself.
    pub fn file_of(&self, index: usize) -> Option<&Path> {
        if let PackedLevel::File(path) = self.levels.get(index)? { Some(path) } else { None }
    }

    /// The pack as one file, with each level in the place of its name. Every level is then read from that file.
    pub fn to_one_file(&self) -> Result<String, Report> {
        let file = |(index, level): (usize, &PackedLevel)| match level {
            PackedLevel::Inline(_) => Ok(None),
            _ => self.level(index).map(|level| Some(level.source)),
        };
        let files: Vec<_> = self.levels.iter().enumerate().map(file).collect::<Result<_, _>>()?;
        let text = self.source.with_items_replaced("levels", &files);
        let name = format!("{} as one file", self.path.display());
        let packed = Self::in_one_file(Source::decode(&name, text.as_bytes())?, &self.path)?;
        (0..packed.count()).try_for_each(|index| packed.level(index)?.read(Content::built_in()).map(drop))?;
        Ok(text)
    }
}

fn check_fields(file: &PackFile) -> Vec<Finding> {
    let mut findings = own_content::check_definitions(&file.tuning, &file.variants);
    if file.format == Some(0) {
        findings.push(Finding::error(ValuePath::top("format"), "there is no format 0").fix("write `format: 1`"));
    }
    if file.levels.is_empty() {
        let fix = "list their files in order, as in `levels: [\"gate.ron\", \"ford.ron\"]`";
        findings.push(Finding::error(ValuePath::top("levels"), "this pack has no levels").fix(fix));
    }
    findings
}

/// An item of `levels` is the name of a file, or else a whole level.
fn packed_level(item: Source, find: LevelFinder) -> Result<PackedLevel, Finding> {
    if item.text().ends_with(')') {
        return Ok(PackedLevel::Inline(item));
    }
    let name: String = ron::from_str(item.text()).map_err(|_| {
        let fix = "write a file's name in double quotes, as in \"gate.ron\"";
        Finding::error(ValuePath::default(), "this is neither a file's name nor a `Level(..)`").fix(fix)
    })?;
    find(&name)
}
