//! Draws the editor's map as the game would, and then its overlays and the cursor.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::layout::Rect as Area;
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::Span;
use woodlands_core::common::{CreatureSight, Tuning};
use woodlands_core::grid::{Patch, Rect, Tile};
use woodlands_core::level::{Sketch, glyph};
use woodlands_core::parse::{Severity, printable};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::theme::{Colour, Theme};
use woodlands_output::render::{arrow_between, draw_sketch};
use woodlands_party::profile::Picture;

use super::commands::Overlay;
use super::state::{EditorScreen, Gesture, Hotspot};
use super::viewport::Viewport;
use woodlands_edit::edit::painting::line;
use woodlands_edit::edit::{Thing, clamped};

/// A tie or a patrol that is longer than this many tiles is not drawn.
const LONGEST_LINE: u32 = 1000;
/// A level with more ties than this is a tangle.
const MAX_TIES: usize = 8;

pub fn largest_zoom(theme: Theme) -> i32 {
    if theme.picture == Picture::Glyphs { 2 } else { 4 }
}

/// The canvas, addressed by tiles.
struct MapPen<'p, 'c> {
    canvas: &'p mut Canvas<'c>,
    viewport: Viewport,
}

impl MapPen<'_, '_> {
    fn put(&mut self, tile: Tile, text: &str, style: Style) {
        if self.viewport.cells(Rect::new(tile, 1, 1)).area() > 0 {
            self.canvas.put(self.viewport.area, self.viewport.middle(tile), text, style);
        }
    }

    fn mark(&mut self, tile: Tile, text: &str, colour: Colour) {
        self.put(tile, text, self.canvas.theme.bold(colour));
    }

    fn badge(&mut self, tile: Tile, text: &str, colour: Colour) {
        self.put(tile, text, self.canvas.theme.banner(colour));
    }

    /// Washes tiles with a colour. Where colours cannot be mixed, each tile gets a dot.
    fn tint(&mut self, tiles: Rect, colour: Colour, percent: u32) {
        let mixed = |old: Color| {
            let Color::Rgb(red, green, blue) = old else { return None };
            let [red, green, blue] = Colour::from_rgb((red, green, blue), 0).towards(colour, percent).rgb;
            Some(Color::Rgb(red, green, blue))
        };
        let mut is_mixed = true;
        for position in self.viewport.cells(tiles).positions() {
            let cell = &mut self.canvas.buffer[position];
            is_mixed &= mixed(cell.bg).is_some();
            if let Some(paper) = mixed(cell.bg) {
                cell.fg = mixed(cell.fg).unwrap_or(cell.fg);
                cell.bg = paper;
            }
        }
        for tile in tiles.intersection(self.viewport.tiles()).tiles().filter(|_| !is_mixed) {
            self.mark(tile, "·", colour);
        }
    }

    fn shade(&mut self, tiles: Rect) {
        let cells = self.viewport.cells(tiles);
        self.canvas.dim(cells, 0.62);
        for position in
            cells.positions().filter(|_| self.canvas.theme.display.depth < woodlands_output::render::theme::Depth::True)
        {
            self.canvas.buffer[position].modifier |= Modifier::DIM;
        }
    }

    fn dotted_line(&mut self, from: Tile, to: Tile, colour: Colour) {
        if from.steps_to(to) <= LONGEST_LINE {
            line(from, to).filter(|tile| ![from, to].contains(tile)).for_each(|tile| self.mark(tile, "·", colour));
        }
    }

    /// Writes below a tile, since what stands there rises above it. It keeps off the cells in `taken`, and adds its own.
    fn label(&mut self, tile: Tile, text: &str, colour: Colour, taken: &mut BTreeSet<(u16, u16)>) {
        let area = self.viewport.area;
        let cells = self.viewport.cells(Rect::new(tile, 1, 1));
        let theme = self.canvas.theme;
        let text =
            Span::styled(printable(text), theme.verbatim(theme.bold(colour).bg(theme.resolve(theme.palette.panel))));
        let width = (text.width() as u16).min(area.width / 3);
        let x = (cells.x + cells.width / 2).saturating_sub(width / 2).min(area.right() - width);
        let is_free = |&y: &u16| {
            (area.top()..area.bottom()).contains(&y)
                && (x.saturating_sub(1)..=x + width).all(|x| !taken.contains(&(x, y)))
        };
        let rows = [cells.bottom(), cells.bottom() + 1, cells.y.saturating_sub(1)];
        if let Some(y) = rows.into_iter().find(is_free).filter(|_| cells.area() > 0) {
            self.canvas.line(Area::new(x, y, width, 1), 0, text);
            taken.extend((x..x + width).map(|x| (x, y)));
        }
    }
}

impl EditorScreen {
    pub(super) fn draw_map(&mut self, canvas: &mut Canvas) {
        let viewport = self.viewport;
        let tuning = self.open_level.tuning();
        let sketch = self.leg_layout().sketch(viewport.camera().scene_area());
        draw_sketch(canvas, viewport.camera(), &sketch, &tuning, &self.open_level.variants);
        let pen = &mut MapPen { canvas, viewport };
        self.shade_outside(pen);
        if self.overlays.contains(&Overlay::Light) {
            self.draw_light(pen, &tuning);
        }
        if self.overlays.contains(&Overlay::Reach) {
            self.draw_reach(pen, &tuning);
        }
        self.draw_ways(pen);
        self.draw_things(pen, &sketch);
        self.draw_problems(pen);
        self.draw_cursor(pen);
        self.hotspots.push((viewport.area, Hotspot::Map));
        self.draw_scroll_arrows(canvas);
    }

    /// Darkens what is no chunk, and marks where each chunk begins.
    fn shade_outside(&self, pen: &mut MapPen) {
        let shown = pen.viewport.camera().tiles();
        for (tile, _) in shown.tiles().zip(self.leg_layout().glyphs(shown)).filter(|(_, glyph)| glyph.is_none()) {
            pen.shade(Rect::new(tile, 1, 1));
        }
        let style = pen.canvas.theme.ink(pen.canvas.palette.faded);
        for chunk in self.leg_layout().chunks.iter().skip(1).filter(|chunk| shown.intersection(chunk.bounds).area() > 0)
        {
            let edge = pen.viewport.cells(Rect { width: 1, ..chunk.bounds });
            for y in (edge.top()..edge.bottom()).step_by(2).filter(|_| edge.width > 0) {
                pen.canvas.put(edge, (edge.x.into(), y.into()), "╎", style);
            }
        }
    }

    fn draw_light(&self, pen: &mut MapPen, tuning: &Tuning) {
        let around = self.leg_layout().sketch(Rect::around(self.cursor, Patch::RADIUS));
        let sight = CreatureSight::new(&around.map.terrain, self.cursor.centre(), tuning.sight.reach);
        for tile in pen.viewport.camera().tiles().tiles().filter(|tile| !sight.covers(tile.centre())) {
            pen.shade(Rect::new(tile, 1, 1));
        }
    }

    /// A creature off the screen may reach into it.
    fn draw_reach(&self, pen: &mut MapPen, tuning: &Tuning) {
        let shown = pen.viewport.camera().tiles();
        let margin = Patch::RADIUS;
        let wider = Rect::new(
            shown.corner.offset(-margin, -margin),
            shown.width + 2 * margin as u32,
            shown.height + 2 * margin as u32,
        );
        let enemies = self.leg_layout().sketch(wider).enemies;
        let hostile = enemies.iter().filter(|enemy| enemy.hostile != Some(false));
        let reaches: Vec<_> =
            hostile.filter_map(|enemy| Some((enemy.at.centre(), tuning.reach_of(enemy.kind)?))).collect();
        for tile in shown.tiles() {
            let count = reaches.iter().filter(|&&(at, reach)| tile.centre().is_within(reach, at)).take(3).count();
            if count > 0 {
                pen.tint(Rect::new(tile, 1, 1), pen.canvas.palette.danger, 10 + 12 * count as u32);
            }
        }
    }

    /// The path nodes, and the bot's way.
    fn draw_ways(&self, pen: &mut MapPen) {
        let palette = pen.canvas.palette;
        let leg = self.leg_layout().leg;
        let layout = self.open_level.last_playable.as_ref().and_then(|setup| setup.level.layouts().get(leg));
        if let Some(layout) = layout.filter(|_| self.overlays.contains(&Overlay::Nodes)) {
            layout.map.trail.nodes().iter().for_each(|&node| pen.mark(node, "•", palette.dread));
        }
        let Some(run) = self.open_level.bot_run.as_ref().filter(|run| run.leg == leg) else { return };
        for (seat, way) in run.ways.iter().enumerate() {
            for step in way.windows(2) {
                let arrow = arrow_between(step[0].centre(), step[1].centre());
                pen.mark(step[0], arrow, palette.seat(seat + 1));
            }
        }
        if let Some(tile) = run.failed_at() {
            pen.badge(tile, "××", palette.danger);
        }
    }

    fn draw_things(&self, pen: &mut MapPen, sketch: &Sketch) {
        let palette = pen.canvas.palette;
        let shown = sketch.map.terrain.bounds();
        let things: Vec<_> =
            self.leg_layout().things().filter(|thing| thing.area.intersection(shown).area() > 0).collect();
        for thing in &things {
            match thing.kind().as_str() {
                "Area" => pen.tint(thing.area, palette.friend, 30),
                "Gate" => pen.tint(thing.area, palette.lantern, 22),
                "Sign" => pen.badge(thing.area.corner, "?", palette.bark),
                _ => {}
            }
            let stops = thing.patrol();
            for (stop, &next) in stops.iter().zip(stops.iter().cycle().skip(1)) {
                pen.dotted_line(*stop, next, palette.warning);
            }
            stops.iter().zip(1..).for_each(|(&stop, number)| pen.mark(stop, &format!("{number}"), palette.warning));
        }
        if self.overlays.contains(&Overlay::Ties) {
            self.draw_ties(pen);
        }
        if !self.overlays.contains(&Overlay::Names) {
            return;
        }
        let viewport = pen.viewport;
        let small = things.iter().filter(|thing| thing.area.area() == 1);
        let mut taken = small.flat_map(|thing| viewport.cells(thing.area).positions()).map(|at| (at.x, at.y)).collect();
        for thing in things.iter().filter(|thing| !thing.name().is_empty()) {
            let foot = Tile::new(middle_of(thing).col, thing.area.end().row - 1);
            let visible = thing.area.intersection(viewport.tiles());
            if visible.area() > 0 {
                pen.label(clamped(foot, visible), &thing.name(), palette.friend, &mut taken);
            }
        }
        // Some creatures hide, and some look like their harmless twins.
        for enemy in &sketch.enemies {
            let colour = if enemy.absent || enemy.hostile == Some(false) { palette.quiet } else { palette.danger };
            let (x, y) = pen.viewport.cell(enemy.at);
            let corner = (x, y);
            pen.canvas.put(
                pen.viewport.area,
                corner,
                &glyph::letter(enemy).to_string(),
                pen.canvas.theme.banner(colour),
            );
        }
    }

    /// A tangle shows nothing, so of many ties only those of the things under the cursor are drawn.
    fn draw_ties(&self, pen: &mut MapPen) {
        let ties = &self.open_level.ties;
        if ties.is_empty() {
            return;
        }
        let colour = pen.canvas.palette.mind;
        let places: BTreeMap<_, _> =
            self.leg_layout().things().map(|thing| (thing.name(), middle_of(&thing))).collect();
        let places_of = |names: &[String]| -> Vec<Tile> {
            names.iter().filter_map(|it| places.get(it.as_str()).copied()).collect()
        };
        let is_tangle = ties.iter().map(|tie| tie.causes.len() * tie.effects.len()).sum::<usize>() > MAX_TIES;
        let pointed_at: Vec<_> = self.leg_layout().things_at(self.cursor).iter().map(middle_of).collect();
        for (tie, number) in ties.iter().zip(1..) {
            let effects = places_of(&tie.effects);
            for (from, &to) in
                places_of(&tie.causes).into_iter().flat_map(|from| effects.iter().map(move |to| (from, to)))
            {
                let steps = from.steps_to(to);
                let is_wanted = !is_tangle || pointed_at.contains(&from) || pointed_at.contains(&to);
                if is_wanted && (2..=LONGEST_LINE).contains(&steps) {
                    pen.dotted_line(from, to, colour);
                    let along = |step: u32| line(from, to).nth(step as usize).unwrap_or(from);
                    pen.mark(along(steps - 1), arrow_between(from.centre(), to.centre()), colour);
                    pen.badge(along(steps / 2), &format!("{number}"), colour);
                }
            }
        }
    }

    fn draw_problems(&self, pen: &mut MapPen) {
        let palette = pen.canvas.palette;
        for problem in self.open_level.problems.iter().rev() {
            if let Some(tile) = problem.tile(self.leg_layout()) {
                pen.badge(
                    tile,
                    "!",
                    if problem.finding.severity == Severity::Error { palette.danger } else { palette.warning },
                );
            }
        }
    }

    /// The brackets stand outside the tile, so that they hide none of it.
    fn draw_cursor(&self, pen: &mut MapPen) {
        let palette = pen.canvas.palette;
        let moved_chunk = match self.gesture {
            Some(Gesture::Resize(chunk, _) | Gesture::MoveChunk(chunk)) => self.leg_layout().chunks.get(chunk),
            _ => None,
        };
        if let Some(area) = self.selection.or(moved_chunk.map(|chunk| chunk.bounds)) {
            pen.tint(area, palette.bone, 28);
        }
        let Viewport { area, zoom, .. } = pen.viewport;
        let (x, y) = pen.viewport.cell(self.cursor);
        let style = pen.canvas.theme.banner(palette.bone);
        for row in (0..zoom).filter(|_| pen.viewport.camera().tiles().contains(self.cursor)) {
            pen.canvas.put(area, (x - 1, y + row), "[", style);
            pen.canvas.put(area, (x + 2 * zoom, y + row), "]", style);
        }
    }

    /// An arrow at each edge beyond which the leg goes on.
    fn draw_scroll_arrows(&mut self, canvas: &mut Canvas) {
        let area = self.viewport.area;
        let shown = self.viewport.tiles();
        let all = self.reach();
        let [centre_x, centre_y] = [area.x + area.width / 2, area.y + area.height / 2];
        let arrows = [
            (all.corner.col < shown.corner.col, "◄", area.left(), centre_y, (-1, 0)),
            (all.end().col > shown.end().col, "►", area.right() - 1, centre_y, (1, 0)),
            (all.corner.row < shown.corner.row, "▲", centre_x, area.top(), (0, -1)),
            (all.end().row > shown.end().row, "▼", centre_x, area.bottom() - 1, (0, 1)),
        ];
        for (_, arrow, x, y, (across, down)) in arrows.into_iter().filter(|arrow| arrow.0) {
            canvas.put(area, (x.into(), y.into()), arrow, canvas.theme.banner(canvas.palette.quiet));
            self.hotspots.push((Area::new(x, y, 1, 1), Hotspot::Scroll(across, down)));
        }
    }
}

fn middle_of(thing: &Thing) -> Tile {
    thing.area.corner.offset((thing.area.width as i32 - 1) / 2, (thing.area.height as i32 - 1) / 2)
}
