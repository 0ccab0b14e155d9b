//! What each terminal's bytes mean.

use super::*;

/// Each event in a word: a key as in the settings, `^` for Shift, and `*` or `/` for a repeat or a release.
fn words(events: &[UiEvent]) -> String {
    let word = |event: &UiEvent| match *event {
        UiEvent::Key(KeyStroke { key, shift, phase, .. }) => {
            format!("{}{key}{}", if shift { "^" } else { "" }, ["", "*", "/"][phase as usize])
        }
        UiEvent::Click(at) => format!("Click{},{}", at.x, at.y),
        UiEvent::MouseMove(at) => format!("Point{},{}", at.x, at.y),
        other => format!("{other:?}"),
    };
    events.iter().map(word).collect::<Vec<_>>().join(" ")
}

/// `␛` stands for Esc.
const DIALECTS: &[(&str, &str)] = &[
    // Every terminal.
    ("dD!вВ \r\t\x7f", "d ^d ! в ^в space enter tab backspace"),
    ("\x03\x1a\x0c\x04", "Quit Suspend Resize OtherKey"),
    ("␛d␛␛[A␛в␛\x03", "esc d esc up esc в esc Quit"),
    ("␛[O␛[I␛[?62;4c␛[12;40R␛[?1;2$y", "FocusLost DeviceAttributes"),
    // xterm, tmux and GNU screen.
    ("␛[A␛OB␛[1;2C␛[1;5D␛[1;3A␛[Z", "up down ^right OtherKey OtherKey ^tab"),
    ("␛[H␛OF␛[1~␛[4~␛[5;2~␛[E␛OE␛[1;2E", "home end home end ^pageup centre centre ^centre"),
    ("␛OP␛[1;2Q␛O2S␛[15~␛[24~", "f1 ^f2 ^f4 f5 f12"),
    ("␛[27;5;1089~␛[27;5;99~␛[27;5;1103~␛[27;3;100~␛[27;2;68~␛[27;2;32~", "Quit Quit Suspend OtherKey ^d ^space"),
    ("␛[<0;3;4M␛[<0;3;4m␛[<39;1;1M␛[<65;1;1M␛[M #$", "Click2,3 Release Point0,0 Wheel(1) Click2,3"),
    // rxvt.
    (
        "␛[a␛[d␛Oa␛[7~␛[7$␛[8$␛[5^␛[11~␛Ou␛OM␛[32;3;4M",
        "^up ^left OtherKey home ^home ^end OtherKey f1 5 enter Click2,3",
    ),
    // The Linux console.
    ("␛[[A␛[[E␛[G␛[?6c", "f1 f5 centre DeviceAttributes"),
    // The kitty protocol.
    ("␛[?31u␛[?1u␛[100u␛[100;1:2u␛[100;5:3u", "ReleasesReported d d* d/"),
    ("␛[57441;2u␛[49:33;2;33u␛[57441;1:3u␛[49;1:3u", "Shift(true) ^! Shift(false) !/"),
    ("␛[57442;5u␛[968::99;5u␛[99;69u␛[99:67;6u␛[100;3u␛[100;9u", "Quit Quit OtherKey OtherKey OtherKey"),
    ("␛[57400;129u␛[57419u␛[57427~␛[57414u␛[13~␛[57376u␛[57428u␛[1;1:3A", "1 up centre enter f3 f13 OtherKey up/"),
];

#[test]
fn each_sequence_means_the_same_wherever_a_read_ends_and_swallows_no_later_key() {
    for (bytes, meaning) in DIALECTS {
        let bytes = format!("{}p", bytes.replace('␛', "\x1b")).into_bytes();
        for cut in 0..bytes.len() {
            let mut parser = Parser::default();
            let events = [parser.feed(&bytes[..cut]), parser.feed(&bytes[cut..])].concat();
            assert_eq!(words(&events), format!("{meaning} p"), "cut at {cut}");
        }
    }
}

#[test]
fn a_pause_in_the_input_ends_an_unfinished_sequence() {
    for (bytes, meaning) in [("\x1b", "esc"), ("\x1b[", "esc ["), ("\x1bO", "esc ^o"), ("\x1b[<35;1", "")] {
        assert_eq!(words(&parse(bytes.as_bytes())), meaning);
    }
}

#[test]
fn ctrl_c_is_heard_after_any_rubbish() {
    let long = [b"\x1b[".as_slice(), &[b'1'; 10_000]].concat();
    let starts: [&[u8]; 7] = [b"", b"\x1b", b"\x1bO", b"\x1b[[", b"\x1b[<99999999999;", b"\xf0\x9f", &long];
    for (start, byte) in starts.into_iter().flat_map(|start| (0..=255).map(move |byte| (start, byte))) {
        assert_eq!(parse(&[start, &[byte, 3]].concat()).last(), Some(&UiEvent::Quit), "{byte}");
    }
}
