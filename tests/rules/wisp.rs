//! The Wisp.

use super::*;

/// A lane with 50 oil, and a Wisp or a true flask at (81, 17).
pub(super) fn lure(is_true: bool) -> Stage {
    let listed = if is_true {
        r#"items: [Item(kind: "oil", at: (40, 8))]"#
    } else {
        "enemies: [Enemy(kind: Wisp, at: (40, 8))]"
    };
    lane("").listing(listed).with("oil: 50")
}

impl Game {
    fn flasks(&self) -> Vec<(f64, f64)> {
        self.view().flasks().map(Point::to_studs).collect()
    }

    /// Walks south from the trail until the Wisp flares.
    pub(super) fn follow_the_wisp(&mut self) -> &mut Self {
        self.put(81.0, 3.0).act(&[Move(S)]).until_state(Wisp, Flaring);
        self.act(&[Stop])
    }
}

#[test]
fn a_client_is_told_the_same_of_a_wisp_as_of_a_true_flask() {
    let [mut flask, mut wisp] = [true, false].map(|is_true| lure(is_true).start());
    for game in [&mut flask, &mut wisp] {
        game.put(61.0, 3.0).act(&[Move(E)]).wait(60).act(&[Move(S)]).wait(12).act(&[Stop]).wait(30);
    }
    assert_eq!(wisp.flasks(), [(81.0, 17.0)]);
    assert!(flask.client().scenario() == wisp.client().scenario() && flask.heard == wisp.heard);
    assert!(flask.view() == wisp.view());
}

#[test]
fn it_draws_back_from_the_trail_as_far_as_its_leash_and_still_passes_for_a_flask() {
    let mut game = lure(false).start();
    game.put(81.0, 10.0).wait(2);
    assert_eq!((game.state(Wisp), game.has_heard_of(Wisp)), (Luring, false));
    for _ in 0..12 {
        let (x, y) = game.enemy(Wisp).at.to_studs();
        assert_eq!(game.flasks(), [(x, y)]);
        game.put(x, y - 6.0).wait(12);
    }
    let (x, y) = game.enemy(Wisp).at.to_studs();
    assert!(y > 23.0 && (x - 81.0).hypot(y - 17.0) <= 12.0, "{x}, {y}");
}

#[test]
fn it_flares_within_three_studs_and_cannot_be_picked_up() {
    assert_reach(3.0, |gap| lure(false).start().put_by(Wisp, gap).wait(1).state(Wisp) == Flaring);
    assert_eq!(lure(false).start().put_by(Wisp, 2.0).wait(1).view().oil(), Some(50));
}

#[test]
fn after_a_warning_it_takes_twenty_oil_and_fills_dread_once() {
    let mut game = lure(false).start();
    let before = game.follow_the_wisp().view().oil().unwrap();
    assert!(game.sees(Wisp) && game.flasks().is_empty());
    assert_eq!(game.until(|game| game.view().dread() > 0.99), 17);
    assert!((20..=21).contains(&(before - game.wait(1).view().oil().unwrap())));
    game.until_state(Wisp, Spent);
    assert!(game.wait(60).view().oil().unwrap() >= before - 23 && !game.has_heard_of(Wisp));
}

#[test]
fn a_lantern_that_is_shut_three_tenths_of_a_second_later_keeps_its_oil() {
    let mut game = lure(false).start();
    let before = game.follow_the_wisp().wait(9).act(&[Shutter(true)]).view().oil();
    assert_eq!((game.wait(20).view().oil(), game.view().dread() > 0.99), (before, true));
}

#[test]
fn a_lantern_that_it_leaves_guttering_is_shown_as_it_is_cast() {
    let mut game = lane("").listing("enemies: [Enemy(kind: Wisp, at: (40, 8))]").with("oil: 30").start();
    assert!(game.follow_the_wisp().wait(30).view().is_guttering());
}

#[test]
fn with_no_oil_to_take_it_takes_health() {
    let mut game = lane("").listing("enemies: [Enemy(kind: Wisp, at: (40, 8))]").with("oil: 0").start();
    game.follow_the_wisp().wait(30);
    assert_eq!(game.ticks_of(|event| *event == SyncEvent::Hurt { by: Wisp, damage: 20 }).len(), 1);
}

#[test]
fn two_seconds_of_dark_within_twelve_studs_put_it_out_and_leave_a_true_flask_shining() {
    let after_dark = |is_true, gap: f64, ticks| {
        lure(is_true).start().put(81.0, 17.0 - gap).act(&[Shutter(true)]).wait(ticks).flasks().len()
    };
    assert_reach(12.0, |gap| after_dark(false, gap, 60) == 0);
    assert_eq!((after_dark(false, 10.0, 57), after_dark(true, 10.0, 90)), (1, 1));
}
