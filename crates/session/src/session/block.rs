//! The container format of a session file: a preamble, then checksummed blocks of deflated CBOR.

use std::io::{self, BufRead, Read};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::error::SessionErrorKind;
use super::format::{FORMAT, MAX_DECODED_BYTES, Payload};

const MAGIC: &[u8; 8] = b"WOODSESS";
pub const PREAMBLE_BYTES: usize = 12;
pub const HEADER_BYTES: usize = 22;
/// One byte that the game writes decodes to at most 32. A block larger than this is test-decoded before it is stored.
const SAFE_DECODE_BYTES: usize = MAX_DECODED_BYTES / 32;

/// What a block holds. A new kind needs a new format.
pub mod kind {
    pub const ABOUT: u8 = 1;
    pub const LEVEL: u8 = 2;
    pub const WELCOME: u8 = 3;
    pub const TICKS: u8 = 4;
    pub const SERVER: u8 = 5;
    pub const CLIENTS: u8 = 6;
    pub const END: u8 = 7;
}

pub mod flag {
    /// These ticks have a timeline mark, or a player joined in them.
    pub const MARKED: u8 = 1;
    /// The game was resumed from this keyframe, so a replay must load it even when it is not seeking.
    pub const RESUMED: u8 = 2;
    /// This keyframe omits the enemies and explored tiles that are the same as in the previous one.
    pub const DELTA: u8 = 4;
    /// These ticks, or some before them, were played at less than full speed.
    pub const SLOWED: u8 = 8;
}

/// The most that a block may hold, before and after inflating.
fn max_bytes(kind: u8, format: u32) -> u32 {
    match (format, kind) {
        (1, kind::LEVEL | kind::WELCOME | kind::SERVER) => 48 << 20,
        (1, _) | (_, kind::END) => 16 << 20,
        _ => 256 << 20,
    }
}

pub fn preamble() -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes()].concat()
}

/// Reads the preamble, and returns the file's format.
pub fn read_preamble(from: &mut impl Read) -> Result<u32, SessionErrorKind> {
    let mut bytes = Vec::new();
    from.take(PREAMBLE_BYTES as u64).read_to_end(&mut bytes)?;
    match bytes.strip_prefix(MAGIC).and_then(|rest| rest.try_into().ok()).map(u32::from_le_bytes) {
        Some(format @ 1..=FORMAT) => Ok(format),
        Some(format) if format > FORMAT => Err(SessionErrorKind::NewerFormat(format)),
        None if MAGIC.iter().zip(&bytes).all(|(a, b)| a == b) => Err(SessionErrorKind::NoBeginning),
        _ => Err(SessionErrorKind::NotASession),
    }
}

/// The header in front of a block's payload.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockHeader {
    pub kind: u8,
    pub flags: u8,
    /// How many ticks had run before it.
    pub first: u32,
    /// How many ticks it covers.
    pub count: u32,
    pub stored_bytes: u32,
    pub inflated_bytes: u32,
}

impl BlockHeader {
    pub fn new(kind: u8, first: u32) -> Self {
        Self { kind, first, ..Self::default() }
    }

    pub fn end(self) -> u32 {
        self.first.saturating_add(self.count)
    }

    /// The whole block for `value`, with the sizes and the checksum filled in.
    pub fn encode<T: Payload>(self, value: &T) -> io::Result<Vec<u8>> {
        let plain = value.to_cbor().map_err(io::Error::other)?;
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::default());
        io::Write::write_all(&mut deflater, &plain)?;
        let stored = deflater.finish()?;
        let most = max_bytes(self.kind, FORMAT) as usize;
        if plain.len().max(stored.len()) > most {
            return Err(io::Error::other(format!(
                "there is too much to store in one block: the limit is {} MiB",
                most >> 20
            )));
        }
        if plain.len() > SAFE_DECODE_BYTES {
            T::from_cbor(&plain, FORMAT).map_err(io::Error::other)?;
        }
        let mut block = vec![self.kind, self.flags];
        block.extend(
            [self.first, self.count, stored.len() as u32, plain.len() as u32].into_iter().flat_map(u32::to_le_bytes),
        );
        let mut sum = crc32fast::Hasher::new();
        sum.update(&block);
        sum.update(&stored);
        block.extend(sum.finalize().to_le_bytes().into_iter().chain(stored));
        Ok(block)
    }

    /// Reads and checks one block without keeping its payload. `None` if it is truncated or damaged.
    pub fn check(from: &mut impl BufRead, format: u32) -> io::Result<Option<Self>> {
        let mut bytes = [0; HEADER_BYTES];
        match from.read_exact(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
            result => result?,
        }
        let [first, count, stored_bytes, inflated_bytes, expected] =
            std::array::from_fn(|word| u32::from_le_bytes(bytes[2..].as_chunks().0[word]));
        let header = Self { kind: bytes[0], flags: bytes[1], first, count, stored_bytes, inflated_bytes };
        if stored_bytes.max(inflated_bytes) > max_bytes(header.kind, format) {
            return Ok(None);
        }
        let mut sum = crc32fast::Hasher::new();
        let mut payload = from.take(stored_bytes.into());
        sum.update(&bytes[..HEADER_BYTES - 4]);
        while let piece @ [_, ..] = payload.fill_buf()? {
            let length = piece.len();
            sum.update(piece);
            payload.consume(length);
        }
        Ok((payload.limit() == 0 && sum.finalize() == expected).then_some(header))
    }

    /// Inflates this block's payload to CBOR. It never inflates more than the header declares.
    pub fn inflate(self, payload: &[u8]) -> io::Result<Vec<u8>> {
        let mut plain = Vec::with_capacity(self.inflated_bytes as usize + 1);
        DeflateDecoder::new(payload).take(self.inflated_bytes.into()).read_to_end(&mut plain).map(|_| plain)
    }
}
