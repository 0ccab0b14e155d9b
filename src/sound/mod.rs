//! Cues as samples. It knows no device.
//!
//! A [`SoundMoment`] is one tick's cues. The conductor finds their recipes and starts a shot of each when
//! it is due; a shot is some strands, heard from a place; the [`Mixer`] adds the shots and their echo.

mod book;
mod conductor;
mod echo;
mod filter;
mod mixer;
mod moment;
mod place;
mod recipe;
mod shot;
mod signal;
mod strand;
#[cfg(test)]
pub(crate) mod tests;

pub use book::Tune;
pub use mixer::{Mixer, Order};
pub use moment::SoundMoment;
pub use signal::{BLOCK, BLOCKS_A_TICK, RATE, Stereo, to_pcm};
