//! What is written for each kind of terminal.

use ratatui::style::Color;

use super::*;

/// `features` is no variable, but what tmux says of its terminal.
fn detect(variables: &str) -> Display {
    let pairs = || variables.split(' ').filter_map(|pair| pair.split_once('='));
    let var = |name: &str| pairs().find(|&(known, _)| known == name).map(|(_, value)| value.to_owned());
    Display::detect_with_tmux(var, &var("features").unwrap_or_default())
}

#[test]
fn the_colour_depth_is_read_from_the_environment() {
    let cases = [
        ("TERM=xterm-256color COLORTERM=truecolor", Depth::True),
        ("TERM=xterm COLORTERM=24bit", Depth::True),
        ("TERM=xterm-kitty", Depth::True),
        ("TERM=tmux-256color", Depth::Indexed),
        ("TERM=xterm-256color NO_COLOR=", Depth::Indexed),
        ("TERM=linux", Depth::Basic),
        ("TERM=screen.xterm-256color COLORTERM=truecolor STY=1.pts-0", Depth::Indexed),
        ("TERM=screen COLORTERM=truecolor STY=1.pts-0", Depth::Indexed),
        ("TERM=screen STY=1.pts-0", Depth::Basic),
        ("TERM=screen.xterm-kitty", Depth::Indexed),
        ("TERM=screen-256color COLORTERM=truecolor TMUX=/tmp/tmux features=focus,RGB\n", Depth::True),
        ("TERM=tmux-256color TMUX=/tmp/tmux features=RGB,title", Depth::True),
        ("TERM=xterm-256color COLORTERM=truecolor TMUX=/tmp/tmux features=focus,title", Depth::Indexed),
        ("TERM=tmux-256color COLORTERM=truecolor", Depth::Indexed),
        ("TERM=xterm-256color WT_SESSION=1f", Depth::True),
        ("TERM=tmux-256color WT_SESSION=1f TMUX=/tmp/tmux", Depth::Indexed),
        ("OS=Windows_NT", Depth::True),
        ("TERM=xterm-kitty COLORTERM=truecolor NO_COLOR=1", Depth::None),
        ("TERM=vt100", Depth::None),
    ];
    for (variables, depth) in cases {
        assert_eq!(detect(variables).depth, depth, "{variables}");
    }
}

#[test]
fn ascii_is_the_default_outside_utf_8_and_in_cjk_locales() {
    let plain = ["", "LANG=C", "LANG=fr_FR.ISO-8859-1", "LANG=en_GB.UTF-8 LC_ALL=POSIX"];
    let cjk = ["LANG=ja_JP.UTF-8", "LANG=en_GB.UTF-8 LC_CTYPE=zh_CN.utf8", "LC_ALL=ko_KR.UTF-8"];
    let rich = ["LANG=C.UTF-8", "LANG=ru_RU.utf8 LC_ALL=", "LC_CTYPE=UTF-8", "LANG=kok_IN.UTF-8"];
    for locale in plain.into_iter().chain(cjk).chain(rich) {
        assert_eq!(detect(&format!("TERM=xterm {locale}")).ascii, !rich.contains(&locale), "{locale}");
    }
}

#[test]
fn with_no_locale_the_terminal_decides_on_ascii() {
    let rich = ["OS=Windows_NT", "OS=Windows_NT TERM=xterm", "TERM=xterm-256color", "TERM=wezterm"];
    let plain = ["TERM=vt220", "TERM=tmux-256color", "TERM=screen-256color", "TERM=wezterm LANG=C"];
    for variables in rich.into_iter().chain(plain) {
        assert_eq!(detect(variables).ascii, plain.contains(&variables), "{variables}");
    }
}

#[test]
fn ascii_is_the_default_on_the_linux_console() {
    for term in ["linux", "linux-16color", "screen.linux"] {
        assert!(detect(&format!("TERM={term} LANG=C.UTF-8")).ascii, "{term}");
    }
}

/// The frames of a walk through every screen, and past every creature.
fn tour(display: Display) -> Vec<Buffer> {
    let fixture = || Fixture { display, ..Fixture::default() };
    let mut frames = Vec::new();
    let mut shoot = |player: &mut Player| frames.push(player.frame.clone());
    let mut player = fixture().run(Origin::DailyNight, &DOOMED);
    shoot(player.press("x").wait_for("Struggle!"));
    shoot(player.wait_for("You died").wait(400));
    shoot(player.wait_for("Your last seconds"));
    shoot(player.press("v"));
    Progress::update(&player.folders().progress(), |it| it.meet(woodlands_core::common::EnemyKind::in_bestiary()))
        .unwrap();
    for page in ["Mind where", "Levels", "Replays", "Scores", "The night", "Settings"] {
        shoot(player.reopen_on(display, StartScreen::Title).goes_to(page));
    }
    shoot(player.click("Rebind keys"));
    shoot(player.press("enter"));
    shoot(player.reopen_on(display, StartScreen::Title).press("?"));
    player.reopen_on(display, StartScreen::Title).goes_to("Bestiary");
    for _ in woodlands_core::common::EnemyKind::in_bestiary() {
        shoot(player.press("down"));
    }
    shoot(player.resize(20, 5));
    shoot(fixture().run(plain_night(), &["@==>"]).press("D").wait_for("The sun comes up"));
    shoot(fixture().play(&DOOMED).press("D").wait_for("Escaped"));
    shoot(fixture().open(Some(&campsite())).press("D").wait_for("By the fire"));
    for enemy in "FRSBQMKW!".chars() {
        let mut player = fixture().open(Some(&clearing(&[(10, 9, enemy), (12, 8, '~'), (12, 10, '#'), (13, 9, 'T')])));
        player.press("d");
        (0..8).for_each(|step| shoot(player.resize(112, [24, 45][step % 2]).wait(200)));
        shoot(player.press("esc"));
    }
    frames
}

#[test]
fn in_ascii_every_glyph_of_the_game_has_a_stand_in() {
    let plain = Display { ascii: true, ..GLYPHS };
    for (rich, plain) in tour(GLYPHS).iter().zip(tour(plain)) {
        for (rich, plain) in rich.content.iter().map(Cell::symbol).zip(plain.content.iter().map(Cell::symbol)) {
            assert!(plain.is_ascii() && (plain != "?" || rich == "?"), "{rich} is shown as {plain}");
        }
    }
}

#[test]
fn every_cell_sets_both_colours_at_the_terminals_depth_or_neither_without_colour() {
    for depth in DEPTHS {
        let fits = |colour| match colour {
            Color::Rgb(..) => depth == Depth::True,
            Color::Indexed(16..) => depth == Depth::Indexed,
            Color::Indexed(_) => depth == Depth::Basic,
            _ => depth == Depth::None && colour == Color::Reset,
        };
        for (index, frame) in tour(Display { depth, ascii: false, ..GLYPHS }).iter().enumerate() {
            let stray = frame.content.iter().find(|cell| !fits(cell.fg) || !fits(cell.bg));
            assert_eq!(stray, None, "{depth:?}, frame {index}");
        }
    }
}
