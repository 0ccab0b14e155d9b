//! The screen that shows a close-up. Any key skips it.

use std::time::Duration;

use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::renderer_for;
use woodlands_output::render::scene::CloseUp;

use super::{Next, Screen};
use crate::ui::Context;
use crate::ui::input::UiEvent;

const FRAME: Duration = Duration::from_millis(40);

pub struct CloseUpScreen {
    close_up: CloseUp,
    began: Duration,
    next_frame: Duration,
    /// The screen that takes its place. With none, the one below comes back.
    then: Option<Box<dyn Screen>>,
}

impl CloseUpScreen {
    pub fn new(close_up: CloseUp, now: Duration) -> Self {
        Self { close_up, began: now, next_frame: now + FRAME, then: None }
    }

    /// Shows a close-up, if there is one, and then a screen.
    pub fn before(then: impl Screen + 'static, close_up: Option<CloseUp>, now: Duration) -> Box<dyn Screen> {
        match close_up {
            Some(close_up) => Box::new(Self { then: Some(Box::new(then)), ..Self::new(close_up, now) }),
            None => Box::new(then),
        }
    }

    fn close(&mut self) -> Next {
        self.then.take().map_or(Next::BACK, Next::Replace)
    }
}

impl Screen for CloseUpScreen {
    fn input(&mut self, input: UiEvent, _: &mut Context) -> Next {
        if input.pressed().is_some() || matches!(input, UiEvent::Click(_)) { self.close() } else { Next::Stay }
    }

    fn wake_at(&self) -> Option<Duration> {
        Some(self.next_frame)
    }

    fn update(&mut self, context: &mut Context) -> Next {
        self.next_frame = context.now + FRAME;
        if context.now < self.began + CloseUp::LENGTH.duration() { Next::Stay } else { self.close() }
    }

    fn draw(&mut self, canvas: &mut Canvas, context: &Context) {
        let seconds = context.now.saturating_sub(self.began).as_secs_f32();
        renderer_for(canvas.theme).draw_close_up(canvas, canvas.area(), self.close_up, seconds);
    }

    fn interrupts_play(&self) -> bool {
        true
    }
}
