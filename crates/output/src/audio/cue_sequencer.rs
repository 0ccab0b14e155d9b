//! Follows the cues from tick to tick, and starts, moves and ends their shots. A shot is one playing of a recipe.

use std::mem::{Discriminant, discriminant};

use woodlands_core::grid::{Dice, Ticks};
use woodlands_game::client::{Cue, CueSource};

use super::cue_frame::CueFrame;
use super::music::Music;
use super::playing_sound::{PlayingSound, Role};
use super::recipe::SoundRecipe;
use super::sample_math::{BLOCK_SECONDS, Mono, Stereo, random, random_in};
use super::sound_bank::{self, BANK, Tune};
use super::spatial::{Acoustics, SoundPosition};

/// The limits on creature sounds (the nearest are kept), and on all shots.
const MAX_CREATURE_SOUNDS: usize = 8;
const MAX_SHOTS: usize = 48;
/// A sound that plays once is skipped if its cue began longer ago than this.
const MAX_ONE_SHOT_AGE: Ticks = Ticks(3);
/// While the game waits for the player, cues keep repeating for this many seconds, and the background for longer.
const LINGER: f32 = 0.2;
const AMBIENCE_LINGER: f32 = 12.0;
/// The fade times, in seconds, of a shot that is cut off and of a tune.
const CUT_FADE: f32 = 0.12;
const TUNE_FADE: f32 = 0.6;
/// The track of the shots that belong to no cue.
const TUNE_TRACK: u64 = 0;

/// Identifies a cue from tick to tick. It leaves out the ground and the region, so that steps and ambience keep
/// their rhythm when those change.
#[derive(Clone, Copy, PartialEq)]
struct TrackKey {
    source: Discriminant<CueSource>,
    emitter: Option<u32>,
    since: Option<Ticks>,
    recipe: usize,
}

/// One recipe of one cue, for as long as that lasts.
struct Track {
    key: TrackKey,
    number: u64,
    recipe: &'static SoundRecipe,
    cue: Cue,
    position: Option<SoundPosition>,
    strength: f32,
    /// The seconds until its next shot.
    wait: f32,
    dice: Dice,
}

impl Track {
    fn role(&self) -> Role {
        match self.cue.source {
            CueSource::Region(_) | CueSource::Weather(_) => Role::Ambience,
            CueSource::Tension | CueSource::FireTune { .. } => Role::Music,
            _ if self.recipe.tell => Role::Warning,
            _ => Role::Other,
        }
    }

    /// Starts the wait for the next shot, and returns this one unless the cue is too weak for it.
    fn trigger(&mut self) -> Option<PlayingSound> {
        let recipe = self.recipe;
        let strength = self.strength;
        self.wait =
            recipe.every.map_or(f32::INFINITY, |it| random_in(&mut self.dice, it) / (1.0 + recipe.hurry * strength));
        if strength < recipe.above {
            return None;
        }
        let beside = Acoustics::panned(recipe.spread * random(&mut self.dice), recipe);
        let acoustics = self.position.map_or(beside, |position| Acoustics::at(position, recipe));
        let mut shot = PlayingSound::new(recipe, acoustics, strength, &mut self.dice);
        shot.track = self.number;
        shot.role = self.role();
        Some(shot)
    }
}

#[derive(Default)]
pub struct Sequencer {
    tracks: Vec<Track>,
    shots: Vec<PlayingSound>,
    tracks_begun: u64,
    music: Music,
    /// The seconds since the last cue frame, if there has been one.
    since_last_frame: Option<f32>,
}

impl Sequencer {
    pub fn update(&mut self, cue_frame: &CueFrame) {
        let mut ended = std::mem::take(&mut self.tracks);
        if self.since_last_frame.is_some_and(|silence| silence > LINGER) {
            // In turn mode, each key begins with a step.
            ended.retain(|track| !matches!(track.cue.source, CueSource::Steps(_)));
        }
        let strength_of = |cue: &Cue| cue.strength.to_f64() as f32;
        let tension = cue_frame.cues.iter().find(|(cue, _)| cue.source == CueSource::Tension);
        let tension = self.music.follow(tension.map_or(0.0, |(cue, _)| strength_of(cue)));
        for (cue, position, index, recipe) in audible(cue_frame) {
            let strength = if cue.source == CueSource::Tension { tension } else { strength_of(&cue) };
            let since = cue.since.filter(|_| recipe.every.is_none());
            let key =
                TrackKey { source: discriminant(&cue.source), emitter: cue.source.emitter_id(), since, recipe: index };
            let track = match ended.iter().position(|track| track.key == key) {
                Some(known) => Track { recipe, cue, position, ..ended.swap_remove(known) },
                None => self.begin(key, recipe, (cue, position), cue_frame.now),
            };
            self.tracks.push(Track { strength, ..track });
        }
        for track in ended {
            self.end(track);
        }
        self.since_last_frame = Some(0.0);
        self.update_shots();
        // Several ticks may come between two blocks, and a cue that lasts for one of them is still to be heard.
        self.trigger_due();
    }

    /// Ends the game's cues, lets their last shots ring, and plays a tune in place of any other.
    pub fn play(&mut self, tune: Tune) {
        for shot in self.shots.iter_mut().filter(|shot| shot.role.is_background() || shot.track == TUNE_TRACK) {
            shot.fade(TUNE_FADE);
        }
        std::mem::take(&mut self.tracks).into_iter().filter(|it| it.recipe.cut).for_each(|it| self.end(it));
        self.since_last_frame = None;
        self.music = Music::default();
        let mut dice = Dice::new(self.tracks_begun, "tune", 0);
        for recipe in BANK.tunes.get(&tune).into_iter().flatten() {
            self.add(PlayingSound::new(
                recipe,
                Acoustics::panned(recipe.spread * random(&mut dice), recipe),
                1.0,
                &mut dice,
            ));
        }
    }

    /// Forgets every cue, and fades every shot within some seconds.
    pub fn stop(&mut self, seconds: f32) {
        self.tracks = Vec::new();
        self.music = Music::default();
        self.since_last_frame = None;
        self.shots.iter_mut().for_each(|shot| shot.fade(seconds));
    }

    /// Whether nothing is playing, and nothing will until the next command.
    pub fn is_done(&self) -> bool {
        self.shots.is_empty() && self.since_last_frame.is_none_or(|silence| silence > AMBIENCE_LINGER)
    }

    /// Adds the next block of every shot.
    pub fn add_to(&mut self, mix: &mut Stereo, echo: &mut Mono) {
        if let Some(silence) = &mut self.since_last_frame {
            *silence += BLOCK_SECONDS;
            for track in &mut self.tracks {
                let is_of_the_woods = track.role().is_background() || track.cue.source == CueSource::Fire;
                if *silence < if is_of_the_woods { AMBIENCE_LINGER } else { LINGER } {
                    track.wait -= BLOCK_SECONDS;
                }
            }
        }
        self.trigger_due();
        let warnings = self.shots.iter().filter(|shot| shot.role == Role::Warning);
        let ducking = self.music.next_gain(warnings.map(PlayingSound::heard_gain));
        for shot in self.shots.iter_mut().filter(|shot| shot.role == Role::Music) {
            shot.ducking = ducking;
        }
        self.shots.retain_mut(|shot| shot.add_to(mix, echo));
    }

    fn begin(
        &mut self,
        key: TrackKey,
        recipe: &'static SoundRecipe,
        (cue, position): (Cue, Option<SoundPosition>),
        now: Ticks,
    ) -> Track {
        self.tracks_begun += 1;
        // Seeded by the game's time, so that a replay sounds the same as the game.
        let mut dice = Dice::new(now.0.into(), "sound", u64::from(key.emitter.unwrap_or(0)) << 8 | key.recipe as u64);
        let is_fresh = cue.since.map_or(self.since_last_frame.is_some(), |since| now <= since + MAX_ONE_SHOT_AGE);
        let wait = match recipe.every {
            Some((_, most)) if recipe.waits => random_in(&mut dice, (0.0, most)),
            Some(_) => 0.0,
            None if is_fresh && !recipe.after => 0.0,
            None => f32::INFINITY,
        };
        Track { key, number: self.tracks_begun, recipe, cue, position, strength: 0.0, wait, dice }
    }

    fn end(&mut self, mut track: Track) {
        if track.recipe.cut {
            self.shots.iter_mut().filter(|shot| shot.track == track.number).for_each(|shot| shot.fade(CUT_FADE));
        }
        if track.recipe.after
            && let Some(shot) = track.trigger()
        {
            self.add(shot);
        }
    }

    /// Moves each shot to its cue's position, and fades tunes and any background that is hushed.
    fn update_shots(&mut self) {
        let is_hushed = self.tracks.iter().any(|track| track.recipe.hushes);
        for shot in &mut self.shots {
            let track = self.tracks.iter().find(|track| track.number == shot.track);
            match track.and_then(|track| Some((track.position?, track.recipe))) {
                Some((position, recipe)) => shot.panner.goal = Acoustics::at(position, recipe),
                None if shot.track == TUNE_TRACK => shot.fade(TUNE_FADE),
                None if shot.role.is_background() && is_hushed => shot.fade(CUT_FADE),
                None => {}
            }
        }
    }

    fn trigger_due(&mut self) {
        for index in 0..self.tracks.len() {
            if self.tracks[index].wait <= 0.0
                && let Some(shot) = self.tracks[index].trigger()
            {
                self.add(shot);
            }
        }
    }

    fn add(&mut self, shot: PlayingSound) {
        if self.shots.len() < MAX_SHOTS {
            self.shots.push(shot);
        }
    }
}

/// The recipes to play for a frame, without a hushed background and without the furthest creatures of a crowd.
fn audible(cue_frame: &CueFrame) -> Vec<(Cue, Option<SoundPosition>, usize, &'static SoundRecipe)> {
    let mut all = Vec::new();
    let mut of_creatures = 0;
    for &(cue, position) in &cue_frame.cues {
        for (index, recipe) in sound_bank::recipes(cue.source, cue_frame.now) {
            let is_in_range = position.zip(recipe.within).is_none_or(|(position, within)| position.distance() < within);
            let can_be_crowded_out = matches!(cue.source, CueSource::Creature(_)) && !recipe.hushes;
            if is_in_range && (!can_be_crowded_out || of_creatures < MAX_CREATURE_SOUNDS) {
                of_creatures += usize::from(can_be_crowded_out);
                all.push((cue, position, index, recipe));
            }
        }
    }
    if all.iter().any(|(.., recipe)| recipe.hushes) {
        all.retain(|(cue, ..)| {
            !matches!(cue.source, CueSource::Region(_) | CueSource::Tension | CueSource::FireTune { .. })
        });
    }
    all
}
