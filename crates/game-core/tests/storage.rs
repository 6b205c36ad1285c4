//! The container, and atomic writes.

use posetgames_game_core::container::{self, Stored};
use posetgames_game_core::{Error, ErrorKind, write_atomically};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use std::fs;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note<T, const VERSION: u16>(T);

impl<T: Serialize + DeserializeOwned, const VERSION: u16> Stored for Note<T, VERSION> {
    const KIND: &'static str = "note";
    const VERSION: u16 = VERSION;
}

#[test]
fn any_changed_or_lost_byte_fails_the_check() {
    let bytes = container::seal(&Note::<_, 1>("text".to_owned())).unwrap();
    assert_eq!(container::open(&bytes), Ok(Note::<_, 1>("text".to_owned())));
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        for damaged in [&changed[..], &bytes[..at]] {
            assert_eq!(
                container::open::<Note<String, 1>>(damaged).unwrap_err().kind(),
                ErrorKind::CheckFailed
            );
        }
    }
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let error =
        container::open::<Note<u8, 1>>(&container::seal(&Note::<_, 2>(0u8)).unwrap()).unwrap_err();
    assert!(error.kind() == ErrorKind::Input && error.message().contains("format version 2"));
}

#[test]
fn a_huge_length_under_a_good_checksum_allocates_nothing() {
    let bytes = container::seal(&Note::<_, 1>(1u64 << 60)).unwrap();
    assert!(container::open::<Note<String, 1>>(&bytes).is_err());
    assert!(container::open::<Note<Vec<u64>, 1>>(&bytes).is_err());
}

#[test]
fn many_small_integers_are_within_the_decoding_limit() {
    for length in [0xfff0, 0x3f_fff0] {
        let note = Note::<_, 1>(vec![0u64; length]);
        assert!(container::open(&container::seal(&note).unwrap()) == Ok(note));
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("answer");
    write_atomically(&path, |out| Ok(out.write_all(b"old")?)).unwrap();
    let failed = write_atomically(&path, |out| {
        out.write_all(&[0; 100_000])?;
        Err(Error::input("stop"))
    });
    assert!(failed.is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
