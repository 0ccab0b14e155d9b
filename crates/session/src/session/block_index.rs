//! Scans a session file, and lists where its valid blocks are.

use std::fs::File;
use std::io::BufReader;

use super::block::{self, BlockHeader, HEADER_BYTES, PREAMBLE_BYTES, kind};
use super::error::SessionErrorKind;

pub const MAX_TICKS_PER_BLOCK: u32 = 1024;

#[derive(Debug, Default)]
pub struct BlockIndex {
    pub format: u32,
    /// The info, level and welcome blocks. A guest's session has no level.
    pub header: Vec<BlockLocation>,
    pub ticks: Vec<BlockLocation>,
    /// Each server block with the clients block that follows it. A guest's session has the clients block for both.
    pub keyframes: Vec<[BlockLocation; 2]>,
    pub end: Option<BlockLocation>,
    pub good_bytes: u64,
    pub is_damaged: bool,
}

/// A valid block's header and its offset in the file.
#[derive(Clone, Copy, Debug)]
pub struct BlockLocation {
    pub header: BlockHeader,
    pub offset: u64,
}

impl BlockLocation {
    pub fn end(self) -> u64 {
        self.offset + HEADER_BYTES as u64 + u64::from(self.header.stored_bytes)
    }
}

impl BlockIndex {
    pub fn scan(file: &File) -> Result<Self, SessionErrorKind> {
        let mut reader = BufReader::with_capacity(1 << 16, file);
        let format = block::read_preamble(&mut reader)?;
        let mut index = Self { format, good_bytes: PREAMBLE_BYTES as u64, ..Self::default() };
        let mut server = None;
        while let Some(header) = BlockHeader::check(&mut reader, format)? {
            let entry = BlockLocation { header, offset: index.good_bytes };
            if !index.add(entry, &mut server) {
                break;
            }
            index.good_bytes = entry.end();
        }
        index.is_damaged = index.good_bytes < file.metadata()?.len();
        match index.ticks[..] {
            [] if index.is_damaged || index.welcome().is_none() => Err(SessionErrorKind::NoBeginning),
            [] => Err(SessionErrorKind::Empty),
            _ => Ok(index),
        }
    }

    /// Returns false if the block is out of order, for example because an earlier block was cut out.
    fn add(&mut self, entry: BlockLocation, server: &mut Option<BlockLocation>) -> bool {
        match (entry.header.kind, self.header.len()) {
            (kind::ABOUT, 0) | (kind::LEVEL, 1) => self.header.push(entry),
            (kind::WELCOME, 1..) if self.welcome().is_none() => self.header.push(entry),
            _ if self.welcome().is_none() => return false,
            _ if entry.header.first != self.length() || self.end.is_some() => return false,
            (kind::TICKS, _) if (1..=MAX_TICKS_PER_BLOCK).contains(&entry.header.count) => {
                self.ticks.push(entry);
            }
            (kind::TICKS, _) => return false,
            (kind::SERVER, _) => *server = Some(entry),
            (kind::CLIENTS, _) if self.level().is_none() => self.keyframes.push([entry; 2]),
            (kind::CLIENTS, _) => self.keyframes.extend(server.take().map(|server| [server, entry])),
            (kind::END, _) => self.end = Some(entry),
            _ => {}
        }
        true
    }

    pub fn level(&self) -> Option<BlockLocation> {
        self.header.get(1).copied().filter(|entry| entry.header.kind == kind::LEVEL)
    }

    fn welcome(&self) -> Option<BlockLocation> {
        self.header.last().copied().filter(|entry| entry.header.kind == kind::WELCOME)
    }

    pub fn length(&self) -> u32 {
        self.ticks.last().map_or(0, |entry| entry.header.end())
    }

    /// The keyframes with no more than `ticks` run.
    pub fn keyframes_up_to(&self, ticks: u32) -> &[[BlockLocation; 2]] {
        &self.keyframes[..self.keyframes.partition_point(|[server, _]| server.header.first <= ticks)]
    }
}
