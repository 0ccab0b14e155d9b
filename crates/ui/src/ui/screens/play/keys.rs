//! What each key does on the play screen.

use woodlands_party::profile::{Control, Key};

use super::PlayScreen;
use crate::ui::Context;
use crate::ui::input::{KeyPhase, KeyStroke};
use crate::ui::screens::Next;
use crate::ui::screens::campfire::Camp;
use crate::ui::screens::help::HelpScreen;
use crate::ui::screens::pause::PauseScreen;
use crate::ui::screens::pause::chat_history::ChatScreen;
use crate::ui::text_prompt::PromptKind;

impl PlayScreen {
    pub(super) fn key(&mut self, stroke: KeyStroke, context: &mut Context) -> Next {
        let (stroke, control) = self.steering.read(stroke, &context.keys);
        let is_press = stroke.phase == KeyPhase::Press;
        self.steering.reports_releases = context.reports_releases;
        self.steering.follows_trail = context.settings.follow_trail;
        if self.steering.takes_turns && self.auto_travel_key(stroke, control, context.now) {
            return Next::Stay;
        }
        match control {
            Some(Control::Pause) if is_press => {
                return self.pause_with(PauseScreen::new(&self.client, context), context);
            }
            Some(Control::Help) if is_press => {
                return self.pause_with(HelpScreen::for_game(context).in_level(&self.client.view()), context);
            }
            Some(Control::Interact) if is_press && Camp::interact_label(&self.client.view()).is_some() => {
                self.open_camp(Camp::new(&self.client.view()));
                return Next::Stay;
            }
            Some(Control::Picture) => {
                if is_press {
                    context.switch_picture();
                }
                return Next::Stay;
            }
            Some(Control::Chat) if is_press && self.is_in_party() => {
                self.steering.release_all();
                return Next::Prompt(PromptKind::Chat);
            }
            Some(control @ (Control::Point | Control::Give | Control::Chat)) => {
                if is_press && self.is_in_party() {
                    self.prompt.press(control, &self.client.view(), &mut self.steering);
                }
                // A key that does nothing alone is worth no turn.
                if self.steering.takes_turns {
                    return Next::Stay;
                }
            }
            Some(control) => {
                self.steering.key(stroke, control, &self.lookahead.view(&self.client), &context.settings, context.now);
            }
            None if is_press && stroke.key == Key::PageUp && self.is_in_party() => {
                self.steering.release_all();
                return Next::push(ChatScreen::new(context));
            }
            None => {}
        }
        match control {
            _ if stroke.phase == KeyPhase::Release => {}
            Some(Control::Shutter) if self.steering.takes_turns && !self.steering.is_toggling_shutter() => {}
            Some(control) if self.steering.takes_turns => return self.take_turn(control, context),
            _ if !self.steering.takes_turns => self.next_tick = self.next_tick.or(Some(context.now)),
            _ => {}
        }
        Next::Stay
    }
}
