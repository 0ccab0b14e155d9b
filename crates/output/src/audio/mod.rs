//! Synthesises audio samples from cues. It does not access an audio device.
//!
//! A [`CueFrame`] holds one tick's cues. The sequencer finds their recipes and starts a shot of each when it is due.
//! A shot is a set of notes, heard from a position. The [`Mixer`] adds up the shots and their reverb.

mod cue_frame;
mod cue_sequencer;
mod filter;
mod mixer;
mod music;
mod note_synth;
mod playing_sound;
mod recipe;
mod reverb;
mod sample_math;
mod sound_bank;
mod spatial;
#[cfg(test)]
mod tests;

pub use cue_frame::CueFrame;
pub use mixer::{Mixer, MixerCommand};
pub use sample_math::{BLOCK, BLOCKS_PER_TICK, SAMPLE_RATE, Stereo, to_pcm};
pub use sound_bank::Tune;
