//! Where a recorder writes a session.

use std::fs::File;
use std::io::{self, ErrorKind, Write};

pub trait SessionSink: Write + Send + 'static {
    /// Waits until what was written would survive a power cut.
    fn sync(&mut self) -> io::Result<()>;
}

impl SessionSink for File {
    fn sync(&mut self) -> io::Result<()> {
        match self.sync_data() {
            // Some file systems cannot sync. The game is still recorded there.
            Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
            synced => synced,
        }
    }
}

/// A command's output. It is a pipe, or a file that is used only once it is whole, so it needs no syncing.
impl SessionSink for Box<dyn Write + Send> {
    fn sync(&mut self) -> io::Result<()> {
        Ok(())
    }
}
