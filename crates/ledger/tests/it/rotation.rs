use std::fs;

use tiltyard_ledger::{PublicKey, verify_bundle};

use crate::support::{Home, RUN, breach, counts, notes, open};

fn holds(bundle: &str, key: PublicKey) -> bool {
    verify_bundle(bundle.as_bytes(), Some(&key), &mut |_| Ok(())).is_ok()
}

#[test]
fn a_run_goes_on_under_the_new_key_and_verifies_under_either() {
    let mut home = Home::sample();
    let (old, before, mut running) = (home.ledger.public_key(), home.bundle(), open(home.path()).unwrap());
    let new = home.ledger.rotate_key().unwrap();
    running.append(RUN, &[notes("a", 3, &["4"])]).unwrap();
    home.reopen();

    assert_eq!(Vec::from_iter(home.ledger.keys().unwrap().iter().map(|(key, _)| *key)), [old, new]);
    assert_eq!((home.verify().unwrap().key, counts(home.verify())), (new, (2, 5, 4)));
    assert_eq!(home.verify().unwrap().first_key, old);
    let stranger = Home::empty().ledger.public_key();
    assert_eq!([old, new, stranger].map(|key| holds(&home.bundle(), key)), [true, true, false]);
    assert_eq!([old, new].map(|key| holds(&before, key)), [true, false]);
    assert!(!holds(&home.bundle().replace(&new.to_string(), &stranger.to_string()), old));
    assert!(!home.path().join("signing.key.next").exists());
}

#[test]
fn the_retired_key_can_neither_write_nor_pass_for_the_new_one() {
    let mut home = Home::sample();
    let (path, mut thief) = (home.path().join("signing.key"), Home::empty());
    let stolen = fs::read(&path).unwrap();
    let new = home.ledger.rotate_key().unwrap();

    fs::write(thief.path().join("signing.key"), &stolen).unwrap();
    thief.tamper("DELETE FROM keys");
    thief.reopen();
    thief.ledger.append(RUN, &[notes("a", 0, &["666"])]).unwrap();
    assert!(
        breach(thief.ledger.verify(RUN, Some(&new), &mut |_| Ok(())))
            .cause
            .starts_with("the run is signed by")
    );

    fs::write(&path, stolen).unwrap();
    home.reopen();
    assert!(
        home.ledger.append(RUN, &[notes("c", 0, &["0"])]).unwrap_err().to_string().contains("is retired")
    );
}

#[test]
fn a_home_that_was_given_the_next_key_takes_it_up() {
    let mut home = Home::sample();
    let [key, next] = ["signing.key", "signing.key.next"].map(|name| home.path().join(name));
    let prepared = home.ledger.prepare_key().unwrap();
    let files = [&key, &next].map(|path| (path, fs::read(path).unwrap()));
    assert_eq!(home.ledger.rotate_key().unwrap(), prepared);
    // As on another replica, or after a kill between the commit and the renaming.
    files.iter().for_each(|(path, bytes)| fs::write(path, bytes).unwrap());
    home.reopen();
    home.ledger.append(RUN, &[notes("c", 0, &["0"])]).unwrap();
    assert_eq!((home.verify().unwrap().key, next.exists()), (prepared, false));
}

#[test]
fn a_forged_seal_is_not_handed_over() {
    let home = Home::sample();
    let old = home.ledger.public_key();
    home.tamper("UPDATE runs SET seal = json_set(seal, '$.seal.entries', 3)");
    let seal = || home.sql().query_one("SELECT seal FROM runs", [], |row| row.get::<_, String>(0)).unwrap();
    let forged = seal();
    assert_ne!(home.ledger.rotate_key().unwrap(), old);
    assert_eq!(seal(), forged);
    assert!(open(home.path()).unwrap().verify(RUN, Some(&old), &mut |_| Ok(())).is_err());
}
