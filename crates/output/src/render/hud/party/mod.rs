//! The text that a party adds to the map. It never covers anything that the player must see.

mod chat;
mod friend_list;
mod labels;
mod messages;
mod text_placement;

pub(super) use labels::place as place_label;
pub use messages::PartyMessages;
pub(super) use text_placement::Overlay;
use woodlands_game::client::View;
use woodlands_party::party::Audience;

use crate::render::map_canvas::MapCanvas;
use crate::render::renderer::{Cells, Renderer};

/// The friend list and the chat have fixed places, and the labels avoid them.
pub fn draw(
    map: &mut MapCanvas,
    renderer: &dyn Renderer,
    view: &View,
    audience: Audience,
    marker_cells: Vec<Cells>,
    captions_top: Option<u16>,
) {
    let mut overlay = Overlay::new(map, renderer);
    for cells in marker_cells {
        overlay.take(cells);
    }
    if let Some(bottom) = captions_top {
        friend_list::draw(map, &mut overlay, view, audience.spectators);
        chat::draw(map, &mut overlay, view, audience.asides, bottom);
    }
    labels::draw(map, &mut overlay, renderer, view);
}
