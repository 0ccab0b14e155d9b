//! The client's controllers, and the animator that smooths them.

use std::collections::BTreeSet;
use std::time::Duration;

use woodlands_core::common::Ink;
use woodlands_core::grid::Ticks;
use woodlands_game::client::{Animator, SpritePart};
use woodlands_game::protocol::Packet;

use super::lost_quirkymal::helping;
use super::*;

const FRAME: Duration = Duration::from_nanos(16_666_667);

/// An animator that shows everything, with nothing left to build or ease.
fn settled(game: &Game) -> Animator {
    let mut animator = Animator::default();
    animator.reveal = true;
    animator.settle(game.client());
    animator
}

/// Each creature's `x` and parts, as they would be drawn.
fn drawn(animator: &Animator, game: &Game) -> Vec<(f64, Vec<SpritePart>)> {
    let view = animator.view(game.client());
    let poses = view.creatures().map(|creature| animator.pose(&creature, &view));
    poses
        .map(|pose| (pose.at.to_studs().0, pose.parts(woodlands_game::client::SpriteStyle::default()).collect()))
        .collect()
}

fn predicted(animator: &mut Animator, game: &Game, actions: &[Action]) -> Point {
    animator.predict(game.client(), actions);
    animator.view(game.client()).at()
}

#[test]
fn a_frame_builds_twenty_five_sprite_parts_nearest_first() {
    let mut game = lane(&"r".repeat(20)).start();
    let mut animator = settled(&game);
    animator.follow(game.put(123.0, 3.0).wait(1).client());
    let mut built = || {
        let has_more = animator.frame(game.client(), FRAME);
        (drawn(&animator, &game).iter().map(|(_, parts)| parts.len()).collect::<Vec<_>>(), has_more)
    };
    assert_eq!(built(), ([vec![0; 7], vec![1], vec![2; 12]].concat(), true));
    assert_eq!(built(), (vec![2; 20], false));
}

/// A flower that has run six studs in the dark since the animator last saw it.
fn flower_ahead_of_animator() -> (Game, Animator) {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 15.0).until_state(FlowerTrap, Chasing);
    let animator = settled(&game);
    game.wait(9);
    (game, animator)
}

#[test]
fn a_sprite_eases_by_fifteen_hundredths_a_frame_at_sixty_and_on_the_same_curve_at_any_rate() {
    let eased = |frames, each| {
        let (game, mut animator) = flower_ahead_of_animator();
        (0..frames).for_each(|_| assert!(animator.frame(game.client(), each)));
        (drawn(&animator, &game)[0].0 - 81.0) / 6.0
    };
    assert!((eased(1, FRAME) - 0.15).abs() < 0.001);
    for (frames, each) in [(6, FRAME), (3, FRAME * 2), (1, FRAME * 6), (24, FRAME / 4)] {
        assert!((eased(frames, each) - (1.0 - 0.85_f64.powi(6))).abs() < 0.002, "{frames} frames");
    }
}

#[test]
fn a_frozen_flower_is_put_straight_in_its_true_place() {
    let (game, mut animator) = flower_ahead_of_animator();
    animator.predict(game.client(), &[Look(W)]);
    assert!(!animator.frame(game.client(), FRAME));
    assert_near(drawn(&animator, &game)[0].0, 87.0);
}

#[test]
fn a_quirkymal_has_a_walk_and_an_idle_animation() {
    let mut game = helping(&lane("Q"));
    let mut glyphs = |action| -> BTreeSet<char> {
        game.wait(60).act(&[action]).wait(30);
        (0..60).map(|_| drawn(&settled(game.wait(1)), &game)[0].1[0].glyph).collect()
    };
    let walking = glyphs(Move(E));
    let idle = glyphs(Stop);
    assert!(walking.len() > 1 && idle.len() > 1 && walking.is_disjoint(&idle), "{walking:?} {idle:?}");
}

#[test]
fn a_change_of_state_changes_the_sprite() {
    let mut game = lane("F").start();
    game.put_by(FlowerTrap, 17.0).wait(1);
    let mut looks = vec![drawn(&settled(&game), &game).remove(0).1];
    for state in [Arming, Chasing, Attacking] {
        game.put(96.0, 3.0).until_state(FlowerTrap, state);
        let look = drawn(&settled(&game), &game).remove(0).1;
        assert!(!looks.contains(&look), "{state:?}");
        looks.push(look);
    }
}

#[test]
fn petals_are_painted_from_a_palette_chosen_per_session() {
    let hues = |seed| {
        let mut game = lane(&"f".repeat(12)).seed(seed).start();
        let inks: Vec<_> = drawn(&settled(game.put(71.0, 3.0).wait(1)), &game).iter().map(|it| it.1[0].ink).collect();
        assert!(inks.iter().all(|&ink| game.view().picture().palette().iter().any(|&hue| ink == Ink::Hue(hue))));
        assert!(inks.iter().any(|&ink| ink != inks[0]));
        game.view().picture().palette().to_vec()
    };
    assert!(hues(1) == hues(1) && hues(1) != hues(2));
}

#[test]
fn the_eye_shows_a_key_at_once_and_just_as_the_server_will() {
    let mut game = stage(&["@========>", "...T", "", ".T...#"]).start();
    let mut animator = Animator::default();
    for action in [Move(SE), Look(W), Sprint(true), Move(E), LookAhead, Move(SW), Move(N), Stop] {
        for pending in [&[action][..], &[], &[], &[], &[], &[]] {
            let shown = (predicted(&mut animator, &game, pending), animator.view(game.client()).gaze());
            assert_eq!(shown, (game.act(pending).me().at, game.view().gaze()), "{action:?}");
        }
    }
}

#[test]
fn the_client_finds_the_snares_three_studs_itself() {
    let is_held = |middle, gap: f64, pending: &[Action]| {
        let mut game = lane(middle).start();
        let mut animator = Animator::default();
        game.put_by(RootSnare, -gap - 1.0 / 3.0).wait(1);
        animator.predict(game.client(), pending);
        animator.is_snared()
    };
    assert_reach(3.0, |gap| is_held("R", gap, &[Move(E)]));
    assert!(!is_held("R", 3.0, &[Move(E), Jump]) && !is_held("r", 3.0, &[Move(E)]));
}

#[test]
fn the_eye_stops_at_a_snare_with_the_server_and_walks_over_it_once_it_has_fired() {
    let mut game = lane("R").start();
    let mut animator = Animator::default();
    game.put(72.0, 3.0).act(&[Move(E)]);
    for tick in 0..220 {
        assert_eq!(predicted(&mut animator, &game, &[]), game.wait(1).me().at, "tick {tick}");
    }
    assert!(game.x() > 90.0 && !animator.is_snared());
}

#[test]
fn the_eye_keeps_a_snared_player_on_the_tether() {
    let mut game = lane("R").start();
    game.put_by(RootSnare, 0.0).wait(1).put_by(RootSnare, 9.0).wait(1);
    assert_near(predicted(&mut Animator::default(), &game, &[Move(E)]).to_studs().0, 86.0);
}

#[test]
fn the_client_counts_a_struggle_at_once_throttles_the_next_and_drains_by_itself() {
    let mut client = lane("F").start().get_grabbed().client().clone();
    let tick = |client: &mut Client, events| {
        client.receive(&Packet { tick: client.view().now() + Ticks(1), applied: None, events });
    };
    let press = |client: &mut Client| client.apply_locally(&Command::Act(Struggle));
    let progress = |client: &Client| (client.view().drag().progress.to_f64() * 1000.0).round() as u32;
    assert!(press(&mut client) && !press(&mut client));
    assert_eq!(progress(&client), 100);
    tick(&mut client, vec![]);
    assert_eq!((press(&mut client), progress(&client)), (false, 95));
    tick(&mut client, vec![]);
    assert!(press(&mut client));
    tick(&mut client, vec![SyncEvent::DragProgress { progress: woodlands_core::grid::Ratio::of(1, 2) }]);
    assert_eq!(progress(&client), 495, "the server's word corrects it");
    tick(&mut client, vec![SyncEvent::DragEnded]);
    assert_eq!((client.view().is_dragged(), press(&mut client)), (false, false));
}

#[test]
fn the_client_never_counts_a_mindcontroller_up_or_down() {
    let mut client = lane("K").start().put_by(Stalker, -10.0).wait(115).client().clone();
    let level = client.view().mind_level();
    (200..600).for_each(|tick| client.receive(&Packet { tick: Ticks(tick), applied: None, events: vec![] }));
    assert_eq!((client.view().mind_level(), client.view().is_controlled()), (level, true));
}
