//! The chat line or name that the player is typing. The app owns it, so it stays open when the screen changes.

use std::time::Duration;

use ratatui::layout::Rect;
use woodlands_game::protocol::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::Key;

use super::input::{TextInput, TextOutcome, UiEvent};
use super::widgets::text_field;

/// Some terminals send a paste as plain keys. Text that follows Enter faster than this is the rest of such a paste.
const PASTE_GAP: Duration = Duration::from_millis(25);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PromptKind {
    Chat,
    Name,
}

/// What the prompt did with an event.
pub enum PromptOutcome {
    /// The event is for the top screen.
    Ignored,
    Used,
    Entered(PromptKind, String),
}

#[derive(Default)]
pub struct Prompt {
    open: Option<(PromptKind, TextInput)>,
    /// The prompt that Enter has just closed, and the time until which text still belongs to it.
    just_entered: Option<(PromptKind, Duration)>,
}

impl Prompt {
    pub fn open(&mut self, kind: PromptKind) {
        let max_chars = match kind {
            PromptKind::Chat => MAX_CHAT_CHARS,
            PromptKind::Name => MAX_NAME_CHARS,
        };
        self.open = Some((kind, TextInput::new(max_chars)));
    }

    pub fn input(&mut self, event: UiEvent, now: Duration) -> PromptOutcome {
        if self.take_rest_of_paste(event, now) {
            return PromptOutcome::Used;
        }
        let Some((kind, input)) = &mut self.open else { return PromptOutcome::Ignored };
        let kind = *kind;
        let Some(outcome) = input.input(event) else { return PromptOutcome::Used };
        self.open = None;
        match outcome {
            TextOutcome::Cancelled => PromptOutcome::Used,
            TextOutcome::Entered(text) => {
                self.just_entered = Some((kind, now + PASTE_GAP));
                PromptOutcome::Entered(kind, text)
            }
        }
    }

    /// The later lines of a paste start a new chat line. A name has only one line, so there they are dropped.
    fn take_rest_of_paste(&mut self, event: UiEvent, now: Duration) -> bool {
        let Some((kind, _)) = self.just_entered.filter(|&(_, until)| now < until) else { return false };
        let line_break = matches!(event.held(), Some(Key::Enter | Key::Tab)).then_some('\n');
        let Some(character) = event.text().or(line_break) else { return false };
        self.just_entered = Some((kind, now + PASTE_GAP));
        if kind == PromptKind::Chat && self.open.is_none() && !character.is_whitespace() {
            self.open(kind);
        }
        if let Some((_, input)) = &mut self.open {
            input.insert(character);
        }
        true
    }

    /// Draws it in place of the footer, if it is open.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Some((kind, input)) = &self.open else { return };
        let label = match kind {
            PromptKind::Chat => "Say",
            PromptKind::Name => "Your name",
        };
        let screen = canvas.area();
        text_field(canvas, Rect { y: screen.bottom().saturating_sub(1), height: 1, ..screen }, label, input);
    }
}
