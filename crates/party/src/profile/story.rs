//! The story that goes on from night to night. It follows from a player's progress, and changes no rule.

mod book;
mod last_night;
mod lost_lantern;
mod story_progress;
mod stranger;
#[cfg(test)]
mod tests;

pub use book::Book;
pub use last_night::Fate;
pub use lost_lantern::LostLantern;
pub use story_progress::{PagePlace, StoryProgress};
pub use stranger::{Meeting, stranger_seat};
