//! Smooths the play screen's picture between ticks, and says when it needs another frame.

use std::time::Duration;

use woodlands_game::client::{Animator, Client};
use woodlands_game::protocol::Action;
use woodlands_output::render::LegTransition;

const FRAME: Duration = Duration::from_micros(16_667);

pub struct Animation {
    pub animator: Animator,
    pub transition: LegTransition,
    pub frame_time: Duration,
    /// Whether something is still moving, so that another frame is needed.
    pub is_easing: bool,
    last_frame: Duration,
}

impl Animation {
    pub fn new(client: &Client, now: Duration) -> Self {
        let mut animator = Animator::default();
        animator.settle(client);
        let transition = LegTransition::new(&client.view());
        Self { animator, transition, frame_time: FRAME, is_easing: false, last_frame: now }
    }

    pub fn wake_at(&self) -> Option<Duration> {
        self.is_easing.then_some(self.last_frame + self.frame_time)
    }

    /// Advances to `now`. `pending` are the actions of the next input. Returns whether the picture has changed.
    pub fn update(&mut self, client: &Client, pending: &[Action], now: Duration) -> bool {
        let was_at = self.animator.view(client).at();
        let was_easing = self.is_easing;
        let elapsed = now.saturating_sub(self.last_frame);
        self.last_frame = now;
        self.animator.predict(client, pending);
        self.is_easing = self.animator.frame(client, elapsed.min(4 * FRAME));
        self.transition.update(&client.view(), now);
        self.is_easing |= self.transition.is_showing();
        was_easing || self.is_easing || self.animator.view(client).at() != was_at
    }
}
