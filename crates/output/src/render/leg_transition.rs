//! The transition to a new leg: the picture opens out from the player, under the leg's name.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::Line;
use woodlands_game::client::{Sighting, View};

use super::GameFrame;
use crate::render::canvas::Canvas;
use crate::render::raster::ramp;

const FADE_IN: Duration = Duration::from_millis(900);
const TITLE_TIME: Duration = Duration::from_millis(2600);

/// It is timed by the clock, because ticks stand still in turn mode.
#[derive(Clone, Copy, Debug)]
pub struct LegTransition {
    leg: usize,
    began: Option<Duration>,
}

impl LegTransition {
    /// Starts idle, on the view's current leg.
    pub fn new(view: &View) -> Self {
        Self { leg: view.road().leg(), began: None }
    }

    /// True if the view has just come to another leg.
    pub fn update(&mut self, view: &View, now: Duration) -> bool {
        let is_new = std::mem::replace(&mut self.leg, view.road().leg()) != self.leg;
        self.began = if is_new { Some(now) } else { self.began.filter(|&began| now < began + TITLE_TIME) };
        is_new
    }

    pub fn is_showing(&self) -> bool {
        self.began.is_some()
    }

    /// Draws over a frame that has already been drawn in `screen`.
    pub fn draw(&self, canvas: &mut Canvas, frame: &GameFrame, screen: Rect, now: Duration) {
        let Some(elapsed) = self.began.map(|began| now.saturating_sub(began)) else { return };
        let camera = frame.camera(canvas.theme, screen);
        let view = &frame.view;
        let picture = GameFrame::picture_area(canvas.theme, camera.area);
        if elapsed < FADE_IN {
            darken(canvas, picture, camera.cell(view.at()), elapsed.div_duration_f32(FADE_IN));
        }
        // The name is hidden while there is anything to watch out for.
        let is_dangerous = |it: Sighting| it.is_seen() && !it.state_info().harmless;
        if !view.creatures().any(is_dangerous) && view.sounds().next().is_none() && view.howl().is_none() {
            let is_player_high = camera.cell(view.at()).1 < i32::from(camera.area.y + camera.area.height / 3);
            let top = if is_player_high { camera.area.height.saturating_sub(6) } else { camera.area.height / 12 };
            draw_name(canvas, Rect { y: camera.area.y + top, height: 3, ..camera.area }, view);
        }
    }
}

/// `opened` runs from 0, with only the player in sight, to 1.
fn darken(canvas: &mut Canvas, area: Rect, (x, y): (i32, i32), opened: f32) {
    let radius = 3.0 + opened * opened * f32::from(area.width);
    // Each shade of a cell costs bytes, and one of the image costs none.
    let steps = if canvas.image.is_some() { 64.0 } else { 4.0 };
    for cell in area.intersection(canvas.area()).positions() {
        let distance = libm::hypotf((i32::from(cell.x) - x) as f32, 2.0 * (i32::from(cell.y) - y) as f32);
        let dark = (ramp(radius, 1.6 * radius, distance) * steps).round() / steps;
        if dark >= 1.0 {
            canvas.fill(Rect::new(cell.x, cell.y, 1, 1), canvas.palette.night);
        } else if dark > 0.0 {
            canvas.dim(Rect::new(cell.x, cell.y, 1, 1), dark);
        }
    }
}

fn draw_name(canvas: &mut Canvas, area: Rect, view: &View) {
    let palette = canvas.palette;
    let leg = view.current_leg();
    let behind = view.road().taken.len().checked_sub(1).filter(|&nth| view.hud().scorecard().was_unhurt(nth));
    let lines = [
        Some(canvas.bold(format!("── {} ──", leg.title()), palette.lantern)),
        (!leg.about.is_empty()).then(|| canvas.span(&leg.about, palette.text)),
        behind.map(|_| canvas.span("✹ You reached the fire unhurt.", palette.bark)),
    ];
    for (line, row) in lines.into_iter().flatten().zip(0..) {
        let width = (line.width() as u16).saturating_add(2).min(area.width);
        canvas.fill(Rect::new(area.x + (area.width - width) / 2, area.y + row, width, 1), palette.night);
        canvas.line(area, row, Line::from(line).centered());
    }
}
