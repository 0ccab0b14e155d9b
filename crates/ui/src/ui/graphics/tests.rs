//! The pacing of images, the choice of their resolution, and the terminal's answers.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use woodlands_output::render::canvas::Canvas;
use woodlands_output::render::raster::{Bitmap, RasterRenderer, Rgb};
use woodlands_output::render::theme::{Display, Theme};
use woodlands_output::render::{ImageLayer, SEE_THROUGH};
use woodlands_party::profile::{Key, Settings};

use super::commands::{FENCE, FRAME_IDS, QUERY_ID};
use super::{ImageSender, ResolutionTuner, delete_images, is_safe_to_ask};
use crate::ui::input::{ImageAnswer, KeyStroke, Parser, UiEvent};

const MS: Duration = Duration::from_millis(1);
const SCREEN: Rect = Rect::new(0, 0, 4, 2);

/// A frame that is all picture, with `draw` over it.
fn frame(column: i32, draw: impl FnOnce(&mut Canvas)) -> (Buffer, ImageLayer) {
    let settings = Settings::default();
    let keys = settings.bindings();
    let mut buffer = Buffer::empty(SCREEN);
    let mut layer = ImageLayer::new(column);
    let mut renderer = RasterRenderer::default();
    let bitmap = Bitmap::filled(2 * i32::from(SCREEN.width), 2 * i32::from(SCREEN.height), Rgb(200, 200, 200));
    let theme = Theme::new(Display::BEST, &settings);
    let mut canvas = Canvas::new(&mut buffer, theme, &keys, &mut renderer).with_image(&mut layer);
    canvas.show(SCREEN, &bitmap);
    draw(&mut canvas);
    layer.take_backgrounds(&mut buffer);
    (buffer, layer)
}

fn accepted() -> ImageSender {
    let mut sender = ImageSender::default();
    sender.ask(Duration::ZERO);
    assert!(sender.has_room() && !sender.is_available());
    sender.take_commands(Duration::ZERO);
    sender.answered(ImageAnswer::Loaded(QUERY_ID), MS);
    sender.answered(ImageAnswer::Fence, MS);
    assert!(sender.is_available());
    sender
}

/// The commands for a frame. Frames differ if their `column` does.
fn send(sender: &mut ImageSender, column: i32) -> String {
    sender.show(Some(&frame(column, |_| {}).1), SCREEN.as_size(), MS);
    sender.take_commands(MS)
}

#[test]
fn text_lies_above_the_image_and_a_panel_covers_or_dims_it() {
    let (buffer, layer) = frame(3, |canvas| {
        canvas.put(SCREEN, (0, 0), "a", canvas.theme.ink(canvas.palette.text));
        canvas.fill(Rect::new(1, 0, 1, 1), canvas.palette.panel);
        canvas.dim(Rect::new(2, 0, 1, 1), 0.5);
        canvas.put(SCREEN, (3, 0), "b", canvas.theme.bold(canvas.palette.text));
    });
    assert_eq!((layer.size(), buffer[(0, 0)].symbol()), ((12, 12), "a"));
    assert!(buffer.content.iter().all(|cell| cell.bg == SEE_THROUGH));
    let [plain, covered, dimmed, behind_bold] = [0, 1, 2, 3].map(|x| layer.bytes()[9 * x]);
    assert!(behind_bold < plain, "{behind_bold}");
    assert!(plain == 200 && covered < 20 && (90..115).contains(&dimmed), "{plain}, {covered}, {dimmed}");
    assert_eq!(layer.bytes()[9..12], Theme::new(Display::BEST, &Settings::default()).palette.panel.rgb);
}

#[test]
fn a_menus_highlight_moves_without_a_new_image_and_goes_when_a_panel_covers_it() {
    let mut sender = accepted();
    send(&mut sender, 3);
    for y in [0, 1] {
        let (_, layer) = frame(3, |canvas| canvas.highlight_row(Rect::new(1, y, 2, 1), canvas.palette.panel));
        sender.show(Some(&layer), SCREEN.as_size(), MS);
        let commands = sender.take_commands(MS);
        assert!(commands.contains(&format!("[{};2H", y + 1)) && commands.contains("c=2,r=1"), "{commands:?}");
        assert!(!commands.contains("t=t"), "{commands:?}");
    }
    assert_eq!(send(&mut sender, 3), super::commands::highlight(None));
    let (_, layer) = frame(3, |canvas| {
        canvas.highlight_row(Rect::new(1, 0, 2, 1), canvas.palette.panel);
        canvas.fill(SCREEN, canvas.palette.panel);
    });
    assert_eq!(layer.highlight, None);
}

#[test]
fn a_new_image_is_placed_before_the_old_is_deleted_and_the_same_one_is_not_sent() {
    let mut sender = accepted();
    let [first, second] = FRAME_IDS;
    for (column, new, old) in [(3, second, first), (4, first, second), (3, second, first)] {
        let commands = send(&mut sender, column);
        let placed = commands.find(&format!("a=T,i={new},"));
        assert!(placed.is_some() && placed < commands.find(&format!("a=d,d=I,i={old},")), "{commands:?}");
        assert_eq!(sender.answered(ImageAnswer::Loaded(new), 5 * MS), Some(4 * MS));
        assert_eq!(send(&mut sender, column), "");
    }
    for expected in [delete_images(), String::new()] {
        sender.show(None, SCREEN.as_size(), MS);
        assert_eq!(sender.take_commands(MS), expected);
    }
}

#[test]
fn a_terminal_that_is_behind_gets_one_fence_and_then_nothing_until_it_answers() {
    let mut sender = accepted();
    send(&mut sender, 3);
    assert!(sender.has_room());
    send(&mut sender, 4);
    assert_eq!([400, 600, 9000].map(|time| sender.take_commands(time * MS)), ["", FENCE, ""]);
    assert!(!sender.has_room() && sender.wake_at().is_none());
    for answer in [ImageAnswer::Loaded(FRAME_IDS[1]), ImageAnswer::Loaded(FRAME_IDS[0]), ImageAnswer::Fence] {
        sender.answered(answer, 9000 * MS);
    }
    assert!(sender.has_room() && sender.is_available() && !sender.needs_resending());
}

#[test]
fn an_image_that_is_refused_or_ignored_is_sent_again_and_the_third_ends_the_picture() {
    let mut sender = accepted();
    for answer in [ImageAnswer::Failed(FRAME_IDS[1]), ImageAnswer::Fence, ImageAnswer::Failed(FRAME_IDS[1])] {
        assert!(sender.is_available() && send(&mut sender, 3).contains("a=T"));
        sender.take_commands(1000 * MS);
        sender.answered(answer, 1000 * MS);
        assert!(sender.needs_resending() && sender.has_room());
    }
    assert!(!sender.is_available());
}

#[test]
fn the_resolution_settles_by_the_frames_time_between_24_pixels_a_tile_and_the_terminals_own() {
    let settled = |nanos_a_pixel: u32, load_time: Duration| {
        let mut tuner = ResolutionTuner::new(Size::new(120, 40), Some(14));
        tuner.fit_tile(4);
        let mut columns = Vec::new();
        for _ in 0..300 {
            let pixels = 120 * 40 * 2 * tuner.column().pow(2) as u32;
            tuner.loaded_in(load_time);
            tuner.drawn_in(Duration::from_nanos(nanos_a_pixel.into()) * pixels);
            columns.push(tuner.column());
        }
        assert!(columns[100..].iter().all(|&column| column == tuner.column()), "{columns:?}");
        tuner.column()
    };
    assert_eq!([1, 7, 15, 100].map(|nanos| settled(nanos, MS)), [14, 10, 7, 6]);
    assert_eq!(settled(1, 200 * MS), 6);
    let mut small = ResolutionTuner::new(Size::new(80, 24), Some(8));
    assert!(small.fit_tile(2) && small.column() == 12 && !small.fit_tile(2));
}

#[test]
fn an_answer_is_never_a_key_wherever_it_is_split() {
    let bytes = b"\x1b\x1b_Gi=7701,p=1;OK\x1b\\q\x1b_Gi=7702;EBADF:no such file\x1b\\\x1b_G;EINVAL\x1b\\\x1b[0n\x1b_p";
    let expected = [
        UiEvent::Key(KeyStroke::of(Key::Esc)),
        UiEvent::Image(ImageAnswer::Loaded(7701)),
        UiEvent::Key(KeyStroke::typing('q')),
        UiEvent::Image(ImageAnswer::Failed(7702)),
        UiEvent::Image(ImageAnswer::Fence),
        UiEvent::Key(KeyStroke::of(Key::Esc)),
        UiEvent::Key(KeyStroke::typing('_')),
        UiEvent::Key(KeyStroke::typing('p')),
    ];
    for split in 0..bytes.len() {
        let mut parser = Parser::default();
        assert_eq!([parser.feed(&bytes[..split]), parser.feed(&bytes[split..])].concat(), expected, "{split}");
    }
    assert_eq!(Parser::default().feed(b"\x1b_Gi=77\x03"), [UiEvent::Quit]);
}

#[test]
fn multiplexers_and_consoles_are_not_asked() {
    let asks = |(name, value): (&str, &str)| is_safe_to_ask(|asked| (asked == name).then(|| value.to_owned()));
    assert_eq!([("TMUX", "/x"), ("TERM", "screen-256color"), ("TERM", "linux")].map(asks), [false; 3]);
    assert_eq!([("TERM", "xterm-kitty"), ("TERM", "xterm-256color")].map(asks), [true; 2]);
}
