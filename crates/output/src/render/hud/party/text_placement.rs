//! Writes text over the map without covering a creature, a tell, a player or a hiding place.

use std::ops::RangeInclusive;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;
use woodlands_core::common::Ground;
use woodlands_core::grid::{Point, Studs};

use crate::render::Camera;
use crate::render::map_canvas::MapCanvas;
use crate::render::renderer::{Cells, Renderer};
use crate::render::scene::TellShape;
use crate::render::theme::Colour;

type Place = (i32, i32);

/// Knows which cells of the map are taken.
pub struct Overlay {
    area: Rect,
    taken: Vec<bool>,
}

impl Overlay {
    pub fn new(map: &MapCanvas, renderer: &dyn Renderer) -> Self {
        let scene = map.scene;
        let camera = map.camera;
        let mut overlay = Self { area: camera.area, taken: vec![false; camera.area.area() as usize] };
        let creatures = scene.creatures.iter().flat_map(|creature| renderer.creature_cells(camera, creature));
        let players =
            scene.friends.iter().chain(&scene.player).flat_map(|player| renderer.player_cells(camera, player));
        for cells in creatures.chain(players) {
            overlay.take(cells);
        }
        for tell in &scene.tells {
            if matches!(tell.shape, TellShape::Circle(_) | TellShape::Leaves | TellShape::Cracks) {
                overlay.take_disc(camera, tell.at, tell.radius + Studs::whole(1));
            }
        }
        let hiding_places = camera.tiles().tiles().filter(|&tile| scene.ground.at(tile).is_some_and(Ground::hides));
        // A small picture draws a log larger than life.
        for tile in hiding_places {
            overlay.take_disc(camera, tile.centre(), Studs::whole(4));
        }
        for tile in scene.way_to_refuge {
            overlay.take_disc(camera, tile.centre(), Studs::whole(2));
        }
        overlay
    }

    /// Every cell that the disc reaches into.
    fn take_disc(&mut self, camera: Camera, centre: Point, radius: Studs) {
        let radius = radius + Studs(camera.row_height().0 / 2);
        let (x, y) = camera.cell(centre);
        let rows = (radius.0 / camera.row_height().0).min(500) as i32 + 1;
        for place in self.within(x - 2 * rows..=x + 2 * rows, y - rows..=y + rows) {
            if let Some(index) = self.index(place).filter(|_| camera.point_at(place).is_within(radius, centre)) {
                self.taken[index] = true;
            }
        }
    }

    pub fn take(&mut self, (columns, rows): Cells) {
        for place in self.within(columns, rows) {
            if let Some(index) = self.index(place) {
                self.taken[index] = true;
            }
        }
    }

    fn within(&self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>) -> impl Iterator<Item = Place> + use<> {
        let clip = |range: RangeInclusive<i32>, first: u16, beyond: u16| {
            (*range.start()).max(first.into())..(*range.end() + 1).min(beyond.into())
        };
        let columns = clip(columns, self.area.left(), self.area.right());
        clip(rows, self.area.top(), self.area.bottom()).flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    fn index(&self, (x, y): Place) -> Option<usize> {
        let x = u16::try_from(x).ok()?.checked_sub(self.area.x)?;
        let y = u16::try_from(y).ok()?.checked_sub(self.area.y)?;
        (x < self.area.width && y < self.area.height)
            .then(|| usize::from(y) * usize::from(self.area.width) + usize::from(x))
    }

    /// Whether so many cells from a place on are all free.
    pub fn has_room(&self, (x, y): Place, width: usize) -> bool {
        (x..x + width as i32).all(|x| self.index((x, y)).is_some_and(|index| !self.taken[index]))
    }

    pub fn write(&mut self, map: &mut MapCanvas, place: Place, line: Line, paper: Colour) {
        let mut sheet = blank_buffer(map, line.width() as u16, 1, paper);
        line.render(sheet.area, &mut sheet);
        self.paste(map, place, &sheet.content);
    }

    /// Copies a row of cells, leaving a hole wherever the map is taken.
    pub fn paste(&mut self, map: &mut MapCanvas, (x, y): Place, cells: &[Cell]) {
        let mut next = 0;
        while let Some(cell) = cells.get(next) {
            let left = x + next as i32;
            let width = cell.symbol().width().max(1);
            if self.has_room((left, y), width) {
                for column in 0..width as i32 {
                    if let Some(target) = map.canvas.cell(self.area, (left + column, y)) {
                        target.clone_from(cell);
                        target.set_symbol(if column == 0 { cell.symbol() } else { " " });
                    }
                }
                self.take((left..=left + width as i32 - 1, y..=y));
            }
            next += width;
        }
    }
}

/// A blank buffer in which to lay out text before it is pasted.
pub fn blank_buffer(map: &MapCanvas, width: u16, height: u16, paper: Colour) -> Buffer {
    let mut blank = Cell::EMPTY;
    blank.set_fg(map.canvas.colour(map.canvas.palette.text)).set_bg(map.canvas.colour(paper));
    Buffer::filled(Rect::new(0, 0, width, height), blank)
}
