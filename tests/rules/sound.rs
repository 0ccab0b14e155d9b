//! The mixed audio of whole games.

use woodlands_fixtures::loudness::{Samples, level, level_at};
use woodlands_game::client::CueSource;
use woodlands_output::audio::{CueFrame, Mixer, MixerCommand};

use super::giggling_bush::bush;
use super::lost_quirkymal::helping;
use super::*;

struct Recording(Game, Mixer);

impl Recording {
    fn to(game: Game) -> Self {
        Self(game, Mixer::new(100))
    }

    /// Plays on, and returns the samples.
    fn hear(&mut self, ticks: u32) -> Samples {
        let tick = |_| {
            self.1.apply(&MixerCommand::Cues(CueFrame::of(&self.0.wait(1).view())));
            self.1.next_ticks(1)
        };
        (0..ticks).flat_map(tick).collect()
    }
}

/// Checks that two games sound identical for some ticks, and differ in the next five. Returns their loudness.
#[track_caller]
fn assert_alike_for(ticks: u32, twins: [Game; 2], then: &[Action]) -> f32 {
    let mut twins = twins.map(Recording::to);
    let [one, other] = twins.each_mut().map(|twin| twin.hear(ticks));
    assert!(one == other, "the twins can be told apart");
    let [after, other_after] = twins.each_mut().map(|twin| {
        for &action in then {
            twin.0.sim.act(ME, action);
        }
        twin.hear(5)
    });
    assert!(after != other_after, "the twins never show what they are");
    level(&one)
}

#[test]
fn a_lethal_and_a_kind_bush_sound_the_same_until_they_strike() {
    // Within its reach, the strike reveals a lethal bush. From outside, only what the bush does afterwards reveals it.
    for (gap, ticks) in [(0.0, 90), (-4.5, 114)] {
        let twins = [true, false].map(|lethal| {
            let mut game = bush(lethal).start();
            game.put_by(GigglingBush, gap);
            game
        });
        assert!(assert_alike_for(ticks, twins, &[]) > -35.0);
    }
}

#[test]
fn a_quirkymal_and_a_mimic_sound_the_same_until_they_are_rescued() {
    assert!(assert_alike_for(59, ["Q", "M"].map(|twin| helping(&lane(twin))), &[]) > -35.0);
}

#[test]
fn a_hostile_and_a_neutral_flower_sound_the_same_until_one_arms() {
    let twins = ["F", "f"].map(|flower| {
        let mut game = lane(flower).start();
        game.put_by(FlowerTrap, -10.0);
        game
    });
    assert_alike_for(60, twins, &[Look(W)]);
}

#[test]
fn a_snare_that_does_not_show_is_not_heard() {
    let [snared, empty] = ["R", "="].map(|middle| {
        let mut game = lane(middle).start();
        game.put(86.0, 3.0).wait(1);
        assert_eq!(game.has_heard_of(RootSnare), middle == "R");
        Recording::to(game).hear(30)
    });
    assert!(snared == empty);
}

#[test]
fn a_rustle_is_heard_in_its_tick_on_its_side_and_stops_in_the_light() {
    let mut ear = Recording::to(lane("F").start());
    ear.0.put_by(FlowerTrap, 15.0);
    let first = ear.hear(1);
    assert_eq!(ear.0.view().sounds().count(), 1);
    assert!(level_at(0, &first) > -35.0 && level_at(0, &first) > level_at(1, &first) + 10.0);
    let rustling = level(&ear.hear(10));
    ear.0.act(&[Look(W)]);
    ear.hear(10);
    assert!(level(&ear.hear(10)) < rustling - 15.0);
}

#[test]
fn trees_in_the_way_muffle_a_cry() {
    let [open, wooded] = ["@.........Q", "@.TTTT....Q"].map(|row| {
        let rows = [row, "==========>"];
        level(&Recording::to(stage(&rows).start()).hear(20))
    });
    assert!(wooded < open - 1.0 && wooded > -40.0, "{open} {wooded}");
}

#[test]
fn the_bed_falls_silent_before_a_howl() {
    let mut ear = Recording::to(lane("=").with("sweeps: [Sweep(after: 4.0, from: Ahead)]").start());
    let mut before = Vec::new();
    while ear.0.find(PathMonster).is_none() {
        before = ear.hear(1);
    }
    // The birch leaves are much higher in pitch than anything at the start of the howl.
    let heard = ear.hear(30);
    let hiss = |it: &[[f32; 2]]| {
        let bends: Samples =
            it.windows(4).map(|it| [0, 1].map(|n| it[0][n] - 3.0 * it[1][n] + 3.0 * it[2][n] - it[3][n])).collect();
        level(&bends)
    };
    assert!(hiss(&heard[8_000..14_000]) < hiss(&before) - 10.0, "the leaves are still heard");
    assert!(level(&heard[40_000..]) > level(&before) + 15.0);
}

#[test]
fn steps_follow_the_ground_and_the_pace_and_stop_with_the_player() {
    let steps = |game: &mut Game| {
        let step = |cue: woodlands_game::client::Cue| {
            if let CueSource::Steps(ground) = cue.source { Some((ground, cue.strength.percent())) } else { None }
        };
        game.view().hearing().cues().find_map(step)
    };
    let mut game = lane("=").start();
    let (ground, walking) = steps(game.act(&[Move(E)]).wait(3)).unwrap();
    let (_, sprinting) = steps(game.act(&[Sprint(true)]).wait(3)).unwrap();
    assert!(ground.is_trail() && walking < 70 && sprinting > 95);
    assert_eq!(steps(game.act(&[Move(S)]).wait(10)).unwrap().0, woodlands_core::common::Ground::Grass);
    assert_eq!(steps(game.act(&[Stop]).wait(2)), None);
}

#[test]
fn the_heart_is_louder_with_more_dread() {
    let mut ear = Recording::to(lane("=").watched().start());
    ear.0.put(20.0, 30.0).wait(30);
    let uneasy = level(&ear.hear(40));
    ear.0.wait(110);
    assert!(level(&ear.hear(40)) > uneasy + 10.0);
}

#[test]
fn every_creature_that_is_heard_is_drawn_or_marked() {
    let mut heard = 0;
    for seed in 0..2 {
        let mut game = Simulation::new(&Level::generate(seed, woodlands_core::common::Difficulty::Normal), seed);
        let mut bot = woodlands_game::bots::BotName::Careful.bot(seed);
        while game.ticks() < 1500 && game.play(bot.as_mut(), 5).is_none() {
            let view = game.view();
            for cue in view.hearing().creature_cues() {
                let is_drawn = view.creatures().any(|it| it.is_seen() && Some(it) == cue.seen());
                assert!(is_drawn || view.sounds().any(|sound| Some(sound.at) == cue.at), "{cue:?}");
                heard += 1;
            }
        }
    }
    assert!(heard > 20);
}

fn tension(game: &Game) -> u8 {
    game.view().hearing().cues().find(|cue| cue.source == CueSource::Tension).unwrap().strength.percent()
}

#[test]
fn the_music_is_tense_only_for_what_the_player_knows_of() {
    let mut game = lane("F").start();
    assert_eq!(tension(game.put_by(FlowerTrap, -10.0).wait(30)), 0);
    assert!(tension(game.act(&[Look(W)]).wait(10)) > 70);
    assert_eq!(tension(lane("R").start().put(86.0, 3.0).wait(1)), 0);
}

#[test]
fn a_fires_tune_has_a_voice_for_a_quirkymal_that_follows_and_keeps_it_once_that_is_saved() {
    let voices = |game: &Game| {
        let of_cue = |cue: woodlands_game::client::Cue| match cue.source {
            CueSource::FireTune { voices, .. } => Some(voices),
            _ => None,
        };
        game.view().hearing().cues().find_map(of_cue)
    };
    let mut game = helping(&lane("Q==========^"));
    assert_eq!(voices(game.act(&[Look(E)])).unwrap_or(0), 0);
    game.wait(70).act(&[Move(E)]).until(|game| voices(game).is_some());
    while game.view().me().saved == 0 {
        assert_eq!(voices(game.wait(1)), Some(1));
    }
    assert_eq!((voices(game.wait(5)), tension(&game)), (Some(1), 0));
}
