//! How playing together looks and sounds: each test plays a party's game, and draws one player's screen.

use std::sync::Arc;

use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use woodlands_core::grid::Direction::{E, N, S, W};
use woodlands_core::grid::{Direction, Ticks};
use woodlands_fixtures::loudness::{Samples, level as loudness, level_at};
use woodlands_game::client::{Animator, Client, View};
use woodlands_game::protocol::Action::{self, *};
use woodlands_game::protocol::{Packet, PlayerId, Status, SyncEvent};
use woodlands_host::host::Host;
use woodlands_host::sim::Simulation;
use woodlands_output::audio::{CueFrame, Mixer, MixerCommand};
use woodlands_output::render::GameFrame;
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::RasterRenderer;
use woodlands_output::render::theme::{Palette, Theme};
use woodlands_session::session::{GuestRecorder, InstantReplay, Session, SessionInfo};

use super::*;
use crate::ui::screens::ending::EndScreen;

const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];
const ADA: usize = 0;
const BO: usize = 1;
const CY: usize = 2;
const PICTURES: [Display; 2] = [GLYPHS, Display::BEST];

struct Party(Simulation);

impl Party {
    /// One blow fells any of them, and a snatcher strikes only once.
    fn setup(level: &Level, players: usize) -> Setup {
        let mut setup = Setup { players, together: true, ..Setup::new(level, 1) };
        let tuning = Arc::make_mut(&mut setup.tuning);
        tuning.set("snatcher.damage", 100_u16);
        tuning.set("snatcher.rest", Ticks::seconds(600));
        setup
    }

    fn on(level: &Level, players: usize) -> Self {
        let mut party = Self(Simulation::start(Self::setup(level, players)));
        party.wait(2);
        party
    }

    fn in_clearing(things: &[(usize, usize, char)], players: usize) -> Self {
        Self::on(&clearing(things), players)
    }

    /// Bo has walked under a snatcher, and lies some steps east of the others.
    fn with_bo_down(players: usize) -> Self {
        let mut party = Self::in_clearing(&[(17, 9, 'S')], players);
        party.fall(BO, E);
        party
    }

    fn view(&self, seat: usize) -> View<'_> {
        self.0.clients()[seat].view()
    }

    fn act(&mut self, seat: usize, action: Action) -> &mut Self {
        self.0.act(self.view(seat).you(), action);
        self.wait(1)
    }

    fn say(&mut self, seat: usize, line: &str) -> &mut Self {
        self.0.client_mut(self.view(seat).you()).unwrap().say(line);
        self.wait(1)
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.0.advance());
        self
    }

    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        let is_over = (0..2000).any(|_| is_done(self.wait(1)));
        assert!(is_over, "it never happened:\n{}", self.screen(ADA, GLYPHS).text());
        self
    }

    fn fall(&mut self, seat: usize, way: Direction) -> &mut Self {
        self.act(seat, Move(way)).until(|it| it.view(seat).status() == Status::Downed)
    }

    fn reach_friend(&mut self, seat: usize) -> &mut Self {
        self.act(seat, Move(E)).until(|it| it.view(seat).interaction().is_some()).act(seat, Stop)
    }

    fn walk_to(&mut self, seat: usize, col: i32) -> &mut Self {
        let way = if self.view(seat).at().tile().col < col { E } else { W };
        self.act(seat, Move(way)).until(|it| it.view(seat).at().tile().col == col).act(seat, Stop)
    }

    /// A seat's client, which knows the players by these names.
    fn client(&self, seat: usize, names: [&str; 4]) -> Client {
        let mut client = self.0.clients()[seat].clone();
        let naming = |(it, name): (&Client, &str)| SyncEvent::Named { id: it.you(), name: name.to_owned() };
        let events = self.0.clients().iter().zip(names).map(naming).collect();
        client.receive(&Packet { tick: client.view().now(), applied: None, events });
        client
    }

    fn screen(&self, seat: usize, display: Display) -> Player {
        screen_of(&self.client(seat, NAMES), Theme::new(display, &Settings::default()), (80, 23))
    }

    /// What a seat hears of the next ticks.
    fn hear(&mut self, seat: usize, ticks: u32) -> Samples {
        let mut mixer = Mixer::new(100);
        let tick = |_| {
            mixer.apply(&MixerCommand::Cues(CueFrame::of(&self.view(seat))));
            self.wait(1);
            mixer.next_ticks(1)
        };
        (0..ticks).flat_map(tick).collect()
    }
}

fn screen_of(client: &Client, theme: Theme, (width, height): (u16, u16)) -> Player {
    let mut player = Fixture::default().open(None);
    let mut animator = Animator::default();
    player.frame = Buffer::empty(Rect::new(0, 0, width, height));
    animator.settle(client);
    let area = player.frame.area;
    let keys = Settings::default().bindings();
    let mut pixel_renderer = RasterRenderer::default();
    GameFrame::new(client, &animator)
        .draw(&mut Canvas::new(&mut player.frame, theme, &keys, &mut pixel_renderer), area);
    theme.finish(&mut player.frame);
    player
}

/// Where a text last shows above the message line, which for a name is its label and not the strip.
#[track_caller]
fn label(screen: &Player, text: &str) -> (i32, i32) {
    let place = |y: u16| {
        let row = screen.row(y);
        row.rfind(text).map(|index| (row[..index].chars().count() as i32, y.into()))
    };
    (1..screen.frame.area.height - 1).rev().find_map(place).unwrap_or_else(|| panic!("no {text}:\n{}", screen.text()))
}

#[test]
fn each_friend_has_a_row_in_the_strip_and_a_name_over_their_head_in_their_seats_colour() {
    let mut party = Party::in_clearing(&[], 4);
    party.walk_to(BO, 14).walk_to(CY, 3).act(3, Move(S)).wait(30).act(3, Stop);
    for (display, colour_blind) in PICTURES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let theme = Theme::new(display, &Settings { colour_blind, ..Settings::default() });
        let mut screen = screen_of(&party.client(ADA, NAMES), theme, (80, 23));
        for (seat, name) in NAMES.into_iter().enumerate().skip(1) {
            assert!(screen.row(seat as u16).starts_with(&format!(" {name} ■■■■■ ")), "{}", screen.text());
            let at = label(&screen, name);
            assert!(at.1 > 3 && screen.cell(at).fg == theme.resolve(theme.palette.seat(seat)), "{}", screen.text());
        }
        assert!(label(&screen, "Cy").0 < label(&screen, "Di").0 && label(&screen, "Di").0 < label(&screen, "Bo").0);
        screen.sees_no("Ada");
    }
}

#[test]
fn the_seats_differ_at_every_depth_and_without_colour_the_player_alone_is_a_block() {
    for (palette, depth) in
        [&Palette::USUAL, &Palette::COLOUR_BLIND].into_iter().flat_map(|it| DEPTHS.map(|depth| (it, depth)))
    {
        let theme = Theme::new(Display { depth, ..GLYPHS }, &Settings::default());
        let colours: std::collections::HashSet<Color> = (0..4).map(|seat| theme.resolve(palette.seat(seat))).collect();
        assert_eq!(colours.len(), if depth == Depth::None { 1 } else { 4 });
    }
    let mut party = Party::in_clearing(&[], 2);
    let screen = party.walk_to(BO, 14).screen(ADA, Display { depth: Depth::None, ascii: true, ..GLYPHS });
    let own = screen.at();
    let (x, y) = label(&screen, "Bo");
    let is_a_block = |at| screen.cell(at).modifier.contains(Modifier::REVERSED);
    assert!(is_a_block(own) && screen.cell((x + 1, y + 1)).symbol() == "@" && !is_a_block((x + 1, y + 1)));
    assert!(screen.text().is_ascii() && !screen.shows("?"), "{}", screen.text());
}

#[test]
fn a_friends_lantern_shows_what_it_lights_in_their_own_tint() {
    let mut party = Party::in_clearing(&[(2, 9, 'f')], 2);
    party.act(ADA, Look(E)).act(BO, Look(E)).screen(ADA, GLYPHS).sees_no("✿");
    let dark = PICTURES.map(|it| party.screen(ADA, it));
    party.act(BO, Look(W)).screen(ADA, GLYPHS).sees("✿");
    for (display, dark) in PICTURES.into_iter().zip(dark) {
        let [theirs, own] = [ADA, BO].map(|seat| party.screen(seat, display));
        let at = if display == GLYPHS { (own.at().0 - 8, own.at().1 + 1) } else { (31, 12) };
        let [dark, theirs, own] = [&dark, &theirs, &own].map(|screen| match screen.cell(at).bg {
            Color::Rgb(red, _, blue) => (i32::from(red), i32::from(blue)),
            other => panic!("{other}"),
        });
        assert!(theirs.0 > dark.0 + 25 && theirs.1 - theirs.0 > own.1 - own.0 + 15, "{dark:?} {theirs:?} {own:?}");
    }
}

#[test]
fn a_far_friend_is_a_direction_and_a_health_at_the_edge_of_any_screen() {
    let mut party = Party::on(&level(&[&format!("{0}@{0}>", "=".repeat(60))], "watcher: false"), 2);
    party.walk_to(BO, 90);
    for (display, size) in PICTURES.into_iter().flat_map(|it| [(it, (80, 23)), (it, (300, 30))]) {
        let screen = |seat| screen_of(&party.client(seat, NAMES), Theme::new(display, &Settings::default()), size);
        let map = if display == GLYPHS && size.0 > 110 { size.0 - 28 } else { size.0 };
        assert_eq!(label(screen(ADA).sees("far →"), "Bo 100 →").0, i32::from(map) - 8);
        assert_eq!(label(screen(BO).sees("far ←"), "← Ada 100").0, 0);
    }
}

#[test]
fn both_players_see_a_fall_a_revive_and_its_progress() {
    let mut party = Party::with_bo_down(2);
    for display in PICTURES {
        party.screen(ADA, display).sees("Bo has fallen! →").sees("Bo  DOWN 30s").sees("Bo 30s");
        party.screen(BO, display).sees(" DOWN ").sees("30 s").sees("Your lantern still turns");
    }
    party.wait(150).screen(ADA, GLYPHS).sees("_@_").sees("Bo is down → Get there within 25 s.");
    party.reach_friend(ADA).screen(ADA, GLYPHS).sees("Press f to raise Bo.");
    party.act(ADA, Interact).wait(30);
    let half = Display { depth: Depth::Basic, ..GLYPHS };
    party.screen(ADA, half).sees("Raising Bo.").sees("Bo ■■■···");
    party.screen(BO, half).sees("Ada is raising you.").sees("■■■···").sees("helping");
    party.wait(31).screen(ADA, GLYPHS).sees("You raise Bo.").sees_no("DOWN");
    party.screen(BO, GLYPHS).sees("Ada raises you.").sees("FRAIL");
}

#[test]
fn a_held_friend_calls_for_help() {
    let mut party = Party::in_clearing(&[(14, 9, 'R')], 2);
    party.act(BO, Move(E)).until(|it| it.view(BO).is_held());
    party.screen(ADA, GLYPHS).sees("HELD").sees("Bo is held →");
    party.reach_friend(ADA).screen(ADA, GLYPHS).sees("Press f to free Bo.");
    party.act(ADA, Interact).wait(10).screen(ADA, GLYPHS).sees("Pulling Bo free.");
    party.wait(25).screen(BO, GLYPHS).sees("Ada pulls you free.");
}

#[test]
fn a_player_who_is_lost_sees_through_a_friends_eyes_and_is_not_drawn() {
    let mut party = Party::with_bo_down(3);
    party.walk_to(CY, 3).until(|it| it.view(BO).status() == Status::Lost);
    party.screen(ADA, GLYPHS).sees("Bo is lost.").sees("Bo lost");
    for display in PICTURES {
        party.screen(BO, display).sees(" LOST  Watching Ada").sees("f watches the next");
    }
    let mut screen = party.act(BO, Interact).screen(BO, GLYPHS);
    let figures = (1..22).map(|y| screen.row(y).matches('@').count()).sum::<usize>();
    assert_eq!(figures, 2, "{}", screen.sees("Watching Cy").text());
}

#[test]
fn a_player_who_has_escaped_watches_the_rest() {
    let mut party = Party::on(&level(&["@=====>"], "watcher: false"), 2);
    party.act(BO, Move(E)).until(|it| it.view(BO).status() == Status::Escaped);
    party.screen(BO, GLYPHS).sees(" ESCAPED  Watching Ada").sees("You are out. Ada is not.").sees_no("the next");
    party.screen(ADA, GLYPHS).sees("Bo is out of the woods.").sees("Bo escaped");
}

#[test]
fn a_mark_names_its_creature_leaves_it_in_sight_and_goes() {
    let mut party = Party::in_clearing(&[(14, 9, 'f')], 2);
    party.act(BO, Look(E)).act(BO, Point);
    for display in PICTURES {
        party.screen(ADA, display).sees(" Bo: flower ");
    }
    party.screen(ADA, GLYPHS).sees("✿").sees("»").sees("«");
    party.wait(30).act(BO, Look(N)).act(BO, Point).screen(ADA, GLYPHS).sees(" Bo: here ").sees_no("flower");
    party.wait(160).screen(ADA, GLYPHS).sees_no("here");
}

#[test]
fn chat_shows_its_newest_lines_whole_and_fades() {
    let mut party = Party::in_clearing(&[], 2);
    let long = "word ".repeat(23) + "last!";
    party.say(BO, "first").say(ADA, "second");
    for display in PICTURES {
        let screen = party.screen(ADA, display);
        assert_eq!([label(&screen, "Bo: first"), label(&screen, "Ada: second")], [(1, 20), (1, 21)]);
    }
    let mut screen = party.say(BO, &long).screen(ADA, GLYPHS);
    assert_eq!(screen.sees("last!").sees("second").sees_no("first").text().matches("word").count(), 23);
    let ink = |party: &Party| party.screen(ADA, GLYPHS).cell((6, 18)).fg;
    let fresh = ink(&party);
    assert_ne!(ink(party.wait(260)), fresh);
    party.screen(ADA, GLYPHS).sees("second");
    party.wait(30).screen(ADA, GLYPHS).sees_no("second").sees("last!");
}

#[test]
fn no_word_of_the_party_covers_a_creature_a_tell_or_a_log() {
    // All are in the lantern's light, where the chat lies.
    let things = [(4, 16, 'f'), (6, 17, 'o'), (9, 18, 'S'), (11, 17, 'Q')];
    for display in PICTURES {
        let screen = |things: &[_], talks: bool| {
            let mut party = Party::in_clearing(things, 2);
            party.act(ADA, Look(S)).act(BO, Look(S));
            party.say(BO, &"x".repeat(if talks { 85 } else { 0 })).say(ADA, if talks { "xxx" } else { "" });
            party.screen(ADA, display).frame
        };
        let bare = screen(&[], true);
        let quiet = screen(&things, false);
        let talking = screen(&things, true);
        let empty = screen(&[], false);
        let shows_a_thing = |&at: &Position| quiet[at] != empty[at] && at.y < 22;
        let at_risk: Vec<_> =
            quiet.area.positions().filter(shows_a_thing).filter(|&at| bare[at].symbol() == "x").collect();
        assert!(at_risk.len() > 10 && talking != quiet, "{}", at_risk.len());
        for at in at_risk {
            assert_eq!(talking[at], quiet[at], "{at} in {talking:?}");
        }
    }
}

#[test]
fn control_characters_in_names_and_chat_are_replaced_at_any_size() {
    let mut party = Party::with_bo_down(4);
    party.say(CY, "\u{1b}[2J{jump} 森🌲e\u{301}").act(CY, Point);
    let client = party.client(ADA, ["Ada", "{jump}@\u{1b}]0;x", &"森".repeat(16), "\u{301}"]);
    for display in PICTURES {
        let theme = Theme::new(display, &Settings::default());
        let mut screen = screen_of(&client, theme, (80, 23));
        screen.sees("{jump}@\u{fffd}]0;x has fallen!").sees("\u{fffd}[2J{jump}").sees_no("space");
        assert!(!screen.text().contains('\u{1b}'));
        for size in [(40, 12), (41, 13), (400, 12), (40, 150)] {
            screen_of(&client, theme, size).sees("DOWN");
        }
    }
}

#[test]
fn a_quirkymals_timer_keeps_off_its_sprite_at_every_size() {
    let screen = |things: &[_], size| {
        let mut game = Simulation::new(&clearing(things), 1);
        game.step(&[]);
        screen_of(&game.clients()[0], Theme::new(Display::BEST, &Settings::default()), size)
    };
    for (size, row) in [(80, 23), (120, 39), (160, 59), (240, 95)].into_iter().flat_map(|it| [(it, 9), (it, 10)]) {
        let bare = screen(&[], size);
        let screen = screen(&[(12, row, 'Q')], size);
        let (x, y) = screen.find("30s").unwrap();
        let differs = |y: i32| (x - 20..x + 20).filter(|&x| screen.cell((x, y)) != bare.cell((x, y))).count();
        assert!(differs(y) == 3 && differs(y + 1) == 0 && differs(y - 2) > 0, "{size:?}:\n{}", screen.text());
    }
}

fn ending_of(party: &Party, seat: usize) -> Player {
    let mut player = Fixture::default().open(None);
    let client = party.client(seat, NAMES);
    let last_seconds = InstantReplay::new(&client);
    player.app.push_screen(EndScreen::new(
        client,
        last_seconds,
        woodlands_party::profile::Awards::default(),
        None,
        player.now,
    ));
    player.refresh();
    player
}

#[test]
fn the_ending_shows_each_players_fate_and_who_raised_whom() {
    let mut party = Party::on(&level(&["====S======@======S========>"], "watcher: false"), 3);
    party.fall(BO, E).reach_friend(ADA).act(ADA, Interact).wait(62);
    party.fall(CY, W).act(BO, Move(E)).act(ADA, Move(E));
    let mut ending = ending_of(party.until(|it| it.0.outcome().is_some()), CY);
    ending
        .sees("2 of 3 escaped.")
        .sees("Escaped. Raised Bo.")
        .sees("Escaped. Fell once.")
        .sees("Taken by the snatcher.");
    ending.sees("back to the lobby").sees_no("replay").wait(400).press("enter").sees("Mind where you look");
}

#[test]
fn a_party_that_all_fell_is_shown_what_killed_it() {
    let mut party = Party::in_clearing(&[(17, 9, 'S')], 2);
    party.act(ADA, Move(E)).act(BO, Move(E)).until(|it| it.0.outcome().is_some());
    let mut ending = ending_of(&party, BO);
    assert_eq!(ending.sees("Nobody is left standing.").text().matches("Taken by the snatcher.").count(), 2);
    ending.sees("The snatcher: ");
}

#[test]
fn help_has_a_page_on_playing_together() {
    let mut player = Fixture::default().open(None);
    player.press("?").sees("tab playing together").press("tab").sees("g  point").sees("A hollow log holds two");
    player.sees("not even for this page.").press("tab").sees("walk diagonally");
}

#[test]
fn the_viewer_goes_from_one_players_eyes_to_the_next() {
    let mut player = Fixture::default().open(None);
    let setup = Party::setup(&clearing(&[(17, 9, 'S')]), 3);
    let path = player.home.path().join("party.session");
    let about = SessionInfo::new(&setup, None);
    let mut party = Party(Simulation::on(Host::new(setup, about)));
    party.0.host.record_to(std::fs::File::create(&path).unwrap(), &path);
    party.fall(BO, E).wait(10).0.host.save().unwrap();
    player.reopen(StartScreen::Replay(Session::open(path).unwrap(), u32::MAX, Some(PlayerId(2))));
    player.sees("as Player 3").press("tab").sees("as Player 1").sees("Player 2 has fallen");
    player.press("tab").sees("as Player 2").sees("You are down").press("home").sees("Health").sees("×");
    player.press("t").sees("Only a game that was played alone");
}

#[test]
fn a_friends_steps_fall_mark_and_words_are_heard_from_their_side() {
    let heard = |act: fn(&mut Party) -> &mut Party| {
        let mut party = Party::in_clearing(&[], 2);
        act(party.walk_to(BO, 14).wait(2)).hear(ADA, 24)
    };
    let woods = heard(|it| it.wait(1));
    let apart = |samples: Samples, from: &Samples| -> Samples {
        samples.iter().zip(from).map(|(a, b)| [a[0] - b[0], a[1] - b[1]]).collect()
    };
    for sound in [heard(|it| it.act(BO, Move(E))), heard(|it| it.act(BO, Point))] {
        let sound = apart(sound, &woods);
        assert!(loudness(&sound) > -70.0 && level_at(1, &sound) > level_at(0, &sound) + 3.0, "{}", loudness(&sound));
    }
    assert!(loudness(&apart(heard(|it| it.say(BO, "hello")), &woods)) > -60.0);
    let fall = Party::with_bo_down(2).hear(ADA, 24);
    assert!(loudness(&fall) > loudness(&woods) + 10.0);
}

#[test]
fn a_guests_own_session_replays_from_when_they_came() {
    let mut player = Fixture::default().open(None);
    let mut party = Party::in_clearing(&[], 2);
    let mut guest = party.wait(90).client(BO, NAMES);
    let mut recorder = GuestRecorder::begin(&player.folders().sessions(), &guest, false).unwrap();
    for tick in 92..150 {
        let said = SyncEvent::Said { by: PlayerId::FIRST, text: format!("tick {tick}") };
        let packet = Packet { tick: Ticks(tick), applied: None, events: vec![said] };
        guest.receive(&packet);
        recorder.packet(&guest, &packet);
    }
    recorder.close().unwrap();
    player.reopen(StartScreen::Title).goes_to("Replays").sees("together, unfinished").sees_no("continue");
    player.press("enter space home").sees("0:03.06").sees("Ada: tick 92").sees_no("tab").sees_no("take over");
    player.press("end").sees("Ada: tick 149");
}

#[test]
fn the_names_of_friends_in_a_row_are_whole_and_never_touch() {
    for gap in 1..5 {
        let mut party = Party::in_clearing(&[], 4);
        party.walk_to(BO, 9 + gap).walk_to(CY, 9 + 2 * gap).walk_to(3, 9 + 3 * gap);
        for display in PICTURES {
            let client = party.client(ADA, ["Ada", "BoBoBo", "CyCyCy", "DiDiDi"]);
            let screen = screen_of(&client, Theme::new(display, &Settings::default()), (80, 23));
            let text = screen.text();
            let words = || text.split(|it: char| !it.is_ascii_alphabetic());
            let counts = ["BoBoBo", "CyCyCy", "DiDiDi"].map(|name| words().filter(|&word| word == name).count());
            assert_eq!(counts, [2; 3], "{text}");
        }
    }
}

#[test]
fn a_straggler_is_told_what_being_late_cost_and_not_that_a_fire_brought_them() {
    let mut party = Party::on(&super::camp::fork(), 2);
    party.act(BO, Move(E)).until(|it| !it.view(ADA).road().taken.is_empty()).wait(1);
    party.screen(ADA, GLYPHS).sees("You were brought along").sees_no("The fire");
    party.screen(BO, GLYPHS).sees("Ada was brought along");
}
