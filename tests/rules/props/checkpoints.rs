//! `Checkpoint`: a death goes back to it.

use woodlands_game::protocol::PlayerId;
use woodlands_host::sim::Script;
use woodlands_session::session::TimelineMark;

use super::*;
use crate::sessions::Saved;

const BUSH: &str = "enemies: [Enemy(kind: GigglingBush, at: (10, 1), lethal: true)]";

impl Game {
    /// Stands everyone in the bush, until the game goes back or ends.
    fn die(&mut self) -> &mut Self {
        for player in 0..self.sim.clients().len() {
            self.put_player(player, 21.0, 3.0);
        }
        self.wait(1).until(|game| game.sim.server().has_gone_back() || game.sim.outcome().is_some());
        self
    }
}

#[test]
fn a_death_undoes_all_that_followed_the_checkpoint_as_often_as_it_happens() {
    let stage = lane("").listing(BUSH).props(r#"Lever(name: "lever", at: (1, 1))"#);
    let rules = r#"(then: [Checkpoint]), (when: [On("lever")], once: true, then: [Give("knife"), Bleed(30), Bless])"#;
    let mut game = stage.rules(rules).start();
    for _ in 0..2 {
        game.wait(2).act(&[Interact]).wait(2);
        assert_eq!((game.carried(), game.view().me().boons.len()), (1, 1));
        game.die();
        let view = game.view();
        assert_eq!((game.sim.outcome(), view.position(), view.health()), (None, (1.0, 3.0), 100));
        assert_eq!((game.carried(), view.me().boons.len(), game.is_on("lever")), (0, 0, false));
        assert!(!view.props_near(3)[0].is_on && view.story().went_back.unwrap().0 == Some(GigglingBush));
    }
    assert!(game.ticks_of(|event| matches!(event, SyncEvent::Ended(_))).is_empty());
    assert_eq!(game.ticks_of(|event| TimelineMark::of(event, PlayerId(0)) == Some(TimelineMark::Death)).len(), 2);
}

#[test]
fn a_death_before_the_checkpoint_is_the_end() {
    let mut game = lane("").listing(BUSH).rules("(after: 60, then: [Checkpoint])").start();
    assert_eq!(game.die().sim.outcome(), Some(Outcome::Died));
}

#[test]
fn timers_have_as_long_left_as_they_had_at_the_checkpoint() {
    let mut game = lane("").listing(BUSH).rules(r#"(then: [Checkpoint]), (after: 9, then: [TurnOn("a")])"#).start();
    assert_eq!(game.wait(100).die().until(|game| game.is_on("a")), 269);
}

#[test]
fn a_party_goes_back_only_when_nobody_stands() {
    let mut game = lane("").listing(BUSH).rules("(then: [Checkpoint])").with_a_friend().start();
    game.wait(2).put(21.0, 3.0).until(|game| game.me().status == Some(Status::Downed));
    assert!(game.wait(10).view().story().went_back.is_none());
    game.die();
    for (player, client) in game.sim.clients().iter().enumerate() {
        let view = client.view();
        assert_eq!((view.status(), view.health(), game.player(player).health), (Status::Standing, 100, 100));
        assert!(view.party().friends().all(|friend| friend.status == Status::Standing && friend.at == view.at()));
    }
}

#[test]
fn a_game_that_goes_back_a_leg_records_seeks_resumes_and_verifies() {
    let next = r#"ways: ["on"], legs: [Leg(name: "on", chunks: [Chunk(rows: ["@=========>"],
        enemies: [Enemy(kind: GigglingBush, at: (1, 0), lethal: true)])])]"#;
    let stage = stage(&["@======>"]).with(next).rules("(then: [Checkpoint])");
    let walks = (0..4).flat_map(|nth| [(nth * 150 + 5, Move(E)), (nth * 150 + 46, Stop)]);
    let saved = Saved::new(stage.setup(), &[Script::new(walks.collect())], 600);
    let legs: Vec<_> =
        saved.played.chunk_by(|one, next| one.knowledge().state.road == next.knowledge().state.road).collect();
    assert!(legs.len() > 4 && saved.game.outcome().is_none(), "{}", legs.len());
    saved.round_trips();
}

#[test]
fn a_night_has_no_checkpoint() {
    assert!(!Level::generate(1, woodlands_core::common::Difficulty::Normal).plan().to_string().contains("Checkpoint"));
}
