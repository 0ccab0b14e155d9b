//! What a screen can do, and what it can ask of the app.

use std::time::Duration;

use super::Destination;
use crate::picture::canvas::Canvas;
use crate::ui::Context;
use crate::ui::input::UiEvent;

/// Only the top screen of the stack hears input, and as a rule time.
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

    /// Whether it hears time under other screens too, as a party's do.
    fn runs_when_covered(&self) -> bool {
        false
    }

    /// The player can no longer see or reach the game.
    fn interrupt(&mut self, _: &mut Context) -> Next {
        Next::Stay
    }

    /// The screen above this one has closed.
    fn resume(&mut self, _: Option<Reply>, _: &mut Context) -> Next {
        Next::Stay
    }

    /// Whether the screen below shows around it.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Whether it comes unasked, while the player's hands are busy.
    fn interrupts_play(&self) -> bool {
        false
    }
}

/// What is to become of the stack.
pub enum Next {
    Stay,
    Push(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// `Push` and `Replace`, for a screen that the app is to build.
    Open(Destination),
    Switch(Destination),
    Back(Option<Reply>),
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

/// What a screen over the game tells it on closing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Boon(usize),
    Map,
    Restart,
    Leave,
}
