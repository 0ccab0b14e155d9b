//! The words that a player has been shown: a log of them all, and a queue of those that are still to be read.

use serde::{Deserialize, Serialize};
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;

use super::id::PlayerId;
use super::notice::Notice;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Journal {
    /// The oldest first. A keyframe stores only the entries since the keyframe before it.
    pub log: Vec<(LogEntry, Ticks)>,
    /// Each line, with the time for which it must still show.
    pub queue: Vec<(String, Ticks)>,
    /// The last entry that had a page of its own.
    pub page: Option<(LogEntry, Ticks)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LogEntry {
    Sign(String),
    /// A rule's `Say`.
    Narration(String),
    Notice(Notice),
    Note(String),
    /// `by` is `None` if time ran out.
    Answer {
        question: String,
        answer: String,
        by: Option<PlayerId>,
    },
    Checkpoint,
    WentBack(Option<EnemyKind>),
}

impl LogEntry {
    fn bytes(&self) -> usize {
        match self {
            Self::Sign(text) | Self::Narration(text) | Self::Note(text) => text.len(),
            Self::Answer { question, answer, .. } => question.len() + answer.len(),
            Self::Notice(_) | Self::Checkpoint | Self::WentBack(_) => 0,
        }
    }
}

impl Journal {
    pub const MAX_QUEUED: usize = 64;
    const MAX_ENTRIES: usize = 2000;
    const MAX_BYTES: usize = 256 << 10;

    /// Drops the oldest entries of a log that is past its limits. Notes go last.
    pub fn trim(&mut self) {
        let mut entries = self.log.len();
        let mut bytes: usize = self.log.iter().map(|(entry, _)| entry.bytes()).sum();
        for spares_notes in [true, false] {
            self.log.retain(|(entry, _)| {
                let is_over = entries > Self::MAX_ENTRIES || bytes > Self::MAX_BYTES;
                let is_kept = !is_over || spares_notes && matches!(entry, LogEntry::Note(_));
                if !is_kept {
                    entries -= 1;
                    bytes -= entry.bytes();
                }
                is_kept
            });
        }
    }

    pub(super) fn is_log_bounded(&self) -> bool {
        let bytes = || self.log.iter().map(|(entry, _)| entry.bytes()).sum::<usize>();
        self.log.len() <= Self::MAX_ENTRIES && bytes() <= Self::MAX_BYTES
    }

    /// Leaves out the entries that an earlier state of this journal had.
    pub fn remove_earlier(&mut self, earlier: &Self) {
        let last = earlier.log.last().map(|&(_, at)| at);
        self.log.retain(|&(_, at)| Some(at) > last);
    }

    /// Undoes [`Self::remove_earlier`].
    pub fn restore_earlier(&mut self, earlier: &Self) {
        self.log.splice(..0, earlier.log.iter().cloned());
        self.trim();
    }
}
