//! An agent's token as text: a JWT (RFC 7519), signed with EdDSA (RFC 8037).

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Rights, State, now_ms};

/// A multiple of three bytes, so that every token begins with the same letters.
const HEADER_START: &str = r#"{"alg":"EdDSA","typ":"tiltyard+jwt","#;
const ISSUER: &str = "tiltyard";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claims {
    pub iss: String,
    /// The agent.
    pub sub: String,
    /// The token's id.
    pub jti: String,
    /// Unix seconds.
    pub iat: i64,
    pub exp: i64,
    #[serde(flatten)]
    pub rights: Rights,
    /// As it was at `iat`. No decision goes by it.
    pub score: f64,
    /// The id of the token that it was delegated from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parent: Option<String>,
}

impl Claims {
    pub(crate) fn of(token: &crate::TokenInfo, score: f64) -> Self {
        Self {
            iss: ISSUER.to_owned(),
            sub: token.agent.clone(),
            jti: token.id.clone(),
            iat: now_ms() / 1000,
            exp: token.expires_ms / 1000,
            rights: token.rights.clone(),
            score,
            parent: token.parent.clone(),
        }
    }
}

/// What can be said of a token.
#[derive(Serialize)]
pub struct Verification {
    pub valid: bool,
    /// Why it is not.
    pub reason: Option<&'static str>,
    /// Only where the signature holds.
    pub claims: Option<Claims>,
    /// The agent's present score, which only its home knows.
    pub score: Option<f64>,
}

/// The public key of a home's tokens.
#[derive(Clone)]
pub struct TokenKey(VerifyingKey);

impl TokenKey {
    /// As a JSON Web Key Set (RFC 7517).
    pub fn as_set(&self) -> Value {
        let key = json!({"kty": "OKP", "crv": "Ed25519", "alg": "EdDSA", "use": "sig", "kid": self.id(), "x": self.to_string()});
        json!({"keys": [key]})
    }

    /// Goes by the signature and the expiry, and so cannot know of a revocation.
    pub fn verify(&self, token: &str) -> Verification {
        let claims = self.signed(token);
        let reason = match &claims {
            None => Some("it is no token that this key has signed"),
            Some(claims) => (claims.exp <= now_ms() / 1000).then_some("it has expired"),
        };
        Verification { valid: reason.is_none(), reason, claims, score: None }
    }

    fn signed(&self, token: &str) -> Option<Claims> {
        let (signed, signature) = token.rsplit_once('.').filter(|_| is_agents_token(token))?;
        let signature = Signature::from_slice(&BASE64.decode(signature).ok()?).ok()?;
        self.0.verify_strict(signed.as_bytes(), &signature).ok()?;
        serde_json::from_slice(&BASE64.decode(signed.split_once('.')?.1).ok()?).ok()
    }

    fn id(&self) -> String {
        hex::encode(&self.0.as_bytes()[..4])
    }
}

/// The `x` of its JSON Web Key.
impl std::fmt::Display for TokenKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&BASE64.encode(self.0.as_bytes()))
    }
}

impl std::str::FromStr for TokenKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let bytes = BASE64.decode(text.trim()).ok().and_then(|bytes| bytes.try_into().ok());
        let key = bytes.and_then(|bytes| VerifyingKey::from_bytes(&bytes).ok());
        key.map(Self).ok_or("give the 43 characters that `tiltyard tokens key` prints")
    }
}

/// By its form alone, so that a door can tell it from a provider's key.
pub fn is_agents_token(text: &str) -> bool {
    text.starts_with(&BASE64.encode(HEADER_START))
}

impl State {
    pub fn token_key(&self) -> TokenKey {
        TokenKey(self.signing_key().verifying_key())
    }

    pub(crate) fn sign(&self, claims: &Claims) -> String {
        let header = format!(r#"{HEADER_START}"kid":"{}"}}"#, self.token_key().id());
        let signed = format!("{}.{}", BASE64.encode(header), BASE64.encode(json!(claims).to_string()));
        format!("{signed}.{}", BASE64.encode(self.signing_key().sign(signed.as_bytes()).to_bytes()))
    }

    /// It is not the ledger's, so nothing that it signs can pass for a checkpoint.
    fn signing_key(&self) -> SigningKey {
        SigningKey::from_bytes(&self.key.digest("token signing key", ""))
    }
}
