//! A level's own tuning and variants.

use woodlands_core::common::{Difficulty, Tint, TuningKey};
use woodlands_core::grid::Studs;
use woodlands_core::parse::Source;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;

use super::sessions::Saved;
use super::*;

static MIMIC_REACH: TuningKey<Studs> = TuningKey::named("mimic.reach");

/// A lane with one creature at x = 81, whose variant has these fields.
fn variant_lane(kind: EnemyKind, variant: &str, enemy: &str) -> Stage {
    lane("=")
        .listing(&format!("enemies: [(kind: {kind:?}, at: (40, 1), variant: \"own\", {enemy})]"))
        .with(&format!("variants: [(name: \"own\", kind: {kind:?}, {variant})]"))
}

#[test]
fn each_flower_chases_at_its_own_speed() {
    let mut stage = variant_lane(FlowerTrap, "numbers: (speed: 6)", "").with("tuning: (flower: (speed: 12))");
    stage.chunks[0].0[1].replace_range(39..40, "F");
    let mut game = stage.start();
    game.put(94.0, 3.0).until(|game| game.all(FlowerTrap).iter().all(|flower| flower.state == Chasing));
    for (index, speed) in [(0, 12.0), (1, 6.0)] {
        assert_near(game.speed_of(2, |game| game.all(FlowerTrap)[index].at), speed);
    }
}

#[test]
fn a_variant_wakes_from_its_own_distance_even_beyond_hearing() {
    assert_reach(70.0, |gap| {
        let mut game = variant_lane(FlowerTrap, "numbers: (wake: 70)", "").start();
        game.put_by(FlowerTrap, gap).wait(3).state(FlowerTrap) == Arming
    });
}

#[test]
fn a_variant_drags_its_catch_at_its_own_speed() {
    let mut game = variant_lane(FlowerTrap, "numbers: (drag_speed: 6, damage: 1)", "").start();
    game.get_grabbed().wait(2);
    assert_near(game.speed(), 6.0);
    assert!(game.me().health > 90);
}

#[test]
fn a_client_predicts_a_snare_with_the_variants_numbers() {
    let mut game = variant_lane(RootSnare, "numbers: (trigger: 8, hold: 1)", "").start();
    game.put_by(RootSnare, -9.0).wait(2);
    let client = game.sim.client_mut(ME).unwrap();
    let (line, _unread) = woodlands_game::protocol::Connection::pair();
    for _ in 0..12 {
        client.act(Move(E));
        client.send_input(&line);
    }
    let predicted = woodlands_game::client::PredictedView::default().view(client).at().to_studs().0;
    assert!((73.0..73.4).contains(&predicted), "{predicted}");
}

#[test]
fn a_disguised_variant_is_sent_as_a_plain_creature_until_it_gives_itself_away() {
    let all_sent = |stage: Stage| {
        let mut game = stage.start();
        game.put_by(LostQuirkymal, -3.0).wait(5).act(&[Interact]).wait(30);
        game
    };
    let plain = all_sent(lane("=").listing("enemies: [(kind: LostQuirkymal, at: (40, 1), mimic: false)]"));
    let mut game = all_sent(variant_lane(LostQuirkymal, "numbers: (mimic: (reach: 9))", "mimic: true"));
    assert_eq!(game.heard, plain.heard);
    assert!(!format!("{:?}", game.client().scenario()).contains("\"own\""));
    game.until_state(LostQuirkymal, Revealing);
    let mimic = game.view().creatures().next().unwrap();
    assert_eq!(game.view().number(&mimic.creature, &MIMIC_REACH), Studs::whole(9));
}

#[test]
fn a_tint_shows_at_once_and_does_not_tell_a_hostile_flower_from_a_neutral_one() {
    let red = r##"kind: FlowerTrap, tint: "#c02020""##;
    let mut game = lane("=")
        .with(&format!(r#"variants: [(name: "a", {red}), (name: "b", {red}, numbers: (speed: 30))]"#))
        .listing(
            r#"enemies: [(kind: FlowerTrap, at: (6, 1), variant: "a", hostile: false), (kind: FlowerTrap, at: (7, 1), variant: "b")]"#,
        )
        .start();
    let client = game.wait(3).client();
    let [neutral, hostile] = &client.replica().creatures[..] else { panic!("two flowers are in sight") };
    assert_eq!(neutral.variant, hostile.variant);
    assert_eq!(client.scenario().tint(hostile), Some(Tint([0xc0, 0x20, 0x20])));
}

#[test]
fn a_levels_tuning_lies_between_the_difficulty_and_a_tuning_file_and_is_no_practice() {
    let level = lane("=").with("tuning: (player: (health: 60, walk: 5))").setup().level;
    let setup = Setup::at(&level, 0, Difficulty::Cruel);
    assert!(!SessionInfo::new(&setup, None).practice);
    assert_eq!(setup.tuning.dread, woodlands_core::common::Tuning::of(Difficulty::Cruel).dread);
    let tuned = setup.tuned(Some(&Source::new("mine.ron", "(player: (health: 9))"))).unwrap();
    assert_eq!((tuned.tuning.player.health, tuned.tuning.player.walk.to_f64()), (9, 5.0));
    assert!(SessionInfo::new(&tuned, None).practice);
}

#[test]
fn a_session_holds_the_levels_own_content_and_verifies_and_resumes() {
    let own = r#"tuning: (items: [(name: "honey", about: "", now: [Heal(5)])], player: (sprint: 20))"#;
    let stage = variant_lane(FlowerTrap, r##"numbers: (damage: 1, drag_damage: 1), tint: "#102030""##, "");
    let setup = stage.with(own).item("honey").setup();
    let script = [Script::new(vec![(0, Move(E))])];
    let saved = Saved::new(setup.clone(), &script, 330);
    let session = saved.open();
    assert_eq!(session.setup().unwrap().level.plan(), setup.level.plan());
    assert_eq!(session.scenario().unwrap().variants, saved.played[0].scenario().variants);
    assert_eq!(Host::verify(&session).unwrap(), VerifyResult::Same);
    let resumed = Host::resume(&saved.path, &saved.folder()).unwrap().host;
    assert_eq!(resumed.keyframe().clients, saved.game.host.keyframe().clients);
    assert_eq!(resumed.server().snapshot(), saved.game.server().snapshot());
    let view = resumed.view_of(ME).unwrap();
    assert!(view.is_dragged() && view.me().vitals.health > 90);
    assert!(resumed.keyframe().clients[0].state.replica.creatures[0].variant.is_some());
}
