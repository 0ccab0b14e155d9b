//! The part of a terminal that answers as kitty does: it loads the images that it is sent, and deletes their files.

use std::collections::BTreeSet;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use data_encoding::BASE64;

#[derive(Default)]
pub struct Kitty {
    /// Whether it is on another computer, where the game's files are not.
    pub is_remote: bool,
    /// The ids of the images that it holds.
    pub images: BTreeSet<u32>,
    /// For each image that it has shown: its width and height, then its columns and rows.
    pub frames: Vec<[u32; 4]>,
    /// Every file that it was told of.
    pub files: Vec<PathBuf>,
    unread: Vec<u8>,
}

impl Kitty {
    /// Takes the game's output, which may end in the middle of a command, and returns the answers.
    pub fn feed(&mut self, bytes: &[u8]) -> String {
        let all = [&std::mem::take(&mut self.unread), bytes].concat();
        let mut answers = String::new();
        let mut rest = &all[..];
        while let Some(start) = rest.iter().position(|&byte| byte == 0x1b) {
            rest = &rest[start..];
            match rest {
                [_, b'[', b'c', ..] => answers += "\x1b[?62;22c",
                [_, b'[', b'5', b'n', ..] => answers += "\x1b[0n",
                [_, b'_', b'G', body @ ..] if body.contains(&0x1b) => {
                    let body = body.split(|&byte| byte == 0x1b).next().unwrap_or_default();
                    answers += &self.obey(&String::from_utf8_lossy(body)).unwrap_or_default();
                }
                [_] | [_, b'['] | [_, b'[', b'5'] | [_, b'_', ..] => {
                    self.unread = rest.to_vec();
                    break;
                }
                _ => {}
            }
            rest = &rest[1..];
        }
        answers
    }

    fn obey(&mut self, command: &str) -> Option<String> {
        let (keys, payload) = command.split_once(';').unwrap_or((command, ""));
        let value = |name: &str| keys.split(',').find_map(|key| key.strip_prefix(name)?.strip_prefix('='));
        let number = |name| value(name).and_then(|value| value.parse::<u32>().ok()).unwrap_or(0);
        let id = number("i");
        if value("a")? == "d" {
            self.images.remove(&id);
            return None;
        }
        // Without `t`, the pixels are in the command itself.
        if value("t").is_none() {
            self.images.insert(id);
            return None;
        }
        let file = PathBuf::from(String::from_utf8(BASE64.decode(payload.as_bytes()).ok()?).ok()?);
        self.files.push(file.clone());
        let is_private = file.metadata().is_ok_and(|it| it.permissions().mode() & 0o777 == 0o600);
        let length = std::fs::read(&file).map_or(0, |pixels| pixels.len() as u32);
        if self.is_remote || !is_private || length != 3 * number("s") * number("v") {
            return Some(format!("\x1b_Gi={id};EBADF:Failed to open file for graphics transmission\x1b\\"));
        }
        if file.to_str()?.contains("tty-graphics-protocol") {
            std::fs::remove_file(&file).ok();
        }
        if value("a")? == "T" {
            self.images.insert(id);
            self.frames.push(["s", "v", "c", "r"].map(number));
        }
        Some(format!("\x1b_Gi={id};OK\x1b\\"))
    }
}
