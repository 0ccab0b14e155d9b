//! Each depth's rule holds from that depth on. The generator's tests have the third, the sixth and the ninth.

use woodlands_core::grid::Studs;

use super::*;

/// What is measured one depth above, and at the depth itself.
fn above_and_at<T>(depth: u8, stage: &Stage, measure: impl Fn(&mut Game) -> T) -> [T; 2] {
    [depth - 1, depth].map(|depth| measure(&mut stage.clone().with(&format!("depth: {depth}")).start()))
}

#[test]
fn at_one_a_lit_sprint_slops_oil() {
    let tenths = |game: &mut Game| (10.0 * game.act(&[Move(E), Sprint(true)]).oil_burn_rate()).round() as i32;
    assert_eq!(above_and_at(1, &night(""), tenths), [4, 24]);
}

#[test]
fn at_two_the_shutter_sticks_and_creaks() {
    assert_eq!(
        above_and_at(2, &night(""), |game| game.act(&[Shutter(true)]).wait(27).act(&[Shutter(false)]).me().shuttered),
        [false, true]
    );
    let heard = |game: &mut Game| {
        game.put_by(Listener, -11.0).act(&[Shutter(true)]).wait(30).act(&[Shutter(false)]).state(Listener)
    };
    assert_eq!(above_and_at(2, &night("L"), heard), [Idle, Harking]);
}

#[test]
fn at_four_standing_in_the_open_takes_health_but_never_the_last() {
    assert_eq!(above_and_at(4, &night(""), |game| game.wait(245).me().health), [100, 80]);
    assert_eq!(above_and_at(4, &night("o"), |game| game.put(81.0, 3.0).wait(245).me().health), [100, 100]);
    assert_eq!(night("").with("depth: 4").start().wait(1600).me().health, 10);
}

#[test]
fn at_five_a_fire_mends_half() {
    let rested = |game: &mut Game| {
        let hurt = game.get_hurt().get_hurt().me().health;
        game.put(123.0, 3.0).wait(1).me().health - hurt
    };
    assert_eq!(above_and_at(5, &night("S====================^"), rested), [30, 15]);
}

#[test]
fn at_seven_soot_halves_the_light_until_it_is_shut() {
    let reaches = |game: &mut Game| {
        let sooty = game.wait(451).view().lantern().lens().reach;
        [sooty, game.act(&[Shutter(true)]).wait(30).act(&[Shutter(false)]).view().lantern().lens().reach]
            .map(Studs::to_f64)
    };
    assert_eq!(above_and_at(7, &night(""), reaches), [[20.0, 20.0], [10.0, 20.0]]);
}

#[test]
fn at_eight_a_flower_knocks_an_item_to_the_ground_and_every_wound_is_doubled() {
    let kept = |game: &mut Game| {
        game.get_grabbed().wait(2);
        (game.carried(), game.client().replica().items.near(woodlands_core::grid::Tile::new(40, 1), 12).count())
    };
    assert_eq!(above_and_at(8, &night("F").item("salt"), kept), [(1, 0), (0, 1)]);
    let lost = |game: &mut Game| {
        game.get_grabbed();
        [20, 10, 30].map(|ticks| game.me().health - game.wait(ticks).me().health)
    };
    let [above, at] = above_and_at(8, &night("F"), lost);
    assert_eq!((above[2], at[2]), (4, 8));
    let struck = |game: &mut Game| {
        game.put_by(TreeBranchSnatcher, 1.0).until(|game| game.me().health < 100);
        100 - game.me().health
    };
    assert_eq!(above_and_at(8, &night("S"), struck), [25, 50]);
}

#[test]
fn at_ten_a_log_hides_only_in_the_dark() {
    let stage = night("o").with(HOWL);
    let lives = |shut| move |game: &mut Game| game.put(81.0, 3.0).act(&[Shutter(shut)]).wait(330).me().health > 0;
    assert_eq!(
        [above_and_at(10, &stage, lives(false)), above_and_at(10, &stage, lives(true))],
        [[true, false], [true, true]]
    );
}

#[test]
fn a_rule_counts_walking_into_a_wall_as_standing_still() {
    let mut game = stage(&["@=========>"]).with("oil: 100, depth: 4").start();
    assert_eq!(game.put(5.0, 1.0).act(&[Move(N)]).wait(150).me().health, 90);
}
