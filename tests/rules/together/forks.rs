//! A party at a fork.

use woodlands_host::sim::Script;

use super::super::fake_network::{Guest, Network};
use super::super::legs::fork;
use super::*;

fn way_taken(votes: &[Option<usize>]) -> String {
    let mut game = fork().party(votes.len()).start();
    for (player, vote) in votes.iter().enumerate() {
        game.will(player, vote.map_or(Stop, Way)).will(player, Move(E));
    }
    game.until(|game| !game.leg().is_empty());
    game.leg().to_owned()
}

#[test]
fn the_most_votes_win_and_the_hosts_breaks_a_tie() {
    assert_eq!(way_taken(&[Some(0), Some(1), Some(1)]), "ridge");
    assert_eq!(way_taken(&[Some(1), Some(0)]), "ridge");
    assert_eq!(way_taken(&[Some(0), Some(1), Some(1), Some(0)]), "ford");
    assert_eq!(way_taken(&[None, None, Some(1)]), "ridge");
}

#[test]
fn a_party_goes_on_as_soon_as_all_who_stand_are_there() {
    let mut game = fork().item("knife").party(2).start();
    game.act(&[Move(E)]).wait(300);
    assert_eq!((game.leg(), game.status(0), &game.view().road().waiting), ("", Status::Standing, &vec![ME]));
    assert!(game.will(1, Move(E)).until_leg("ford") < 125);
    assert_eq!((game.carried(), game.player(1).health), (1, 100));
}

#[test]
fn a_straggler_is_brought_along_after_thirty_seconds_as_a_player_who_was_lost() {
    let mut game = fork().item("knife").party(2).start();
    game.will(1, Move(E)).until(|game| game.view().road().leaves_at.is_some());
    assert_eq!(game.until_leg("ford"), 30 * 30 + 1);
    assert_eq!((game.me().at.tile(), game.status(0)), (game.player(1).at.tile(), Status::Standing));
    assert_eq!((game.carried(), game.me().health, game.player(1).health), (0, 30, 100));
}

#[test]
fn a_straggler_loses_the_boon_that_they_had_yet_to_choose() {
    let mut game = fork().boon("deep lungs").party(2).start();
    game.put(1.0, 201.0).wait(1);
    assert_eq!(game.view().me().offer.len(), 1);
    game.will(1, Move(E)).until_leg("ford");
    assert!(game.act(&[Choose(0)]).view().me().offer.is_empty() && game.view().me().boons.is_empty());
}

#[test]
fn nobody_waits_for_a_player_who_is_downed_and_they_arrive_on_their_feet() {
    let bush = "enemies: [Enemy(kind: GigglingBush, at: (10, 2), lethal: true)]";
    let mut game = fork().listing(bush).party(2).start();
    assert!(game.knock_down(1, 3.0).put(37.0, 3.0).act(&[Move(E)]).until_leg("ford") < 15);
    assert_eq!((game.status(1), game.player(1).health), (Status::Standing, 30));
}

#[test]
fn a_player_who_joins_late_is_told_of_the_leg_that_the_party_is_on() {
    let mut network = Network::of(fork().party(1).setup(), 0);
    let script = [Script::new(vec![(0, Way(1)), (0, Move(E)), (150, Stop)])];
    while network.host.now() < Ticks(200) {
        network.step(&script);
    }
    network.guests.push(Guest::knock(&mut network.host, "late", 0));
    let view = network.wait(5).guests[1].client.as_ref().unwrap().view();
    assert_eq!(view.current_leg().name, "ridge");
    assert!(view.party().friends().all(woodlands_game::protocol::Friend::is_near) && view.creatures().count() > 0);
}
