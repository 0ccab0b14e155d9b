//! Keeps the journal: logs each message, and queues signs and narration until there has been time to read them.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use woodlands_core::grid::Ticks;
use woodlands_core::parse::printable;

use crate::protocol::{Journal, LogEntry, Notice, Question, Replica, SyncEvent};

/// The time to notice a line, and to read each of its columns: about 150 words a minute.
const NOTICE_TIME: Ticks = Ticks::seconds(3);
const COLUMN_TIME: Ticks = Ticks(2);
/// A longer text shows in parts, so that it never covers more than a few rows of the map.
const MAX_PART_COLUMNS: usize = 380;
/// The same news again within this time is logged once.
const REPEAT_TIME: Ticks = Ticks::seconds(10);
/// No sign or note is kept past this many characters.
const MAX_CHARS: usize = 16_000;

pub fn reading_time(text: &str) -> Ticks {
    NOTICE_TIME + Ticks(COLUMN_TIME.0 * text.width().min(MAX_CHARS) as u32)
}

impl Journal {
    /// Call this before the replica applies the event. `question` is the one that was open.
    pub(super) fn record_event(&mut self, event: &SyncEvent, replica: &Replica, question: Option<&Question>) {
        let now = replica.tick;
        match *event {
            SyncEvent::Sign { ref text } => self.enqueue(text, LogEntry::Sign, now),
            SyncEvent::Narrated { ref text } => self.enqueue(text, LogEntry::Narration, now),
            SyncEvent::NoteRead { ref text } => self.open_page(LogEntry::Note(clipped(text)), now),
            SyncEvent::Answered { answer, by } => {
                let Some((question, answer)) = question.and_then(|it| Some((&it.text, it.answers.get(answer)?))) else {
                    return;
                };
                self.open_page(LogEntry::Answer { question: clipped(question), answer: clipped(answer), by }, now);
            }
            SyncEvent::CheckpointSet => self.add_news(LogEntry::Checkpoint, now),
            SyncEvent::WentBack { killer, .. } => {
                self.queue.clear();
                self.open_page(LogEntry::WentBack(killer), now);
            }
            _ => {
                if let Some(notice) = Notice::of(event, replica) {
                    self.add_news(LogEntry::Notice(notice), now);
                }
            }
        }
    }

    /// Leaves out a repeat, such as each wound of a flower's drag.
    fn add_news(&mut self, entry: LogEntry, now: Ticks) {
        if self.log.last().is_none_or(|(last, at)| *last != entry || now >= *at + REPEAT_TIME) {
            self.add(entry, now);
        }
    }

    /// A note is logged only the first time that it is read.
    fn open_page(&mut self, entry: LogEntry, now: Ticks) {
        if !matches!(entry, LogEntry::Note(_)) || self.log.iter().all(|(logged, _)| *logged != entry) {
            self.add(entry.clone(), now);
        }
        self.page = Some((entry, now));
    }

    /// Counts one tick of reading for a line of the queue.
    pub(super) fn read(&mut self, index: usize) {
        let left = &mut self.queue[index].1;
        left.0 = left.0.saturating_sub(1);
        if left.0 == 0 {
            self.queue.remove(index);
        }
    }

    fn add(&mut self, entry: LogEntry, now: Ticks) {
        self.log.push((entry, now));
        self.trim();
    }

    /// A text that is still waiting is not queued twice. A full queue loses its oldest line that is not being read.
    fn enqueue(&mut self, text: &str, entry: fn(String) -> LogEntry, now: Ticks) {
        let text = printable(&clipped(text));
        let parts = parts(&text);
        if parts.last().is_none_or(|last| self.queue.iter().any(|(queued, _)| queued == last)) {
            return;
        }
        for part in parts {
            if self.queue.len() >= Self::MAX_QUEUED {
                self.queue.remove(1);
            }
            self.queue.push((part.to_owned(), reading_time(part)));
        }
        self.add(entry(text), now);
    }
}

fn clipped(text: &str) -> String {
    text.chars().take(MAX_CHARS).collect()
}

/// Splits a text after a sentence where it can, and otherwise after a word.
fn parts(text: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let mut columns = 0;
        let overflow = rest.char_indices().find(|(_, letter)| {
            columns += letter.width().unwrap_or(0);
            columns > MAX_PART_COLUMNS
        });
        let end = overflow.map_or(rest.len(), |(limit, _)| {
            let after = |mark: &str| rest[..limit].rfind(mark).map(|at| at + mark.len()).filter(|&at| at > limit / 2);
            [". ", "! ", "? ", "。"].into_iter().filter_map(after).max().or_else(|| after(" ")).unwrap_or(limit)
        });
        parts.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    parts
}
