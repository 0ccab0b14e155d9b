//! The commands of the kitty graphics protocol that the game sends.

use std::path::Path;

use data_encoding::BASE64;
use ratatui::layout::{Rect, Size};

/// Frames take these ids in turn. Terminals differ on replacing an image that shows, and deleting it first flickers.
pub const FRAME_IDS: [u32; 2] = [7701, 7702];
pub const QUERY_ID: u32 = 7700;
const HIGHLIGHT_ID: u32 = 7703;
/// Asks for the terminal's status. Any terminal answers, once it has answered all that came before.
pub const FENCE: &str = "\x1b[5n";
/// Both depths lie under the text.
const FRAME_DEPTH: i32 = -2;
const HIGHLIGHT_DEPTH: i32 = -1;

/// False where the query would do harm: tmux and screen take it for a title, and some consoles print it.
pub fn is_safe_to_ask(var: impl Fn(&str) -> Option<String>) -> bool {
    let var = |name| var(name).unwrap_or_default();
    let term = var("TERM");
    var("TMUX").is_empty()
        && var("STY").is_empty()
        && var("TERM_PROGRAM") != "Apple_Terminal"
        && !["tmux", "screen", "linux", "vt", "dumb"].iter().any(|name| term.starts_with(name))
}

/// Asks whether the terminal can load a file of one pixel.
pub fn query(file: &Path) -> String {
    format!("\x1b_Ga=q,i={QUERY_ID},f=24,s=1,v=1,t=t;{}\x1b\\", encoded(file))
}

/// Stretches a file of RGB pixels over the whole screen. It moves the cursor, since saving that would
/// overwrite what some terminals restore on leaving the alternate screen.
pub fn place(id: u32, file: &Path, (width, height): (usize, usize), cells: Size) -> String {
    let source = format!("f=24,s={width},v={height},t=t");
    let target = format!("c={},r={},C=1,z={FRAME_DEPTH}", cells.width, cells.height);
    format!("\x1b[H\x1b_Ga=T,i={id},p=1,{source},{target};{}\x1b\\", encoded(file))
}

/// Lays a translucent bar of lantern light over some cells, or only takes the last one away. It has no answer.
pub fn highlight(row: Option<Rect>) -> String {
    const PIXEL: [u8; 4] = [255, 217, 138, 38];
    let bar = row.map(|Rect { x, y, width, height }| {
        // A terminal may fade the edges of what it stretches, so one pixel would not do.
        let pixels = BASE64.encode(&PIXEL.repeat(12 * 4));
        let target = format!("c={width},r={height},C=1,z={HIGHLIGHT_DEPTH}");
        format!("\x1b[{};{}H\x1b_Ga=T,i={HIGHLIGHT_ID},q=2,f=32,s=12,v=4,{target};{pixels}\x1b\\", y + 1, x + 1)
    });
    delete(HIGHLIGHT_ID) + &bar.unwrap_or_default()
}

/// Takes an image off the screen and frees it, with no answer.
pub fn delete(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

pub fn delete_images() -> String {
    FRAME_IDS.map(delete).concat() + &highlight(None)
}

fn encoded(file: &Path) -> String {
    BASE64.encode(file.as_os_str().as_encoded_bytes())
}
