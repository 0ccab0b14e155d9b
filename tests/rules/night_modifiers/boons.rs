//! Each boon, and some together.

use super::*;

fn with(middle: &str, boon: &'static str) -> Game {
    night(middle).giving(boon).start()
}

#[test]
fn a_lantern_shut_while_standing_goes_on_watching_for_ten_seconds_or_until_it_is_opened() {
    let set_down = || {
        let mut game = with("F", "lantern hook");
        game.face_a_chase().act(&[Shutter(true)]).act(&[Move(E)]);
        game
    };
    assert_eq!(set_down().until(|game| !game.enemy(FlowerTrap).observed), 299);
    assert_eq!([set_down().lamp_count(), set_down().act(&[Shutter(false)]).lamp_count()], [1, 0]);
    assert_eq!(with("", "lantern hook").act(&[Move(E), Shutter(true)]).act(&[Stop]).wait(5).lamp_count(), 0);
}

#[test]
fn afterglow_holds_a_flower_for_a_second() {
    let mut game = with("F", "afterglow");
    assert_eq!(game.face_a_chase().act(&[Shutter(true)]).until(|game| !game.enemy(FlowerTrap).observed), 30);
    assert!(game.has_activated("afterglow"));
}

#[test]
fn a_burning_glass_wilts_the_woken_flower_in_the_light_if_there_is_oil_for_it() {
    let mut game = with("F", "burning glass");
    assert_eq!(game.face_a_chase().until_state(FlowerTrap, Cooldown), 46);
    assert!((46.0..47.0).contains(&game.oil_left()));
    let mut dry = lane("F").with("oil: 2").giving("burning glass").start();
    dry.put_by(FlowerTrap, 7.0).until_state(FlowerTrap, Arming);
    assert_eq!(dry.act(&[Look(W)]).wait(60).state(FlowerTrap), Arming);
}

#[test]
fn a_flash_pan_needs_three_seconds_of_dark() {
    let opening_after = |ticks| {
        let mut game = with("F", "flash pan");
        game.act(&[Shutter(true)]).wait(ticks).put_by(FlowerTrap, 12.0).wait(3).act(&[Shutter(false)]).state(FlowerTrap)
    };
    assert_eq!([opening_after(80), opening_after(90)], [Arming, Cooldown]);
}

#[test]
fn some_boons_light_all_round_in_their_moment_and_only_then() {
    let behind = |game: &mut Game, ticks| game.put_by(FlowerTrap, 8.0).wait(ticks).sees(FlowerTrap);
    let mut still = with("f", "still water");
    assert!(!behind(&mut still, 5) && behind(&mut still, 15) && !still.act(&[Move(E)]).sees(FlowerTrap));
    let mut kite = with("f", "kite");
    assert!(!behind(&mut kite, 1) && behind(kite.act(&[Jump]), 30) && !behind(&mut kite, 5));
    let mut last = lane("f").with("oil: 55").giving("last drop").start();
    assert!(!behind(&mut last, 1) && behind(&mut last, 80) && !behind(last.act(&[Shutter(true)]), 1));
    assert_near(last.act(&[Shutter(false)]).oil_burn_rate(), 0.3);
}

#[test]
fn a_leaky_lamp_leaves_pools_behind_a_lit_sprint() {
    let pools = |shut| with("", "leaky lamp").act(&[Move(E), Sprint(true), Shutter(shut)]).wait(60).lamp_count();
    assert_eq!([pools(false), pools(true)], [3, 0]);
}

#[test]
fn moths_on_a_moth_lamp_light_all_round_until_it_is_shut() {
    let mut game = with("m=======f", "moth lamp");
    game.put_by(FlowerTrap, -6.0).act(&[Look(W)]).until(|game| game.sees(FlowerTrap));
    assert!((0..60).all(|_| game.wait(1).sees(FlowerTrap)));
    assert_near(game.oil_burn_rate(), 0.8);
    assert_eq!(game.act(&[Shutter(true)]).wait(2).state(Moths), Scattering);
}

#[test]
fn a_little_sentry_lights_your_back_eats_oil_and_is_never_saved() {
    let mut game = with("f====================^", "little sentry");
    assert!(game.put_by(FlowerTrap, 10.0).wait(2).sees(FlowerTrap));
    assert_near(game.oil_burn_rate(), 0.6);
    assert_eq!((game.put(123.0, 3.0).wait(30).view().me().saved, game.all(LostQuirkymal).len()), (0, 1));
    let mut road = super::super::legs::fork().giving("little sentry").start();
    road.act(&[Move(E)]).until_leg("ford");
    assert_eq!((road.act(&[Stop]).state(LostQuirkymal), road.view().me().saved), (Following, 0));
}

#[test]
fn cats_eyes_see_a_stalker_without_looking_and_the_shutter_sticks() {
    let mut game = with("K", "cat's eyes");
    game.act(&[Shutter(true)]).put_by(Stalker, -12.0).wait(30);
    assert!(game.sees(Stalker) && game.me().mind == 0 && game.act(&[Shutter(false)]).me().shuttered);
    assert!(!game.wait(60).act(&[Shutter(false)]).me().shuttered);
}

#[test]
fn felt_soles_silence_a_sprint_only_in_the_dark() {
    let heard = |shut| {
        let mut game = with("L", "felt soles");
        game.put(61.0, 7.0).act(&[Shutter(shut), Sprint(true), Move(E)]).wait(15).state(Listener) != Idle
    };
    assert_eq!([heard(false), heard(true)], [true, false]);
}

#[test]
fn hares_form_hides_a_player_who_stands_in_the_dark_and_can_pay() {
    let lives = |oil: &str, shut| {
        let mut game = lane("").with(oil).with(HOWL).giving("hare's form").start();
        game.put(121.0, 3.0).act(&[Shutter(shut)]).wait(260).me().health > 0
    };
    assert_eq!([lives("oil: 12", true), lives("oil: 11", true), lives("oil: 50", false)], [true, false, false]);
}

#[test]
fn some_boons_quicken_the_walk_in_their_moment() {
    let mut sleeper = with("", "sleepwalker");
    assert_near(sleeper.act(&[Move(E), Shutter(true)]).wait(50).speed(), 10.0);
    assert_near(sleeper.wait(10).speed(), 12.5);
    assert_near(sleeper.act(&[Shutter(false)]).speed(), 10.0);
    let mut light = night("").item("berries").giving("light pockets").start();
    assert_near(light.act(&[Move(E)]).speed(), 10.0);
    assert_near(light.act(&[Use(0)]).speed(), 11.5);
    let mut bolt = night("").with(HOWL).giving("bolt").start();
    bolt.act(&[Move(E), Sprint(true)]).until_state(PathMonster, Warning);
    assert_near(bolt.wait(90).speed(), 19.2);
}

#[test]
fn a_poachers_dread_goes_by_the_shutter() {
    let dread = |shut| with("", "poacher").put(41.0, 21.0).wait(1).act(&[Shutter(shut)]).wait(89).view().dread();
    assert!((0.08..0.12).contains(&dread(true)) && (0.68..0.72).contains(&dread(false)));
}

#[test]
fn night_skin_halves_a_wound_in_the_dark_and_not_what_kills() {
    let health = |shut| with("S", "night skin").act(&[Shutter(shut)]).get_hurt().me().health;
    assert_eq!([health(true), health(false)], [87, 69]);
    let mut swept = night("").with(HOWL).giving("night skin").start();
    swept.put(121.0, 3.0).act(&[Shutter(true)]).until(|game| game.me().health < 100);
    assert_eq!(swept.killer(), Some(PathMonster));
}

#[test]
fn pebbles_spring_the_snare_that_is_looked_at() {
    assert_eq!(with("R", "pebbles").put_by(RootSnare, -9.0).wait(1).act(&[Shutter(true)]).state(RootSnare), Bursting);
    assert_eq!(with("R", "pebbles").put_by(RootSnare, 9.0).wait(1).act(&[Shutter(true)]).state(RootSnare), Idle);
}

#[test]
fn a_spring_log_spits_ten_studs_over_a_snare() {
    let mut game = with("o==R", "spring log");
    game.put(81.0, 3.0).act(&[Move(E)]).until(|game| game.me().stance.airborne);
    let from = game.x();
    game.act(&[Stop]).until(|game| !game.me().stance.airborne);
    assert_near(game.x() - from, 10.0);
    assert!(game.state(RootSnare) == Idle && game.has_activated("spring log"));
}

#[test]
fn heavy_boots_break_roots_within_eight_studs_and_are_heard() {
    assert_reach(8.0, |gap| {
        with("R", "heavy boots").put_by(RootSnare, gap).act(&[Jump]).wait(34).state(RootSnare) == Spent
    });
    assert_ne!(with("L", "heavy boots").put_by(Listener, -30.0).act(&[Jump]).wait(35).state(Listener), Idle);
}

#[test]
fn some_boons_stop_the_burning_in_their_moment() {
    assert_near(with("", "crab's eye").act(&[Move(E), Look(W)]).oil_burn_rate(), 0.0);
    assert_near(with("", "crab's eye").act(&[Move(E)]).oil_burn_rate(), 0.4);
    let mut thrilled = with("", "thrill");
    assert_near(thrilled.put(41.0, 21.0).oil_burn_rate(), 0.4);
    assert_near(thrilled.wait(35).oil_burn_rate(), 0.0);
}

#[test]
fn a_daredevil_is_paid_only_for_hiding_late() {
    let gain = |gap: f64| {
        let mut game = night("o").with(HOWL).giving("daredevil").start();
        game.put(84.0, 3.0).until(|game| game.find(PathMonster).is_some() && game.gap(PathMonster) < gap);
        game.act(&[Interact]).wait(5).oil_left() > 55.0
    };
    assert_eq!([gain(70.0), gain(40.0)], [false, true]);
}

#[test]
fn a_poultice_turns_oil_into_health_in_hiding() {
    let mut game = with("S==========o", "poultice");
    let oil = game.get_hurt().put(103.0, 3.0).wait(1).oil_left();
    assert_eq!(game.wait(91).me().health, 81);
    assert!((7.0..7.5).contains(&(oil - game.oil_left())));
    assert_eq!(game.act(&[Shutter(true)]).wait(60).me().health, 81);
}

#[test]
fn blood_and_drink_and_tinder_trade_in_oil() {
    let mut blood = with("S====================^", "blood lamp");
    assert!((59.0..62.0).contains(&blood.get_hurt().oil_left()));
    assert_eq!(blood.put(123.0, 3.0).wait(1).me().health, 90);
    let mut drink = night("S").listing("items: [Item(kind: \"oil\", at: (10, 1))]").giving("strong drink").start();
    let oil = drink.get_hurt().oil_left();
    assert_eq!((drink.put(21.0, 3.0).wait(2).me().health, (drink.oil_left() - oil).round()), (85, 12.0));
    assert_near(night("").item("sage").giving("tinder").start().act(&[Use(0)]).oil_left().round(), 60.0);
}

#[test]
fn scald_frees_from_a_flower_for_fifteen_oil() {
    let mut game = with("F", "scald");
    let oil = game.get_grabbed().oil_left();
    assert_eq!((game.until(|game| game.me().drag.is_none()), (oil - game.oil_left()).round()), (19, 15.0));
    assert_eq!(game.state(FlowerTrap), Cooldown);
}

#[test]
fn deep_roots_mend_fifteen_in_a_snare() {
    let mut game = with("S==========R", "deep roots");
    game.get_hurt().put_by(RootSnare, 0.0).wait(2).until(|game| !game.me().snared);
    assert_eq!(game.me().health, 90);
}

#[test]
fn the_devils_due_is_paid_once_in_thirty_seconds() {
    let mut game = with("K", "devil's due");
    let mut stare = || {
        let oil = game.put_by(Stalker, -12.0).oil_left();
        (game.act(&[Look(E)]).wait(35).act(&[Look(W)]).wait(40).oil_left() - oil).round() as i32
    };
    assert_eq!([stare(), stare()], [11, -1]);
}

#[test]
fn a_hooked_lantern_watches_the_flower_while_a_hare_sits_out_the_howl() {
    let mut game = night("F").with(HOWL).giving("lantern hook").giving("hare's form").start();
    game.face_a_chase().act(&[Shutter(true)]).until_state(PathMonster, Charging);
    game.until(|game| game.find(PathMonster).is_none_or(|it| it.at.to_studs().0 < 60.0));
    assert_eq!((game.me().health, game.state(FlowerTrap)), (100, Arming));
}

#[test]
fn crab_step_and_crabs_eye_walk_at_full_pace_in_silence_for_nothing() {
    let mut game = night("L").giving("crab step").giving("crab's eye").start();
    assert_near(game.put(71.0, 8.0).act(&[Move(E), Look(W)]).oil_burn_rate(), 0.0);
    assert_near(game.speed(), 10.0);
    assert_eq!(game.state(Listener), Idle);
}

#[test]
fn a_spring_log_lights_a_kite_and_lands_in_heavy_boots() {
    let mut game = night("o=======R").giving("spring log").giving("kite").giving("heavy boots").start();
    game.put(81.0, 3.0).act(&[Move(E)]).wait(6).act(&[Stop]).wait(12);
    assert!(game.has_activated("kite") && game.state(RootSnare) == Spent);
}
