//! The Fetch.

use super::*;

/// A clearing with a trail at y = 13 and a Fetch on it at x = 81. `things` go by tile.
pub(super) fn clearing(things: &[(usize, usize, char)]) -> Stage {
    let mut rows = vec![vec!['.'; 90]; 13];
    rows[6].fill('=');
    for &(col, row, glyph) in [(0, 6, '@'), (89, 6, '>'), (40, 6, 'X')].iter().chain(things) {
        rows[row][col] = glyph;
    }
    let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    stage(&rows.iter().map(String::as_str).collect::<Vec<_>>())
}

impl Game {
    /// Stands 24 studs west of it until it mirrors.
    pub(super) fn meet_the_fetch(&mut self) -> &mut Self {
        self.put_by(Fetch, -24.0).until_state(Fetch, Mirroring);
        self
    }

    fn fetch_at(&self) -> (f64, f64) {
        self.enemy(Fetch).at.to_studs()
    }
}

#[test]
fn within_twenty_four_studs_it_raises_its_lantern_for_a_second() {
    assert_reach(24.0, |gap| clearing(&[]).start().put_by(Fetch, -gap).wait(1).state(Fetch) == Waking);
    let mut game = clearing(&[]).start();
    assert!(game.put_by(Fetch, -24.0).act(&[Look(W)]).sees(Fetch));
    assert_eq!(game.until_state(Fetch, Mirroring), 30);
}

#[test]
fn it_copies_the_players_moves_with_east_and_west_swapped() {
    let mut game = clearing(&[]).start();
    assert_eq!(game.meet_the_fetch().act(&[Move(E)]).wait(11).fetch_at(), (77.0, 13.0));
    assert_eq!(game.act(&[Move(N)]).wait(11).fetch_at(), (77.0, 9.0));
    assert_eq!(game.act(&[Move(W)]).wait(5).act(&[Stop]).wait(30).fetch_at(), (79.0, 9.0));
}

#[test]
fn it_drifts_to_the_players_row_at_three_studs_a_second() {
    let mut game = clearing(&[]).start();
    game.put(61.0, 3.0).wait(2);
    assert_near(game.speed_of(30, |game| game.enemy(Fetch).at), 3.0);
    assert_eq!(game.wait(90).fetch_at(), (81.0, 3.0));
}

#[test]
fn its_touch_costs_thirty_five_once_however_one_comes() {
    for how in [&[][..], &[Sprint(true)], &[Jump], &[Shutter(true)]] {
        let mut game = clearing(&[]).start();
        game.put(45.0, 13.0).act(&[Move(E)]).act(how).wait(150);
        assert_eq!((game.me().health, game.find(Fetch).is_none()), (65, true), "{how:?}");
    }
}

#[test]
fn a_trunk_catches_it_for_three_seconds_in_which_it_can_be_passed() {
    let mut game = clearing(&[(37, 4, 'T')]).start();
    game.meet_the_fetch().act(&[Move(N)]).wait(11).act(&[Move(E)]).until_state(Fetch, Cooldown);
    let caught_at = game.fetch_at();
    assert_eq!((game.until_state(Fetch, Mirroring), game.fetch_at()), (90, caught_at));
    assert_eq!(game.wait(90).me().health, 100);
    assert!(game.x() > 100.0 && game.state(Fetch) == Idle);
}

#[test]
fn it_gives_a_warning_to_one_whom_it_was_caught_beside() {
    let mut game = clearing(&[(37, 4, 'T')]).start();
    game.meet_the_fetch().act(&[Move(N)]).wait(11).act(&[Move(E)]).until_state(Fetch, Cooldown);
    game.act(&[Stop]).put_by(Fetch, 2.0).until_state(Fetch, Mirroring);
    assert_eq!((game.me().health, game.until(|game| game.me().health < 100)), (100, 16));
}

#[test]
fn it_strikes_nobody_who_is_held_nor_as_soon_as_they_are_free() {
    let mut game = clearing(&[(38, 6, 'R')]).start();
    game.put(79.5, 13.0).until(|game| game.me().snared);
    game.until(|game| !game.me().snared);
    assert_eq!((game.state(Fetch), game.me().health), (Mirroring, 100));
    assert_eq!(game.until(|game| game.me().health < 100), 14);
}

#[test]
fn its_lantern_is_the_players_own_shutter_and_all() {
    let mut game = clearing(&[]).start();
    let aim = |game: &Game| game.view().picture().lamps().next().map(|(lamp, _)| lamp.gaze.direction());
    assert_eq!(aim(game.meet_the_fetch().act(&[Look(NE)]).wait(2)), Some(NW));
    assert_eq!(aim(game.act(&[Shutter(true)]).wait(2)), None);
}

#[test]
fn run_past_it_is_said_only_while_it_is_caught() {
    let headline = woodlands_core::common::Headline::named("FetchCaught").unwrap();
    let mut game = clearing(&[(37, 4, 'T')]).start();
    game.meet_the_fetch().act(&[Move(N)]).wait(11).act(&[Move(E)]).until_state(Fetch, Cooldown);
    assert!(game.act(&[Stop]).view().hud().is_still_true(headline));
    game.until_state(Fetch, Mirroring);
    assert!(!game.view().hud().is_still_true(headline));
}
