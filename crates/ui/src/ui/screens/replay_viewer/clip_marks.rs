//! The start and the end of the clip that the player is marking.

use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub struct ClipMarks {
    first: Option<u32>,
    last: Option<u32>,
}

impl ClipMarks {
    pub fn around(ticks: &Range<u32>) -> Self {
        Self { first: Some(ticks.start), last: Some(ticks.end.saturating_sub(1)) }
    }

    /// An end that lies before the new start is forgotten.
    pub fn mark_start(&mut self, tick: u32) {
        self.first = Some(tick);
        self.last.take_if(|last| *last < tick);
    }

    pub fn mark_end(&mut self, tick: u32) {
        self.last = Some(tick);
        self.first.take_if(|first| *first > tick);
    }

    /// A missing mark is that end of `all`. `None` if there is neither.
    pub fn ticks(self, all: Range<u32>) -> Option<Range<u32>> {
        self.first.or(self.last)?;
        let start = self.first.unwrap_or(0).max(all.start);
        Some(start..self.last.map_or(all.end, |last| last + 1).max(start + 1))
    }
}
