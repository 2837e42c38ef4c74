//! libFuzzer on the target that `FUZZ_TARGET` names. With none, it lists them. See `run`.

#![no_main]
#![allow(clippy::expect_used, reason = "only `run` starts it")]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, panic, process};

use tiltyard_fuzz::{TARGETS, Target};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let Ok(name) = env::var("FUZZ_TARGET") else {
        TARGETS.iter().for_each(|target| println!("{} {}", target.name, target.code));
        process::exit(0)
    };
    TARGETS.iter().find(|target| target.name == name).expect("FUZZ_TARGET names no target")
});

static STRETCHED_BYTES: LazyLock<Option<usize>> =
    LazyLock::new(|| env::var("FUZZ_STRETCH").ok().map(|bytes| bytes.parse().expect("a number of bytes")));

libfuzzer_sys::fuzz_target!(init: start(), |bytes: &[u8]| match *STRETCHED_BYTES {
    Some(size) => (TARGET.run)(&stretched(bytes, size)),
    None => (TARGET.run)(bytes),
});

fn start() {
    // libFuzzer's hook aborts even on a panic that the product catches. One that gets out is still a find.
    drop(panic::take_hook());
    let target = *TARGET;
    if let Some(corpus) = env::var_os("FUZZ_CORPUS") {
        for (number, input) in target.inputs().iter().enumerate() {
            fs::write(Path::new(&corpus).join(format!("seed-{number}")), input)
                .expect("a folder to write to");
        }
    }
}

/// Repeats a short piece of the input, since quadratic time and deep recursion do not show in small ones.
/// The input itself picks the piece, so a find can be run again.
fn stretched(bytes: &[u8], size: usize) -> Vec<u8> {
    if bytes.is_empty() {
        return Vec::new();
    }
    let hash = bytes.iter().fold(0_usize, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
    let (before, rest) = bytes.split_at(hash % bytes.len());
    let piece = &rest[..rest.len().min(1 + hash / bytes.len() % 12)];
    [before, &piece.repeat(size / piece.len()), rest].concat()
}
