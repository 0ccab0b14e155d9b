//! The `Screen` trait, and the changes that a screen can request to the screen stack.

use std::time::Duration;

use woodlands_output::render::canvas::Canvas;

use super::Destination;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::text_prompt::PromptKind;

/// Only the top screen of the stack gets input. It alone gets `update` too, unless another `runs_when_covered`.
pub trait Screen {
    fn input(&mut self, input: UiEvent, context: &mut Context) -> Next;

    fn draw(&mut self, canvas: &mut Canvas, context: &Context);

    /// When `update` is to be called. A screen without a time costs nothing while it waits.
    fn wake_at(&self) -> Option<Duration> {
        None
    }

    fn update(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Whether the last `update` may have changed the picture.
    fn has_changed(&self) -> bool {
        true
    }

    /// Whether `update` is also called while other screens cover it. A party's screens need this.
    fn runs_when_covered(&self) -> bool {
        false
    }

    /// Called when the player can no longer see or control the game, such as when the terminal is too small.
    fn interrupt(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// The screen above this one has closed.
    fn resume(&mut self, _: Option<Reply>, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Sends a line of chat. Returns false if this screen cannot, and then the one below it is asked.
    fn say(&mut self, _: &str, _: &Context) -> bool {
        false
    }

    /// Whether the screen below shows around it.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether it opens by itself during play, when the player may still be pressing game keys.
    fn interrupts_play(&self) -> bool {
        false
    }
}

/// A change to the screen stack.
pub enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// `Push` and `Replace`, for a screen that the app is to build.
    Open(Destination),
    Switch(Destination),
    /// Opens a line of text over the footer. It takes all keys until it closes, whatever the screens do meanwhile.
    Prompt(PromptKind),
    Back(Option<Reply>),
    /// Closes the screens above one that runs while it is covered.
    Uncover,
    Quit,
}

impl Next {
    pub const BACK: Self = Self::Back(None);

    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(Box::new(screen))
    }

    pub fn replace(screen: impl Screen + 'static) -> Self {
        Self::Replace(Box::new(screen))
    }
}

/// What a screen returns to the play screen below it when it closes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Map,
    Restart,
    /// Leaves the first night for a real one.
    Skip,
    Leave,
}
