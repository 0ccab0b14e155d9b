//! Writes text over the map without covering a creature, a tell, a player or a hiding place.

use std::ops::RangeInclusive;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::client::{Animator, Sighting, SpriteMedium, SpriteStyle};
use crate::common::{Ground, Tell};
use crate::grid::{Heading, Point, Studs};
use crate::render::Camera;
use crate::render::party;
use crate::render::scene::stage::MapCanvas;
use crate::render::theme::Colour;

type Place = (i32, i32);

/// Knows which cells of the map are taken.
pub struct Overlay {
    area: Rect,
    taken: Vec<bool>,
}

impl Overlay {
    pub fn new(map: &MapCanvas, animator: &Animator) -> Self {
        let view = map.view;
        let camera = map.camera;
        let mut overlay = Self { area: camera.area, taken: vec![false; camera.area.area() as usize] };
        for creature in view.creatures() {
            overlay.take_creature(map, animator, &creature);
        }
        let hiding_places = camera.tiles().tiles().filter(|&tile| view.ground_at(tile).is_some_and(Ground::hides));
        for tile in hiding_places.chain(view.way_to_refuge().iter().copied()) {
            overlay.take_disc(camera, tile.centre(), Studs::whole(1));
        }
        for (at, gaze) in
            party::nearby_friends(&view).iter().map(|it| (it.at, it.gaze)).chain([(view.at(), view.gaze())])
        {
            overlay.take_player(map, at, gaze);
        }
        overlay
    }

    fn take_creature(&mut self, map: &MapCanvas, animator: &Animator, creature: &Sighting) {
        let camera = map.camera;
        let theme = map.canvas.theme;
        let glyphs = if camera.zoom > 1 { SpriteMedium::LargeGlyphs } else { SpriteMedium::Glyphs };
        let sprite_style = SpriteStyle {
            medium: if theme.has_pixels { SpriteMedium::Pixels } else { glyphs },
            reduce_flicker: !theme.flicker,
        };
        let (at, parts) = animator.sprite(creature, &map.view, sprite_style);
        let zoom = camera.sprite_zoom();
        let (x, y) = camera.cell(at);
        for (across, down) in parts.map(|part| part.offset) {
            if theme.has_pixels {
                // It may be turned round, and two pixels make a row.
                let wide = (across.abs() + 1) * zoom;
                let row = |pixel: i32| y + pixel.div_euclid(2);
                self.take(x - wide..=x + wide, row((down - 1) * zoom)..=row((down + 1) * zoom + 1));
            } else {
                self.take(x + across..=x + across, y + down..=y + down);
            }
        }
        let radius = match &creature.bearing().tell {
            Some(Tell::Cracks(radius)) => radius,
            Some(Tell::Leaves(radius) | Tell::Circle(radius, _)) if creature.is_seen() => radius,
            _ => return,
        };
        self.take_disc(camera, creature.at(), map.view.tuning().get(radius) + Studs::whole(1));
    }

    fn take_player(&mut self, map: &MapCanvas, at: Point, gaze: Heading) {
        let (x, y) = map.camera.cell(at);
        let zoom = map.camera.sprite_zoom();
        if map.canvas.theme.has_pixels {
            self.take(x - 3 * zoom..=x + 3 * zoom, y - 2 * zoom..=y + zoom);
        } else {
            let (across, down) = gaze.direction().offset();
            self.take(x - 1..=x + 1, y..=y);
            self.take(x + across..=x + across, y + down..=y + down);
        }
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

    pub fn take(&mut self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>) {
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
                self.take(left..=left + width as i32 - 1, y..=y);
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
