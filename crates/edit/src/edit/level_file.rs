//! A level's file on disk: its encoding, atomic saves, and changes that other programs make to it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use woodlands_core::fs::AtomicFile;
use woodlands_core::parse::{Report, Source};

pub struct LevelFile {
    pub path: PathBuf,
    /// The encoding of its byte-order mark, if it has one.
    marked_as: Option<&'static Encoding>,
    /// What the file held when it was last loaded or saved. `None` if there was no file.
    known: Option<Vec<u8>>,
    /// Its time and length when it was last looked at.
    stamp: Option<(SystemTime, u64)>,
}

impl LevelFile {
    /// A file that has not been read yet.
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), marked_as: None, known: None, stamp: None }
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn exists(&self) -> bool {
        self.known.is_some()
    }

    /// A checksum of what the file held when it was last loaded or saved.
    pub fn checksum(&self) -> u32 {
        crc32fast::hash(self.known.as_deref().unwrap_or_default())
    }

    /// Reads the file's text. There is none if there is no file.
    pub fn load(&mut self) -> Result<Option<String>, Report> {
        let name = self.path.to_string_lossy();
        self.stamp = self.read_stamp();
        let bytes = self.read().map_err(|error| Report::about(&name, &format!("cannot read it: {error}")))?;
        let Some(bytes) = bytes else {
            self.known = None;
            return Ok(None);
        };
        Source::decode(&name, &bytes)?;
        let mark = Encoding::for_bom(&bytes);
        let (encoding, mark_length) = mark.unwrap_or((UTF_8, 0));
        let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark_length..]);
        let text = text.ok_or_else(|| Report::about(&name, "its UTF-16 is damaged; save it as UTF-8"))?.into_owned();
        self.marked_as = mark.map(|(encoding, _)| encoding);
        self.known = Some(bytes);
        Ok(Some(text))
    }

    fn read(&self) -> io::Result<Option<Vec<u8>>> {
        match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Ok(metadata) if !metadata.is_file() => return Err(io::Error::other("it is not a file")),
            _ => {}
        }
        let mut bytes = Vec::new();
        File::open(&self.path)?.take(Source::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    fn read_stamp(&self) -> Option<(SystemTime, u64)> {
        let metadata = fs::metadata(&self.path).ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    /// Whether the file holds something that was neither loaded nor saved here.
    pub fn has_changed(&self) -> bool {
        self.read().is_ok_and(|bytes| bytes.is_some() && bytes != self.known)
    }

    /// Like `has_changed`, but it is true once for each change, and reads the file only if it has been touched.
    pub fn poll(&mut self) -> bool {
        let stamp = self.read_stamp();
        let is_touched = std::mem::replace(&mut self.stamp, stamp) != stamp;
        if stamp.is_none() {
            self.known = None;
        }
        is_touched && self.has_changed()
    }

    /// Writes the text in the encoding that the file had.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        let bytes = self.encode(text);
        if bytes.len() > Source::MAX_BYTES {
            return Err(io::Error::other("the level is too large: the limit is 16 MiB"));
        }
        write(&self.path, &bytes)?;
        self.known = Some(bytes);
        self.stamp = self.read_stamp();
        Ok(())
    }

    fn encode(&self, text: &str) -> Vec<u8> {
        let marked = format!("\u{feff}{text}");
        match self.marked_as {
            None => text.into(),
            Some(encoding) if encoding == UTF_16LE => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(encoding) if encoding == UTF_16BE => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Some(_) => marked.into(),
        }
    }

    /// Keeps a text in a new file beside this one, or with `None` what this one now holds. Returns the new file's name.
    pub fn keep_beside(&self, text: Option<&str>) -> io::Result<String> {
        let label = if text.is_some() { "mine" } else { "theirs" };
        let name = |count: u32| format!("{}.{label}-{count}", self.name());
        let name = (1..u32::MAX).map(name).find(|name| !self.path.with_file_name(name).exists()).unwrap_or_default();
        let copy = self.path.with_file_name(&name);
        match text {
            Some(text) => write(&copy, &self.encode(text))?,
            None => drop(fs::copy(&self.path, copy)?),
        }
        Ok(name)
    }
}

/// Replaces a file whole or not at all, and makes its folder if need be.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let file = AtomicFile::create(path)?.keeping_hard_links();
    file.file().write_all(bytes)?;
    file.finish()
}
