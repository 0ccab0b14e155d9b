//! One file for each screen.

mod bestiary;
mod campfire;
mod ending;
mod help;
mod levels;
mod new_game;
mod pause;
mod play;
mod rebinding;
mod replays;
mod scores;
mod settings;
mod text_page;
mod title;
mod too_small;
mod viewer;
mod watched_level;

use std::time::Duration;

pub use new_game::NewGame;
pub use play::Play;
pub use title::Title;
pub use too_small::draw_too_small;
pub use viewer::Viewer;
pub use watched_level::WatchedLevel;

use super::Context;
use super::input::Input;
use crate::picture::canvas::Canvas;

/// Only the top screen of the stack hears input and time.
pub trait Screen {
    fn input(&mut self, input: Input, context: &mut Context) -> Next;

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
    Restart,
    Leave,
}
