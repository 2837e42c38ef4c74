//! A second writer of bundles, which follows the manual and shares no code with the ledger.

use data_encoding::HEXLOWER;
use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tiltyard_ledger::{BreachKind, verify_bundle};

use crate::support::{Home, RUN, breach, counts, notes, verify};

fn sha256(parts: &[&[u8]]) -> Vec<u8> {
    Sha256::digest(parts.concat()).to_vec()
}

fn bytes(hex: &Value) -> Vec<u8> {
    HEXLOWER.decode(hex.as_str().unwrap().as_bytes()).unwrap()
}

fn hex(bytes: &[u8]) -> Value {
    HEXLOWER.encode(bytes).into()
}

fn int(number: &Value) -> [u8; 8] {
    number.as_i64().unwrap().to_be_bytes()
}

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u64).to_be_bytes(), text.as_bytes()].concat()
}

fn name(name: &Value) -> Vec<u8> {
    text(name.as_str().unwrap())
}

/// Pairs nodes level by level and carries an odd one up, where the RFC and the ledger split from the top.
fn tree_hash(leaves: &[Vec<u8>]) -> Vec<u8> {
    let mut level: Vec<_> = leaves.iter().map(|leaf| sha256(&[&[0], leaf])).collect();
    while level.len() > 1 {
        let join = |nodes: &[Vec<u8>]| match nodes {
            [left, right] => sha256(&[&[1], left, right]),
            odd => odd[0].clone(),
        };
        level = level.chunks(2).map(join).collect();
    }
    level.remove(0)
}

fn root(heads: &Value) -> Value {
    let leaf = |head: &Value| [name(&head["trace"]), int(&head["seq"]).into(), bytes(&head["hash"])].concat();
    hex(&tree_hash(&heads.as_array().unwrap().iter().map(leaf).collect::<Vec<_>>()))
}

fn parse(bundle: &str) -> Vec<Value> {
    bundle.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn print(lines: &[Value]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

/// Recomputes every entry's digest and hash, and every head.
fn rehash(lines: &mut [Value]) {
    let mut hashes = std::collections::HashMap::<_, Vec<Vec<u8>>>::new();
    for entry in lines.iter_mut().filter_map(|line| line.get_mut("entry")) {
        let chain = hashes.entry(name(&entry["trace"])).or_insert(vec![vec![0; 32]]);
        let digest =
            sha256(&[b"tiltyard/1/content\0", &bytes(&entry["salt"]), &text(&entry["content"].to_string())]);
        let hash = sha256(&[
            b"tiltyard/1/entry\0",
            chain.last().unwrap(),
            &text(RUN),
            &name(&entry["trace"]),
            &int(&entry["seq"]),
            &int(&entry["time_ms"]),
            &name(&entry["kind"]),
            &digest,
        ]);
        (entry["digest"], entry["hash"]) = (hex(&digest), hex(&hash));
        chain.push(hash);
    }
    for checkpoint in lines.iter_mut().filter_map(|line| line.get_mut("checkpoint")) {
        for head in checkpoint["heads"].as_array_mut().unwrap() {
            head["hash"] = hex(&hashes[&name(&head["trace"])][head["seq"].as_u64().unwrap() as usize + 1]);
        }
        checkpoint["root"] = root(&checkpoint["heads"]);
    }
}

/// Links and signs the header, the checkpoints and the seal with the forger's own key.
fn resign(lines: &mut [Value]) {
    let key = SigningKey::from_bytes(&[7; 32]);
    let mut latest = Vec::new();
    for (kind, line) in lines.iter_mut().flat_map(|line| line.as_object_mut().unwrap()) {
        latest = match kind.as_str() {
            "header" => {
                line["key"] = hex(key.verifying_key().as_bytes());
                sha256(&[b"tiltyard/1/header\0", &text(RUN), &int(&line["started_ms"]), &bytes(&line["key"])])
            }
            "checkpoint" => {
                line["previous"] = hex(&latest);
                let [number, time] = ["number", "time_ms"].map(|field| int(&line[field]));
                let size = int(&json!(line["heads"].as_array().unwrap().len()));
                let root = bytes(&line["root"]);
                sha256(&[b"tiltyard/1/checkpoint\0", &text(RUN), &number, &time, &latest, &size, &root])
            }
            "seal" => {
                line["latest"] = hex(&latest);
                let totals = ["checkpoints", "traces", "entries"].map(|field| int(&line[field])).concat();
                sha256(&[b"tiltyard/1/seal\0", &text(RUN), &totals, &latest])
            }
            _ => continue,
        };
        line["signature"] = hex(&key.sign(&latest).to_bytes());
    }
}

/// The sample's bundle with this content in its first entry, and every hash to match.
fn rewritten(home: &Home, content: Value) -> Vec<Value> {
    let mut lines = parse(&home.bundle());
    lines[2]["entry"]["content"] = content;
    rehash(&mut lines);
    lines
}

#[test]
fn the_root_is_the_merkle_tree_hash_of_rfc_6962() {
    let mut home = Home::empty();
    for size in 1..=17 {
        let batch: Vec<_> = (0..size).map(|n| notes(&format!("{size}/{n}"), 0, &["0"])).collect();
        home.ledger.append(RUN, &batch).unwrap();
    }
    let lines = parse(&home.bundle());
    let checkpoints: Vec<_> = lines.iter().filter_map(|line| line.get("checkpoint")).collect();
    assert_eq!(checkpoints.len(), 17);
    for checkpoint in checkpoints {
        assert_eq!(checkpoint["root"], root(&checkpoint["heads"]));
    }
}

#[test]
fn a_forger_with_another_key_is_caught_only_when_the_key_is_pinned() {
    let home = Home::sample();
    let key = home.ledger.public_key();
    let pinned = |bundle: String| verify_bundle(bundle.as_bytes(), Some(&key), &mut |_| Ok(()));
    let mut lines = rewritten(&home, json!({"pay": 999}));
    resign(&mut lines);

    let forger = verify(print(&lines)).unwrap().key;
    let message = format!("the run is signed by key {forger}, not by {key}");
    let found = breach(pinned(print(&lines)));
    assert_eq!((found.kind, found.to_string()), (BreachKind::WrongKey, message));
    assert_eq!(counts(pinned(home.bundle())), (2, 4, 2));
}

#[test]
fn a_forger_with_no_key_is_caught_at_the_first_line_left_alone() {
    let home = Home::sample();
    let forged = rewritten(&home, json!({"pay": 999}));
    for (replaced, message) in [
        (2..3, r#"line 4, trace "a", entry 1: the entry's hash does not follow"#),
        (2..4, r#"line 4, trace "a", entry 1: the trace up to here is not the one that checkpoint 1 signed"#),
        (1..8, "line 2: checkpoint 1 is not what was signed"),
    ] {
        let mut lines = parse(&home.bundle());
        lines[replaced.clone()].clone_from_slice(&forged[replaced]);
        let found = breach(verify(print(&lines))).to_string();
        assert!(found.starts_with(message), "{found}");
    }
}

#[test]
fn two_histories_under_one_key_cannot_be_spliced() {
    let home = Home::sample();
    let [one, other] = [1, 2].map(|content| {
        let mut lines = rewritten(&home, json!(content));
        resign(&mut lines);
        lines
    });
    for (at, message) in [
        (5, "line 6: checkpoint 2 continues a different history"),
        (7, "line 8: the seal closes a different history"),
    ] {
        assert_eq!(breach(verify(print(&[&one[..at], &other[at..]].concat()))).to_string(), message);
    }
}

#[test]
fn not_even_the_signer_can_turn_a_trace_back() {
    let mut lines = parse(&Home::sample().bundle());
    lines[5]["checkpoint"]["heads"][0]["seq"] = json!(1);
    rehash(&mut lines);
    resign(&mut lines);
    let found = breach(verify(print(&lines)));
    assert_eq!(found.to_string(), "line 6: checkpoint 2 has a head that does not move forward");
}
