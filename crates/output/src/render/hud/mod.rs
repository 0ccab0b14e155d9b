//! The HUD: the text on and around the map. It is the same for every renderer.

pub mod log;
pub mod map_text;
pub mod markers;
pub mod message;
pub mod modifier_notices;
mod news;
mod oil_gauge;
pub mod page;
pub mod party;
mod prop_messages;
pub mod race;
pub mod route_messages;
pub mod side_panel;
pub mod status_bar;
pub mod weather;
