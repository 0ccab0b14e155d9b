//! Mixes all shots and the reverb into samples. The same commands at the same blocks give the same samples.

use super::cue_frame::CueFrame;
use super::cue_sequencer::Sequencer;
use super::reverb::Reverb;
use super::sample_math::{BLOCK, BLOCK_SECONDS, BLOCKS_PER_TICK, SAMPLE_RATE, Stereo, smoothstep};
use super::sound_bank::Tune;

/// No sample is louder.
const CEILING: f32 = 0.85;
/// How much the limiter's gain recovers in each sample.
const RECOVERY: f32 = 2.0 / SAMPLE_RATE as f32;
/// In seconds: the fade to silence, and how long the reverb stays audible.
const SILENCE_FADE: f32 = 0.025;
const REVERB_TAIL: f32 = 2.0;

#[derive(Debug)]
pub enum MixerCommand {
    Cues(CueFrame),
    Play(Tune),
    /// Stops all sound at once, including the reverb.
    Silence,
    /// In percent.
    Volume(u32),
}

pub struct Mixer {
    sequencer: Sequencer,
    reverb: Reverb,
    /// A reverb that is fading out after `Silence`, and its gain, from 1 down.
    fading_reverb: Option<(Reverb, f32)>,
    /// The seconds until the reverb has died away.
    ringing: f32,
    /// The volume's gain, and the one that it is gliding to.
    gain: (f32, f32),
    limit: f32,
}

impl Mixer {
    /// The volume is in percent.
    pub fn new(volume: u32) -> Self {
        let sequencer = Sequencer::default();
        let echo = Reverb::default();
        let gain = gain_of(volume);
        Self { sequencer, reverb: echo, fading_reverb: None, ringing: 0.0, gain: (gain, gain), limit: 1.0 }
    }

    pub fn apply(&mut self, order: &MixerCommand) {
        match *order {
            MixerCommand::Cues(ref cue_frame) => self.sequencer.update(cue_frame),
            MixerCommand::Play(tune) => self.sequencer.play(tune),
            MixerCommand::Volume(volume) => self.gain.1 = gain_of(volume),
            MixerCommand::Silence => {
                self.sequencer.stop(SILENCE_FADE);
                self.fading_reverb.get_or_insert_with(|| (std::mem::take(&mut self.reverb), 1.0));
            }
        }
    }

    /// Whether it will be silent until its next command.
    pub fn is_idle(&self) -> bool {
        self.sequencer.is_done() && self.ringing <= 0.0 && self.fading_reverb.is_none()
    }

    /// The samples of the next `count` ticks.
    pub fn next_ticks(&mut self, count: usize) -> Vec<[f32; 2]> {
        (0..count * BLOCKS_PER_TICK).flat_map(|_| self.next_block()).collect()
    }

    pub fn next_block(&mut self) -> Stereo {
        let mut mix = [[0.0; 2]; BLOCK];
        let mut echoing = [0.0; BLOCK];
        if self.is_idle() {
            return mix;
        }
        self.ringing = if self.sequencer.is_done() { self.ringing - BLOCK_SECONDS } else { REVERB_TAIL };
        self.sequencer.add_to(&mut mix, &mut echoing);
        if self.fading_reverb.is_some() {
            self.fade_reverb(&echoing, &mut mix);
        } else {
            self.reverb.add(&echoing, &mut mix);
        }
        self.master(&mut mix);
        mix
    }

    fn fade_reverb(&mut self, echoing: &[f32; BLOCK], mix: &mut Stereo) {
        let Some((echo, left)) = &mut self.fading_reverb else { return };
        let mut tail = [[0.0; 2]; BLOCK];
        echo.add(echoing, &mut tail);
        for (frame, tail) in mix.iter_mut().zip(tail) {
            *left -= 1.0 / (SILENCE_FADE * SAMPLE_RATE as f32);
            *frame = [0, 1].map(|ear| frame[ear] + tail[ear] * smoothstep(*left));
        }
        // By now the silenced shots have ended too, so they cannot ring in the new reverb.
        if *left < -0.2 {
            self.fading_reverb = None;
            self.ringing = 0.0;
        }
    }

    /// Applies the volume, and a limiter that prevents clipping.
    fn master(&mut self, mix: &mut Stereo) {
        for [left, right] in mix {
            self.gain.0 += (self.gain.1 - self.gain.0) * 0.002;
            let peak = left.abs().max(right.abs());
            self.limit = (self.limit + RECOVERY).min(CEILING / peak.max(CEILING));
            let gain = self.gain.0 * self.limit;
            *left *= gain;
            *right *= gain;
        }
    }
}

/// Squared, so that the steps sound about even.
fn gain_of(volume: u32) -> f32 {
    let part = volume.min(100) as f32 / 100.0;
    part * part
}
