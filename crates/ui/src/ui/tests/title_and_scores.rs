//! The title's offers, the end of a run, and the scores.

use woodlands_core::common::EnemyKind;
use woodlands_core::parse::Source;
use woodlands_output::render::theme::Depth;
use woodlands_party::profile::Score;

use super::*;

#[test]
fn the_title_has_seven_entries_and_the_rest_are_one_step_behind_them() {
    let mut player = in_clearing(&[]);
    player.press("x").wait(200).press("p").click("Save and leave").sees("? help").sees("q quit");
    for entry in ["Continue", "The night", "Today's night", "Together", "Levels", "Journal", "Settings", "Continue"] {
        player.sees(&format!("› {entry}")).press("down");
    }
    player.click("Together").sees("› Host").sees("Join").click("Back").sees("› Together");
    player.click("Journal").sees("› Bestiary").sees("Replays").click("Scores").press("esc").sees("› Scores");
    player.press("esc").sees("› Journal").press("q");
    assert!(!player.app.is_running());
}

#[test]
fn a_night_starts_at_the_difficulty_and_in_the_mode_that_were_chosen_on_the_way_in() {
    let mut player = Fixture::default().open(None);
    player.click("The night").sees("›normal").sees("›runs").sees("esc back").click("gentle").sees("›gentle");
    player.press("tab tab").sees("›cruel").click("in turns").sees("›in turns");
    player.press("enter").sees("first key").press("x").send(UiEvent::Quit);
    let session = woodlands_session::session::Session::open(&player.folders().sessions().paths()[0]).unwrap();
    let about = session.info();
    assert_eq!((about.difficulty.name(), about.takes_turns, about.scored), ("cruel", true, true));
}

#[test]
fn a_death_on_a_run_shows_its_cause_score_and_rank_and_enter_goes_again() {
    let mut player = Fixture::default().run(plain_night(), &DOOMED);
    player.press("x").wait_for("You died").sees("Turn to a rustle");
    player.sees("Your best run!").sees_no("Woodlands").wait(400).press("tab");
    player.sees("Score 0").sees("0% of the way  seed 1  normal");
    player.wait_for("Your last seconds").press("enter").sees("time waits").sees("Night ");
    assert_eq!(player.app.close().to_share, [""; 0]);
}

#[test]
fn the_dawn_shows_everyone_saved_and_the_score_is_the_sum_of_its_parts() {
    for (depth, ascii, friend) in
        [(Depth::True, false, "@ ö"), (Depth::Basic, false, "@ ö"), (Depth::None, true, "@ q")]
    {
        let mut player = Fixture { display: Display { depth, ascii, ..GLYPHS }, ..Fixture::default() }
            .run(plain_night(), &[".Q......", "=@=====>"]);
        player.press("x").wait(300).press("f").wait(2500).press("D").wait_for("The sun comes up");
        assert!(player.text().replace('▀', " ").contains(friend), "{}", player.text());
        assert_eq!((player.text().is_ascii(), player.shows("?")), (ascii, false));
        let score = player.progress().nights()[0].score;
        let parts = format!("Score {score} = distance {} + rescues 250 + health 500 + escape 1000", score - 1750);
        player.sees("One Quirkymal is safe").wait(400).press("tab").sees(&parts);
    }
}

#[test]
fn a_daily_run_gives_one_line_to_paste_on_the_screen_and_on_leaving() {
    let mut player = Fixture::default().run(Origin::DailyNight, &DOOMED);
    player.press("x").wait_for("You died");
    let time = woodlands_core::grid::Ticks(player.progress().nights()[0].ticks);
    let line = format!("Woodlands 2026-03-09: 0% (flower), saved 0, {time}, score 0");
    assert_eq!(player.sees(&line).app.close().to_share, [line]);
}

#[test]
fn a_score_opens_its_replay_or_says_that_the_file_is_gone() {
    Fixture::default()
        .open(None)
        .goes_to("Scores")
        .sees("No run has ended yet")
        .press("enter esc")
        .sees("Mind where you look");
    let mut player = Fixture::default().run(plain_night(), &DOOMED);
    player.press("x").wait_for("You died");
    let outfit = Some(woodlands_core::common::Loadout::default());
    player.with_progress(|progress| assert_eq!(progress.add_run(Score { score: 70, outfit, ..Score::default() }), 1));
    player.goes_to("Scores").sees("1    70  You        escaped").sees("2     0  You        flower");
    player.press("enter").sees("could not be recorded").press("esc down enter").sees("1×").press("esc");
    std::fs::remove_file(&player.folders().sessions().paths()[0]).unwrap();
    player.press("enter").sees("Its file is gone").sees("--seed 1");
}

#[test]
fn a_game_taken_over_from_a_replay_is_not_scored() {
    let mut player = Fixture::default().run(plain_night(), &DOOMED);
    player.press("x").wait_for("You died").wait(400).press("v space home t").sees("first key");
    player.press("D").wait_for("Escaped").sees("Practice, not counted");
    assert_eq!(
        player.progress().nights().iter().map(|run| run.killer).collect::<Vec<_>>(),
        [Some(EnemyKind::FlowerTrap)]
    );
}

#[test]
fn a_game_with_the_users_own_numbers_earns_no_score_and_no_best_time() {
    for origin in [plain_night(), Origin::BuiltIn("test".into())] {
        let mut player = Fixture::default().open(None);
        let key = origin.key();
        let changes = Source::new("tuning", "(score: (escape: 9000))");
        let setup = Setup::new(&level(&["@==>"], ""), 1).tuned(Some(&changes)).unwrap();
        player.reopen(StartScreen::Play(NewGame { setup, origin: Some(origin), takes_turns: false }));
        player.press("D").wait_for("Escaped").sees("Practice, not counted").wait(400).press("tab").sees("escape 9000");
        assert_eq!((player.progress().nights().len(), player.progress().best_time(&key)), (0, None));
    }
}

#[test]
fn a_game_of_the_old_forest_is_ranked_among_its_own_and_is_followed_by_a_night() {
    let mut player = Fixture::default().run(Origin::Run, &DOOMED);
    player.press("x").wait_for("You died").wait(400).sees_no("same seed");
    assert_eq!((player.progress().runs().len(), player.progress().nights().len()), (1, 0));
    player.press("enter").sees("Night ");
}
