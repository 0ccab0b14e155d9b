//! Text stays text: typed, composed or pasted, in chat, names and invites.

use woodlands_party::party::HostCommand;

use super::party::Friends;
use super::*;
use crate::ui::input::{TextInput, TextOutcome};

fn pasted(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// The line that these bytes and then Enter give.
fn entered(bytes: &str) -> String {
    let mut input = TextInput::new(40);
    let outcome = parse(format!("{bytes}\r").as_bytes()).into_iter().find_map(|event| input.input(event));
    let Some(TextOutcome::Entered(text)) = outcome else { panic!("{bytes:?} gave {outcome:?}") };
    text
}

fn in_locale(locale: &str) -> Display {
    let detected = Display::detect(|name| (name == "LANG").then(|| locale.to_owned()));
    Display { depth: Depth::True, ..detected }
}

#[test]
fn text_is_what_the_terminal_delivered() {
    let phrase = format!("\x1b[0;1;{}u", ["26862"; 30].join(":"));
    let cases = [
        ("İßẞǅ森", "İßẞǅ森"),
        // The kitty protocol: an input method, Caps Lock with and without Shift, Option, and a key with two characters.
        ("\x1b[0;1;26862:26519u", "森林"),
        (&phrase, &"森".repeat(30)),
        ("\x1b[114;65;82u\x1b[114;65:2;82u\x1b[114;65:3u\x1b[114:82;66;114u", "RRr"),
        ("\x1b[97;3;229u\x1b[97;3u\x1b[98;;1604:1575u", "åلا"),
        // Terminals that send no text with a key.
        ("\x1b[114;65u\x1b[114;66u\x1b[49:33;2u\x1b[100;2u\x1b[68;2u\x1b[27;2;304~\x1b[57400u", "Rr!DDİ1"),
    ];
    for (bytes, text) in cases {
        assert_eq!(entered(bytes), text, "{bytes:?}");
    }
}

#[test]
fn the_windows_console_types_capitals_under_caps_lock() {
    use crossterm::event::{Event, KeyCode};
    let event = crate::ui::input::WindowsConsole::default()
        .translate(&Event::Key(KeyCode::Char('R').into()), std::time::Duration::ZERO);
    assert_eq!(event.and_then(UiEvent::text), Some('R'));
}

#[test]
fn editing_moves_and_deletes_by_whole_characters() {
    assert_eq!(entered("ae\u{301}\x7f"), "a");
    assert_eq!(entered("森e\u{301}c\x1b[D\x1b[Db\x1b[3~\x1b[H>\x1b[C-\x1b[F<"), ">森-bc<");
    assert_eq!(entered("\x7f\x1b[D\x1b[3~\x1b[Ca"), "a");
}

#[test]
fn a_paste_is_only_text_wherever_a_read_ends() {
    let paste = pasted("one\r\n\ttwo\x03\x1a\x7f\x1b[A\x1b森");
    assert_eq!(entered(&paste), "one two森");
    for cut in 0..paste.len() {
        let mut parser = Parser::default();
        let events = [parser.feed(&paste.as_bytes()[..cut]), parser.feed(&paste.as_bytes()[cut..])].concat();
        assert!(events.iter().all(|event| matches!(event, UiEvent::Text(_))), "cut at {cut}: {events:?}");
        assert_eq!(parser.feed(b"\x03"), [UiEvent::Quit]);
    }
}

#[test]
fn a_paste_that_never_ends_gives_the_keys_back_after_a_silence() {
    let mut parser = Parser::default();
    parser.feed(b"\x1b[200~one");
    assert!(parser.timeout().is_some());
    parser.flush();
    assert_eq!(parser.feed(b"\x03"), [UiEvent::Quit]);
}

#[test]
fn a_paste_outside_a_text_line_does_nothing() {
    assert_eq!(in_clearing(&[]).types(&pasted("d\rplease")).wait(500).sees_no("Paused").walked(), (0, 0));
}

#[test]
fn pasted_lines_stay_in_the_chat_line_whether_or_not_the_terminal_marks_the_paste() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren", "Ash"]);
    let start = friends.players[0].at();
    friends.types(0, &format!("\r{}", pasted("one\rplease wait\r")));
    friends.players[0].sees("Say one please wait");
    friends.types(0, "\r");
    friends.players[1].sees("Wren: one please wait");
    friends.types(0, "\rtwo\r\rplease\rwait\n");
    friends.players[1].sees("Wren: two");
    assert_eq!(friends.players[0].sees("Say please wait").sees_no("Walk on").at(), start);
}

#[test]
fn the_later_lines_of_a_pasted_name_are_not_keys() {
    let mut friends = Friends::in_lobby(&campsite(), &["Wren"]);
    friends.types(0, "\x1b[B\rRobin\r?\r");
    friends.players[0].sees("@ Robin").sees_no("Your name");
}

#[test]
fn a_half_typed_line_outlives_the_lobby_and_the_game() {
    let mut friends = Friends::in_lobby(&clearing(&[]), &["Wren", "Ash"]);
    friends.types(0, "\x1b[B\x1b[B\rwait, ");
    friends.tell(HostCommand::Start);
    let start = friends.players[0].at();
    friends.types(0, "please do");
    assert_eq!(friends.players[0].sees("Say wait, please do").at(), start);
    friends.types(0, "\r");
    friends.players[1].sees("Wren: wait, please do");
    friends.types(0, "\rgood ");
    friends.tell(HostCommand::Stop);
    friends.types(0, "game\r");
    friends.players[1].sees("At the edge").sees("Wren: good game");
}

#[test]
fn a_refused_name_gets_a_reason_and_an_unusable_one_is_not_kept() {
    let mut friends = Friends::in_lobby(&campsite(), &["Wren", "sam"]);
    friends.types(0, "\x1b[B\rRobin\r");
    for (name, why) in [("Bot 2", "kept for bots"), ("\u{2800}", "can be seen"), ("Bot", "kept for bots")] {
        friends.types(0, &format!("\r{name}\r"));
        friends.players[0].sees(why).sees("@ Robin");
        assert_eq!(Settings::load(&friends.players[0].folders().settings()).unwrap().name, "Robin");
    }
    friends.types(0, "\rS\u{430}m\r");
    friends.players[0].sees("That name is taken").sees("@ Robin");
    friends.players[1].sees_no("That name is taken");
}

#[test]
fn a_name_that_is_finished_during_a_game_is_kept_for_later() {
    let mut friends = Friends::in_lobby(&clearing(&[]), &["Wren"]);
    friends.types(0, "\x1b[B\rRo");
    friends.tell(HostCommand::Start);
    friends.types(0, "bin\r");
    friends.players[0].sees("cannot change during a game");
    assert_eq!(Settings::load(&friends.players[0].folders().settings()).unwrap().name, "Robin");
}

#[test]
fn a_party_can_talk_on_the_fire_and_map_pages() {
    for (level, has_map) in [(super::camp::camp(), true), (campsite(), false)] {
        let mut friends = Friends::playing(&level, &["Wren", "Ash"]);
        for who in 0..2 {
            friends.types(who, "D");
            friends.wait_for(who, "By the fire");
        }
        friends.wait(400);
        friends.players[0].sees("t talk");
        friends.types(0, "ttake 1 or 2?\r");
        friends.players[0].sees("By the fire").sees("Wren: take 1 or 2?").sees_no("yours");
        friends.players[1].sees("By the fire").sees("Wren: take 1 or 2?");
        if has_map {
            friends.types(1, "\t");
            friends.types(1, "tthe ridge\r");
            friends.players[1].sees("The road: leg").sees("Wren: take 1 or 2?").sees("Ash: the ridge");
        }
    }
}

#[test]
fn a_cjk_locale_draws_the_game_in_ascii_and_leaves_text_alone() {
    let mut friends = Friends::in_lobby(&clearing(&[]), &[]);
    friends.come_on("Яö", in_locale("ja_JP.UTF-8"));
    friends.types(0, "\x1b[B\x1b[B\rこんにちは é");
    friends.players[0].sees("こ ん に ち は  é");
    friends.types(0, "\r");
    friends.players[0].sees("Яö: こ ん に ち は  é");
    friends.tell(HostCommand::Start);
    assert!(friends.players[0].text().is_ascii());
    friends.types(0, "\r森é\r");
    friends.players[0].sees("Яö: 森 é");
}

#[test]
fn a_setting_turns_ascii_off_or_on_and_an_option_overrides_it() {
    let mut player = Fixture { display: in_locale("ja_JP.UTF-8"), ..Fixture::default() }.open(None);
    player.click("Settings").sees_no("←").click("ASCII only").sees("← off →").press("right").sees("< on >");
    let forced = Display { force_ascii: Some(false), ..in_locale("C") };
    let settings = Settings { ascii: Some(true), ..Settings::default() };
    Fixture { display: forced, ..Fixture::with(settings) }.open(None).sees("↑↓");
}

#[test]
fn an_invisible_name_is_replaced_and_one_that_looks_like_another_is_numbered() {
    for blank in ["\u{200b}\u{301}", "\u{3164}\u{2800}", "\u{115f}\u{a0}\u{feff}"] {
        Friends::in_lobby(&campsite(), &[blank]).players[0].sees("@ Guest 1");
    }
    for (first, twin) in [("sam", "\u{455}\u{430}m"), ("sam", "s\u{200b}am"), ("a b", "a  b"), ("Zoé", "Zoe\u{301}")] {
        let friends = Friends::in_lobby(&campsite(), &[first, twin]);
        let seat = friends.players[0].find("@ ").unwrap().1 as u16 + 1;
        assert!(friends.players[0].row(seat).contains(" 2 "), "{}", friends.players[0].text());
    }
}

#[test]
fn names_that_would_be_drawn_alike_get_their_seat_numbers() {
    let mut friends = Friends::playing(&clearing(&[]), &["Wren", "Alexandria East", "Alexandria West"]);
    friends.players[0].sees("Alexand…#2").sees("Alexand…#3");
    let mut friends = Friends::in_lobby(&clearing(&[]), &["森", "林"]);
    friends.come_on("Wren", in_locale("C"));
    friends.players[2].sees("@ ?#1").sees("@ ?#2");
}

#[test]
fn a_pasted_invite_stays_in_its_field_until_enter() {
    let mut player = Fixture::default().open(None);
    player.goes_to("Join").types(&pasted("Here it is:\rfern-owl@nowhere\r")).sees("Here it is: fern-owl@nowhere");
    player.sees_no("not an invite").press("enter").sees("it lacks its last part");
}
