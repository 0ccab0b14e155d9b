//! The words for each entry of the journal's log.

use ratatui::text::{Line, Span};
use woodlands_core::common::EnemyKind;
use woodlands_core::grid::Ticks;
use woodlands_core::level::Prop;
use woodlands_core::parse::printable;
use woodlands_game::client::View;
use woodlands_game::protocol::{ChatLine, LogEntry, PlayerId};

use super::news;
use crate::render::canvas::Canvas;
use crate::render::player_name::{FULL_WIDTH, player_name};

/// How much of a note the log quotes. The whole note has a page of its own.
const QUOTED_CHARS: usize = 48;
const NEWS_TIME: Ticks = Ticks::seconds(4);
const CHECKPOINT: &str = "If you fall, you will wake here.";

/// Every message and the party's chat, the oldest first.
pub fn all(view: &View, canvas: &Canvas) -> Vec<(Ticks, Line<'static>)> {
    let mut chat = view.party().chat().iter().peekable();
    let mut all = Vec::new();
    for (entry, at) in &view.journal().log {
        while let Some(said) = chat.next_if(|said| said.at < *at) {
            all.push(chat_line(said, view, canvas));
        }
        all.extend(lines(entry, view, canvas).into_iter().map(|line| (*at, line)));
    }
    all.extend(chat.map(|said| chat_line(said, view, canvas)));
    all
}

/// An answer that was just given, or a checkpoint that was just reached.
pub fn current(view: &View, canvas: &Canvas) -> Option<Line<'static>> {
    let is_news = |at: Ticks| view.now() < at + NEWS_TIME && view.me().ending.is_none();
    match &view.journal().page {
        Some((LogEntry::Answer { answer, by, .. }, at)) if is_news(*at) => Some(answer_line(answer, *by, view, canvas)),
        _ => {
            lines(&LogEntry::Checkpoint, view, canvas).pop().filter(|_| view.story().checkpoint_at.is_some_and(is_news))
        }
    }
}

/// What killed the player, and its counter.
pub fn death(killer: Option<EnemyKind>) -> (&'static str, &'static str) {
    const RAN_DRY: &str = "Your lantern ran dry, and burned you instead.";
    const SAVE_OIL: &str = "Shut it with {shutter}, and walk in the dark: a shut lantern burns nothing.";
    killer.map(EnemyKind::page).map_or((RAN_DRY, SAVE_OIL), |page| (&page.death, &page.counter))
}

fn chat_line(said: &ChatLine, view: &View, canvas: &Canvas) -> (Ticks, Line<'static>) {
    let text = Span::styled(format!(": {}", said.text), canvas.theme.verbatim(canvas.theme.ink(canvas.palette.text)));
    (said.at, Line::from(vec![player_name(canvas, view, said.by, FULL_WIDTH), text]))
}

fn lines(entry: &LogEntry, view: &View, canvas: &Canvas) -> Vec<Line<'static>> {
    let palette = canvas.palette;
    let prose = |text: &str, colour| canvas.with_keys(&printable(text), canvas.theme.ink(colour));
    match entry {
        LogEntry::Sign(text) | LogEntry::Narration(text) => vec![prose(text, palette.text)],
        LogEntry::Notice(notice) => news::line(*notice, view, canvas).into_iter().collect(),
        LogEntry::Note(text) if text == Prop::BOOK_PAGE => {
            vec![prose("You read a page of the lamplighter's book.", palette.bark)]
        }
        LogEntry::Note(text) => {
            let start: String = text.chars().take(QUOTED_CHARS).collect();
            let more = if start.len() < text.len() { "…" } else { "" };
            vec![prose(
                &format!("You read a note: {}{more}", start.split_whitespace().collect::<Vec<_>>().join(" ")),
                palette.bark,
            )]
        }
        LogEntry::Answer { question, answer, by } => {
            vec![prose(question, palette.text), answer_line(answer, *by, view, canvas)]
        }
        LogEntry::Checkpoint => vec![canvas.bold(CHECKPOINT, palette.friend).into()],
        LogEntry::WentBack(killer) => {
            let (how, counter) = death(*killer);
            vec![canvas.bold(format!("You died. {how}"), palette.danger).into(), prose(counter, palette.text)]
        }
    }
}

fn answer_line(answer: &str, by: Option<PlayerId>, view: &View, canvas: &Canvas) -> Line<'static> {
    let said = |text: &str| canvas.bold(text, canvas.palette.lantern);
    let mut line = Line::from(match by {
        Some(by) if by != view.you() => vec![player_name(canvas, view, by, FULL_WIDTH), said(" answers: ")],
        Some(_) => vec![said("You answer: ")],
        None => vec![said("Time answers for you: ")],
    });
    line.extend(canvas.with_keys(&printable(answer), canvas.theme.ink(canvas.palette.text)));
    line
}
