//! The editor as one of the app's screens: its input, its frames, and the work that ends in the background.

use std::time::Duration;

use woodlands_output::render::canvas::Canvas;

use super::draw_bars::map_area;
use super::draw_map::largest_zoom;
use super::state::{EditorScreen, Gesture};
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::{Next, Screen};
use woodlands_edit::edit::{BotRun, News};

/// How often to look for a result that is awaited, and for a change to the file.
const RESULT_POLL: Duration = Duration::from_millis(25);
const FILE_POLL: Duration = Duration::from_millis(500);

impl Screen for EditorScreen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        self.take_input(input, context)
    }

    fn wake_at(&self) -> Option<Duration> {
        let is_waiting = self.open_level.is_checking() || self.open_level.is_bot_playing();
        Some(self.last_poll + if is_waiting { RESULT_POLL } else { FILE_POLL })
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.last_poll = context.now;
        self.has_changed = false;
        while let Some(news) = self.open_level.poll(self.gesture.is_none() && self.panels.is_empty()) {
            self.has_changed = true;
            self.message = self.open_level.notice.take().or(self.message.take());
            match news {
                News::Checked => self.refresh_brushes(),
                News::FileChanged if self.open_level.has_conflict => self.open_conflict(),
                News::FileChanged => self.go_to(self.cursor),
                News::BotFinished => {
                    let failure = self.open_level.bot_run.as_ref().filter(|run| run.leg == self.leg_layout().leg);
                    let is_idle = self.gesture.is_none() && self.panels.is_empty();
                    if let Some(tile) = failure.and_then(BotRun::failed_at).filter(|_| is_idle) {
                        self.go_to(tile);
                    }
                }
                News::Notice => {}
            }
        }
        Next::Stay
    }

    fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn draw(&mut self, canvas: &mut Canvas, _: &Context) {
        self.fit_viewport(canvas);
        self.hotspots.clear();
        self.draw_map(canvas);
        self.draw_bars(canvas);
        if self.is_panel_shown() {
            self.draw_panel(canvas);
        }
    }
}

impl EditorScreen {
    /// The first frame takes the largest zoom at which the cursor's chunk fits.
    fn fit_viewport(&mut self, canvas: &Canvas) {
        let area = map_area(canvas.area());
        let largest = largest_zoom(canvas.theme);
        let is_first = self.hotspots.is_empty();
        if is_first && let Some(chunk) = self.leg_layout().nearest_chunk(self.cursor) {
            let size = self.leg_layout().chunks[chunk].bounds;
            let fits = (u32::from(area.width) / 2 / size.width.max(1)).min(u32::from(area.height) / size.height.max(1));
            self.viewport.zoom = fits as i32;
        }
        self.viewport.zoom = self.viewport.zoom.clamp(1, largest);
        if std::mem::replace(&mut self.viewport.area, area) != area || is_first {
            self.viewport.centre_on(self.cursor);
        }
        // The map must hold still under the mouse while a gesture changes the leg's bounds.
        if !matches!(self.gesture, Some(Gesture::Resize(..) | Gesture::MoveChunk(_) | Gesture::Pick(_))) {
            self.viewport.keep_on(self.reach());
        }
    }
}
