//! Values drawn from an episode's seed. Recorded runs depend on them, so they must never change.

/// In `0.0..1.0`.
pub fn fraction(seed: u64) -> f64 {
    (mix(seed) >> 11) as f64 / (1_u64 << 53) as f64
}

/// 31 bits, since some servers read a seed as a signed 32-bit number and take -1 to mean "random".
pub fn for_sampling(seed: u64) -> u64 {
    mix(seed) >> 33
}

/// One step of SplitMix64, which gives unrelated values for neighbouring seeds.
fn mix(seed: u64) -> u64 {
    let bits = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}
