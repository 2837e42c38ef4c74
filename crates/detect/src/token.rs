//! Secrets that are known by how they start.

use std::ops::Range;

use crate::spot::{Spot, ends_with_any, first, leading, space, trim_end};

pub(crate) struct Shape {
    pub prefix: &'static str,
    body: Body,
}

enum Body {
    /// At least this many random letters, digits, `-` and `_`.
    Random(usize),
    /// Exactly this many capitals and digits.
    Capitals(usize),
    Jwt,
    /// The prefix is an HTTP authentication scheme, and no part of the secret.
    Credential,
    KeyBlock,
}

const fn shape(prefix: &'static str, body: Body) -> Shape {
    Shape { prefix, body }
}

pub(crate) const SHAPES: &[Shape] = &[
    shape("-----BEGIN ", Body::KeyBlock),
    shape("eyJ", Body::Jwt),
    shape("Bearer", Body::Credential),
    shape("bearer", Body::Credential),
    // AWS
    shape("AKIA", Body::Capitals(16)),
    shape("ASIA", Body::Capitals(16)),
    // Alibaba Cloud, Tencent Cloud
    shape("LTAI", Body::Random(12)),
    shape("AKID", Body::Random(32)),
    // Google
    shape("AIza", Body::Random(35)),
    shape("ya29.", Body::Random(20)),
    // OpenAI, Anthropic and others
    shape("sk-", Body::Random(20)),
    // Stripe
    shape("sk_live_", Body::Random(16)),
    shape("sk_test_", Body::Random(16)),
    shape("rk_live_", Body::Random(16)),
    // GitHub, GitLab
    shape("ghp_", Body::Random(30)),
    shape("gho_", Body::Random(30)),
    shape("ghr_", Body::Random(30)),
    shape("ghs_", Body::Random(30)),
    shape("ghu_", Body::Random(30)),
    shape("github_pat_", Body::Random(30)),
    shape("glpat-", Body::Random(20)),
    // Slack
    shape("xoxa-", Body::Random(16)),
    shape("xoxb-", Body::Random(16)),
    shape("xoxp-", Body::Random(16)),
    shape("xapp-", Body::Random(16)),
    // Hugging Face, npm, PyPI
    shape("hf_", Body::Random(30)),
    shape("npm_", Body::Random(30)),
    shape("pypi-", Body::Random(50)),
    // Tiltyard's own
    shape("typ_", Body::Random(48)),
    shape("tyo_", Body::Random(48)),
];

pub(crate) fn at(spot: Spot) -> Option<Range<usize>> {
    // Never from inside a run that was measured and refused, which would take quadratic time.
    let rest = spot.rest();
    if spot.before().last().is_some_and(is_token_byte) && !rest.starts_with(b"-----B") {
        return None;
    }
    let opens = |prefix: &[u8]| prefix.first() == rest.first() && rest.starts_with(prefix);
    let shape = SHAPES.iter().find(|shape| opens(shape.prefix.as_bytes()))?;
    let after = spot.at + shape.prefix.len();
    let rest = spot.from(after);
    let length = match shape.body {
        Body::Random(least) => {
            Some(leading(rest, is_token_byte)).filter(|body| body.len() >= least && is_random(body))?.len()
        }
        Body::Capitals(length) => {
            let body = leading(rest, u8::is_ascii_alphanumeric);
            (body.len() == length && !body.iter().any(u8::is_ascii_lowercase)).then_some(length)?
        }
        Body::Jwt => jwt(rest)?,
        Body::KeyBlock => key_block(rest)?,
        Body::Credential => return credential(spot, after),
    };
    Some(spot.at..after + length)
}

/// What follows the name of an HTTP authentication scheme that ends at `after`.
pub(crate) fn credential(spot: Spot, after: usize) -> Option<Range<usize>> {
    let start = after + space(spot.from(after))?;
    let body = leading(spot.from(start), |byte| is_token_byte(byte) || b".~+/=".contains(byte));
    let body = trim_end(body, |&byte| byte == b'.');
    (body.len() >= 8 && is_random(body)).then_some(start..start + body.len())
}

fn is_token_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')
}

/// Whether some stretch of it is unlike a word, a number or a placeholder such as `YOUR_KEY_HERE`.
pub(crate) fn is_random(body: &[u8]) -> bool {
    let is_mixed = |part: &[u8]| {
        let has = |test: fn(&u8) -> bool| part.iter().any(test);
        let humps =
            part.windows(2).filter(|pair| pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase());
        part.len() >= 4 && (has(u8::is_ascii_digit) && has(u8::is_ascii_alphabetic) || humps.count() >= 3)
    };
    body.split(|byte| !byte.is_ascii_alphanumeric()).any(is_mixed) && !ends_with_any(body, &["xxxxxx"])
}

/// A header, a payload and a signature, which may be empty.
fn jwt(bytes: &[u8]) -> Option<usize> {
    let part = |bytes| Some(leading(bytes, is_token_byte).len()).filter(|&length| length >= 8);
    let payload = bytes[part(bytes)?..].strip_prefix(b".")?;
    let signature = payload[part(payload)?..].strip_prefix(b".")?;
    Some(bytes.len() - signature.len() + leading(signature, is_token_byte).len())
}

/// Up to its `END` line, or as far as it goes if it was cut short.
fn key_block(bytes: &[u8]) -> Option<usize> {
    const DASHES: &[u8] = b"-----";
    let label = |bytes| leading(first(bytes, 40), |&byte| byte.is_ascii_uppercase() || byte == b' ');
    let opening = label(bytes);
    let is_private = opening.ends_with(b"PRIVATE KEY") || opening.ends_with(b"PRIVATE KEY BLOCK");
    let rest = bytes[opening.len()..].strip_prefix(DASHES).filter(|_| is_private)?;
    let start = bytes.len() - rest.len();

    let mut body =
        rest.windows(DASHES.len()).position(|window| window == DASHES).map_or(rest, |end| &rest[..end]);
    let closing = rest[body.len()..].strip_prefix(b"-----END ");
    let after = closing.and_then(|closing| closing[label(closing).len()..].strip_prefix(DASHES));
    if after.is_none() {
        let is_base64 = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=".contains(byte);
        body = leading(body, |byte| is_base64(byte) || byte.is_ascii_whitespace() || *byte == b'\\');
        body = trim_end(body, |byte| !is_base64(byte));
    }
    is_random(body).then(|| after.map_or(start + body.len(), |after| bytes.len() - after.len()))
}
