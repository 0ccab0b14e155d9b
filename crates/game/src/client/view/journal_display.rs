//! Decides which lines of the journal's queue show now.

use unicode_width::UnicodeWidthStr;
use woodlands_core::common::SoundKind;
use woodlands_core::grid::{Ratio, Ticks};

use super::View;
use crate::client::Cue;
use crate::protocol::Journal;

/// What fits in a row of the smallest screen. The real screen is left out, so that a replay shows the same lines.
const ROW_COLUMNS: usize = 78;
/// Lines show together while they take no more rows than this, so that advice does not come too late.
const MAX_STACKED_ROWS: usize = 3;
/// The last sign stays for this long, if nothing else is to be read.
const SIGN_LINGERS: Ticks = Ticks::seconds(15);

#[doc(hidden)]
impl<'a> View<'a> {
    pub fn journal(&self) -> &'a Journal {
        &self.client.state.journal
    }

    /// The signs and narration to show, the oldest first.
    pub fn lines_to_read(&self) -> Vec<&'a str> {
        let queue = &self.journal().queue;
        if !queue.is_empty() {
            return self.shown_of_queue().into_iter().map(|index| queue[index].0.as_str()).collect();
        }
        let sign = self.client.state.memory.sign.as_ref().filter(|(_, at)| self.now() < *at + SIGN_LINGERS);
        sign.map(|(text, _)| text.as_str()).into_iter().filter(|text| rows(text) <= self.rows_to_spare()).collect()
    }

    /// The places in the queue of the lines that show. The first of them is being read.
    pub(in crate::client) fn shown_of_queue(&self) -> Vec<usize> {
        let queue = &self.journal().queue;
        let most = if queue.is_empty() { 0 } else { self.rows_to_spare() };
        let mut shown = Vec::new();
        let mut taken = 0;
        for index in (0..queue.len()).filter(|&index| rows(&queue[index].0) <= most) {
            taken += rows(&queue[index].0);
            if taken > MAX_STACKED_ROWS && !shown.is_empty() {
                break;
            }
            shown.push(index);
        }
        shown
    }

    /// How many rows one line may take. A long one steps aside for danger, and all do for a struggle or a shrine.
    fn rows_to_spare(&self) -> usize {
        match () {
            () if self.is_dragged() || self.hud().offered_shrine().is_some() => 0,
            () if self.is_in_danger() => 1,
            () => usize::MAX,
        }
    }

    fn is_in_danger(&self) -> bool {
        let is_exposed = !self.me().stance.on_path && !self.is_hiding();
        let seen = self.hearing().creature_cues().filter_map(Cue::seen);
        let mut alarms = seen.filter_map(|it| self.hud().alarm_of(&it));
        let is_threatened = self.is_held()
            || self.howl().is_some()
            || self.mind_level() > Ratio::ZERO
            || self.sounds().any(|sound| sound.kind == SoundKind::Rustle)
            || alarms.any(|alarm| is_exposed || !alarm.off_path);
        is_threatened && !self.me().stance.safe
    }
}

fn rows(text: &str) -> usize {
    text.width().div_ceil(ROW_COLUMNS).max(1)
}
