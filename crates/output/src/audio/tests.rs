//! Tests of each recipe by itself, and of positional audio. The simulation's tests cover whole games.

mod music;

use woodlands_core::common::{EnemyKind, Ground, Model, PROP_SOUNDS, SOUND_EFFECTS};
use woodlands_core::grid::{Dice, Ticks};
use woodlands_core::level::Look;
use woodlands_fixtures::loudness::{Samples, level, level_at};
use woodlands_game::client::{Cue, CueSource};

use super::playing_sound::PlayingSound;
use super::recipe::{Layer, SoundRecipe, Wave};
use super::sample_math::{BLOCK, SAMPLE_RATE};
use super::sound_bank::{BANK, of_enemy};
use super::spatial::{Acoustics, SoundPosition};
use super::{CueFrame, Mixer, MixerCommand, Tune};

const SECOND: usize = SAMPLE_RATE as usize;

/// The level of the loudest fifth of a second.
fn loudest(samples: &[[f32; 2]]) -> f32 {
    let padded = [samples, &vec![[0.0; 2]; SECOND / 5]].concat();
    padded.windows(SECOND / 5).step_by(SECOND / 10).map(level).fold(f32::MIN, f32::max)
}

pub fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.as_flattened().iter().fold(0.0, |peak, it| it.abs().max(peak))
}

/// Each sample less the one before, which leaves what is high or sudden.
fn edges(samples: &[[f32; 2]]) -> Samples {
    samples.windows(2).map(|it| [it[1][0] - it[0][0], it[1][1] - it[0][1]]).collect()
}

fn all_recipes() -> Vec<(String, &'static SoundRecipe)> {
    let named = BANK.player.iter().chain(&BANK.steps).map(|(name, list)| (name.clone(), list.as_slice()));
    let lists = named
        .chain(BANK.effects.iter().map(|(name, list)| (format!("effect {name}"), list.as_slice())))
        .chain(BANK.beds.iter().map(|(look, list)| (format!("{look:?}"), list.as_slice())))
        .chain(BANK.weathers.iter().map(|(weather, list)| (format!("{weather:?}"), list.as_slice())))
        .chain(
            [("tension", &BANK.tension), ("fires", &BANK.fires), ("voices", &BANK.voices)]
                .map(|(name, list)| (name.to_owned(), list.as_slice())),
        )
        .chain(BANK.tunes.iter().map(|(tune, list)| (format!("{tune:?}"), list.as_slice())))
        .chain(EnemyKind::ALL.iter().map(|&kind| (format!("{kind:?}"), of_enemy(kind))));
    lists.flat_map(|(name, list)| list.iter().enumerate().map(move |(n, it)| (format!("{name} {n}"), it))).collect()
}

/// One shot, without reverb. `meddle` may change it before each block.
fn shot_with(recipe: &'static SoundRecipe, from: SoundPosition, meddle: impl Fn(usize, &mut PlayingSound)) -> Samples {
    let mut shot = PlayingSound::new(recipe, Acoustics::at(from, recipe), 1.0, &mut Dice::new(1, "test", 0));
    let mut samples = Vec::new();
    let mut goes_on = true;
    while goes_on {
        let mut block = [[0.0; 2]; BLOCK];
        meddle(samples.len() / BLOCK, &mut shot);
        goes_on = shot.add_to(&mut block, &mut [0.0; BLOCK]);
        samples.extend(block);
    }
    samples
}

fn shot(recipe: &'static SoundRecipe, east: f32, north: f32, trees: usize) -> Samples {
    shot_with(recipe, SoundPosition { east, north, trees }, |_, _| {})
}

fn cue_frame(tick: u32, cues: &[Cue]) -> MixerCommand {
    MixerCommand::Cues(CueFrame { now: Ticks(tick), cues: cues.iter().map(|&cue| (cue, None)).collect() })
}

fn lasting(source: CueSource, ticks: u32) -> Samples {
    let mut mixer = Mixer::new(100);
    let tick = |tick| {
        mixer.apply(&cue_frame(tick, &[Cue::new(source)]));
        mixer.next_ticks(1)
    };
    (0..ticks).flat_map(tick).collect()
}

fn rustle() -> &'static SoundRecipe {
    &of_enemy(EnemyKind::FlowerTrap)[0]
}

/// A pure low note, in which any click stands out.
fn hum() -> &'static SoundRecipe {
    let layer = Layer { wave: Wave::Sine, pitch: vec![200.0], shape: (0.02, 0.5, 0.02), ..Layer::default() };
    Box::leak(Box::new(SoundRecipe { level: -12.0, layers: vec![layer], ..SoundRecipe::default() }))
}

#[test]
fn every_creature_ground_and_region_has_a_sound_and_every_recipe_can_be_heard() {
    for &kind in EnemyKind::ALL {
        assert!(of_enemy(kind).iter().any(|it| it.tell), "{kind:?} has no tell");
        for recipe in of_enemy(kind) {
            let figure = Model::of(kind).definition();
            let headlines = &kind.definition().headlines;
            assert!(recipe.states.iter().all(|state| figure.states.listed().any(|it| it == *state)), "{recipe:?}");
            assert!(recipe.model.iter().all(|name| Model::try_from(name.clone()).is_ok()), "{recipe:?}");
            let has_headline = headlines.iter().any(|it| Some(&it.name) == recipe.headline.as_ref());
            assert_eq!(recipe.states.is_empty(), has_headline, "{recipe:?}");
        }
    }
    for ground in (' '..='~').filter(|&glyph| Ground::from_glyph(glyph).is_some()) {
        assert_eq!(BANK.steps.keys().filter(|glyphs| glyphs.contains(ground)).count(), 1, "{ground}");
    }
    let looks: std::collections::BTreeMap<Look, Option<serde::de::IgnoredAny>> =
        woodlands_core::common::embedded_files::LOOKS.parse();
    assert!(looks.keys().eq(BANK.beds.keys()));
}

#[test]
fn each_sound_of_a_rule_or_a_prop_has_a_recipe_and_a_mark() {
    assert!(BANK.effects.keys().eq(SOUND_EFFECTS.map(|(name, _)| name)));
    assert!(PROP_SOUNDS.iter().all(|&(name, _)| BANK.player.contains_key(name)));
}

#[test]
fn no_recipe_clips_or_clicks_at_its_start_or_end() {
    for (name, recipe) in all_recipes() {
        let samples = shot(recipe, 1.0, 1.0, 0);
        let most = peak(&samples);
        let ends = peak(&samples[..8]).max(peak(&samples[samples.len() - 8..]));
        assert!(samples.as_flattened().iter().all(|it| it.is_finite()), "{name}");
        assert!((0.001..0.85).contains(&most), "{name} peaks at {most}");
        assert!(ends < most / 30.0, "{name} begins or ends at {ends}, and peaks at {most}");
    }
}

#[test]
fn each_warning_is_ten_decibels_above_all_ambience_from_thirty_studs_south_through_trees() {
    let bed = |&look| loudest(&lasting(CueSource::Region(look), 360));
    let bed = BANK.beds.keys().map(bed).fold(f32::MIN, f32::max);
    let bed = BANK.weathers.keys().map(|&it| loudest(&lasting(CueSource::Weather(it), 180))).fold(bed, f32::max);
    assert!(bed > -55.0, "the beds are lost at {bed} dB");
    let tells = all_recipes().into_iter().filter(|(_, it)| it.tell);
    let margins: Vec<_> = tells.map(|(name, it)| (name, loudest(&shot(it, 0.0, -30.0, 4)) - bed)).collect();
    println!("over a bed of {bed:.1} dB: {margins:.1?}");
    assert!(margins.iter().all(|&(_, margin)| margin >= 10.0));
}

#[test]
fn each_tell_can_be_heard_within_twenty_milliseconds() {
    for (name, recipe) in all_recipes().into_iter().filter(|(name, it)| it.tell && name != "mind 0") {
        let first = level(&shot(recipe, 5.0, 0.0, 0)[..SECOND / 50]);
        assert!(first > -60.0, "{name} begins at {first} dB");
    }
}

#[test]
fn a_sound_is_louder_in_the_ear_on_its_side() {
    let lean = |east, north| {
        let samples = shot(rustle(), east, north, 0);
        level_at(1, &samples) - level_at(0, &samples)
    };
    assert!(lean(10.0, 0.0) > 10.0 && lean(-10.0, 0.0) < -10.0);
    assert!((3.0..lean(10.0, 0.0) - 3.0).contains(&lean(7.0, 7.0)));
    assert!(lean(0.0, 10.0).abs() < 0.1);
}

#[test]
fn distance_trees_and_the_south_each_make_it_duller() {
    let heard = |north, trees| {
        let samples = shot(rustle(), 0.0, north, trees);
        (level(&samples), level(&edges(&samples)) - level(&samples))
    };
    let near = heard(8.0, 0);
    let far = heard(50.0, 0);
    let wooded = heard(8.0, 4);
    let south = heard(-8.0, 0);
    assert!(far.0 < near.0 - 4.0 && wooded.0 < near.0 - 1.5, "{near:?} {far:?} {wooded:?}");
    assert!(
        far.1 < near.1 - 0.5 && wooded.1 < near.1 - 0.5 && south.1 < near.1 - 2.0,
        "{near:?} {far:?} {wooded:?} {south:?}"
    );
}

#[test]
fn a_low_sound_is_higher_in_the_north_than_in_the_south() {
    let crossings = |north| shot(hum(), 0.0, north, 0).windows(2).filter(|it| it[0][0] * it[1][0] < 0.0).count();
    assert!(crossings(10.0) * 100 > crossings(-10.0) * 115);
}

#[test]
fn a_shot_that_leaps_across_or_is_cut_does_not_click() {
    let hum = hum();
    let west = SoundPosition { east: -10.0, north: 0.0, trees: 0 };
    let sharpest = |samples: Samples| peak(&edges(&samples));
    let steady = sharpest(shot(hum, -10.0, 0.0, 0));
    let east = Acoustics::at(SoundPosition { east: 10.0, north: 3.0, trees: 3 }, hum);
    for at in [100, 101, 102] {
        let moved =
            shot_with(hum, west, |block, shot| shot.panner.goal = if block < at { shot.panner.goal } else { east });
        let cut = shot_with(hum, west, |block, shot| shot.fade(if block < at { f32::INFINITY } else { 0.025 }));
        assert!(cut.len() < SECOND / 5 && sharpest(cut) < 1.2 * steady && sharpest(moved) < 1.2 * steady);
    }
}

#[test]
fn a_pile_of_sounds_is_turned_down_and_does_not_clip() {
    let mut mixer = Mixer::new(100);
    let blows: Vec<_> = (0..40).map(|n| Cue { since: Some(Ticks(n)), ..Cue::new(CueSource::Wound) }).collect();
    mixer.apply(&cue_frame(0, &blows));
    assert!((0.8..0.851).contains(&peak(&mixer.next_ticks(10))));
}

#[test]
fn no_two_steps_are_the_same() {
    let steps = lasting(CueSource::Steps(Ground::Trail), 60);
    let mut peaks: Vec<_> = steps.chunks(SECOND * 27 / 100).map(|it| peak(it).to_bits()).collect();
    let count = peaks.len();
    peaks.dedup();
    assert!(peaks.len() == count && level(&steps) > -50.0);
}

#[test]
fn in_turn_mode_each_key_plays_one_step_and_the_ambience_stops_after_a_while() {
    let mut mixer = Mixer::new(100);
    let walking = [Cue::new(CueSource::Steps(Ground::Trail))];
    for tick in 0..3 {
        mixer.apply(&cue_frame(tick, &walking));
        let heard = mixer.next_ticks(20);
        assert!(level(&heard[..SECOND / 20]) > loudest(&heard[SECOND / 5..]) + 15.0);
    }
    mixer.apply(&cue_frame(3, &[Cue::new(CueSource::Fire)]));
    assert!(level(&mixer.next_ticks(300)[9 * SECOND..]) > -50.0);
    mixer.next_ticks(200);
    assert!(mixer.is_idle());
}

#[test]
fn a_tune_ends_by_itself_or_within_forty_milliseconds_of_a_silence_command() {
    let mut mixer = Mixer::new(100);
    mixer.apply(&MixerCommand::Play(Tune::Sample));
    assert!(peak(&mixer.next_ticks(10)) > 0.01 && !mixer.is_idle());
    assert!(peak(&mixer.next_ticks(100)[SECOND * 29 / 10..]) < 1e-4 && mixer.is_idle());
    mixer.apply(&MixerCommand::Play(Tune::Title));
    mixer.next_ticks(20);
    mixer.apply(&MixerCommand::Silence);
    assert!(peak(&mixer.next_ticks(5)[SECOND / 25..]) < 1e-6 && mixer.is_idle());
}

#[test]
fn half_the_volume_is_twelve_decibels_less() {
    let [full, half] = [100, 50].map(|volume| {
        let mut mixer = Mixer::new(volume);
        mixer.apply(&MixerCommand::Play(Tune::Sample));
        level(&mixer.next_ticks(5))
    });
    assert!((full - half - 12.0).abs() < 0.1);
}

#[test]
#[ignore = "writes each recipe to the folder that SOUNDS names, to be listened to or drawn"]
fn write_every_recipe() {
    let beds = BANK.beds.keys().map(|&look| (format!("bed {look:?}"), lasting(CueSource::Region(look), 900)));
    for (name, samples) in all_recipes().into_iter().map(|(name, it)| (name, shot(it, 4.0, 0.0, 0))).chain(beds) {
        write(&name, &samples);
    }
}

fn write(name: &str, samples: &Samples) {
    let folder = std::path::PathBuf::from(std::env::var_os("SOUNDS").unwrap());
    let bytes: Vec<u8> = samples.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
    std::fs::write(folder.join(format!("{name}.f32")), bytes).unwrap();
}
