//! Each item and boon does what its text says.

use woodlands_core::common::{Difficulty, Tuning};

use super::*;

fn with_boon(stage: Stage, boon: &'static str) -> Game {
    let mut game = stage.boon(boon).start();
    game.take_boon();
    game
}

/// Whether a flower `gap` studs off is lit by a gaze that misses it by `degrees`.
fn lights(game: &mut Game, gap: f64, degrees: f64) -> bool {
    let (sin, cos) = degrees.to_radians().sin_cos();
    game.put(81.0 - gap, 3.0).act(&[LookAt(81.0 - gap + 100.0 * cos, 3.0 + 100.0 * sin)]).sees(FlowerTrap)
}

fn time_to_dread(game: &mut Game) -> u32 {
    game.put(41.0, 21.0).until(|game| game.view().dread() >= 1.0)
}

#[test]
fn every_item_and_boon_is_named_in_a_test_here() {
    let tuning = Tuning::of(Difficulty::default());
    assert!(tuning.content.items.len() >= 8 && tuning.content.boons.len() >= 12);
    let tests = [
        include_str!("items_and_boons.rs"),
        include_str!("night_modifiers/bargains.rs"),
        include_str!("night_modifiers/boons.rs"),
        include_str!("night_modifiers/items.rs"),
    ]
    .concat();
    for modifier in tuning.content.items.iter().chain(&tuning.content.boons) {
        assert!(tests.contains(&format!("\"{}\"", modifier.name)), "{} has no test", modifier.name);
    }
}

#[test]
fn three_items_are_carried_at_most_and_interact_swaps() {
    let items = ["salt", "sage", "knife", "mirror"].into_iter().zip([3, 7, 11, 15]);
    let items: Vec<_> = items.map(|(name, col)| format!("Item(kind: {name:?}, at: ({col}, 1))")).collect();
    let mut game = lane("").listing(&format!("items: [{}]", items.join(","))).start();
    let names = |view: View| view.me().pockets.map(|item| view.tuning().item(item.unwrap()).name.clone());
    assert_eq!(names(game.act(&[Move(E)]).wait(89).act(&[Stop]).view()), ["salt", "sage", "knife"]);
    assert_eq!(names(game.act(&[Interact]).view()), ["sage", "knife", "mirror"]);
    assert_eq!(names(game.act(&[Use(0)]).view()), ["salt", "knife", "mirror"]);
}

#[test]
fn a_campfire_offers_three_boons_of_which_one_is_taken_and_never_offered_again() {
    for seed in 0..20 {
        let mut game = lane("^==========^").with("boons: true").seed(seed).start();
        let offer = game.put(81.0, 3.0).wait(1).view().me().offer.clone();
        assert_eq!((offer.len(), &game.act(&[Choose(1), Choose(0)]).view().me().boons), (3, &vec![offer[1]]));
        assert!(!game.put(103.0, 3.0).wait(1).view().me().offer.contains(&offer[1]));
    }
}

#[test]
fn the_mirror_observes_behind_for_twelve_seconds() {
    let mut game = lane("F").item("mirror").start();
    assert_eq!(game.put_by(FlowerTrap, 10.0).act(&[Use(0)]).until(|game| !game.sees(FlowerTrap)), 360);
    assert_eq!((game.state(FlowerTrap), game.carried()), (Idle, 0));
}

#[test]
fn fireflies_light_all_around_for_ten_seconds_and_stalkers_too() {
    let mut game = lane("f").item("fireflies").start();
    assert_eq!(game.put_by(FlowerTrap, 14.0).act(&[Use(0), Look(S)]).until(|game| !game.sees(FlowerTrap)), 300);
    assert_eq!(lane("K").item("fireflies").start().put_by(Stalker, 10.0).act(&[Use(0)]).me().mind, 1);
}

#[test]
fn the_knife_cuts_what_holds_you_and_hidden_roots_within_eight_studs() {
    let armed = |middle| lane(middle).item("knife").start();
    assert_reach(8.0, |gap| armed("R").put_by(RootSnare, gap).wait(1).act(&[Use(0)]).state(RootSnare) == Spent);
    assert!(!armed("R").put_by(RootSnare, 1.0).wait(2).act(&[Use(0)]).me().snared);
    let mut game = armed("F");
    assert_eq!((game.get_grabbed().act(&[Use(0)]).me().drag, game.state(FlowerTrap)), (None, Cooldown));
}

#[test]
fn berries_heal_thirty_but_not_past_full() {
    assert_eq!(lane("S").item("berries").start().get_hurt().get_hurt().act(&[Use(0)]).me().health, 80);
    assert_eq!(lane("S").item("berries").start().get_hurt().act(&[Use(0)]).me().health, 100);
}

#[test]
fn the_moss_cloak_hides_whoever_stands_still_for_eight_seconds() {
    let cloaked = || lane("").item("moss cloak").with("sweeps: [Sweep(from: Behind)]").start();
    assert_eq!(cloaked().act(&[Use(0)]).until(|game| !game.me().stance.hiding), 240);
    assert!(!cloaked().act(&[Use(0), Move(E)]).me().stance.hiding);
}

#[test]
fn sage_empties_dread_and_keeps_it_off_for_fifteen_seconds() {
    let mut game = lane("").item("sage").start();
    time_to_dread(&mut game);
    assert_eq!(time_to_dread(game.act(&[Use(0)])) + 1, 450 + 180);
}

#[test]
fn nettle_tea_is_eight_seconds_of_sprint_however_tired() {
    let mut game = lane("").item("nettle tea").start();
    game.act(&[Move(E), Sprint(true)]).until(|game| game.me().stance.winded);
    assert_near(game.act(&[Use(0)]).speed_of(239, |game| game.me().at), 16.0);
    assert!((85..=90).contains(&game.until(|game| game.me().stance.winded)));
}

#[test]
fn smoked_glass_keeps_stalkers_out_for_fifteen_seconds() {
    let mut game = lane("K").item("smoked glass").start();
    assert_eq!(game.put_by(Stalker, -10.0).act(&[Use(0)]).until(|game| game.me().mind > 0), 450);
}

#[test]
fn smoked_glass_saves_a_mind_when_looking_away_is_too_late() {
    let mut game = lane("K").item("smoked glass").start();
    assert_eq!(game.put_by(Stalker, -10.0).wait(100).act(&[Use(0)]).wait(20).me().mind, 0);
}

#[test]
fn salt_wilts_woken_flowers_within_sixteen_studs_for_twelve_seconds() {
    let salted = |gap| {
        let mut game = lane("F").item("salt").start();
        game.put_by(FlowerTrap, 10.0).wait(1).put_by(FlowerTrap, gap).act(&[Use(0)]);
        game
    };
    assert_reach(16.0, |gap| salted(gap).state(FlowerTrap) == Cooldown);
    assert_eq!(salted(10.0).until_state(FlowerTrap, Idle), 360);
    let mut game = lane("F").item("salt").start();
    assert_eq!(game.put_by(FlowerTrap, -5.0).wait(1).act(&[Use(0)]).state(FlowerTrap), Idle, "it tells no secret");
}

#[test]
fn salt_frees_a_friend_from_the_flower_that_it_wilts() {
    let mut game = lane("F").item("salt").for_two().start();
    game.put_player(1, 96.0, 3.0).until(|game| game.player(1).drag.is_some());
    assert_eq!(game.put(99.0, 3.0).act(&[Use(0)]).player(1).drag, None);
    assert_eq!(game.until_state(FlowerTrap, Idle), 360);
}

#[test]
fn the_wide_lens_and_the_long_wick_trade_width_for_reach() {
    for (boon, reach, half) in [("wide lens", 16.0, 70.0), ("long wick", 28.0, 42.0)] {
        let game = &mut with_boon(lane("f"), boon);
        assert!(lights(game, reach, 0.0) && !lights(game, reach + 2.0, 0.0), "{boon}");
        assert!(lights(game, 14.0, half - 1.0) && !lights(game, 14.0, half + 1.0), "{boon}");
    }
}

#[test]
fn deep_lungs_double_the_sprint_and_second_wind_halves_the_rest() {
    for (boon, times) in [("deep lungs", (180, 180)), ("second wind", (90, 90))] {
        let mut game = with_boon(lane(""), boon);
        let sprint = game.act(&[Move(E), Sprint(true)]).until(|game| game.me().stance.winded) + 1;
        assert_eq!((sprint, game.act(&[Stop]).until(|game| game.view().me().vitals.breath == 100) + 1), times);
    }
}

#[test]
fn a_calm_heart_halves_dread_and_a_blood_pact_heals_in_full_and_doubles_it() {
    assert_eq!(time_to_dread(&mut with_boon(lane(""), "calm heart")), 360);
    let mut game = lane("S").boon("blood pact").start();
    assert_eq!(game.get_hurt().get_hurt().get_hurt().take_boon().me().health, 100);
    assert_eq!(time_to_dread(&mut game), 90);
}

#[test]
fn a_crab_step_is_full_speed_backwards() {
    assert_near(with_boon(lane(""), "crab step").act(&[Look(W), Move(E)]).speed(), 10.0);
}

#[test]
fn a_tracker_sees_cracked_earth_as_far_as_the_lantern_reaches() {
    assert!(with_boon(lane("R"), "tracker's eye").put_by(RootSnare, -20.0).wait(1).sees(RootSnare));
}

#[test]
fn strong_wrists_double_each_struggle() {
    assert_near(with_boon(lane("F"), "strong wrists").get_grabbed().act(&[Struggle]).me().drag.unwrap().to_f64(), 0.2);
}

#[test]
fn oak_skin_and_hares_blood_trade_health_for_pace() {
    for (boon, health, speed) in [("oak skin", 130, 9.2), ("hare's blood", 75, 11.5)] {
        let mut game = with_boon(lane(""), boon);
        assert_eq!(game.me().health, health);
        assert_near(game.act(&[Move(E)]).speed(), speed);
    }
}

#[test]
fn a_shepherd_rescues_in_a_moment_and_heals_twenty() {
    let mut game = with_boon(lane(&format!("S{}Q", "=".repeat(30))), "shepherd");
    game.get_hurt().put_by(LostQuirkymal, 1.0).wait(1).act(&[Interact]);
    assert_eq!((game.until_state(LostQuirkymal, Following), game.me().health), (15, 95));
}

#[test]
fn full_pockets_are_three_items() {
    assert_eq!(with_boon(lane(""), "full pockets").carried(), 3);
}

#[test]
fn a_long_stride_jumps_further_and_again_at_once() {
    let mut game = with_boon(lane(""), "long stride");
    assert_eq!(game.act(&[Jump]).until(|game| !game.me().stance.airborne), 44);
    assert!(game.act(&[Jump]).me().stance.airborne);
}
