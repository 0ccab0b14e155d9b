//! Keeps a signal from leaving a temporary file behind.

use std::io;
use std::sync::Once;

use woodlands_core::fs::discard_part_files_and;

/// Turns a write past `ulimit -f` into an error. Otherwise SIGXFSZ would kill the process.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default()).ok();
}

/// From now on, a signal that ends the process first deletes its unfinished outputs.
pub fn discard_outputs_when_stopped() {
    static WATCH: Once = Once::new();
    // If signals cannot be watched, the command still works.
    WATCH.call_once(|| watch().unwrap_or_default());
}

#[cfg(unix)]
fn watch() -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Under `nohup`, which detaches the terminal, a hangup must stay ignored.
    let hangup = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hangup))?;
    std::thread::spawn(move || {
        for signal in signals.forever() {
            // Dying of the signal, and not with a status, is what makes a shell stop its loop.
            discard_part_files_and(|| signal_hook::low_level::emulate_default_handler(signal).unwrap_or_default());
        }
    });
    Ok(())
}

#[cfg(windows)]
fn watch() -> io::Result<()> {
    const INTERRUPTED: i32 = 130;
    woodlands_ui::ui::on_stop_signal(|| discard_part_files_and(|| std::process::exit(INTERRUPTED)))
}
