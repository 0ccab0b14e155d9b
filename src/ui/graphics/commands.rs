//! The commands of the kitty graphics protocol that the game sends.

use std::path::Path;

use data_encoding::BASE64;
use ratatui::layout::Size;

/// Frames take these ids in turn. Terminals differ on replacing an image that shows, and deleting it first flickers.
pub const FRAME_IDS: [u32; 2] = [7701, 7702];
pub const QUERY_ID: u32 = 7700;
/// Asks for the terminal's status. Any terminal answers, once it has answered all that came before.
pub const FENCE: &str = "\x1b[5n";
/// An image at this depth lies under the cells' backgrounds, as well as under their text.
const UNDER_BACKGROUNDS: i32 = i32::MIN / 2 - 1;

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
    let target = format!("c={},r={},C=1,z={UNDER_BACKGROUNDS}", cells.width, cells.height);
    format!("\x1b[H\x1b_Ga=T,i={id},p=1,{source},{target};{}\x1b\\", encoded(file))
}

/// Takes an image off the screen and frees it, with no answer.
pub fn delete(id: u32) -> String {
    format!("\x1b_Ga=d,d=I,i={id},q=2\x1b\\")
}

pub fn delete_images() -> String {
    FRAME_IDS.map(delete).concat()
}

fn encoded(file: &Path) -> String {
    BASE64.encode(file.as_os_str().as_encoded_bytes())
}
