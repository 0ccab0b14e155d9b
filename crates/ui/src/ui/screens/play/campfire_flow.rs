//! Opening and closing the camp, and carrying out what is chosen in it.

use woodlands_core::grid::Ticks;
use woodlands_game::protocol::ToHost;
use woodlands_party::party::Lobby;
use woodlands_party::profile::{Control, Key};

use super::PlayScreen;
use crate::ui::Context;
use crate::ui::input::UiEvent;
use crate::ui::screens::Next;
use crate::ui::screens::campfire::{Camp, CampRequest};
use crate::ui::screens::pause::PauseScreen;
use crate::ui::screens::pause::chat_history::ChatScreen;
use crate::ui::text_prompt::PromptKind;

impl PlayScreen {
    /// Opens the camp at a new campfire, if there is anything to choose. `has_boons` is whether it offers a boon.
    pub(super) fn on_new_campfire(&mut self, has_boons: bool, context: &Context) {
        let view = self.client.view();
        let has_a_choice =
            has_boons || view.wares().next().is_some() || view.current_leg().ways.len() > 1 && view.vote().is_none();
        if has_a_choice && view.me().stance.safe {
            self.open_camp(Camp::new(&view).map(|camp| camp.ignoring_keys(context.now)));
        }
    }

    pub(super) fn open_map(&mut self) {
        self.open_camp(Camp::new(&self.client.view()).map(Camp::at_the_map));
    }

    /// Time stops for a player who is alone.
    pub(super) fn open_camp(&mut self, camp: Option<Camp>) {
        let Some(camp) = camp else { return };
        self.camp = Some(camp);
        self.has_changed = true;
        self.steering.cancel_auto_travel();
        self.steering.release_all();
        if !self.is_in_party() {
            self.connection.send(ToHost::Wait);
            self.next_tick = None;
        }
    }

    /// Opens or closes the camp after a tick. A party's game does not stop for it, so there the map does not open by itself,
    /// and the camp closes when the player is in danger.
    pub(super) fn update_camp(&mut self, context: &Context) {
        let view = self.client.view();
        if self.animation.transition.update(&view, context.now) {
            self.animation.animator.settle(&self.client);
            self.camp = None;
            self.has_seen_fork = false;
        } else if self.is_in_party() {
            let is_in_danger = !view.me().stance.safe && (view.is_held() || view.howl().is_some());
            self.camp.take_if(|_| is_in_danger || view.hud().hurt_within(Ticks::ONE).is_some());
        } else if view.steering().is_about_to_take_fork()
            && view.vote().is_none()
            && self.camp.is_none()
            && !std::mem::replace(&mut self.has_seen_fork, true)
        {
            self.open_camp(Camp::new(&view).map(|camp| camp.at_the_map().ignoring_keys(context.now)));
        }
    }

    pub(super) fn camp_input(&mut self, input: UiEvent, context: &mut Context) -> Next {
        match input.pressed().filter(|&key| key != Key::Esc && self.is_in_party()) {
            Some(key) if context.keys.control(key) == Some(Control::Pause) => {
                return self.pause_with(PauseScreen::new(&self.client, context), context);
            }
            Some(Key::PageUp) => return Next::push(ChatScreen::new(context)),
            _ => {}
        }
        let Some(camp) = &mut self.camp else { return Next::Stay };
        let request = camp.input(input, &self.client.view(), context);
        let mut next = Next::Stay;
        if matches!(request, CampRequest::Chat) {
            return Next::Prompt(PromptKind::Chat);
        }
        if let CampRequest::Do(action) | CampRequest::DoAndClose(action) = request {
            self.steering.queue(action);
            if !self.is_in_party() {
                next = self.tick(context);
            } else if context.party.lobby().is_some_and(Lobby::is_paused) {
                context.warn("The game is paused. Your choice is made once it goes on.".to_owned());
            }
        }
        if matches!(request, CampRequest::DoAndClose(_) | CampRequest::Close) {
            self.camp = None;
            self.resume_clock(context);
        }
        next
    }
}
