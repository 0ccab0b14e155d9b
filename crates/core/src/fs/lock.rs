//! File locks that keep two processes from writing one file. Readers are never blocked.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file with an exclusive lock. On a file system without locks, the file is opened unlocked.
#[cfg(not(windows))]
pub fn open_exclusive(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Err(std::fs::TryLockError::WouldBlock) => Err(in_use()),
        _ => Ok(file),
    }
}

/// Opens a file and denies others write access. A lock on Windows would block readers as well.
#[cfg(windows)]
pub fn open_exclusive(path: &Path, options: &mut OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    let opened = options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    opened.map_err(|error| if is_sharing_violation(&error) { in_use() } else { error })
}

/// Whether Windows refused something because of how the file is open elsewhere.
pub(super) fn is_sharing_violation(error: &io::Error) -> bool {
    const ERROR_SHARING_VIOLATION: i32 = 32;
    cfg!(windows) && error.raw_os_error() == Some(ERROR_SHARING_VIOLATION)
}

fn in_use() -> io::Error {
    io::Error::new(io::ErrorKind::WouldBlock, "another Woodlands is playing or writing it")
}

/// Whether [`open_exclusive`] failed because another process has the file open.
pub fn is_in_use(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

/// Waits for the lock that guards changes to `path`, and holds it until the result is dropped.
///
/// The lock is a file beside it, since `path` itself gets replaced and Windows cannot lock a folder.
pub fn wait_for_lock(path: &Path) -> io::Result<File> {
    let lock = File::options().write(true).create(true).truncate(false).open(path.with_extension("lock"))?;
    lock.lock().map(|()| lock)
}
