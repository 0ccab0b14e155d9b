//! Mixes all shots and the reverb into samples. The same commands at the same blocks give the same samples.

use super::book::Tune;
use super::conductor::Conductor;
use super::echo::Reverb;
use super::moment::SoundMoment;
use super::signal::{BLOCK, BLOCK_SECONDS, RATE, Stereo, eased};

/// No sample is louder.
const CEILING: f32 = 0.85;
/// How much the limiter's gain recovers in each sample.
const RECOVERY: f32 = 2.0 / RATE as f32;
/// In seconds: the fade to silence, and how long the reverb stays audible.
const HUSH: f32 = 0.025;
const RINGS_FOR: f32 = 2.0;

#[derive(Debug)]
pub enum Order {
    Hear(SoundMoment),
    Play(Tune),
    /// Stops all sound at once, including the reverb.
    Hush,
    /// In percent.
    Volume(u32),
}

pub struct Mixer {
    conductor: Conductor,
    echo: Reverb,
    /// A reverb that is fading out after `Silence`, and its gain, from 1 down.
    hushed: Option<(Reverb, f32)>,
    /// The seconds until the reverb has died away.
    ringing: f32,
    /// The volume's gain, and the one that it is gliding to.
    gain: (f32, f32),
    limit: f32,
}

impl Mixer {
    /// The volume is in percent.
    pub fn new(volume: u32) -> Self {
        let (conductor, echo, gain) = (Conductor::default(), Reverb::default(), gain_of(volume));
        Self { conductor, echo, hushed: None, ringing: 0.0, gain: (gain, gain), limit: 1.0 }
    }

    pub fn obey(&mut self, order: &Order) {
        match *order {
            Order::Hear(ref moment) => self.conductor.hear(moment),
            Order::Play(tune) => self.conductor.play(tune),
            Order::Volume(volume) => self.gain.1 = gain_of(volume),
            Order::Hush => {
                self.conductor.stop(HUSH);
                self.hushed.get_or_insert_with(|| (std::mem::take(&mut self.echo), 1.0));
            }
        }
    }

    /// Whether it will be silent until its next command.
    pub fn is_idle(&self) -> bool {
        self.conductor.is_done() && self.ringing <= 0.0 && self.hushed.is_none()
    }

    pub fn next_block(&mut self) -> Stereo {
        let (mut mix, mut echoing) = ([[0.0; 2]; BLOCK], [0.0; BLOCK]);
        if self.is_idle() {
            return mix;
        }
        self.ringing = if self.conductor.is_done() { self.ringing - BLOCK_SECONDS } else { RINGS_FOR };
        self.conductor.add_to(&mut mix, &mut echoing);
        if self.hushed.is_some() {
            self.fade_echo(&echoing, &mut mix);
        } else {
            self.echo.add(&echoing, &mut mix);
        }
        self.master(&mut mix);
        mix
    }

    fn fade_echo(&mut self, echoing: &[f32; BLOCK], mix: &mut Stereo) {
        let Some((echo, left)) = &mut self.hushed else { return };
        let mut tail = [[0.0; 2]; BLOCK];
        echo.add(echoing, &mut tail);
        for (frame, tail) in mix.iter_mut().zip(tail) {
            *left -= 1.0 / (HUSH * RATE as f32);
            *frame = [0, 1].map(|ear| frame[ear] + tail[ear] * eased(*left));
        }
        // By now the silenced shots have ended too, so they cannot ring in the new reverb.
        if *left < -0.2 {
            (self.hushed, self.ringing) = (None, 0.0);
        }
    }

    /// Applies the volume, and a limiter that prevents clipping.
    fn master(&mut self, mix: &mut Stereo) {
        for [left, right] in mix {
            self.gain.0 += (self.gain.1 - self.gain.0) * 0.002;
            let peak = left.abs().max(right.abs());
            self.limit = (self.limit + RECOVERY).min(CEILING / peak.max(CEILING));
            let gain = self.gain.0 * self.limit;
            (*left, *right) = (*left * gain, *right * gain);
        }
    }
}

/// Squared, so that the steps sound about even.
fn gain_of(volume: u32) -> f32 {
    let part = volume.min(100) as f32 / 100.0;
    part * part
}
