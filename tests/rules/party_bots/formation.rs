//! How bots keep together with their party.

use super::*;

#[test]
fn it_waits_for_a_friend_who_stands_still_and_goes_on_when_they_do() {
    let mut test = PartyTest::of_two(&open_level(&[], ""));
    assert!((10.0..20.0).contains(&test.wait(300).x(BOT)), "{}", test.x(BOT));
    test.act(&[Move(E)]).until(|it| {
        assert!((it.x(BOT) - it.x(PERSON)).abs() < 20.0);
        it.game.outcome().is_some()
    });
    assert_eq!([PERSON, BOT].map(|player| test.status(player)), [Status::Escaped; 2]);
}

#[test]
fn it_does_not_leave_the_woods_while_a_friend_lingers_by_the_goal() {
    let mut test = PartyTest::of_two(&open_level(&[], ""));
    assert_eq!(test.put(PERSON, 149.0, 11.0).put(BOT, 141.0, 11.0).wait(150).status(BOT), Status::Standing);
    assert_eq!(test.act(&[Move(E)]).wait(90).game.outcome(), Some(Outcome::Escaped));
}

#[test]
fn it_comes_back_to_a_friend_who_is_out_of_sight() {
    let mut test = PartyTest::of_two(&open_level(&[], ""));
    assert!(test.put(BOT, 141.0, 11.0).wait(450).x(BOT) < 20.0);
}

#[test]
fn it_leaves_a_friend_half_of_the_items() {
    let mut test = PartyTest::of_two(&open_level(&[('!', 10, 2), ('!', 25, 2), ('!', 40, 8), ('!', 55, 8)], ""));
    while test.x(BOT) < 130.0 {
        let is_ahead = test.x(PERSON) > test.x(BOT);
        test.act(&[if is_ahead { Stop } else { Move(E) }]);
    }
    assert_eq!(test.view(BOT).me().pockets.iter().flatten().count(), 2);
}

#[test]
fn it_points_at_cracked_earth() {
    let mut test = PartyTest::of_two(&open_level(&[('R', 9, 5)], ""));
    test.until(|it| it.view(PERSON).party().marks().next().is_some());
    let mark = *test.view(PERSON).party().marks().next().unwrap();
    assert_eq!((mark.by, mark.kind), (BOT, Some(EnemyKind::RootSnare)));
}

#[test]
fn it_hands_its_berries_to_a_friend_whom_it_has_raised() {
    let plan = open_level(&[('S', 70, 0)], "").plan().to_string();
    let level = Level::from_ron(&plan.replacen("Chunk(", r#"Chunk(items: [Item(kind: "berries", at: (5, 5))],"#, 1));
    let mut test = PartyTest::of_two(&level.unwrap());
    test.knock_down(PERSON).put(PERSON, 31.0, 11.0).until(|it| it.view(PERSON).me().pockets[0].is_some());
    assert_eq!((test.status(PERSON), test.view(BOT).me().pockets[0]), (Status::Standing, None));
}

#[test]
fn it_follows_a_friend_who_paces_about_at_the_end_of_a_leg() {
    let level = open_level(&[], r#"ways: ["on"], legs: [Leg(name: "on", chunks: [Chunk(rows: ["@=========>"])])]"#);
    let mut test = PartyTest::of_two(&level);
    test.put(PERSON, 159.0, 11.0).put(BOT, 149.0, 11.0);
    for way in [W, E].into_iter().cycle().take(45) {
        test.act(&[Move(way)]);
    }
    assert_eq!((test.view(BOT).current_leg().name.as_str(), test.facts(BOT).health), ("on", 100));
}
