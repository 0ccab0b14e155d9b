//! Exports a session as asciicast v2: a header, then timed terminal output, each as a line of JSON.

use std::io::{self, Write};

use serde_json::json;
use woodlands_core::grid::Ticks;

use super::{Export, ExportError};
use crate::painter::{Fidelity, Painter};

const HIDE_CURSOR_AND_CLEAR: &str = "\x1b[0m\x1b[?25l\x1b[2J";

pub fn write(export: &Export, out: &mut dyn Write) -> Result<(), ExportError> {
    let running_time = export.running_time()?;
    let header = json!({
        "version": 2,
        "width": export.size.width,
        "height": export.size.height,
        "duration": running_time,
        "title": format!("Woodlands: {}", export.session.level_name()),
        "env": { "TERM": "xterm-256color" },
    });
    writeln!(out, "{header}")?;
    let mut painter = Painter::for_any_width();
    let mut opening = Some(HIDE_CURSOR_AND_CLEAR);
    let fidelity = Fidelity::of_picture(export.picture, usize::MAX);
    export.render_cells(|time, frame| match String::from_utf8_lossy(painter.paint(frame, fidelity)) {
        text if text.is_empty() => Ok(()),
        text => send(out, time, &format!("{}{text}", opening.take().unwrap_or_default())),
    })?;
    // Holds the last frame, then restores the terminal. The cursor goes below the picture only if there is a row
    // there, because a line feed on the last row would scroll the status bar away.
    Ok(send(out, running_time, &format!("\x1b[0m\x1b[{}H\x1b[?25h", export.size.height + 1))?)
}

fn send(out: &mut dyn Write, time: Ticks, text: &str) -> io::Result<()> {
    writeln!(out, "{}", json!([time, "o", text]))
}
