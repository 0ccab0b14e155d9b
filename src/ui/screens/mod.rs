//! One file for each screen.

pub(super) mod bestiary;
mod camp;
mod destination;
pub(super) mod ending;
pub(super) mod help;
mod join;
mod level_list;
mod level_watcher;
mod lobby;
mod open;
mod outfit;
mod pause;
mod play;
mod rebinding;
mod replay_list;
mod replay_viewer;
mod road_taken;
mod scores;
mod screen;
mod settings;
mod text_page;
mod title;
mod too_small;

pub use destination::{Destination, NewGame};
pub use level_watcher::LevelWatcher;
pub use open::open;
pub use play::PIXEL_FRAME;
pub use replay_viewer::ReplayViewer;
pub use screen::{Next, Reply, Screen};
pub use title::TitleScreen;
pub use too_small::draw_too_small;
