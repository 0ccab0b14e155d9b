//! A plan as a file that a person can read and edit: a row to a line, and no field at its default.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::plan::{Chunk, Plan};

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Level(")?;
        field(f, 1, "format", Some(&self.format))?;
        field(f, 1, "name", Some(&self.name))?;
        field(f, 1, "about", Some(&self.about).filter(|about| !about.is_empty()))?;
        field(f, 1, "difficulty", self.difficulty.as_ref())?;
        field(f, 1, "watcher", (!self.watcher).then_some(&false))?;
        field(f, 1, "boons", self.boons.then_some(&true))?;
        list(f, 1, "sweeps", &self.sweeps)?;
        writeln!(f, "    chunks: [")?;
        self.chunks.iter().enumerate().try_for_each(|(index, chunk)| write_chunk(f, index, chunk))?;
        writeln!(f, "    ],\n)")
    }
}

fn write_chunk(f: &mut Formatter<'_>, index: usize, chunk: &Chunk) -> fmt::Result {
    writeln!(f, "        Chunk( // {index}")?;
    field(f, 3, "at", chunk.at.as_ref())?;
    field(f, 3, "look", chunk.look.as_ref())?;
    field(f, 3, "wakes_watcher", chunk.wakes_watcher.then_some(&true))?;
    field(f, 3, "boons", chunk.boons.as_ref())?;
    list(f, 3, "rows", &chunk.rows)?;
    list(f, 3, "enemies", &chunk.enemies)?;
    list(f, 3, "items", &chunk.items)?;
    list(f, 3, "signs", &chunk.signs)?;
    writeln!(f, "        ),")
}

fn field(f: &mut Formatter<'_>, depth: usize, name: &str, value: Option<&impl Serialize>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(f, "{}{name}: {},", "    ".repeat(depth), one_line(value)?))
}

fn list(f: &mut Formatter<'_>, depth: usize, name: &str, items: &[impl Serialize]) -> fmt::Result {
    if items.is_empty() {
        return Ok(());
    }
    let indent = "    ".repeat(depth);
    writeln!(f, "{indent}{name}: [")?;
    items.iter().try_for_each(|item| writeln!(f, "{indent}    {},", one_line(item)?))?;
    writeln!(f, "{indent}],")
}

fn one_line(value: &impl Serialize) -> Result<String, fmt::Error> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options
        .to_string_pretty(value, ron::ser::PrettyConfig::new().struct_names(true).depth_limit(0))
        .map_err(|_| fmt::Error)
}
