//! What belongs to the user: their folders, settings, keys and progress.

mod bindable_controls;
mod bindings;
mod counted_games;
mod creature_hints;
mod folders;
mod friend_scores;
mod goals;
mod key;
mod key_preset;
mod known_creatures;
mod pack_progress;
mod progress;
mod record_result;
mod ron_file;
#[cfg(test)]
mod sample_tests;
mod score_board;
mod settings;
mod story;
mod unlocks;

pub use bindable_controls::Control;
pub use bindings::Bindings;
pub use creature_hints::{Advice, Discovery, Hints};
pub use folders::Folders;
pub use friend_scores::{Addition, FriendScores};
pub use goals::Goal;
pub use key::Key;
pub use key_preset::Preset;
pub use known_creatures::{CreatureRecord, Familiarity, KnownCreatures};
pub use progress::{Progress, Score};
pub use record_result::{Awards, Placing, Standing};
pub use score_board::{Entry, ScoreBoard, Table, day_as_date};
pub use settings::{Picture, Settings};
pub use story::{Book, Fate, LostLantern, Meeting, PagePlace, StoryProgress, stranger_seat};
pub use unlocks::{Achievement, NightStats, Reward, Unlocks};
