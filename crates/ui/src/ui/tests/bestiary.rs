//! The bestiary and the help tell of every enemy, however many there are.

use woodlands_core::common::{BestiaryEntry, EnemyKind};
use woodlands_game::client::EncounterResult;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::RasterRenderer;
use woodlands_party::profile::CreatureRecord;

use super::*;
use crate::ui::screens::bestiary::BestiaryScreen;
use crate::ui::screens::help::HelpScreen;
use crate::ui::screens::{Next, Screen};

/// One screen by itself, at 80×24.
struct Shown<S>(S, Context);

impl<S: Screen> Shown<S> {
    fn new(screen: S) -> Self {
        let folders = Folders::under(TempDir::new().unwrap().path());
        Self(screen, Context::new(folders, Settings::default(), GLYPHS, None))
    }

    fn text(&mut self) -> String {
        let mut frame = Buffer::empty(Rect::new(0, 0, 80, 24));
        self.0
            .draw(&mut Canvas::new(&mut frame, self.1.theme(), &self.1.keys, &mut RasterRenderer::default()), &self.1);
        frame.content.chunks(80).map(|row| row.iter().map(Cell::symbol).collect::<String>() + "\n").collect()
    }

    /// Whether the screen is still open after the key.
    fn stays_after(&mut self, key: Key) -> bool {
        matches!(self.0.input(UiEvent::Key(KeyStroke::of(key)), &mut self.1), Next::Stay)
    }
}

#[test]
fn the_bestiary_tells_only_of_what_has_been_met() {
    let mut player = Fixture::default().open(None);
    let kinds = EnemyKind::in_bestiary().count();
    player.goes_to("Bestiary").sees(&format!("0 of {kinds} met")).sees_no("flower");
    assert_eq!(player.text().matches("???").count(), kinds + 1);
    let mut player = play(&DOOMED);
    player
        .press("x")
        .wait_for("You died")
        .wait(400)
        .press("esc")
        .goes_to("Bestiary")
        .sees(&format!("1 of {kinds} met"));
    player.sees("Some flowers are only flowers").sees("A rustle, marked").sees("Turn to a rustle with ←↑↓→");
    player.press("down").sees("not met this one").sees_no("howl");
}

#[test]
fn a_player_who_has_seen_only_drawings_gets_no_glyph_in_the_list() {
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| progress.meet([EnemyKind::Stalker])).reopen_on(Display::BEST, StartScreen::Title);
    player.goes_to("Bestiary").sees("›   Stalker").sees_no("Ω");
}

/// The words of a text that are not the names of keys.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(' ').filter(|word| !word.contains('{'))
}

#[test]
fn every_kind_has_a_full_page_that_fits_the_smallest_screen() {
    let mut player = Fixture::default().open(None);
    let outwit_all = |progress: &mut Progress| {
        for kind in EnemyKind::in_bestiary().cycle().take(3 * EnemyKind::in_bestiary().count()) {
            progress.bestiary.learn(kind, EncounterResult::Outwitted);
        }
    };
    player.with_progress(outwit_all).goes_to("Bestiary");
    for page in EnemyKind::in_bestiary().map(EnemyKind::page) {
        assert!((2..9).any(|y| player.row(y).chars().skip(26).take(20).any(|it| it != ' ')), "{}", page.name);
        player.sees(&format!("› {} {}", page.glyph, page.name)).sees("A trick").sees_no("Outwit ");
        for word in [&page.lore, &page.tell, &page.counter, &page.trick].into_iter().flat_map(|text| words(text)) {
            player.sees(word);
        }
        player.press("down");
    }
}

#[test]
fn a_first_meeting_gets_its_tell_once_and_the_page_fills_by_getting_away() {
    let lane = level(
        &["........R..............................", "", "", "@=====================================>"]
            .map(|row| format!("{row:.<39}"))
            .each_ref()
            .map(String::as_str),
        "watcher: false",
    );
    let mut player = Fixture::default().open(Some(&lane));
    player.press("?").sees_no("cracked").sees("What else lives").wait(400).press("esc D");
    player
        .wait_for("The root snare: Cracked earth")
        .press("?")
        .sees("Cracked earth")
        .sees_no("Go round, or jump.")
        .sees_no("flower");
    // Another thread writes the file. Only a failing test waits long.
    let started = std::time::Instant::now();
    while !player.progress().bestiary.has_met(EnemyKind::RootSnare) {
        assert!(started.elapsed() < Duration::from_mins(1), "it was not saved during the game");
        std::thread::sleep(Duration::from_millis(5));
    }
    player.wait(400).press("esc D").wait_for("Escaped").wait(400).press("enter D");
    player.wait_for("╳╳").wait(200).sees_no("Cracked earth").press("D").wait_for("Escaped").wait(400);
    player
        .press("esc")
        .goes_to("Bestiary")
        .sees("Bare roots")
        .sees("Outwit 1 more")
        .sees_no("Walk round")
        .sees_no("Listener");
}

#[test]
fn a_creature_that_was_only_met_keeps_its_counter_and_its_trick() {
    let mut player = Fixture::default().open(None);
    player.with_progress(|progress| progress.meet([EnemyKind::Stalker])).goes_to("Bestiary").sees("The dark closes in");
    player.sees("learn when it hurts you").sees("Outwit 3 more").sees_no("a full second").sees_no("shut lantern");
}

#[test]
fn a_long_bestiary_scrolls_and_keeps_its_count_in_view() {
    let kinds = [Some(EnemyKind::FlowerTrap)].into_iter().chain([None; 28]).chain([Some(EnemyKind::Stalker)]);
    let mut bestiary =
        Shown::new(BestiaryScreen::of(kinds.map(|kind| kind.map(CreatureRecord::new)).collect(), Progress::default()));
    let first = bestiary.text();
    assert!(first.contains("› ✿ flower") && first.contains("2 of 30 met") && !first.contains("Stalker"), "{first}");
    assert!(bestiary.stays_after(Key::PageDown) && bestiary.stays_after(Key::PageDown));
    let last = bestiary.text();
    assert!(last.contains("› Ω Stalker") && last.contains("2 of 30 met") && !last.contains("flower"), "{last}");
}

#[test]
fn help_has_a_line_for_every_kind_that_has_been_met() {
    let mut player = Fixture::default().open(None);
    let hurt_by_all = |progress: &mut Progress| {
        for kind in EnemyKind::in_bestiary() {
            progress.bestiary.learn(kind, EncounterResult::Hurt);
        }
    };
    player.with_progress(hurt_by_all).press("?").resize(80, 60);
    for page in EnemyKind::in_bestiary().map(EnemyKind::page) {
        player.sees(&format!("{} {:<14}{}", page.glyph, page.name, page.advice));
    }
    player.sees("any key back").press("down").sees("Mind where you look");
}

#[test]
fn help_scrolls_through_sixteen_creatures_on_the_smallest_screen() {
    let page = |letter| {
        let page = BestiaryEntry { name: format!("creature {letter}"), ..BestiaryEntry::default() };
        (&*Box::leak(Box::new(page)), String::new())
    };
    let mut help = Shown::new(HelpScreen::of(('a'..='p').map(page).collect()));
    let first = help.text();
    assert!(first.contains("walk diagonally") && first.contains("↑↓ scroll") && !first.contains("» goal"), "{first}");
    assert!(help.stays_after(Key::Down) && help.text() != first);
    assert!(help.stays_after(Key::PageDown));
    let last = help.text();
    assert!(
        ('a'..='p').all(|letter| last.contains(&format!("creature {letter}"))) && last.contains("» goal"),
        "{last}"
    );
    assert!(help.stays_after(Key::Down) && help.text() == last);
    assert!(help.stays_after(Key::PageUp) && help.text() == first);
    assert!(!help.stays_after(Key::Char('x')));
}
