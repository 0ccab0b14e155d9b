//! Writes a plan as a level file that a person can edit: one row a line, and no fields at their defaults.

use std::fmt::{self, Display, Formatter};

use serde::Serialize;

use super::file_format::{Chunk, Leg, Plan};
use crate::common::Rule;

impl Display for Plan {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Level(")?;
        field(f, 1, "format", Some(&self.format))?;
        field(f, 1, "name", Some(&self.name))?;
        field(f, 1, "about", Some(&self.about).filter(|about| !about.is_empty()))?;
        field(f, 1, "intro", Some(&self.intro).filter(|intro| !intro.is_empty()))?;
        field(f, 1, "outro", Some(&self.outro).filter(|outro| !outro.is_empty()))?;
        field(f, 1, "min_players", (self.min_players != 1).then_some(&self.min_players))?;
        field(f, 1, "difficulty", self.difficulty.as_ref())?;
        field(f, 1, "watcher", (!self.watcher).then_some(&false))?;
        field(f, 1, "boons", self.boons.then_some(&true))?;
        field(f, 1, "shop", (!self.shop).then_some(&false))?;
        field(f, 1, "oil", self.oil.as_ref())?;
        field(f, 1, "depth", (self.depth > 0).then_some(&self.depth))?;
        field(f, 1, "ways", Some(&self.ways).filter(|ways| !ways.is_empty()))?;
        if !self.tuning.is_empty() {
            writeln!(f, "    tuning: {},", on_lines(&self.tuning, 2)?.replace('\n', "\n    "))?;
        }
        list(f, 1, "variants", &self.variants)?;
        list(f, 1, "sweeps", &self.sweeps)?;
        block(f, 1, "chunks", &self.chunks, write_chunk)?;
        block(f, 1, "legs", &self.legs, write_leg)?;
        field(f, 1, "flags", Some(&self.flags).filter(|flags| !flags.is_empty()))?;
        block(f, 1, "rules", &self.rules, write_rule)?;
        writeln!(f, ")")
    }
}

fn write_leg(f: &mut Formatter<'_>, depth: usize, _: usize, leg: &Leg) -> fmt::Result {
    writeln!(f, "Leg(")?;
    field(f, depth, "name", Some(&leg.name))?;
    field(f, depth, "about", Some(&leg.about).filter(|about| !about.is_empty()))?;
    field(f, depth, "prize", leg.prize.as_ref())?;
    field(f, depth, "worst", leg.worst.as_ref())?;
    field(f, depth, "ways", Some(&leg.ways).filter(|ways| !ways.is_empty()))?;
    list(f, depth, "sweeps", &leg.sweeps)?;
    block(f, depth, "chunks", &leg.chunks, write_chunk)
}

fn write_chunk(f: &mut Formatter<'_>, depth: usize, index: usize, chunk: &Chunk) -> fmt::Result {
    writeln!(f, "Chunk( // {index}")?;
    field(f, depth, "name", Some(&chunk.name).filter(|name| !name.is_empty()))?;
    field(f, depth, "at", chunk.at.as_ref())?;
    field(f, depth, "look", chunk.look.as_ref())?;
    field(f, depth, "weather", chunk.weather.as_ref())?;
    field(f, depth, "wakes_watcher", chunk.wakes_watcher.then_some(&true))?;
    field(f, depth, "boons", chunk.boons.as_ref())?;
    list(f, depth, "rows", &chunk.rows)?;
    list(f, depth, "enemies", &chunk.enemies)?;
    list(f, depth, "items", &chunk.items)?;
    list(f, depth, "shrines", &chunk.shrines)?;
    list(f, depth, "props", &chunk.props)?;
    list(f, depth, "signs", &chunk.signs)
}

fn write_rule(f: &mut Formatter<'_>, depth: usize, _: usize, rule: &Rule) -> fmt::Result {
    writeln!(f, "(")?;
    field(f, depth, "when", Some(&rule.when))?;
    field(f, depth, "after", Some(&rule.after).filter(|after| after.0 > 0))?;
    field(f, depth, "once", rule.once.then_some(&true))?;
    field(f, depth, "repeats", rule.repeats.then_some(&true))?;
    field(f, depth, "rest", Some(&rule.rest).filter(|rest| rest.0 > 0))?;
    field(f, depth, "quiet", rule.quiet.then_some(&true))?;
    field(f, depth, "then", Some(&rule.then).filter(|then| !then.is_empty()))?;
    field(f, depth, "perks", Some(&rule.perks).filter(|perks| !perks.is_empty()))?;
    field(f, depth, "finally", Some(&rule.finally).filter(|finally| !finally.is_empty()))
}

/// A list of values that take many lines. `write` opens one, given its index, and writes its fields at a depth.
fn block<T>(
    f: &mut Formatter<'_>,
    depth: usize,
    name: &str,
    values: &[T],
    write: fn(&mut Formatter<'_>, usize, usize, &T) -> fmt::Result,
) -> fmt::Result {
    if values.is_empty() {
        return Ok(());
    }
    let indent = "    ".repeat(depth);
    writeln!(f, "{indent}{name}: [")?;
    for (index, value) in values.iter().enumerate() {
        write!(f, "{indent}    ")?;
        write(f, depth + 2, index, value)?;
        writeln!(f, "{indent}    ),")?;
    }
    writeln!(f, "{indent}],")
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
    on_lines(value, 0)
}

/// Each value down to `depth` has a line of its own.
fn on_lines(value: &impl Serialize, depth: usize) -> Result<String, fmt::Error> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options
        .to_string_pretty(value, ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").depth_limit(depth))
        .map_err(|_| fmt::Error)
}
