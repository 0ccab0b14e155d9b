//! `check --map`: prints a level's layout, with each chunk in a box.

use std::collections::{BTreeMap, BTreeSet};

use woodlands_core::grid::{Rect, Tile};
use woodlands_core::level::{Layout, LegPlan, Prop, PropKind, glyph};
use woodlands_core::parse::{counted, printable};

/// Neighbouring chunks are drawn side by side while they fit in this many columns.
const PAGE_WIDTH: u32 = 100;
/// Limits on how much of a chunk, and how many chunks of a leg, are drawn.
const MOST_COLUMNS: u32 = 200;
const MOST_ROWS: u32 = 100;
const MOST_CHUNKS: usize = 100;

/// The glyphs of props, in the order of their kinds. An area's is drawn only on plain grass.
const PROP_GLYPHS: [(char, &str); 7] =
    [('Y', "brazier"), ('/', "lever"), ('_', "plate"), ('\'', "area"), ('%', "gate"), ('?', "note"), ('I', "figure")];
/// How many of a leg's props are listed by name.
const MOST_PROPS: usize = 100;

pub fn draw(layout: &Layout, leg: LegPlan) -> String {
    let marks = marks(layout, leg);
    let chunks: Vec<Rect> = layout.map.regions.iter().take(MOST_CHUNKS).map(|region| region.bounds).collect();
    let mut used = BTreeSet::new();
    let mut glyph_at = |tile| {
        let glyph = marks.get(&tile).copied().unwrap_or_else(|| layout.map.terrain.ground(tile).glyph());
        used.insert(glyph);
        glyph
    };
    let mut lines = Vec::new();
    let mut first = 0;
    while first < chunks.len() {
        let band = band(&chunks[first..]);
        lines.push(String::new());
        lines.extend(draw_band(band, first, &mut glyph_at));
        first += band.len();
    }
    if chunks.iter().any(|&chunk| cropped(chunk) != chunk) {
        lines.push(format!("Only the first {MOST_COLUMNS} columns and {MOST_ROWS} rows of a chunk are drawn."));
    }
    if layout.map.regions.len() > first {
        lines.push(format!("Not drawn: {}.", counted(layout.map.regions.len() - first, "more chunk")));
    }
    lines.push(String::new());
    lines.extend(legend(&used));
    lines.extend(prop_list(leg));
    lines.join("\n") + "\n"
}

/// The glyphs drawn over the ground. A later one hides an earlier one on the same tile.
fn marks(layout: &Layout, leg: LegPlan) -> BTreeMap<Tile, char> {
    let is_plain = |node: &&Tile| layout.map.terrain.ground(**node).glyph() == '=';
    let nodes = layout.map.trail.nodes().iter().filter(is_plain).map(|&node| (node, glyph::NODE));
    let items = layout.items.iter().map(|&(tile, _)| (tile, '!'));
    let enemies = layout.enemies.iter().map(|placed| (placed.enemy.at, glyph::letter(&placed.enemy)));
    let drawn: Vec<Rect> = layout.map.regions.iter().take(MOST_CHUNKS).map(|region| cropped(region.bounds)).collect();
    let mut props = Vec::new();
    for (chunk, &bounds) in leg.chunks.iter().zip(&drawn) {
        for prop in &chunk.props {
            let shows = |&tile: &Tile| prop.kind() != PropKind::Area || layout.map.terrain.ground(tile).glyph() == '.';
            props.extend(prop.bounds_in(bounds).tiles().filter(shows).map(|tile| (tile, prop.kind())));
        }
    }
    let (areas, things): (Vec<_>, Vec<_>) = props.into_iter().partition(|&(_, kind)| kind == PropKind::Area);
    let props = areas.into_iter().chain(things).map(|(tile, kind)| (tile, PROP_GLYPHS[kind as usize].0));
    let all = nodes.chain(props).chain([(layout.start, '@')]).chain(items).chain(enemies);
    all.filter(|&(tile, _)| drawn.iter().any(|chunk| chunk.contains(tile))).collect()
}

fn cropped(chunk: Rect) -> Rect {
    Rect::new(chunk.corner, chunk.width.min(MOST_COLUMNS), chunk.height.min(MOST_ROWS))
}

/// The first chunks that touch from west to east and fit the page; at least one.
fn band(chunks: &[Rect]) -> &[Rect] {
    let mut all = chunks[0];
    let fits = |pair: &&[Rect]| {
        all = all.union(pair[1]);
        let touches = pair[0].end().col == pair[1].corner.col;
        touches && all.width <= PAGE_WIDTH && all.height <= MOST_ROWS
    };
    &chunks[..=chunks.windows(2).take_while(fits).count()]
}

fn draw_band(band: &[Rect], first: usize, glyph_at: &mut impl FnMut(Tile) -> char) -> Vec<String> {
    let all = band.iter().copied().map(cropped).reduce(Rect::union).unwrap_or_default();
    let line = |row: i32| {
        let mut line = String::new();
        for (index, chunk) in (first..).zip(band.iter().copied().map(cropped)) {
            let Rect { corner, width, .. } = chunk;
            let titles = [format!(" chunk {index} at ({}, {}) ", corner.col, corner.row), format!(" chunk {index} ")];
            let title = titles.into_iter().find(|title| title.len() <= width as usize).unwrap_or(index.to_string());
            let width = title.len().max(width as usize);
            let piece = if row == corner.row - 1 {
                format!("+{title:-<width$}+")
            } else if row == chunk.end().row {
                format!("+{:-<width$}+", "")
            } else if (corner.row..chunk.end().row).contains(&row) {
                let glyphs: String = (corner.col..chunk.end().col).map(|col| glyph_at(Tile::new(col, row))).collect();
                format!("|{glyphs:width$}|")
            } else {
                " ".repeat(width + 2)
            };
            line += &piece;
        }
        line.trim_end().to_owned()
    };
    (all.corner.row - 1..=all.end().row).map(line).collect()
}

fn legend(used: &BTreeSet<char>) -> Vec<String> {
    let shown = glyph::NAMES.iter().chain(&PROP_GLYPHS).filter(|(glyph, _)| used.contains(glyph));
    let entries: Vec<String> = shown.map(|(glyph, name)| format!("{glyph} {name:24}")).collect();
    entries.chunks(3).map(|line| line.concat().trim_end().to_owned()).collect()
}

/// A line for each prop, since the map has no room for names.
fn prop_list(leg: LegPlan) -> Vec<String> {
    let props =
        || leg.chunks.iter().enumerate().flat_map(|(index, chunk)| chunk.props.iter().map(move |it| (index, it)));
    let line = |(chunk, prop): (usize, &Prop)| {
        let (glyph, _) = PROP_GLYPHS[prop.kind() as usize];
        let (from, to) = prop.corners();
        let end = if from == to { String::new() } else { format!(" to ({}, {})", to.col, to.row) };
        let state = if prop.starts_on() { "on" } else { "off" };
        format!("{glyph} {:24}{state:4} chunk {chunk}, ({}, {}){end}", printable(prop.name()), from.col, from.row)
    };
    let mut lines: Vec<_> = props().take(MOST_PROPS).map(line).collect();
    let left_out = props().count() - lines.len();
    lines.extend((left_out > 0).then(|| format!("Not listed: {}.", counted(left_out, "more prop"))));
    if !lines.is_empty() {
        lines.insert(0, String::new());
    }
    lines
}
