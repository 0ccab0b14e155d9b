//! Places, moves, copies and erases what stands on the map.

use woodlands_core::common::Ground;
use woodlands_core::grid::{Rect, Tile};
use woodlands_core::level::glyph::Glyph;
use woodlands_core::parse::ValuePath;

use super::leg_layout::{LegLayout, Thing, clamped, relative};
use super::name_references::{self, NameKind};
use super::painting::paint;
use super::syntax::{Syntax, quoted};
use super::syntax_parser::parse;

/// Adds a thing to the chunk that holds `from`. One that has two ends reaches to `to`. Returns its path.
pub fn place(
    level: &mut Syntax,
    leg_layout: &LegLayout,
    list: &'static str,
    blank: &str,
    [from, to]: [Tile; 2],
) -> Option<ValuePath> {
    let chunk = leg_layout.chunk_at(from)?;
    let bounds = leg_layout.chunks[chunk].bounds;
    let [from, to] = [from, clamped(to, bounds)].map(|tile| relative(tile, bounds.corner));
    let mut thing = parse(blank);
    for place in places(&thing) {
        let is_far_end = [ValuePath::top("to"), ValuePath::top("patrol").item(1)].contains(&place);
        thing.set_tile(&place, if is_far_end { to } else { from });
    }
    if thing.field("name").is_some() {
        let name = name_references::unused(level, NameKind::Switch, &thing.name().to_lowercase());
        thing.set(&ValuePath::top("name"), &quoted(&name));
    }
    Some(level.push(&leg_layout.chunks_path().item(chunk).field(list), &thing.one_line()))
}

/// The paths of the tiles that are written in a thing.
fn places(thing: &Syntax) -> Vec<ValuePath> {
    let fields = ["at", "from", "to"].into_iter().filter(|field| thing.field(field).is_some()).map(ValuePath::top);
    fields.chain((0..thing.list("patrol").len()).map(|stop| ValuePath::top("patrol").item(stop))).collect()
}

/// Moves every tile that is written in the thing at `path`.
pub(super) fn shift(level: &mut Syntax, path: &ValuePath, by: Tile) {
    for place in level.get(path).map(places).unwrap_or_default() {
        let place = path.join(&place);
        if let Some(tile) = level.get(&place).and_then(Syntax::tile) {
            level.set_tile(&place, tile.offset(by.col, by.row));
        }
    }
}

/// Removes an item of a list, and the list too if that leaves nothing in it, not even a comment.
pub fn remove_listed(level: &mut Syntax, path: &ValuePath) {
    level.remove(path);
    let is_bare = |list: &Syntax| list.items.is_empty() && list.head == "[" && list.tail.trim() == "]";
    if level.get(&path.parent()).is_some_and(is_bare) {
        level.remove(&path.parent());
    }
}

/// Moves things, each into the chunk that it then stands on.
pub fn move_things(level: &mut Syntax, leg_layout: &LegLayout, things: &[Thing], by: Tile) {
    // The last goes first, so that the paths of the others stay true.
    for thing in things.iter().rev() {
        let path = thing.path();
        match leg_layout.chunk_at(thing.area.corner.offset(by.col, by.row)) {
            Some(chunk) if chunk != thing.chunk => {
                remove_listed(level, &path);
                add_copy(level, leg_layout, (thing.list, thing.node), thing.origin.offset(by.col, by.row), chunk);
            }
            _ => shift(level, &path, by),
        }
    }
}

/// Adds to a chunk a thing whose places count from `origin`.
fn add_copy(
    level: &mut Syntax,
    leg_layout: &LegLayout,
    (list, node): (&'static str, &Syntax),
    origin: Tile,
    chunk: usize,
) -> ValuePath {
    let path = level.push(&leg_layout.chunks_path().item(chunk).field(list), &node.one_line());
    shift(level, &path, relative(origin, leg_layout.chunks[chunk].bounds.corner));
    path
}

/// Turns a creature's letter into an `Enemy(..)`, which has fields to edit. Returns its path.
pub fn list_letter(level: &mut Syntax, leg_layout: &LegLayout, tile: Tile) -> Option<ValuePath> {
    let Glyph::Enemy(enemy) = Glyph::read(leg_layout.glyph(tile)?, tile)? else { return None };
    let blank = format!("Enemy(kind: {:?}, at: (0, 0))", enemy.kind);
    let path = place(level, leg_layout, "enemies", &blank, [tile; 2])?;
    for (field, value) in [("hostile", enemy.hostile), ("mimic", enemy.mimic)] {
        if let Some(value) = value {
            level.set(&path.field(field), &value.to_string());
        }
    }
    paint(level, leg_layout, &[(tile, leg_layout.ground_under(tile))]);
    Some(path)
}

/// Whether a glyph stands for something on the ground, and not for ground.
pub fn is_letter(glyph: char) -> bool {
    glyph != ' ' && Ground::from_glyph(glyph).is_none()
}

/// Erases the topmost thing on a tile: what is listed there, or else its letter, or else its ground.
pub fn erase_tile(level: &mut Syntax, leg_layout: &LegLayout, tile: Tile) {
    let has_letter = leg_layout.glyph(tile).is_some_and(is_letter);
    match leg_layout.things_at(tile).first().filter(|thing| thing.area.area() == 1 || !has_letter) {
        Some(thing) => remove_listed(level, &thing.path()),
        None => paint(level, leg_layout, &[(tile, left_behind(leg_layout, Rect::new(tile, 1, 1)))]),
    }
}

/// Leaves bare grass.
pub fn erase_area(level: &mut Syntax, leg_layout: &LegLayout, area: Rect) {
    things_within(leg_layout, area).iter().rev().for_each(|thing| remove_listed(level, &thing.path()));
    clear_ground(level, leg_layout, area);
}

fn clear_ground(level: &mut Syntax, leg_layout: &LegLayout, area: Rect) {
    let glyph = left_behind(leg_layout, area);
    paint(level, leg_layout, &area.tiles().map(|tile| (tile, glyph)).collect::<Vec<_>>());
}

/// One letter leaves the trail that it stood on.
fn left_behind(leg_layout: &LegLayout, area: Rect) -> char {
    let is_one_letter = area.area() == 1 && leg_layout.glyph(area.corner).is_some_and(|it| is_letter(it) || it == '>');
    if is_one_letter && matches!(leg_layout.ground_under(area.corner), '=' | '>') { '=' } else { '.' }
}

fn things_within(leg_layout: &LegLayout, area: Rect) -> Vec<Thing<'_>> {
    leg_layout.things().filter(|thing| thing.area.intersection(area) == thing.area).collect()
}

/// Moves an area's ground, and all that stands wholly within it.
pub fn move_area(level: &mut Syntax, leg_layout: &LegLayout, area: Rect, by: Tile) {
    let clip = Clip::of(leg_layout, area);
    clear_ground(level, leg_layout, area);
    clip.paint(level, leg_layout, area.corner.offset(by.col, by.row));
    move_things(level, leg_layout, &things_within(leg_layout, area), by);
}

/// A copy of an area's ground, and of all that stands wholly within it.
pub struct Clip {
    /// Where it was copied from.
    pub area: Rect,
    glyphs: Vec<Option<char>>,
    /// Each thing's list and text, the corner of its chunk, and its own.
    things: Vec<(&'static str, Syntax, Tile, Tile)>,
}

impl Clip {
    pub fn of(leg_layout: &LegLayout, area: Rect) -> Self {
        let things = things_within(leg_layout, area).into_iter();
        let things = things.map(|it| (it.list, it.node.clone(), it.origin, it.area.corner)).collect();
        Self { area, glyphs: leg_layout.glyphs(area), things }
    }

    /// A copy gets a name of its own if its name is taken.
    pub fn paste(&self, level: &mut Syntax, leg_layout: &LegLayout, corner: Tile) {
        self.paint(level, leg_layout, corner);
        let by = relative(corner, self.area.corner);
        for (list, node, origin, at) in &self.things {
            let Some(chunk) = leg_layout.chunk_at(at.offset(by.col, by.row)) else { continue };
            let name = node.field("name").map(|name| name_references::unused(level, NameKind::Switch, &name.text()));
            let path = add_copy(level, leg_layout, (list, node), origin.offset(by.col, by.row), chunk);
            if let Some(name) = name {
                level.set(&path.field("name"), &quoted(&name));
            }
        }
    }

    fn paint(&self, level: &mut Syntax, leg_layout: &LegLayout, corner: Tile) {
        let tiles = Rect { corner, ..self.area }.tiles().zip(&self.glyphs);
        paint(level, leg_layout, &tiles.filter_map(|(tile, &glyph)| Some((tile, glyph?))).collect::<Vec<_>>());
    }
}
