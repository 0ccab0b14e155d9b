//! The text that a party adds to the map. It never covers anything that the player must see.

mod chat;
mod friend_list;
mod labels;
mod overlay;
mod party_messages;

pub use party_messages::PartyMessages;

use super::markers::Marker;
use super::stage::MapCanvas;
use crate::client::Animator;
use overlay::Overlay;

/// The friend list and the chat have fixed places, and the labels avoid them.
pub fn draw(map: &mut MapCanvas, animator: &Animator, markers: &[Marker], captions_top: Option<u16>) {
    let mut overlay = Overlay::new(map, animator);
    for Marker { cell: (x, y), text, .. } in markers {
        overlay.take(*x..=x + text.chars().count() as i32 - 1, *y..=*y);
    }
    if let Some(foot) = captions_top {
        friend_list::draw(map, &mut overlay);
        chat::draw(map, &mut overlay, foot);
    }
    labels::draw(map, &mut overlay);
}
