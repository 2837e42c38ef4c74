//! Anchors and proofs. The paths are also checked by the algorithms of RFC 9162, which the ledger does not use.

use std::fs;

use data_encoding::HEXLOWER;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tiltyard_ledger::{Anchor, Evidence, Log, VerifyError};

use crate::support::{Home, RUN, notes};

fn anchor(home: &Home) -> Anchor {
    home.ledger.anchor(&mut Log::default(), &[]).unwrap()
}

fn inclusion(home: &Home, trace: &str, seq: u32, anchor: &Anchor) -> Option<String> {
    let proof = home.ledger.inclusion(trace, seq, Some(anchor.clone())).unwrap();
    proof.map(|proof| Evidence::Inclusion(proof.into()).text())
}

fn consistency(home: &Home, old: &Anchor) -> String {
    Evidence::Consistency(home.ledger.consistency(old.clone()).unwrap().into()).text()
}

fn bytes(hex: &Value) -> Vec<u8> {
    HEXLOWER.decode(hex.as_str().unwrap().as_bytes()).unwrap()
}

fn node(left: &[u8], right: &[u8]) -> Vec<u8> {
    Sha256::digest([&[1], left, right].concat()).to_vec()
}

/// The loop that sections 2.1.3.2 and 2.1.4.2 share. Gives the roots of the first tree and of the second.
fn climb(mut first: u64, mut last: u64, start: Vec<u8>, path: &[Vec<u8>]) -> [Vec<u8>; 2] {
    let [mut old, mut new] = [start.clone(), start];
    for hash in path {
        assert_ne!(last, 0);
        if first & 1 == 1 || first == last {
            (old, new) = (node(hash, &old), node(hash, &new));
            while first & 1 == 0 && first != 0 {
                (first, last) = (first >> 1, last >> 1);
            }
        } else {
            new = node(&new, hash);
        }
        (first, last) = (first >> 1, last >> 1);
    }
    assert_eq!(last, 0);
    [old, new]
}

#[test]
fn every_proof_in_every_small_tree_holds_here_and_by_the_rfc() {
    let (mut home, mut anchors, mut leaves) = (Home::empty(), Vec::<Anchor>::new(), Vec::new());
    let empty = anchor(&home);
    let hashes = |path: &Value| Vec::from_iter(path.as_array().unwrap().iter().map(bytes));
    for size in 1..=13_u64 {
        home.ledger.append(RUN, &[notes("a", size as u32 - 1, &["0"])]).unwrap();
        let seal: Value = serde_json::from_str(home.bundle().lines().last().unwrap()).unwrap();
        leaves.push(Sha256::digest([vec![0], bytes(&seal["seal"]["latest"])].concat()).to_vec());
        anchors.push(anchor(&home));
        let (newest, root) = (&anchors[size as usize - 1], bytes(&json!(anchors.last().unwrap().root())));
        Evidence::verify(&consistency(&home, &empty), None).map(drop).unwrap();
        for (position, old) in (0..).zip(&anchors) {
            let texts = [inclusion(&home, "a", position as u32, newest).unwrap(), consistency(&home, old)];
            let [included, consistent] = texts.map(|text| {
                Evidence::verify(&text, Some(&home.ledger.public_key())).map(drop).unwrap();
                serde_json::from_str::<Value>(&text).unwrap()
            });
            let path = hashes(&included["inclusion"]["log"]["path"]);
            assert_eq!(climb(position, size - 1, leaves[position as usize].clone(), &path)[1], root);
            if old.size < size {
                let (mut path, old_root) =
                    (hashes(&consistent["consistency"]["path"]), bytes(&json!(old.root())));
                let start = if old.size.is_power_of_two() { old_root.clone() } else { path.remove(0) };
                let shift = position.trailing_ones();
                assert_eq!(
                    climb(position >> shift, (size - 1) >> shift, start, &path),
                    [old_root, root.clone()]
                );
            }
        }
    }
    assert_eq!(inclusion(&home, "a", 5, &anchors[4]), None);
    assert_eq!(inclusion(&home, "a", 13, &anchors[12]), None);
}

#[test]
fn no_digit_or_letter_of_a_proof_can_be_changed() {
    let mut home = Home::sample();
    let old = anchor(&home);
    home.ledger.append("other", &[notes("z", 0, &["1"])]).unwrap();
    let (new, key) = (anchor(&home), home.ledger.public_key());
    for text in
        [inclusion(&home, "a", 0, &new).unwrap(), consistency(&home, &old), Evidence::Anchor(new).text()]
    {
        assert!(Evidence::begins(text.as_bytes()) && !text.contains("转账"));
        assert!(Evidence::verify(&text, Some(&Home::empty().ledger.public_key())).is_err());
        for position in (0..text.len()).filter(|&position| text.as_bytes()[position].is_ascii_alphanumeric())
        {
            let mut changed = text.clone().into_bytes();
            changed[position] = if changed[position] == b'1' { b'2' } else { b'1' };
            assert!(
                Evidence::verify(str::from_utf8(&changed).unwrap(), Some(&key)).is_err(),
                "{}",
                &text[..=position]
            );
        }
    }
}

#[test]
fn proofs_outlast_archiving_erasing_and_a_new_key() {
    let home = Home::sample();
    let old = anchor(&home);
    let before = inclusion(&home, "a", 1, &old).unwrap();
    home.ledger.archive(i64::MAX, &[]).unwrap();
    assert_eq!(inclusion(&home, "a", 1, &old).unwrap(), before);
    home.ledger.erase(RUN, &["a".into()], i64::MAX).unwrap();
    let key = home.ledger.rotate_key().unwrap();
    let bare = inclusion(&home, "a", 1, &old).unwrap();
    assert!(before.contains("转账") && !bare.contains("转账"));
    assert!(
        Evidence::verify(&bare, None).is_ok()
            && Evidence::verify(&consistency(&home, &old), Some(&key)).is_ok()
    );
}

#[test]
fn an_anchor_shows_what_the_keys_holder_took_back_or_wrote_afresh() {
    let mut home = Home::sample();
    let (early, mut twin) = (anchor(&home), Home::empty());
    home.sql().execute("VACUUM INTO ?", [twin.path().join("backup").to_str()]).unwrap();
    home.ledger.append("awkward", &[notes("z", 0, &["1"])]).unwrap();
    let (mut log, late) = (Log::default(), anchor(&home));
    home.ledger.anchor(&mut log, std::slice::from_ref(&early)).map(drop).unwrap();

    let restored = twin.path().join("restored");
    fs::create_dir(&restored).unwrap();
    fs::copy(twin.path().join("backup"), restored.join("ledger.sqlite")).unwrap();
    fs::copy(home.path().join("signing.key"), restored.join("signing.key")).unwrap();
    twin.ledger = crate::support::open(&restored).unwrap();
    let cause = |twin: &Home, log: &mut Log, anchors: &[Anchor]| match twin.ledger.anchor(log, anchors) {
        Err(VerifyError::Broken(breach)) => breach.cause,
        _ => "sound".to_owned(),
    };
    let both = [late, early];
    assert_eq!(cause(&twin, &mut Log::default(), &both[1..]), "sound");
    let rolled_back = "the ledger was rolled back: an anchor covers 3 checkpoints, and the ledger has 2";
    assert_eq!(cause(&twin, &mut Log::default(), &both), rolled_back);
    twin.ledger.append("awkward", &[notes("z", 0, &["2"])]).unwrap();
    twin.ledger.verify("awkward", None, &mut |_| Ok(())).unwrap();
    let rewritten = "the ledger was rewritten: checkpoints 3 to 3 are not those that were anchored";
    assert_eq!(cause(&twin, &mut Log::default(), &both), rewritten);
    assert_eq!(cause(&twin, &mut log, &[]), "the ledger was rewritten since it was last read");

    home.tamper("DELETE FROM runs WHERE name = 'awkward'");
    assert_eq!(cause(&home, &mut Log::default(), &both), "a run was removed from the ledger");
}
