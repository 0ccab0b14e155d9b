//! One file for each screen.

pub(super) mod bestiary;
mod camp;
mod campfire;
mod destination;
pub(super) mod ending;
pub(super) mod help;
mod join;
mod levels;
mod lobby;
mod open;
mod outfitter;
mod pause;
mod play;
mod rebinding;
mod replays;
mod road_taken;
mod scores;
mod screen;
mod settings;
mod text_page;
mod title;
mod too_small;
mod viewer;
mod watched_level;

pub use destination::{Destination, NewGame};
pub use open::open;
pub use play::PIXEL_FRAME;
pub use screen::{Next, Reply, Screen};
pub use title::Title;
pub use too_small::draw_too_small;
pub use viewer::Viewer;
pub use watched_level::WatchedLevel;
