//! Each weather's one rule. Rain and dry leaves are also in the Listener's tests.

use woodlands_core::level::{Weather, WeatherPhase};

use super::*;

fn lane_in(weather: Weather, middle: &str) -> Game {
    lane(middle).listing(&format!("weather: {weather:?}")).with("oil: 100").start()
}

fn oil(game: &Game) -> u16 {
    game.view().oil().unwrap()
}

fn until_phase(game: &mut Game, phase: WeatherPhase) -> &mut Game {
    game.until(|game| game.view().weather_phase().unwrap().phase == phase);
    game.wait(2)
}

#[test]
fn a_weathers_rule_is_shown_on_entering_it_and_not_again_in_its_next_chunk() {
    let chunks = stage(&["@===="]).chunk(&["====="]).listing("weather: Fog").chunk(&["====="]).listing("weather: Fog");
    let mut game = chunks.chunk(&["=====>"]).listing("weather: Rain").start();
    game.act(&[Move(E)]).wait(110);
    let signs =
        game.heard.iter().filter_map(|(_, it)| if let SyncEvent::Sign { text } = it { Some(text) } else { None });
    assert!(signs.eq(&[Weather::Fog.greeting(), Weather::Rain.greeting()]));
}

#[test]
fn fog_shortens_the_light() {
    let sees_from = |weather, west: f64| lane_in(weather, "f").put_by(FlowerTrap, -west).wait(3).sees(FlowerTrap);
    assert!(sees_from(Weather::Fog, 12.0) && !sees_from(Weather::Fog, 14.0) && sees_from(Weather::Frost, 20.0));
}

#[test]
fn rain_covers_a_rustle_until_it_is_near() {
    let heard_from = |weather| {
        let mut game = lane_in(weather, "F");
        game.put_by(FlowerTrap, 15.5).until(|game| game.view().sounds().next().is_some());
        game.gap(FlowerTrap)
    };
    assert!(heard_from(Weather::Frost) > 15.0 && (11.0..=12.0).contains(&heard_from(Weather::Rain)));
}

#[test]
fn a_gust_wastes_a_flame_that_faces_it_and_no_other() {
    let in_a_gust = |gaze| {
        let mut game = lane_in(Weather::Wind, "");
        until_phase(game.act(&[Look(gaze)]), WeatherPhase::Full);
        let reach = game.view().lantern().lens().reach.to_f64();
        (reach, oil(until_phase(&mut game, WeatherPhase::Gone)))
    };
    assert_eq!([E, N, W].map(in_a_gust), [(10.0, 94), (20.0, 97), (20.0, 97)]);
}

#[test]
fn the_moon_holds_a_flower_behind_a_shut_lantern_until_it_goes_in() {
    let mut game = lane_in(Weather::Moon, "F");
    until_phase(game.act(&[Shutter(true)]), WeatherPhase::Full).put_by(FlowerTrap, 10.0);
    assert_eq!(until_phase(&mut game, WeatherPhase::Going).wait(40).state(FlowerTrap), Idle);
    assert!(game.sees(FlowerTrap) && oil(&game) == 100);
    assert_eq!(until_phase(&mut game, WeatherPhase::Gone).state(FlowerTrap), Arming);
}

#[test]
fn in_frost_breath_comes_back_only_in_a_hiding_place() {
    let mut game = lane_in(Weather::Frost, "o");
    let breath = |game: &Game| game.view().me().vitals.breath;
    let spent = breath(game.act(&[Move(E), Sprint(true)]).wait(44).act(&[Stop]).wait(1));
    assert!((49..=51).contains(&spent) && breath(game.wait(120)) == spent, "{spent}");
    assert_eq!(breath(game.put(81.0, 3.0).wait(100)), 100);
}

#[test]
fn embers_give_oil_for_new_ground_off_the_path_and_only_once() {
    let walk = |game: &mut Game, y| oil(game.put(1.0, y).act(&[Move(E), Shutter(true)]).wait(239).act(&[Stop]));
    let mut on = lane_in(Weather::Embers, "");
    let mut off = lane_in(Weather::Embers, "");
    assert_eq!([walk(&mut on, 3.0), walk(&mut off, 11.0), walk(&mut off, 11.0)], [100, 110, 110]);
}

#[test]
fn spores_heal_for_new_ground_in_the_dark() {
    let healed = |shut| {
        let mut game = lane_in(Weather::Spores, "S");
        let hurt = game.get_hurt().put(101.0, 3.0).wait(1).me().health;
        game.act(&[Move(E), Shutter(shut)]).wait(240).me().health - hurt
    };
    assert_eq!([healed(true), healed(false)], [5, 0]);
}

#[test]
fn a_stalker_that_the_moon_or_fireflies_show_has_no_hold_on_one_whose_lantern_is_shut() {
    let mut moonlit = lane_in(Weather::Moon, "K");
    let mut jar = lane("K").item("fireflies").start();
    until_phase(&mut moonlit, WeatherPhase::Full);
    jar.act(&[Use(0)]);
    for game in [&mut moonlit, &mut jar] {
        game.act(&[Shutter(true)]).put_by(Stalker, -6.0).wait(30);
        assert!(game.sees(Stalker) && game.me().mind == 0);
        assert!(game.act(&[Shutter(false)]).wait(5).me().mind > 0);
    }
}
