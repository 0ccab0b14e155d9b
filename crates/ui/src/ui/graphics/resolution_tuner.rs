//! Chooses how many pixels a cell of the image has, by the time that frames take.

use std::time::Duration;

use ratatui::layout::Size;

const MIN_TILE_PIXELS: i32 = 24;
/// The fewest pixels across a cell.
const MIN_COLUMN: i32 = 3;
/// The pixels across a cell, in a terminal that does not say.
const USUAL_COLUMN: i32 = 12;
/// The pixels in an image before anything has been timed, and at most.
const FIRST_PIXELS: u32 = 600_000;
const MAX_PIXELS: u32 = 4_000_000;
/// Each choice goes by the median of this many frames, since every change empties the renderer's caches.
const SAMPLES: usize = 25;
/// The times to aim for: to draw and write a frame, and for the terminal to load it.
const DRAW_TIME: Duration = Duration::from_millis(7);
const LOAD_TIME: Duration = Duration::from_millis(30);
/// Frames may take this many times as long before the resolution falls.
const SLACK: f32 = 1.35;

pub struct ResolutionTuner {
    column: i32,
    /// What the size of a tile needs. It overrides all else.
    least: i32,
    /// The terminal's own resolution, or one below any that has proved too slow.
    most: i32,
    draw_times: Vec<Duration>,
    load_times: Vec<Duration>,
}

impl ResolutionTuner {
    /// `cell_width` is in the terminal's pixels.
    pub fn new(cells: Size, cell_width: Option<u16>) -> Self {
        let count = (u32::from(cells.width) * u32::from(cells.height)).max(1);
        let column_for = |pixels: u32| (pixels / (2 * count)).isqrt() as i32;
        let most = cell_width.map_or(USUAL_COLUMN, i32::from).min(column_for(MAX_PIXELS));
        let column = column_for(FIRST_PIXELS).min(most);
        Self { column, least: MIN_COLUMN, most, draw_times: Vec::new(), load_times: Vec::new() }
    }

    /// The pixels across a cell.
    pub fn column(&self) -> i32 {
        self.column.max(self.least)
    }

    /// Keeps a tile of this many columns fine enough. True if the resolution had to rise.
    pub fn fit_tile(&mut self, tile_columns: i32) -> bool {
        self.column = self.column();
        self.least = ((MIN_TILE_PIXELS + tile_columns - 1) / tile_columns).max(MIN_COLUMN);
        self.least > self.column
    }

    pub fn loaded_in(&mut self, time: Duration) {
        if self.load_times.len() < SAMPLES {
            self.load_times.push(time);
        }
    }

    /// Records the time of a game's frame. A menu's would say nothing about it.
    pub fn drawn_in(&mut self, time: Duration) {
        self.draw_times.push(time);
        if self.draw_times.len() < SAMPLES {
            return;
        }
        let drawing = take_median(&mut self.draw_times).div_duration_f32(DRAW_TIME);
        let load = drawing.max(take_median(&mut self.load_times).div_duration_f32(LOAD_TIME));
        let column = self.column();
        // The time grows with the number of pixels.
        let affordable = (column as f32 / load.sqrt()) as i32;
        if load > SLACK {
            self.most = self.most.min(column - 1);
            self.column = affordable.min(self.most);
        } else {
            self.column = affordable.min(self.most).max(column);
        }
    }
}

fn take_median(times: &mut Vec<Duration>) -> Duration {
    times.sort_unstable();
    let median = times.get(times.len() / 2).copied().unwrap_or_default();
    times.clear();
    median
}
