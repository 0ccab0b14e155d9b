//! Tests of the music, on mixed samples.

use woodlands_core::grid::{Point, Ratio};
use woodlands_game::client::Sighting;
use woodlands_game::protocol::{Creature, NetworkId};

use super::*;

const FAR_SOUTH: SoundPosition = SoundPosition { east: 0.0, north: -30.0, trees: 4 };

type Heard = (Cue, Option<SoundPosition>);

fn tension(percent: i64) -> Heard {
    (Cue { strength: Ratio::of(percent, 100), ..Cue::new(CueSource::Tension) }, None)
}

fn fire_tune(nth: usize, voices: u32) -> Heard {
    (Cue::new(CueSource::FireTune { nth, voices }), Some(SoundPosition { east: 3.0, north: 0.0, trees: 0 }))
}

/// Mixes the same cues for some ticks.
fn hear(mixer: &mut Mixer, ticks: std::ops::Range<u32>, cues: &[Heard]) -> Samples {
    let tick = |tick| {
        mixer.apply(&MixerCommand::Cues(CueFrame { now: Ticks(tick), cues: cues.to_vec() }));
        mixer.next_ticks(1)
    };
    ticks.flat_map(tick).collect()
}

/// A creature that makes this recipe's sound from a tick on.
fn creature_making(kind: EnemyKind, recipe: &SoundRecipe, since: Ticks) -> Heard {
    let creature = Creature {
        id: NetworkId(1),
        kind,
        model: recipe.model.clone().map_or(Model::of(kind), |name| Model::try_from(name).unwrap()),
        at: Point::ZERO,
        state: recipe.states[0],
        since,
        petals: None,
        moved_at: Some(since + Ticks::seconds(60)),
        variant: None,
    };
    let source = CueSource::Creature(Sighting { creature, is_seen: false });
    (Cue { since: Some(since), ..Cue::new(source) }, Some(FAR_SOUTH))
}

#[test]
fn music_goes_from_nothing_through_a_drone_to_a_pulse() {
    let [calm, uneasy, hunted] = [0, 25, 75].map(|it| hear(&mut Mixer::new(100), 0..270, &[tension(it)]));
    // By how many decibels the loudest tenth of a second stands out, once the music has settled.
    let beat = |samples: &Samples| {
        let levels: Vec<_> = samples[7 * SECOND..].chunks(SECOND / 10).map(level).collect();
        levels.windows(2).map(|it| it[1] - it[0]).fold(f32::MIN, f32::max)
    };
    assert!(peak(&calm) < 1e-9);
    assert!(level(&uneasy[7 * SECOND..]) > -55.0 && beat(&uneasy) < 4.0);
    assert!(level(&hunted[7 * SECOND..]) > level(&uneasy[7 * SECOND..]) + 4.0 && beat(&hunted) > 4.0);
}

#[test]
fn tension_rises_within_seconds_and_is_slow_to_fall() {
    let mut music = crate::audio::music::Music::default();
    let mut after = |seconds, tension| (0..seconds * 30).map(|_| music.follow(tension)).last().unwrap();
    assert!(after(2, 1.0) > 0.99 && after(5, 0.0) > 0.7 && after(16, 0.0) < 0.01);
}

#[test]
fn each_fire_has_its_own_tune_and_each_quirkymal_adds_a_voice() {
    let recipes = |(cue, _): Heard| crate::audio::sound_bank::recipes(cue.source, Ticks(0)).count();
    assert_eq!([0, 1, 5, 99].map(|voices| recipes(fire_tune(0, voices))), [1, 2, 6, 6]);
    let [first, second, sung] =
        [(0, 0), (1, 0), (0, 3)].map(|(nth, voices)| hear(&mut Mixer::new(100), 0..45, &[fire_tune(nth, voices)]));
    assert!(first != second && level(&first) > -45.0 && level(&sung) > level(&first) + 1.0);
    assert!(BANK.fires.iter().chain(&BANK.voices).all(|it| it.every == BANK.fires[0].every && !it.waits));
}

#[test]
fn the_faintest_warnings_are_ten_decibels_above_the_woods_and_the_loudest_music_together() {
    let of_kind = |&kind| of_enemy(kind).iter().map(move |recipe| (kind, recipe));
    let tells = EnemyKind::ALL.iter().flat_map(of_kind).filter(|(_, it)| it.tell && !it.states.is_empty());
    let mut tells: Vec<_> = tells.map(|(kind, it)| (loudest(&shot(it, 0.0, -30.0, 4)), kind, it)).collect();
    tells.sort_by(|one, other| one.0.total_cmp(&other.0));
    // All of them would take most of a minute.
    if std::env::var_os("EVERY_TELL").is_none() {
        tells.truncate(4);
    }
    let mut margins = Vec::new();
    for (_, kind, recipe) in tells {
        for (music, start) in [(tension(100), 165), (fire_tune(0, 5), 50)] {
            let tell = creature_making(kind, recipe, Ticks(start));
            let woods = (Cue::new(CueSource::Region(Look::Birchwood)), None);
            let mut mixer = Mixer::new(100);
            hear(&mut mixer, 0..start, &[woods, music]);
            let all = hear(&mut mixer, start..start + 30, &[woods, music, tell]);
            let alone = hear(&mut Mixer::new(100), start..start + 30, &[tell]);
            let rest: Samples = all.iter().zip(&alone).map(|(all, it)| [all[0] - it[0], all[1] - it[1]]).collect();
            let fifth = |tenths: usize| tenths * SECOND / 10..(tenths + 2) * SECOND / 10;
            let levels = (0..=8).map(fifth).map(|it| (level(&alone[it.clone()]), level(&rest[it])));
            let (tell, rest) = levels.max_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
            margins.push((kind, tell - rest));
        }
    }
    println!("over the woods and the music: {margins:.1?}");
    assert!(margins.iter().all(|&(_, margin)| margin >= 10.0));
}

#[test]
#[ignore = "writes the music to the folder that SOUNDS names, to be listened to or drawn"]
fn write_the_music() {
    let mut mixer = Mixer::new(100);
    let rising =
        (0..=5).flat_map(|step| hear(&mut mixer, step * 450..(step + 1) * 450, &[tension(20 * i64::from(step))]));
    write("tension", &rising.collect());
    let fires = (0..=5).flat_map(|nth| hear(&mut Mixer::new(100), 0..470, &[fire_tune(nth, nth as u32)]));
    write("fires", &fires.collect());
}
