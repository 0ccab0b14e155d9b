//! Stopping time for a page, and carrying out what is chosen on it.

use woodlands_core::level::Prop;
use woodlands_game::protocol::{Action, Packet, SyncEvent, ToHost};
use woodlands_party::profile::{Control, Key};
use woodlands_session::session::InstantReplay;

use super::PlayScreen;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::Next;
use crate::ui::screens::pause::PauseScreen;
use crate::ui::widgets::ReaderRequest;

impl PlayScreen {
    /// Whether a page has stopped time, which it does only for a player who is alone.
    pub(super) fn is_reading(&self) -> bool {
        self.pages.is_open() && !self.is_in_party()
    }

    /// Call this after the client has applied the packet.
    pub(super) fn update_pages(&mut self, packet: &Packet, context: &mut Context) {
        if packet.events.iter().any(|event| matches!(event, SyncEvent::WentBack { .. })) {
            self.steering.release_all();
            self.animation.animator.settle(&self.client);
            self.last_seconds = InstantReplay::new(&self.client);
            self.camp = None;
        }
        let was_asking = self.pages.is_asking();
        let view = self.client.view();
        let is_book = |event: &SyncEvent| matches!(event, SyncEvent::NoteRead { text } if text == Prop::BOOK_PAGE);
        let book_page = packet.events.iter().any(is_book).then(|| self.story.pick_up_page(&view, context)).flatten();
        self.pages.watch(&view, packet, book_page, context.now);
        if self.is_reading() {
            self.steering.cancel_auto_travel();
            self.steering.release_all();
            self.connection.send(ToHost::Wait);
            self.next_tick = None;
        } else if self.pages.is_asking() && !was_asking {
            self.camp = None;
        }
    }

    /// `None` if no page wants the input.
    pub(super) fn page_input(&mut self, input: UiEvent, context: &mut Context) -> Option<Next> {
        if !self.is_reading() {
            let request =
                self.camp.is_none().then(|| self.pages.input_together(input, &self.client.view(), &context.keys));
            if let ReaderRequest::Answer(answer) = request?? {
                self.steering.queue(Action::Answer(answer));
            }
            return Some(Next::Stay);
        }
        let pauses =
            input.pressed().is_some_and(|key| key == Key::Esc || context.keys.control(key) == Some(Control::Pause));
        if pauses && self.pages.is_asking() {
            return Some(self.pause_with(PauseScreen::new(&self.client, context), context));
        }
        let mut next = Next::Stay;
        match self.pages.input_alone(input, &context.keys, context.now) {
            ReaderRequest::Nothing => return Some(next),
            ReaderRequest::Close => {}
            ReaderRequest::Answer(answer) => {
                self.steering.queue(Action::Answer(answer));
                next = self.tick(context);
                // The rules see the answer a tick later, and what they make of it should not wait for another key.
                if self.steering.takes_turns && matches!(next, Next::Stay) {
                    next = self.take_turn(Control::Release, context);
                }
            }
        }
        self.resume_clock(context);
        Some(next)
    }
}
