//! Levels at the size limits, and very tall levels.

use woodlands_core::common::{Ground, GroundItems, ItemId, Terrain};
use woodlands_core::grid::{Dice, Rect, Studs, Tile};
use woodlands_core::level::Trail;
use woodlands_game::protocol::MAX_PLAYERS;
use woodlands_host::host::VerifyResult;
use woodlands_host::sim::Script;

use super::sessions::Saved;
use super::*;

#[test]
fn the_most_flowers_that_a_level_may_have_are_saved_and_come_back() {
    let flowers = "(kind:FlowerTrap,at:(3,0)),".repeat(100_000);
    let level = Level::from_ron(&format!("(chunks: [(rows: [\"@====>\"], enemies: [{flowers}])])")).unwrap();
    let mut saved = Saved::new(Setup::new(&level, 0), &[Script::default()], 1);
    assert_eq!(Host::verify(&saved.open()).unwrap(), VerifyResult::Same);
    saved.game.host = Host::resume(&saved.path, &saved.folder()).unwrap().host;
    saved.game.host.save().unwrap();
    assert_eq!(saved.open().replay().unwrap().view().creatures().count(), 100_000);
}

#[test]
fn a_full_game_turns_a_newcomer_away() {
    let mut host = Host::new(Setup { players: MAX_PLAYERS - 1, ..stage(&["@=>"]).setup() }, SessionInfo::default());
    let lines: Vec<_> = (0..=MAX_PLAYERS).map(|_| host.connect()).collect();
    for line in &lines {
        Client::greet(line, "");
    }
    host.poll();
    let refusals: Vec<_> = lines.iter().filter_map(|line| Client::poll_welcome(line).err()).collect();
    assert_eq!(refusals, [woodlands_game::protocol::Bye::Full]);
}

/// A fifth of a narrow, tall area's tiles, from west to east.
fn scattered() -> (Rect, Vec<Tile>) {
    let area = Rect::new(Tile::new(-4, -20), 9, 40);
    let mut dice = Dice::new(1, "scattered", 0);
    let mut tiles: Vec<Tile> = area.tiles().filter(|_| dice.below(5) == 0).collect();
    tiles.sort_unstable();
    (area, tiles)
}

#[test]
fn leaping_over_a_tall_column_misses_no_campfire_item_or_path_node() {
    let (area, tiles) = scattered();
    let ground = area.tiles().map(|tile| if tiles.contains(&tile) { Ground::Campfire } else { Ground::Grass });
    let terrain = Terrain::new(area, ground.collect());
    let mut items = GroundItems::default();
    items.set_initial(&tiles.iter().map(|&tile| (tile, ItemId(0))).collect::<Vec<_>>());
    let trail = Trail::try_from(tiles.clone()).unwrap();
    let radius = Studs::whole(6);
    for here in Rect::around(Tile::default(), 22).tiles() {
        let all = || tiles.iter().copied();
        let at = here.centre();
        assert!(terrain.campfires_near(at, radius).eq(all().filter(|it| it.centre().is_within(radius, at))));
        assert!(items.near(here, 2).map(|(tile, _)| tile).eq(all().filter(|it| it.steps_to(here) <= 2)));
        assert_eq!(Some(tiles[trail.nearest(here)]), all().min_by_key(|it| it.centre().distance_squared(at)));
    }
}
