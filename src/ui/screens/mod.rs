//! One file for each screen.

pub(super) mod bestiary;
mod campfire;
mod close_up;
mod destination;
mod editor;
pub(super) mod ending;
mod factory;
pub(super) mod help;
mod join;
mod level_list;
mod level_watcher;
mod loadout;
mod lobby;
mod pause;
mod play;
mod rebinding;
mod replay_list;
mod replay_viewer;
mod route_review;
mod scores;
mod screen;
mod seat_offer;
mod settings;
mod spoiler_warning;
mod text_page;
mod title;
mod too_small;

pub use destination::{Destination, NewGame};
pub use editor::EditorScreen;
pub use factory::open;
pub use join::JoinScreen;
pub use level_watcher::LevelWatcher;
pub use replay_viewer::ReplayViewer;
pub use screen::{Next, Reply, Screen};
pub use title::TitleScreen;
pub use too_small::draw_too_small;
