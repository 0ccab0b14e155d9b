//! One leg as the editor reads it: where its chunks lie, and what stands on them. It works on a file with mistakes too.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use woodlands_core::grid::{Rect, Tile};
use woodlands_core::level::{Chunk, ChunkArea, Look, Sketch};
use woodlands_core::parse::{PathStep, Source, ValuePath};
use woodlands_core::sort;

use super::syntax::Syntax;

/// The lists of a chunk whose items have a place.
const THING_LISTS: [&str; 5] = ["props", "enemies", "items", "shrines", "signs"];

#[derive(Default)]
pub struct LegLayout {
    /// 0 is the level's own chunks.
    pub leg: usize,
    pub chunks: Vec<PlacedChunk>,
}

#[derive(Clone)]
pub struct PlacedChunk {
    pub bounds: Rect,
    pub node: Arc<Syntax>,
    look: Look,
    own_look: Option<Look>,
    things: Arc<[Listed]>,
}

/// An item of one of a chunk's lists.
struct Listed {
    list: &'static str,
    index: usize,
    node: Arc<Syntax>,
    /// In the chunk's own tiles.
    area: Rect,
    /// A chunk that lists only this thing. It is read when the thing is first drawn.
    typed: OnceLock<Option<Chunk>>,
}

/// A prop, or a listed creature, item, shrine or sign.
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    pub list: &'static str,
    pub node: &'a Syntax,
    pub chunk: usize,
    /// In the leg's tiles.
    pub area: Rect,
    /// The corner of its chunk, from which its places count.
    pub origin: Tile,
    leg: usize,
    listed: &'a Listed,
}

impl LegLayout {
    /// Reads a leg. A chunk that is the same as in `old` costs nothing.
    pub fn read(level: &Syntax, leg: usize, old: &Self) -> Self {
        let leg = leg.min(level.list("legs").len());
        let nodes = level.get(&leg_path(leg)).map_or(&[][..], |leg| leg.list("chunks"));
        let mut next = Tile::default();
        let mut look = Look::default();
        let read = |(index, node): (usize, &Arc<Syntax>)| {
            let mut chunk = PlacedChunk::read(node, old.chunks.get(index));
            chunk.bounds.corner = node.field("at").and_then(Syntax::tile).unwrap_or(next);
            next = chunk.bounds.corner.offset(chunk.bounds.width as i32, 0);
            look = chunk.own_look.unwrap_or(look);
            PlacedChunk { look, ..chunk }
        };
        Self { leg, chunks: nodes.iter().enumerate().map(read).collect() }
    }

    pub fn chunks_path(&self) -> ValuePath {
        leg_path(self.leg).field("chunks")
    }

    pub fn bounds(&self) -> Rect {
        self.chunks.iter().map(|chunk| chunk.bounds).reduce(Rect::union).unwrap_or_default()
    }

    pub fn chunk_at(&self, tile: Tile) -> Option<usize> {
        self.chunks.iter().position(|chunk| chunk.bounds.contains(tile))
    }

    pub fn nearest_chunk(&self, tile: Tile) -> Option<usize> {
        (0..self.chunks.len()).min_by_key(|&index| clamped(tile, self.chunks[index].bounds).steps_to(tile))
    }

    /// The glyph of each tile of an area, row by row. Outside the chunks there is none.
    pub fn glyphs(&self, area: Rect) -> Vec<Option<char>> {
        let mut glyphs = vec![None; area.area()];
        for chunk in self.chunks.iter().rev() {
            let shared = chunk.bounds.intersection(area);
            for row in (shared.corner.row..shared.end().row).filter(|_| shared.width > 0) {
                let first = Tile::new(shared.corner.col, row);
                let within = relative(first, chunk.bounds.corner);
                let text = chunk.row(within.row as usize);
                let own = text.chars().chain(std::iter::repeat('T')).skip(within.col as usize);
                let start = area.index(first).unwrap_or_default();
                for (glyph, own) in glyphs[start..][..shared.width as usize].iter_mut().zip(own) {
                    *glyph = Some(if own.is_whitespace() && !own.is_ascii() { ' ' } else { own });
                }
            }
        }
        glyphs
    }

    pub fn glyph(&self, tile: Tile) -> Option<char> {
        self.glyphs(Rect::new(tile, 1, 1))[0]
    }

    /// Every tile that has this glyph.
    pub fn find(&self, glyph: char) -> Vec<Tile> {
        let mut found = Vec::new();
        for chunk in &self.chunks {
            for row in 0..chunk.bounds.height as i32 {
                let text = chunk.row(row as usize);
                let columns = text.match_indices(glyph).map(|(at, _)| text[..at].chars().count() as i32);
                found.extend(columns.map(|col| chunk.bounds.corner.offset(col, row)));
            }
        }
        found
    }

    pub fn things(&self) -> impl Iterator<Item = Thing<'_>> {
        self.chunks.iter().enumerate().flat_map(move |(index, chunk)| {
            let origin = chunk.bounds.corner;
            chunk.things.iter().map(move |listed| {
                let area =
                    Rect { corner: origin.offset(listed.area.corner.col, listed.area.corner.row), ..listed.area };
                Thing { list: listed.list, node: &listed.node, chunk: index, area, origin, leg: self.leg, listed }
            })
        })
    }

    /// The things on a tile, smallest first.
    pub fn things_at(&self, tile: Tile) -> Vec<Thing<'_>> {
        let mut things: Vec<_> = self.things().filter(|thing| thing.area.contains(tile)).collect();
        sort::by_key(&mut things, |thing| thing.area.area());
        things
    }

    /// An area as the game would lay it out.
    pub fn sketch(&self, area: Rect) -> Sketch {
        let glyphs = self.glyphs(area);
        let row = |row: &[Option<char>]| row.iter().map(|glyph| glyph.unwrap_or('T')).collect();
        let rows = glyphs.chunks(area.width.max(1) as usize).map(row).collect();
        let near = self.chunks.iter().filter(|chunk| chunk.bounds.intersection(area).area() > 0);
        let regions = near.map(|chunk| ChunkArea { bounds: chunk.bounds, look: chunk.look }).collect();
        let things = self.things().filter(|thing| thing.area.intersection(area).area() > 0);
        let lists: Vec<_> = things.filter_map(|thing| Some((thing.origin, thing.typed()?))).collect();
        Sketch::new(area, rows, regions, &lists)
    }

    /// The glyph of the ground that a letter stands on.
    pub fn ground_under(&self, tile: Tile) -> char {
        /// Far enough to tell whether a row of letters interrupts the trail.
        const AROUND: i32 = 4;
        let area = Rect::around(tile, AROUND);
        let rows = self
            .glyphs(area)
            .chunks(area.width as usize)
            .map(|row| row.iter().map(|it| it.unwrap_or('T')).collect())
            .collect();
        Sketch::new(area, rows, Vec::new(), &[]).map.terrain.ground(tile).glyph()
    }
}

impl PlacedChunk {
    fn read(node: &Arc<Syntax>, old: Option<&Self>) -> Self {
        if let Some(same) = old.filter(|old| Arc::ptr_eq(&old.node, node)) {
            return same.clone();
        }
        let rows = node.list("rows");
        let width = rows.iter().map(|row| row.text().chars().count()).max().unwrap_or(0);
        let has_same_lists = |old: &&Self| THING_LISTS.iter().all(|list| old.node.list(list) == node.list(list));
        let things = old.filter(has_same_lists).map_or_else(|| listed(node), |old| Arc::clone(&old.things));
        Self {
            bounds: Rect::new(Tile::default(), width as u32, rows.len() as u32),
            node: Arc::clone(node),
            look: Look::default(),
            own_look: node.field("look").and_then(|look| typed_chunk(&format!("look: {}", look.one_line()))?.look),
            things,
        }
    }

    pub fn row(&self, index: usize) -> Cow<'_, str> {
        self.node.list("rows").get(index).map(|row| row.text()).unwrap_or_default()
    }
}

fn listed(chunk: &Syntax) -> Arc<[Listed]> {
    let of_list = |list: &'static str| {
        chunk.list(list).iter().enumerate().filter_map(move |(index, node)| {
            let place = |field| node.field(field).and_then(Syntax::tile);
            let from = place("at").or_else(|| place("from"))?;
            let area = spanning(from, place("to").unwrap_or(from));
            Some(Listed { list, index, node: Arc::clone(node), area, typed: OnceLock::new() })
        })
    };
    THING_LISTS.into_iter().flat_map(of_list).collect()
}

fn typed_chunk(field: &str) -> Option<Chunk> {
    let source = Source::new("", &format!("(rows: [], {field})"));
    source.reading().checked(|_: &Chunk| Vec::new()).ok().map(|(chunk, _)| chunk)
}

impl<'a> Thing<'a> {
    pub fn path(&self) -> ValuePath {
        leg_path(self.leg).field("chunks").item(self.chunk).field(self.list).item(self.listed.index)
    }

    pub fn name(&self) -> Cow<'a, str> {
        self.node.text_of("name")
    }

    pub fn kind(&self) -> String {
        kind_of(self.list, self.node)
    }

    /// Its kind and its name, as in `Brazier "lamp"`.
    pub fn title(&self) -> String {
        let kind = self.kind();
        if self.name().is_empty() { kind } else { format!("{kind} \"{}\"", self.name()) }
    }

    /// The stops of its patrol, in the leg's tiles.
    pub fn patrol(&self) -> Vec<Tile> {
        let stops = self.node.list("patrol").iter().filter_map(|stop| stop.tile());
        stops.map(|stop| self.origin.offset(stop.col, stop.row)).collect()
    }

    fn typed(&self) -> Option<&'a Chunk> {
        self.listed.typed.get_or_init(|| typed_chunk(&format!("{}: [{}]", self.list, self.node.one_line()))).as_ref()
    }
}

/// What an item of one of a chunk's lists is, in a word.
pub fn kind_of(list: &str, node: &Syntax) -> String {
    match list {
        "enemies" | "items" => node.text_of("kind").into_owned(),
        "shrines" => "Shrine".to_owned(),
        "signs" => "Sign".to_owned(),
        _ => node.name().to_owned(),
    }
}

pub fn leg_path(leg: usize) -> ValuePath {
    leg.checked_sub(1).map_or_else(ValuePath::default, |listed| ValuePath::top("legs").item(listed))
}

/// The leg that a path leads into, and the steps within that leg.
pub fn split_at_leg(path: &ValuePath) -> (usize, &[PathStep]) {
    match path.steps() {
        [PathStep::Field("legs"), PathStep::Item(listed), rest @ ..] => (listed + 1, rest),
        steps => (0, steps),
    }
}

/// The rectangle that has these two tiles as opposite corners.
pub fn spanning(one: Tile, other: Tile) -> Rect {
    Rect::new(one, 1, 1).union(Rect::new(other, 1, 1))
}

pub fn relative(tile: Tile, origin: Tile) -> Tile {
    tile.offset(-origin.col, -origin.row)
}

/// The tile of an area that is nearest to `tile`.
pub fn clamped(tile: Tile, area: Rect) -> Tile {
    let last = area.end().offset(-1, -1);
    Tile::new(tile.col.min(last.col).max(area.corner.col), tile.row.min(last.row).max(area.corner.row))
}
