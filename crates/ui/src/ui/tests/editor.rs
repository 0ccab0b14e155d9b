//! The level editor, by keys alone and with the mouse.

use std::time::{Duration, Instant};

use woodlands_core::level::Level;
use woodlands_output::render::theme::Display;
use woodlands_party::profile::{Picture, Settings};

use super::{Fixture, GLYPHS, Player};
use crate::ui::input::UiEvent;
use crate::ui::{Context, EditorScreen, StartScreen};

const THE_GATE: &str = r#"Level(
    name: "The Gate",
    intro: "Someone has let the lamp go out.",
    outro: "Behind you, the thorns close again.",
    chunks: [Chunk(
        rows: [
            "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
            "T............................T",
            "T@==========================>T",
            "T............................T",
            "TTTTTTTTTTTTTTTTTTTTTTTTTTTTTT",
        ],
        props: [
            Brazier(name: "lamp", at: (6, 1)),
            Gate(name: "gate", from: (12, 1), to: (12, 3), ground: '&'),
            Area(name: "hollow", from: (20, 1), to: (24, 3)),
        ],
        enemies: [Enemy(kind: FlowerTrap, at: (15, 1), name: "ambush", absent: true)],
    )],
    rules: [
        (when: [On("lamp")], then: [TurnOn("gate"), Say("The thorns draw back.")]),
        (when: [On("hollow"), Unseen("ambush")], once: true, then: [TurnOn("ambush")]),
    ],
)
"#;

fn editing_on(display: Display, text: Option<&str>) -> Player {
    let mut player = Fixture::default().open(None);
    let path = player.home.path().join("the-gate.ron");
    if let Some(text) = text {
        std::fs::write(&path, text).unwrap();
    }
    let context = Context::new(player.folders(), Settings::default(), display, None);
    player.reopen_on(display, StartScreen::Edit(Box::new(EditorScreen::open(&path, &context).unwrap())));
    player
}

fn editing(text: Option<&str>) -> Player {
    editing_on(GLYPHS, text)
}

impl Player {
    /// Waits for work on another thread, which takes real time.
    #[track_caller]
    fn soon_sees(&mut self, text: &str) -> &mut Self {
        let started = Instant::now();
        while !self.wait(25).shows(text) && started.elapsed() < Duration::from_mins(1) {
            std::thread::sleep(Duration::from_millis(2));
        }
        self.sees(text)
    }

    fn repeat(&mut self, key: &str, count: usize) -> &mut Self {
        self.press(&format!("{key} ").repeat(count))
    }

    /// Types a text, and then Enter.
    fn enters(&mut self, text: &str) -> &mut Self {
        self.types(text).press("enter")
    }

    /// Goes down a form to the row that shows a text, and chooses it.
    #[track_caller]
    fn chooses(&mut self, text: &str) -> &mut Self {
        let is_selected = |player: &Self| player.text().lines().any(|row| row.contains("│›") && row.contains(text));
        for _ in 0..40 {
            if is_selected(self) {
                return self.press("enter");
            }
            self.press("down");
        }
        panic!("no row `{text}` in:\n{}", self.text())
    }

    fn saved_file(&self) -> String {
        std::fs::read_to_string(self.home.path().join("the-gate.ron")).unwrap()
    }

    #[track_caller]
    fn has_saved_the_gate(&mut self) {
        let saved = Level::from_ron(&self.soon_sees("no problems").saved_file()).unwrap();
        assert_eq!(saved.plan(), Level::from_ron(THE_GATE).unwrap().plan());
    }

    /// The cell of a tile, counted from the player's start, which is on `start`.
    fn cell_from(&self, start: (i32, i32), (col, row): (i32, i32)) -> ratatui::layout::Position {
        let (x, y) = (2..22).find_map(|y| Some((self.row(y).chars().take(62).position(|it| it == '@')?, y))).unwrap();
        ((x as i32 + 2 * (col - start.0)) as u16, (i32::from(y) + row - start.1) as u16).into()
    }

    fn drags(&mut self, start: (i32, i32), from: (i32, i32), to: (i32, i32)) -> &mut Self {
        let [from, to] = [from, to].map(|tile| self.cell_from(start, tile));
        self.send(UiEvent::Click(from)).send(UiEvent::Drag(to)).send(UiEvent::Release)
    }

    /// Clicks each text in turn, where it first shows.
    #[track_caller]
    fn clicks(&mut self, texts: &[&str]) -> &mut Self {
        for text in texts {
            self.sees(text);
            let place = |y| self.row(y).find(text).map(|at| (self.row(y)[..at].chars().count() as u16, y));
            // A name may show on the map too, beside the open panel that is meant.
            let is_in_panel = |&(x, y): &(u16, u16)| self.row(y).chars().take(x.into()).any(|it| it == '│');
            let places = (0..self.frame.area.height).filter_map(place);
            let at = places.clone().find(is_in_panel).or(places.min_by_key(|&(_, y)| y)).unwrap().into();
            self.send(UiEvent::Click(at)).send(UiEvent::Release);
        }
        self
    }
}

#[test]
fn the_example_is_built_by_keys_alone() {
    let mut author = editing(None);
    // The new level has 13 rows, and the cursor is on its start, at (1, 6).
    author.press("5 up left end end end end down down space").press("home home home home up up space m");
    author.repeat("up", 4).press("space esc k").enters("bottom").press("pageup space").sees("chunk 0 (29, 4)");
    author.types("T").press("2 space home home home home space up up up").repeat("right", 6).sees("(6, 1)");
    author.press("b").enters("braz").press("space").enters("lamp").repeat("right", 6);
    author.press("b").enters("gate").press("space down down space enter up up right right right");
    author.types("F").press("1 space enter").chooses("name").enters("ambush").chooses("absent").press("esc");
    author.press("b").enters("area").repeat("right", 5).press("space down down").repeat("right", 4).press("space");
    author.enters("hollow").press("l").chooses("intro").enters("Someone has let the lamp go out.");
    author.chooses("outro").enters("Behind you, the thorns close again.").press("esc r").chooses("add a rule");
    author
        .chooses("add a condition")
        .enters("on")
        .enters("lamp")
        .chooses("add an effect")
        .enters("turnon")
        .enters("gate");
    author.press("enter").enters("say").enters("The thorns draw back.").press("esc").chooses("add a rule");
    author.press("enter").enters("on").enters("hollow").press("enter").enters("unseen").enters("ambush");
    author.chooses("add an effect").enters("turnon").enters("ambush").chooses("once").press("esc esc s");
    author.has_saved_the_gate();
}

#[test]
fn the_example_is_built_with_the_mouse() {
    let mut author = editing(None);
    author.clicks(&["select"]).drags((1, 6), (0, 5), (29, 7)).drags((1, 6), (5, 6), (5, 2));
    author.clicks(&["tree", "line"]).drags((1, 2), (0, 4), (29, 4)).clicks(&["chunks", "bottom right"]);
    let start = (1, 2);
    let corner = author.cell_from(start, (29, 4));
    author.send(UiEvent::MouseMove(corner)).sees("30 by 5").send(UiEvent::Click(corner));
    author.clicks(&["Props", "Brazier"]).drags(start, (6, 1), (6, 1)).types("lamp").clicks(&["enter done"]);
    author.clicks(&["Gate"]).drags(start, (12, 1), (12, 3)).clicks(&["enter done", "Area"]);
    author.drags(start, (20, 1), (24, 3)).types("hollow").clicks(&["enter done", "Creatures", "pencil"]);
    author.drags(start, (15, 1), (15, 1)).clicks(&["enter edit", "name  "]).types("ambush");
    author.clicks(&["enter done", "absent", "esc back", "l level", "intro"]).types("Someone has let the lamp go out.");
    author
        .clicks(&["enter done", "outro"])
        .types("Behind you, the thorns close again.")
        .clicks(&["enter done", "esc back"]);
    author.clicks(&["r rules", "add a rule", "add a condition", "On  ", "lamp  ", "add an effect", "TurnOn", "gate  "]);
    author.clicks(&["add an effect", "Say"]).types("The thorns draw back.").clicks(&["enter done", "esc back"]);
    author.clicks(&["add a rule", "add a condition", "On  ", "hollow  ", "add a condition", "Unseen  ", "ambush  "]);
    author.clicks(&["add an effect", "TurnOn", "ambush  ", "once  ", "esc back", "esc back", "s save"]);
    author.has_saved_the_gate();
}

#[test]
fn looking_at_a_letter_or_cancelling_a_question_changes_nothing() {
    let text = "Level(chunks: [Chunk(rows: [\"@==R==>\"])])";
    let mut author = editing(Some(text));
    author.press("right right right enter").sees("hostile").press("esc b").enters("lever").press("right space esc");
    author.press("l").chooses("add a sweep").press("esc esc u").sees("nothing to undo").press("s");
    assert_eq!(author.saved_file(), text);
    author.press("left enter").chooses("hostile").press("esc s");
    assert!(
        author.saved_file().contains("[\"@=====>\"], enemies: [Enemy(kind: RootSnare, at: (3, 0), hostile: false)]")
    );
}

#[test]
fn a_problem_shows_as_you_work_and_a_key_goes_to_it() {
    let mut author = editing(Some(THE_GATE));
    author.soon_sees("no problems").press("end end").types("#").press("space home home").soon_sees("1 error");
    author.press("n").sees("The trail does not reach the goal").press("down").sees("(16, 3)");
    author.press("p").sees("cannot be played").press("esc u").soon_sees("no problems");
}

#[test]
fn a_mistake_of_syntax_is_mended_on_its_line() {
    let mut author = editing(Some(&THE_GATE.replace("\"The Gate\",", "\"The Gate,")));
    author
        .soon_sees("1 error")
        .press("n")
        .sees("Line 2")
        .press("down")
        .sees("intro: ")
        .press("up left")
        .enters("\"")
        .soon_sees("no problems")
        .press("s");
    assert_eq!(author.saved_file(), THE_GATE);
}

#[test]
fn one_key_plays_from_the_cursor_and_comes_back_with_nothing_recorded() {
    let mut author =
        editing(Some(&format!("Level(watcher: false, chunks: [Chunk(rows: [\"@{}>\"])])", "=".repeat(200))));
    author.repeat("end", 25).press("p").sees("back to the editor").press("d").wait(1500).sees("enter again");
    author.press("esc").sees("(200, 0)");
    assert!(!author.home.path().join("saves").exists());
}

#[test]
fn the_bot_draws_its_way_and_where_it_failed() {
    let mut author = editing(Some("Level(chunks: [Chunk(rows: [\"@=======>\"])])"));
    author.press("t").soon_sees("The bot escaped").sees("→   →   →").sees_no("××");
    let mut author = editing(Some("Level(sweeps: [Sweep(from: Ahead)], chunks: [Chunk(rows: [\"@=======&=>\"])])"));
    author.press("t").soon_sees("The bot was killed by").sees("××");
}

#[test]
fn each_overlay_changes_the_map_in_each_picture() {
    for picture in [Picture::Glyphs, Picture::Pixels] {
        let mut author = editing_on(Display { picture: Some(picture), ..GLYPHS }, Some(THE_GATE));
        author.soon_sees("no problems").press("up");
        for overlay in ["names", "ties", "reach", "light", "nodes"] {
            let before = author.frame.clone();
            assert_ne!(author.press("o").enters(overlay).press("esc").frame, before, "{overlay}");
        }
        author
            .resize(200, 60)
            .press("+ + + k")
            .enters("top left")
            .press("pageup home space")
            .resize(80, 24)
            .sees("(0, 0)");
    }
}

#[test]
fn leaving_asks_about_unsaved_work_and_a_change_on_disk_asks_which_to_keep() {
    let mut author = editing(Some(THE_GATE));
    author.press("down space q").sees("There is unsaved work").press("esc");
    std::fs::write(author.home.path().join("the-gate.ron"), format!("// Theirs.\n{THE_GATE}")).unwrap();
    author.soon_sees("The file has changed on disk").press("enter").sees("the-gate.ron.theirs-1");
    assert!(author.saved_file().contains("\"T=...."));
    assert!(!author.press("q").app.is_running());
}

#[test]
fn no_keys_or_clicks_make_it_panic_or_break_the_files_syntax() {
    let keys = "up down left right home end space space enter enter enter esc esc tab delete m c x v u y 1 2 3 4 5 b l r k g o n f i [ ] + -";
    let keys: Vec<_> = keys.split(' ').collect();
    for seed in 0..6 {
        let mut dice = woodlands_core::grid::Dice::new(seed, "editor", 0);
        let mut author = editing(Some(THE_GATE));
        for _ in 0..400 {
            let at = (dice.below(80) as u16, 2 + dice.below(20) as u16).into();
            let mouse =
                [UiEvent::Click(at), UiEvent::Drag(at), UiEvent::Release, UiEvent::RightClick(at), UiEvent::Wheel(1)];
            let is_menu = author.shows("╭ Menu");
            match dice.pick(&mouse).filter(|_| dice.chance(25)) {
                _ if is_menu => author.press("esc"),
                Some(&event) => author.send(event),
                None => author.press(dice.pick(&keys).unwrap()),
            };
        }
        while author.shows("╭") || author.shows("esc cancel") {
            author.press("esc");
        }
        let text = author.press("s").saved_file();
        assert!(ron::from_str::<serde::de::IgnoredAny>(&text).is_ok(), "seed {seed}:\n{text}");
    }
}

#[test]
fn an_ssh_guest_cannot_open_it() {
    assert!(EditorScreen::new_level(&Context::for_ssh_guest(GLYPHS)).is_err());
}

#[test]
fn the_levels_menu_begins_a_level_and_copies_a_built_in_one() {
    let mut author = Fixture::default().open(None);
    author.click("Levels").sees("n new").press("e").sees("*my-").press("s").enters("copy").sees("Saved").press("q");
    let copy = std::fs::read_to_string(author.folders().levels().join("copy.ron")).unwrap();
    assert!(woodlands_core::level::BuiltIn::ALL.iter().any(|level| level.source().text() == copy));
    author.press("n s enter q").sees("My Level");
}

#[test]
fn a_level_of_a_pack_has_the_packs_items_and_variants() {
    let mut author = Fixture::default().open(None);
    let pack = r#"Pack(name: "P", levels: ["the-gate.ron"], variants: [Variant(name: "red", kind: FlowerTrap)],
        tuning: (items: [(name: "acorn", about: "Small.")]))"#;
    let path = author.home.path().join("the-gate.ron");
    std::fs::write(author.home.path().join("pack.ron"), pack).unwrap();
    std::fs::write(&path, THE_GATE).unwrap();
    let context = Context::new(author.folders(), Settings::default(), GLYPHS, None);
    author.reopen(StartScreen::Edit(Box::new(EditorScreen::open(&path, &context).unwrap()))).soon_sees("no problems");
    author
        .press("up b")
        .enters("acorn")
        .press("space down down b")
        .enters("red")
        .press("space s p")
        .sees("back to the editor");
    let saved = author.saved_file();
    assert!(
        saved.contains("Item(kind: \"acorn\", at: (1, 1))") && saved.contains("at: (1, 3), variant: \"red\")"),
        "{saved}"
    );
}

#[test]
fn a_level_for_two_is_tried_with_a_bot() {
    let mut author = editing(Some(r#"Level(min_players: 2, chunks: [Chunk(rows: ["@=====>"])])"#));
    author.soon_sees("no problems").press("h").sees("back to the editor").press("D").wait_for("enter again");
    author.sees("Bot 1").wait(400).press("esc").sees("no problems");
}

#[test]
fn a_list_puts_the_name_that_was_typed_before_longer_ones() {
    let mut author = editing(Some(&THE_GATE.replace(r#""lamp""#, r#""gate lamp""#)));
    author.soon_sees("no problems").press("r end enter enter").enters("on").enters("gate").press("s");
    assert!(author.saved_file().contains(r#"when: [On("gate")]"#), "{}", author.saved_file());
}

#[test]
fn a_variant_is_drawn_in_its_tint() {
    let colours = |tint: &str| {
        let variants = format!(r#"variants: [Variant(name: "v", kind: Listener, tint: "{tint}")], rules:"#);
        let text = THE_GATE.replace("rules:", &variants).replace("kind: FlowerTrap", r#"kind: Listener, variant: "v""#);
        editing(Some(&text)).soon_sees("no problems").frame.clone()
    };
    assert!(colours("#ff0000") == colours("#ff0000") && colours("#ff0000") != colours("#0000ff"));
}

#[test]
fn names_cover_no_other_name_and_a_tangle_of_ties_shows_only_at_the_cursor() {
    let props = r#"Lever(name: "first lever", at: (3, 1)), Lever(name: "second lever", at: (4, 1)), Brazier"#;
    let rules =
        format!("rules: [{}", r#"(when: [On("first lever"), On("second lever")], then: [TurnOn("gate")]),"#.repeat(5));
    let mut author = editing(Some(&THE_GATE.replace("Brazier", props).replace("rules: [", &rules)));
    author.soon_sees("no problems").press("up").sees("first lever").sees("second lever");
    let arrows = |author: &Player| (2..22).map(|y| author.row(y).matches(['→', '↘']).count()).sum::<usize>();
    assert_eq!(arrows(&author), 0);
    assert!(arrows(author.press("right right")) > 0);
}

#[test]
fn a_prop_goes_on_one_of_another_kind_and_opens_one_of_its_own() {
    let mut author = editing(Some(THE_GATE));
    author.press("up").repeat("right", 5).press("b").enters("plate").press("space enter space").sees("╭ Plate");
    assert_eq!(author.press("s").saved_file().matches("at: (6, 1)").count(), 2);
}
