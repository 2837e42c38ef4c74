//! What Tiltyard wrote itself, and others may have changed since.

use std::hint::black_box;

use tiltyard_archive::{decode, encode};
use tiltyard_ledger::{Evidence, PublicKey, verify_bundle};
use tiltyard_runs::{Plan, pack, unpack};

pub fn bundle(bytes: &[u8]) {
    _ = verify_bundle(bytes, None, &mut |_| Ok(())).map_err(|fault| black_box(fault.to_string()));
}

/// As an anchor, a proof and a public key.
pub fn evidence(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    black_box(Evidence::begins(bytes));
    _ = text.parse::<PublicKey>();
    match Evidence::verify(&text, None) {
        Ok((evidence, key)) => {
            let written = evidence.text();
            assert!(Evidence::begins(written.as_bytes()) && Evidence::verify(&written, Some(&key)).is_ok());
            assert!(Evidence::anchor(&text).is_ok());
        }
        Err(breach) => _ = black_box(breach.to_string()),
    }
}

pub fn parquet(bytes: &[u8]) {
    if let Ok(records) = decode(bytes.to_vec().into()) {
        assert_eq!(decode(encode(&records).unwrap().into()).unwrap(), records);
    }
}

/// As the events that a worker sends back, and as the plan that it is sent.
pub fn events(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let Ok(events) = unpack(&text) else { return };
    if let Ok(packed) = pack(&events) {
        assert_eq!(unpack(&packed).unwrap().len(), events.len());
    }
    _ = Plan::unpack(&text).map_err(|fault| black_box(fault.to_string()));
}
