//! The painter's bytes, played into a terminal emulator, give exactly the frame.

use ratatui::style::{Color, Modifier, Style};
use unicode_width::UnicodeWidthStr;
use woodlands_output::painter::{Fidelity, OTHER_HALVES, Painter};
use woodlands_output::render::position_hash;
use woodlands_output::render::raster::QUADRANTS;

use super::*;
use crate::ui::frame_scheduler::FrameScheduler;

struct Emulator {
    painter: Painter,
    terminal: vt100::Parser,
}

impl Emulator {
    fn new(area: Rect) -> Self {
        Self {
            painter: Painter::default(),
            terminal: vt100::Parser::new(area.height.try_into().unwrap(), area.width.try_into().unwrap(), 0),
        }
    }

    /// Shows a frame, checks every cell, and says how many bytes that took.
    fn show(&mut self, frame: &Buffer) -> usize {
        let bytes = self.painter.paint(frame, Fidelity::Exact).to_vec();
        self.terminal.process(&bytes);
        for y in 0..frame.area.height {
            let mut x = 0;
            while x < frame.area.width {
                let wanted = &frame[(x, y)];
                let shown = self.terminal.screen().cell(y, x).unwrap();
                let place = (x, y, frame.area);
                assert_eq!(shown.contents().trim(), wanted.symbol().trim(), "{place:?}");
                let has = |modifier| wanted.modifier.contains(modifier);
                assert_eq!(
                    (shown.bgcolor(), shown.inverse()),
                    (colour(wanted.bg), has(Modifier::REVERSED)),
                    "{place:?}"
                );
                if wanted.symbol() != " " || shown.inverse() {
                    let ink = (colour(wanted.fg), has(Modifier::BOLD), has(Modifier::DIM));
                    assert_eq!((shown.fgcolor(), shown.bold(), shown.dim()), ink, "{place:?}");
                }
                x += wanted.symbol().width() as u16;
            }
        }
        assert_eq!(self.painter.paint(frame, Fidelity::Exact), b"", "an unchanged frame writes nothing");
        bytes.len()
    }
}

fn colour(colour: Color) -> vt100::Color {
    match colour {
        Color::Rgb(red, green, blue) => vt100::Color::Rgb(red, green, blue),
        Color::Indexed(index) => vt100::Color::Idx(index),
        _ => vt100::Color::Default,
    }
}

fn random_style(dice: u32) -> Style {
    let colour = |dice: u32| {
        let value = (dice / 4) as u8;
        [Color::Reset, Color::Indexed(value % 16), Color::Indexed(value), Color::Rgb(value, 7, 200)][dice as usize % 4]
    };
    let modifiers =
        [Modifier::empty(), Modifier::BOLD, Modifier::DIM, Modifier::REVERSED, Modifier::REVERSED | Modifier::BOLD];
    Style::reset().fg(colour(dice)).bg(colour(dice >> 10)).add_modifier(modifiers[dice as usize % 5])
}

/// A window on an endless random picture.
fn window(area: Rect, (left, top): (i32, i32), seed: u32) -> Buffer {
    let mut frame = Buffer::empty(area);
    for at in area.positions() {
        let dice = position_hash(left + i32::from(at.x), top + i32::from(at.y), seed);
        frame[at].set_symbol([" ", " ", "a", "▓", "✿", "ö", "@"][dice as usize % 7]).set_style(random_style(dice));
    }
    frame
}

#[test]
fn random_frames_that_scroll_slide_and_hold_wide_characters_come_out_exactly() {
    for seed in 0..120 {
        let roll = |turn: i32, what: i32, sides: u16| (position_hash(turn, what, seed) % u32::from(sides)) as u16;
        let area = Rect::new(0, 0, 2 + roll(0, 0, 40), 2 + roll(0, 1, 14));
        let mut corner = (0, 0);
        let mut emulator = Emulator::new(area);
        for turn in 1..30 {
            let (across, down) =
                [(0, 0), (1, 0), (-1, 0), (2, 0), (-2, 0), (0, 1), (0, -1), (1, 1)][usize::from(roll(turn, 0, 8))];
            corner = (corner.0 + across, corner.1 + down);
            let mut frame = window(area, corner, seed);
            for word in 0..i32::from(roll(turn, 1, 3)) {
                let text = ["森の道", "e\u{301}", "a🌲b", "x"][usize::from(roll(turn, 10 + word, 4))];
                let row = (roll(turn, 2, area.height) + word as u16) % area.height;
                frame.set_string(roll(turn, 20 + word, area.width), row, text, random_style(seed));
            }
            emulator.show(&frame);
        }
    }
}

#[test]
fn one_accented_letter_replaces_another() {
    let mut emulator = Emulator::new(Rect::new(0, 0, 2, 2));
    for letter in ["e\u{301}.", "a\u{300}."] {
        assert!(emulator.show(&Buffer::with_lines([letter, ".."])) > 0);
    }
}

#[test]
fn a_picture_that_has_only_moved_costs_a_fraction_of_a_new_one() {
    let area = Rect::new(0, 0, 80, 24);
    let mut emulator = Emulator::new(area);
    let whole = emulator.show(&window(area, (0, 0), 1));
    for corner in [(1, 0), (1, 1), (-1, 1), (-1, 0)] {
        assert!(emulator.show(&window(area, corner, 1)) < whole / 4, "{corner:?}");
    }
}

#[test]
fn rows_that_have_moved_are_scrolled_between_any_that_stay() {
    let area = Rect::new(0, 0, 80, 40);
    for band in [Rect::new(0, 0, 80, 20), Rect::new(0, 9, 80, 20), Rect::new(0, 20, 80, 20)] {
        let mut emulator = Emulator::new(area);
        let mut frame = window(area, (0, 0), 1);
        let bytes = [0, 1, 0].map(|top| {
            frame.merge(&window(band, (0, top), 2));
            emulator.show(&frame)
        });
        assert!(bytes[1].max(bytes[2]) < bytes[0] / 25, "{bytes:?} for {band}");
    }
}

#[test]
fn a_game_comes_out_exactly_at_every_colour_depth() {
    for depth in DEPTHS {
        let fixture = Fixture { display: Display { depth, ascii: false, ..GLYPHS }, ..Fixture::default() };
        let mut player = fixture.open(Level::built_in("the-long-way-home").as_ref());
        let mut emulator = Emulator::new(player.frame.area);
        for key in ["D", "up", "D", "S", "D", "W", "p", "?"] {
            player.press(key);
            for _ in 0..12 {
                emulator.show(&player.wait(80).frame);
            }
        }
    }
}

/// The most by which a channel of any quarter of a cell is out on the terminal. Text must be exact.
fn worst_error(emulator: &Emulator, frame: &Buffer, area: Rect) -> u8 {
    let block = |symbol: &str| QUADRANTS.into_iter().chain(OTHER_HALVES).find(|&(glyph, _)| symbol.starts_with(glyph));
    let quarters = |symbol: &str, ink, paper| {
        let inked = block(symbol).map_or(0, |(_, inked)| inked);
        [8, 4, 2, 1].map(|bit| match if inked & bit == 0 { paper } else { ink } {
            vt100::Color::Rgb(red, green, blue) => [red, green, blue],
            _ => [255; 3],
        })
    };
    let error = |at: ratatui::layout::Position| {
        let wanted = &frame[at];
        let shown = emulator.terminal.screen().cell(at.y, at.x).unwrap();
        let is_pixels = |text: &str| text.trim().is_empty() || block(text).is_some();
        if wanted.symbol() != shown.contents() && !(is_pixels(wanted.symbol()) && is_pixels(shown.contents())) {
            return u8::MAX;
        }
        let wanted = quarters(wanted.symbol(), colour(wanted.fg), colour(wanted.bg));
        let shown = quarters(shown.contents(), shown.fgcolor(), shown.bgcolor());
        wanted.as_flattened().iter().zip(shown.as_flattened()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
    };
    area.positions().map(error).max().unwrap()
}

fn in_pixels() -> Player {
    let mut player = Fixture { display: Display::BEST, ..Fixture::default() }
        .open(Some(&Level::generate(1, woodlands_core::common::Difficulty::Normal)));
    player.resize(120, 40);
    player
}

#[test]
fn the_pixel_picture_walks_in_150_kb_a_second_and_stands_in_20_with_no_colour_far_out() {
    let mut player = in_pixels();
    let mut emulator = Emulator::new(Rect::new(0, 0, 120, 40));
    emulator.show(&player.frame);
    for (key, most) in [("d", 150_000), ("c", 150_000), ("x", 20_000)] {
        let mut bytes = [0; 2];
        for tick in 0..60 {
            let painted = emulator.painter.paint(&player.press(key).wait(33).frame, Fidelity::Within(usize::MAX));
            emulator.terminal.process(painted);
            // The first second has the turn in it.
            bytes[tick / 30] += painted.len();
            // A sixteenth of the brightness, and 8 more on the move or 4 at rest.
            assert!(
                worst_error(&emulator, &player.frame, player.frame.area)
                    <= if key == "x" && tick >= 30 { 20 } else { 24 }
            );
        }
        assert!((1..most).contains(&bytes[1]), "{key}: {bytes:?}");
    }
}

/// Follows the status bar's arrow for ten seconds, as the benchmark does, with a key between every two ticks.
#[test]
fn a_winding_trail_is_walked_in_150_kb_a_second() {
    let mut player = in_pixels();
    let mut frame_scheduler = FrameScheduler::new((120, 40), player.now);
    let mut terminal = Emulator::new(player.frame.area).terminal;
    let mut bytes = 0;
    let mut ways = std::collections::BTreeSet::new();
    for step in 0..=600 {
        let now = Duration::from_micros(16_667) * step;
        let bar = terminal.screen().rows(0, 120).next().unwrap();
        let way = "↑↗→↘↓↙←↖".chars().zip("wedcszaq".chars()).find(|&(arrow, _)| bar.contains(arrow));
        if let Some((_, key)) = way.filter(|_| step % 2 == 1) {
            player.app.input(UiEvent::Key(KeyStroke::of(Key::Char(key))), now);
            ways.insert(key);
        }
        let painted = frame_scheduler.next_frame(&mut player.app, now).unwrap_or_default().0;
        terminal.process(painted);
        bytes += if step > 0 { painted.len() } else { 0 };
    }
    println!("{} bytes a second", bytes / 10);
    assert!(ways.len() > 2 && (50_000..150_000).contains(&(bytes / 10)), "{ways:?}, {bytes}");
}

#[test]
fn a_picture_stopped_in_mid_walk_is_repainted_exactly_and_then_no_frame_is_due() {
    let mut player = in_pixels();
    let mut emulator = Emulator::new(Rect::new(0, 0, 120, 40));
    let mut frame_scheduler = FrameScheduler::new((120, 40), player.now);
    let mut now = player.now;
    for key in ['d'; 20].into_iter().chain(['p']) {
        now += Duration::from_millis(34);
        player.app.input(UiEvent::Key(KeyStroke::of(Key::Char(key))), now);
        emulator.terminal.process(frame_scheduler.next_frame(&mut player.app, now).unwrap_or_default().0);
    }
    now = frame_scheduler.wake_at(now).expect("a frame is owed");
    let mending = frame_scheduler.next_frame(&mut player.app, now).unwrap().0;
    emulator.terminal.process(mending);
    assert!(!mending.is_empty() && frame_scheduler.wake_at(now).is_none());
    player.app.draw(&mut player.frame);
    assert!(worst_error(&emulator, &player.frame, player.frame.area) <= 20);
}

#[test]
fn on_a_slow_link_no_row_is_starved_while_the_lantern_swings() {
    let mut player = in_pixels();
    let mut emulator = Emulator::new(Rect::new(0, 0, 120, 40));
    emulator.show(&player.frame);
    let mut wrong_for = [0; 40];
    for key in ["up", "left", "down", "right"].into_iter().cycle().take(32) {
        let frame = &player.press(key).wait(70).frame;
        for (y, wrong_for) in (0..).zip(&mut wrong_for) {
            let is_wrong = worst_error(&emulator, frame, Rect::new(0, y, 120, 1)) > 60;
            *wrong_for = if is_wrong { *wrong_for + 1 } else { 0 };
        }
        let before = emulator.terminal.screen().rows_formatted(0, 120).collect::<Vec<_>>();
        emulator.terminal.process(emulator.painter.paint(frame, Fidelity::Within(2250)));
        for (y, row) in emulator.terminal.screen().rows_formatted(0, 120).enumerate() {
            wrong_for[y] *= usize::from(row == before[y]);
        }
        assert!(wrong_for.iter().all(|&frames| frames < 6), "{wrong_for:?}");
    }
}

#[test]
fn on_a_slow_link_text_and_the_players_row_stay_up_to_date() {
    let mut player = in_pixels();
    let mut emulator = Emulator::new(Rect::new(0, 0, 120, 40));
    emulator.show(&player.frame);
    for (step, keys) in ["d up", "d", "d", "d r", "d", "d"].into_iter().cycle().take(60).enumerate() {
        let painted = emulator.painter.paint(&player.press(keys).wait(50).frame, Fidelity::Within(2250));
        emulator.terminal.process(painted);
        let footer = emulator.terminal.screen().rows(0, 120).last().unwrap();
        assert_eq!(footer.trim_end(), player.row(39).trim_end(), "{step}");
        assert!(worst_error(&emulator, &player.frame, Rect::new(0, 20, 120, 1)) < 60, "{step}");
    }
}

#[test]
fn in_pixels_a_new_key_shows_at_once_and_a_held_one_within_a_tick() {
    let mut player = Fixture { display: Display::BEST, ..Fixture::default() }.open(None);
    player.press("down").sees("› The night").wait(30).press("down").sees("› The night").wait(36).sees("› Today");
    player.press("up").sees("› The night");
}

#[test]
fn a_frame_with_too_few_bytes_is_coarse_and_the_next_ones_finish_it() {
    let mut player = in_pixels();
    let mut emulator = Emulator::new(Rect::new(0, 0, 120, 40));
    emulator.show(&player.frame);
    let frame = &player.press("down").frame;
    let mut errors = Vec::new();
    while errors.is_empty() || emulator.painter.is_behind() {
        let painted = emulator.painter.paint(frame, Fidelity::Within(2500));
        assert!(painted.len() < 4000 && errors.len() < 30, "{}, {errors:?}", painted.len());
        emulator.terminal.process(painted);
        errors.push(worst_error(&emulator, frame, frame.area));
    }
    assert!(errors[0] > 20 && errors.last() <= Some(&20), "{errors:?}");
    emulator.show(frame);
}
