//! From night to night: what the title starts, what an ending tells, and what is earned.

use woodlands_core::common::{LanternKind, Loadout};
use woodlands_party::profile::{NightStats, Score};
use woodlands_session::session::{Session, SessionInfo};

use super::camp::fork;
use super::*;

const DEEP: Loadout = Loadout { lantern: LanternKind::Candle, depth: 1 };

/// The short road of `fork`, counted as a night.
fn night(origin: Origin) -> NewGame {
    NewGame { setup: Setup::new(&fork(), 20_260_309), origin: Some(origin), takes_turns: false }
}

fn escape(player: &mut Player) -> &mut Player {
    player.press("D").wait_for("Which way?").wait(400).press("1 D").wait_for("── ford ──");
    player.press("D").wait_for("── home ──").press("D").wait_for("Escaped").wait(400)
}

fn played(player: &mut Player) -> SessionInfo {
    player.sees("first key").press("x").wait(100).send(UiEvent::Quit);
    Session::open(&player.folders().sessions().paths()[0]).unwrap().info().clone()
}

fn earn_the_candle_and_a_depth(progress: &mut Progress) {
    progress.earned.add(5, Some(NightStats { depth: 0, has_escaped: true, legs_unhurt: 0, oil: 0 }));
}

#[test]
fn the_title_starts_a_night_that_counts() {
    let rows = [("The night", "enter", Origin::Night(Loadout::default())), ("Today's night", "", Origin::DailyNight)];
    for (row, keys, origin) in rows {
        let about = played(Fixture::default().open(None).click(row).press(keys));
        assert_eq!((about.origin, about.scored), (Some(origin), true));
    }
}

#[test]
fn a_locked_loadout_says_how_to_unlock_it_and_cannot_be_chosen_even_in_the_settings_file() {
    let mut player =
        Fixture::with(Settings { lantern: LanternKind::Flash, depth: 200, ..Settings::default() }).open(None);
    player.click("The night").sees("› storm").sees("Escape at depth 0 to open it").sees_no("sprint");
    player.press("right right down").sees("Bring five Quirkymals").sees("(0 of 5)").press("enter").sees("Depth 0");
    assert_eq!(played(player.press("esc enter enter")).origin, Some(Origin::Night(Loadout::default())));
}

#[test]
fn an_unlocked_loadout_can_be_chosen_and_is_saved_and_scored() {
    let mut player = Fixture::default().open(None);
    player.with_progress(earn_the_candle_and_a_depth).click("The night").press("right right down down");
    let about = played(player.sees("Depth 1: ").sees("Escape at depth 1").sees_no("To earn").press("enter"));
    assert_eq!((about.origin, about.scored), (Some(Origin::Night(DEEP)), true));
    assert_eq!(Settings::load(&player.folders().settings()).unwrap().loadout(), DEEP);
    player.reopen(StartScreen::Title).goes_to("Replays").sees("candle, depth 1");
}

#[test]
fn an_escape_shows_its_road_parts_and_rewards_and_one_key_plays_the_same_seed() {
    let mut player = Fixture::default().open(None);
    escape(player.reopen(StartScreen::Play(night(Origin::Night(Loadout::default())))));
    player.sees("the bullseye, depth 1").sees("enter  Go back in.").press("tab");
    player.sees("Birchwood ✹ ford ✹ home ✹ »").sees("Hurt by no creature at all");
    player.sees("Score 3900 = road 600 + unhurt 1800 + health 500 + escape 1000");
    player.press("m").sees("The road taken").sees("ridge").press("esc r").sees("Test: time waits");
    escape(&mut player).sees("Rank 2").sees_no("Earned").press("tab").sees("seed 20260309");
    player.press("v end m").sees("The road taken").press("x").sees("┃");
}

#[test]
fn a_lantern_or_depth_that_was_asked_for_or_is_not_earned_is_practice() {
    for opening in
        [StartScreen::Practice(night(Origin::Night(Loadout::default()))), StartScreen::Play(night(Origin::Night(DEEP)))]
    {
        let mut player = Fixture::default().open(None);
        escape(player.reopen(opening)).sees("Practice, not counted").sees_no("Earned");
        escape(player.press("r")).sees("Practice, not counted");
        assert_eq!((player.progress().nights().len(), player.progress().earned.deepest()), (0, 0));
    }
}

#[test]
fn the_daily_night_has_a_line_to_paste_and_is_ranked_beside_the_old_scores() {
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| assert_eq!(progress.add_run(Score { score: 9000, ..Score::default() }), 1));
    escape(player.reopen(StartScreen::Play(night(Origin::DailyNight)))).sees("Your best run!");
    player.sees("Woodlands 2026-03-09: [***] escaped, saved 0").press("esc").goes_to("Scores");
    let [nights, new, forest, old] =
        ["Nights", "1  3900", "The old forest", "1  9000"].map(|it| player.find(it).unwrap().1);
    assert!(nights < new && new < forest && forest < old, "{}", player.text());
}

#[test]
fn a_lantern_that_runs_dry_is_a_death_with_its_own_counter_and_no_best_time() {
    let setup = Setup::new(&level(&["@==>"], "oil: 1"), 1);
    let setup = setup.tuned(Some(&woodlands_core::parse::Source::new("tuning", "(oil: (burn: 50))"))).unwrap();
    let mut player = Fixture::default().open(None);
    player.reopen(StartScreen::Play(NewGame { setup, origin: None, takes_turns: false }));
    player.press("x").wait_for("Your lantern ran dry").sees("Shut it with m").sees_no("Escaped");
    player.wait(400).press("esc").goes_to("Replays").sees("died: no oil");
}

#[test]
fn the_titles_fire_has_the_quirkymals_that_were_saved() {
    let mut player = Fixture::default().run(plain_night(), &[".Q......", "=@=====>"]);
    player.press("x").wait(300).press("f").wait(2500).press("D").wait_for("Escaped").wait(400).press("esc");
    assert_eq!(player.text().matches('ö').count(), 1);
    player.with_progress(|progress| drop(progress.earned.add(11, None)));
    assert_eq!(player.text().matches('ö').count(), 12);
    Fixture::default().open(None).sees_no("ö");
}
