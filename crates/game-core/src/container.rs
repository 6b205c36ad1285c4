//! The one container for everything stored in binary.
//!
//! ```text
//!  8 bytes   1 byte   n bytes   2 bytes   8 bytes   m bytes   4 bytes
//!  magic     n        kind      version   m         payload   CRC-32 of all before it
//! ```
//!
//! Integers are little-endian. The payload is bincode 2 in its standard configuration.

use crate::{Error, Result};
use serde::{Serialize, de::DeserializeOwned};

/// The high byte and the line end show up a transfer in text mode.
const MAGIC: &[u8; 8] = b"\x89PSGM\r\n\x1a";

/// A type with a stored form. Its serialised layout is fixed for as long as its version is.
pub trait Stored: Serialize + DeserializeOwned {
    /// What the file holds, in at most 255 bytes: `poset-certificate`, say.
    const KIND: &'static str;
    /// The version that is written, counted from 1.
    const VERSION: u16;
}

/// Wraps a value in a container.
pub fn seal<T: Stored>(value: &T) -> Result<Vec<u8>> {
    let mut bytes =
        [MAGIC, &[T::KIND.len() as u8][..], T::KIND.as_bytes(), &T::VERSION.to_le_bytes(), &[0; 8]]
            .concat();
    let header = bytes.len();
    let length =
        bincode::serde::encode_into_std_write(value, &mut bytes, bincode::config::standard())
            .map_err(|error| Error::input(format!("this {} cannot be stored: {error}", T::KIND)))?;
    bytes[header - 8..header].copy_from_slice(&(length as u64).to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    Ok(bytes)
}

/// Whether `bytes` begin as a container does.
pub fn is_container(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The [`Stored::KIND`] of an undamaged container.
pub fn kind(bytes: &[u8]) -> Result<&str> {
    Ok(split(bytes)?.kind)
}

/// Reads a value back. Damage is a failed check; another kind or a newer version is bad input.
pub fn open<T: Stored>(bytes: &[u8]) -> Result<T> {
    let Parts { kind, version, payload } = split(bytes)?;
    if kind != T::KIND {
        return Err(Error::input(format!("this file holds a {kind}, not a {}", T::KIND)));
    }
    if version != T::VERSION {
        return Err(Error::input(format!(
            "this {kind} has format version {version}, and this program reads version {}; \
             a newer posetgames may read it",
            T::VERSION
        )));
    }
    // bincode allocates what a length prefix claims, up to a limit fixed at compile time. It counts
    // a one-byte integer as up to 16, so take the least limit that allows for that.
    match payload.len() as u64 {
        ..0x1_0000 => decode::<T, { 1 << 20 }>(payload),
        0x1_0000..0x40_0000 => decode::<T, { 1 << 26 }>(payload),
        0x40_0000..0x400_0000 => decode::<T, { 1 << 30 }>(payload),
        _ => decode::<T, { (1usize << 30).saturating_mul(16) }>(payload),
    }
}

fn decode<T: Stored, const LIMIT: usize>(payload: &[u8]) -> Result<T> {
    let config = bincode::config::standard().with_limit::<LIMIT>();
    let fault = match bincode::serde::decode_from_slice(payload, config) {
        Ok((value, used)) if used == payload.len() => return Ok(value),
        Ok(_) => "bytes are left over".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(Error::check_failed(format!("the {} inside is malformed: {fault}", T::KIND)))
}

struct Parts<'a> {
    kind: &'a str,
    version: u16,
    payload: &'a [u8],
}

fn split(bytes: &[u8]) -> Result<Parts<'_>> {
    if !is_container(bytes) {
        return Err(Error::check_failed("posetgames did not write this, or its start is damaged"));
    }
    let parts = || {
        let (body, checksum) = bytes.split_last_chunk()?;
        let (&kind_length, rest) = body.get(MAGIC.len()..)?.split_first()?;
        let (kind, rest) = rest.split_at_checked(kind_length.into())?;
        let (version, rest) = rest.split_first_chunk()?;
        let (length, payload) = rest.split_first_chunk()?;
        let whole = u64::from_le_bytes(*length) == payload.len() as u64
            && u32::from_le_bytes(*checksum) == crc32fast::hash(body);
        let kind = str::from_utf8(kind).ok()?;
        whole.then_some(Parts { kind, version: u16::from_le_bytes(*version), payload })
    };
    parts().ok_or_else(|| Error::check_failed("the checksum is wrong: it is damaged or cut short"))
}
