//! A small map of a whole run, from the ground that the player remembers.

use std::collections::BTreeMap;

use ratatui::layout::Rect;

use crate::client::View;
use crate::common::Ground;
use crate::grid::Tile;
use crate::level::Look;
use crate::render::canvas::Canvas;
use crate::render::scene::Tileset;
use crate::render::theme::{Colour, Palette};
use crate::ui::widgets::paint;

pub struct RouteMap {
    known: Vec<(Tile, Ground, Look)>,
    /// Each stretch's first column, and its look if the player came so far.
    stretches: Vec<(i32, Option<Look>)>,
    /// The corners of what is drawn: the run's whole length, and as much of its breadth as is known.
    corners: (Tile, Tile),
    end: Tile,
    has_escaped: bool,
}

impl RouteMap {
    pub fn new(view: &View, has_escaped: bool) -> Self {
        let known: Vec<_> = view
            .regions()
            .flat_map(|(bounds, look)| bounds.tiles().filter_map(move |tile| Some((tile, view.ground_at(tile)?, look))))
            .collect();
        let mut starts: Vec<_> = view.regions().map(|(bounds, look)| (bounds.corner.col, look)).collect();
        starts.dedup_by_key(|&mut (_, look)| look);
        let if_seen = |look| known.iter().any(|&(.., seen)| seen == look).then_some(look);
        let stretches = starts.into_iter().map(|(col, look)| (col, if_seen(look))).collect();
        let bounds = view.bounds();
        let end = view.at().tile();
        let (top, bottom) = known
            .iter()
            .fold((end.row, end.row), |(top, bottom), (tile, ..)| (tile.row.min(top), tile.row.max(bottom)));
        let corners = (Tile::new(bounds.corner.col, top), Tile::new(bounds.end().col, bottom + 1));
        Self { known, stretches, corners, end, has_escaped }
    }

    /// The map fills all but the area's last row, which names the stretches.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let map = Rect { height: area.height.saturating_sub(1), ..area };
        let theme = canvas.theme;
        let palette = canvas.palette;
        let cell = |(x, y): (i32, i32)| (i32::from(map.x) + x, i32::from(map.y) + y / 2);
        let pixels = self.pixels(map, palette);
        canvas.fill(map, palette.night);
        if theme.has_shades() && !theme.display.ascii {
            paint(canvas, map, |x, y| pixels.get(&(x, y)).map_or(palette.night, |&(_, colour)| colour));
        } else {
            for (wanted, glyph) in [(false, "·"), (true, "━")] {
                for (&at, &(_, colour)) in pixels.iter().filter(|(_, (is_trail, _))| *is_trail == wanted) {
                    canvas.put(map, cell(at), glyph, theme.ink(colour));
                }
            }
        }
        for &(fire, ..) in self.known.iter().filter(|(_, ground, _)| *ground == Ground::Campfire) {
            let style = theme.bold(palette.fire).bg(theme.resolve(palette.night));
            canvas.put(map, cell(self.pixel_of(fire, map)), "▲", style);
        }
        let (mark, colour) = if self.has_escaped { ("»", palette.lantern) } else { ("×", palette.danger) };
        canvas.put(map, cell(self.pixel_of(self.end, map)), mark, theme.banner(colour));
        self.name_stretches(canvas, area);
    }

    /// Each known pixel's colour, and whether the trail runs through it.
    fn pixels(&self, map: Rect, palette: &Palette) -> BTreeMap<(i32, i32), (bool, Colour)> {
        let mut pixels = BTreeMap::new();
        for &(tile, ground, look) in &self.known {
            let pixel = pixels.entry(self.pixel_of(tile, map)).or_insert((false, look));
            pixel.0 |= ground.is_trail();
        }
        let colour = |is_trail, look| {
            let leaves = leaves(look);
            if is_trail {
                leaves.towards(palette.bark, 40).or_basic(Colour::YELLOW)
            } else {
                leaves.towards(palette.night, 72)
            }
        };
        pixels.into_iter().map(|(at, (is_trail, look))| (at, (is_trail, colour(is_trail, look)))).collect()
    }

    fn name_stretches(&self, canvas: &mut Canvas, area: Rect) {
        let x_of = |col| i32::from(area.x) + self.pixel_of(Tile::new(col, 0), area).0;
        let ends = self.stretches.iter().skip(1).map(|&(col, _)| x_of(col)).chain([area.right().into()]);
        for (&(col, look), end) in self.stretches.iter().zip(ends) {
            let (name, colour) = look.map_or(("?", canvas.palette.quiet), |look| (look.name(), leaves(look)));
            let room = (end - x_of(col)).max(0) as usize;
            let label = if name.len() < room { format!("└{name:─<0$}", room - 1) } else { "─".repeat(room) };
            canvas.put(area, (x_of(col), i32::from(area.bottom()) - 1), &label, canvas.theme.ink(colour));
        }
    }

    fn pixel_of(&self, tile: Tile, map: Rect) -> (i32, i32) {
        let (first, end) = self.corners;
        let scale =
            |from_first: i32, span: i32, pixels: i64| (i64::from(from_first) * pixels / i64::from(span.max(1))) as i32;
        (
            scale(tile.col - first.col, end.col - first.col, map.width.into()),
            scale(tile.row - first.row, end.row - first.row, 2 * i64::from(map.height)),
        )
    }
}

fn leaves(look: Look) -> Colour {
    Tileset::of(look).leaves().or_basic(Colour::GREEN)
}
