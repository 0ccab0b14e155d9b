//! The keys that only a party has: pointing and giving.

use woodlands_game::client::View;
use woodlands_game::protocol::Action;
use woodlands_output::render::canvas::Canvas;
use woodlands_party::profile::{Bindings, Control};

use crate::ui::input::{Steering, UiEvent};

/// A prompt that takes the next keys away from the game.
#[derive(Default)]
pub enum PartyKeys {
    #[default]
    Nothing,
    /// Which of several items to give.
    Gift,
}

impl PartyKeys {
    pub fn press(&mut self, control: Control, view: &View, steering: &mut Steering) {
        let mut carried = (0..view.me().pockets.len()).filter(|&slot| view.me().pockets[slot].is_some());
        match (control, carried.next(), carried.next()) {
            (Control::Point, ..) => steering.queue(Action::Point),
            (Control::Give, Some(only), None) => steering.queue(Action::Give(only)),
            (Control::Give, Some(_), Some(_)) => *self = Self::Gift,
            _ => {}
        }
    }

    /// Returns true if the prompt used the input, so that the game must ignore it.
    pub fn input(&mut self, input: UiEvent, keys: &Bindings, steering: &mut Steering) -> bool {
        match (&*self, input.pressed().map(|key| keys.control(key))) {
            (Self::Gift, Some(Some(Control::Item(slot)))) => steering.queue(Action::Give(slot.into())),
            (Self::Gift, Some(Some(Control::Pause))) => {}
            (Self::Gift, Some(_)) => {
                *self = Self::Nothing;
                return false;
            }
            _ => return false,
        }
        *self = Self::Nothing;
        true
    }

    /// Draws the prompt in place of the footer.
    pub fn draw(&self, canvas: &mut Canvas, view: &View) {
        match self {
            Self::Nothing => {}
            Self::Gift => {
                let items = view.me().pockets.into_iter().zip(0..).filter_map(|(item, slot)| {
                    Some((canvas.keys.label(Control::Item(slot)), format!("give {}", view.tuning().item(item?).name)))
                });
                let hints: Vec<_> = items.chain([("esc".to_owned(), "keep them".to_owned())]).collect();
                canvas.footer(&hints);
            }
        }
    }
}
