//! Synthesises audio samples from cues. It does not access an audio device.
//!
//! A [`CueFrame`] holds one tick's cues. The sequencer finds their recipes and starts a shot of each when it is due.
//! A shot is a set of notes, heard from a position. The [`Mixer`] adds up the shots and their reverb.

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
