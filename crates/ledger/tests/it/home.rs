use std::fs;

use tempfile::TempDir;
use tiltyard_ledger::PublicKey;

use crate::support::{Home, RUN, breach, counts, notes, open, verify};

#[test]
fn first_use_makes_a_private_home_that_git_ignores() {
    let folder = TempDir::new().unwrap();
    let home = folder.path().join("new/.tiltyard");
    let ledger = open(&home).unwrap();
    assert_eq!(fs::read_to_string(home.join(".gitignore")).unwrap(), "*\n");
    assert_eq!(open(&home).unwrap().public_key(), ledger.public_key());
    #[cfg(unix)]
    for (name, mode) in
        [("", 0o700), ("signing.key", 0o600), ("ledger.sqlite", 0o600), ("ledger.sqlite-wal", 0o600)]
    {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(home.join(name).metadata().unwrap().mode() & 0o777, mode, "{name}");
    }
}

#[test]
fn first_use_keeps_the_files_that_it_finds() {
    let (folder, other) = (TempDir::new().unwrap(), Home::empty());
    fs::write(folder.path().join(".gitignore"), "mine").unwrap();
    fs::copy(other.path().join("signing.key"), folder.path().join("signing.key")).unwrap();
    assert_eq!(open(folder.path()).unwrap().public_key(), other.ledger.public_key());
    assert_eq!(fs::read_to_string(folder.path().join(".gitignore")).unwrap(), "mine");
}

#[test]
fn without_a_sound_key_the_ledger_reads_but_does_not_grow() {
    let mut home = Home::sample();
    let (path, key) = (home.path().join("signing.key"), home.ledger.public_key());
    let sound = fs::read(&path).unwrap();
    let mut one_digit_off = sound.clone();
    one_digit_off[0] = if sound[0] == b'0' { b'1' } else { b'0' };

    for (text, cause) in
        [(None, "is missing"), (Some(Vec::new()), "is damaged"), (Some(one_digit_off), "is damaged")]
    {
        text.as_ref().map_or_else(|| fs::remove_file(&path), |text| fs::write(&path, text)).unwrap();
        home.reopen();
        let refusal = home.ledger.append(RUN, &[notes("c", 0, &["0"])]).unwrap_err();
        assert_eq!(refusal.to_string(), format!("{}: the signing key {cause}", path.display()));
        assert!(refusal.hint().starts_with("restore signing.key"));
        assert_eq!(fs::read(&path).ok(), text);
        assert_eq!(home.verify().unwrap().key, key);
        assert_eq!(counts(verify(home.bundle())), (2, 4, 2));
    }

    fs::write(&path, sound).unwrap();
    home.reopen();
    home.ledger.append(RUN, &[notes("c", 0, &["0"])]).unwrap();
    assert_eq!(counts(home.verify()), (3, 5, 3));
}

#[test]
fn a_database_signed_by_another_key_than_the_homes_is_broken() {
    let (mut home, other) = (Home::sample(), Home::empty());
    let signer = home.ledger.public_key();
    fs::copy(other.path().join("signing.key"), home.path().join("signing.key")).unwrap();
    home.reopen();

    let cause = format!("the run is signed by key {signer}, not by {}", other.ledger.public_key());
    assert_eq!(breach(home.verify()).cause, cause);
    assert_eq!(counts(home.ledger.verify(RUN, Some(&signer), &mut |_| Ok(()))), (2, 4, 2));
    let refusal = home.ledger.append(RUN, &[]).unwrap_err().to_string();
    assert!(refusal.ends_with("the signing key is retired, or belongs to another ledger"), "{refusal}");
}

#[test]
fn a_newer_format_is_refused() {
    let home = Home::sample();
    home.tamper("PRAGMA user_version = 3");
    let refusal = open(home.path()).err().unwrap();
    assert!(refusal.to_string().ends_with("the ledger has format 3, and this Tiltyard reads up to format 2"));
    assert_eq!(refusal.hint(), "install a newer Tiltyard");
}

#[test]
fn files_that_are_not_ours_are_refused_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("ledger.sqlite");
    rusqlite::Connection::open(&path).unwrap().execute("CREATE TABLE recipes (name)", []).unwrap();
    for bytes in [fs::read(&path).unwrap(), b"not a database at all".to_vec()] {
        fs::write(&path, &bytes).unwrap();
        assert!(open(folder.path()).err().unwrap().to_string().ends_with("this is not a Tiltyard ledger"));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    assert_eq!(open(&path).err().unwrap().to_string(), format!("{}: not a directory", path.display()));
}

#[test]
fn a_public_key_is_read_back_from_its_text() {
    let home = Home::empty();
    let (key, private) = (home.ledger.public_key(), home.path().join("signing.key"));
    assert_eq!(key.to_string().parse::<PublicKey>().unwrap(), key);
    assert_eq!(format!(" {key}\r\n").to_uppercase().parse::<PublicKey>().unwrap(), key);
    for (text, cause) in [
        (String::new(), "it is empty"),
        (
            format!("{key}\u{200b}"),
            "expected only 64 hexadecimal digits, but found 64, and character 65 is not one",
        ),
        ("0".repeat(128), "expected 64 hexadecimal digits, but found 128"),
        (
            fs::read_to_string(private).unwrap(),
            "it is a private key, as in signing.key, which must never be shared",
        ),
        (format!("02{}", "0".repeat(62)), "no Ed25519 key has these digits"),
    ] {
        assert_eq!(
            text.parse::<PublicKey>().unwrap_err().to_string(),
            format!("this is not a public key: {cause}")
        );
    }
}
