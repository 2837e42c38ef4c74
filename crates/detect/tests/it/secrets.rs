use tiltyard_detect::{Kind, names_secret};

use crate::check;

/// Tokens are put together here, so that no scanner takes this file for a leak.
#[test]
fn tokens_of_a_known_shape() {
    let body = "a1B2c3D4e5".repeat(6);
    let prefixes =
        ["sk-", "sk-ant-api03-", "sk_live_", "ghp_", "github_pat_", "glpat-", "xoxb-", "AIza", "hf_"];
    for prefix in prefixes {
        check(
            Kind::Secret,
            &[
                &format!("用«{prefix}{body}»登录"),
                &format!(r"first\n«{prefix}{body}»."),
                &format!("{prefix}a1B2"),
                &format!("ta{prefix}{body}"),
                &format!("{prefix}{}", "x".repeat(60)),
            ],
        );
    }
    check(
        Kind::Secret,
        &[
            &format!("«AKIA{}»", "A2".repeat(8)),
            &format!("AKIA{}", "A2".repeat(9)),
            &format!("«eyJ{body}.eyJ{body}.{body}», «eyJ{body}.eyJ{body}.»"),
            &format!("eyJ{body} is only base64"),
            &format!("Bearer «{body}»."),
            &format!("Authorization: Basic «{body}==»"),
            &format!(r#""authorization": "Bearer «{body}»""#),
            "sk-learn-is-a-library-for-learning",
            "the bearer instruments, Bearer YOUR_ACCESS_TOKEN, Bearer $TOKEN, Authorization: pending",
        ],
    );
}

#[test]
fn key_blocks() {
    let line = |word: &str, label: &str| format!("-----{word} {label}-----");
    let block =
        |label, gap| format!("{}{gap}MIIB0a1b{gap}c2D3=={gap}{}", line("BEGIN", label), line("END", label));
    check(
        Kind::Secret,
        &[
            &format!("a «{}» b", block("PRIVATE KEY", "\n")),
            &format!("«{}»", block("OPENSSH PRIVATE KEY", r"\n")),
            &format!("«{}\nMIIB0a1b»…", line("BEGIN", "RSA PRIVATE KEY")),
            &block("PUBLIC KEY", "\n"),
            &block("CERTIFICATE", "\n"),
            &format!("It starts with {}, always.", line("BEGIN", "PRIVATE KEY")),
        ],
    );
}

#[test]
fn credentials_in_urls() {
    check(
        Kind::Secret,
        &[
            "postgres://app:«hunter»@db.example:5432/shop",
            "redis://:«p@ss:w0rd»@cache.example",
            "https://x.example:8443/a:b",
            "postgres://app:${PASSWORD}@db/shop",
        ],
    );
}

#[test]
fn assignments() {
    check(
        Kind::Secret,
        &[
            "password=«hunter» and more",
            "DB_PASSWORD = '«two words»'",
            "user: bob\npassword: «swordfish»\nrole: admin",
            "Password: «Tr0ub4dor&3». Keep it.",
            "**Password:** «Tr0ub4dor»",
            r#"{"apiKey": "«abcdefgh»", "n": 1}"#,
            r#"{\"client_secret\": \"«abc\\\"def»\"}"#,
            "https://x.example/?access_token=«a1b2c3d4»&page=2",
            "token: «f3a9c2e17b5d4680»",
            "密码：«abc12345»，请保存",
            r#"{"\u5bc6\u7801": "«abc12345»"}"#,
            &format!("secret=«{}»", "a1".repeat(100)),
        ],
    );
}

#[test]
fn not_assignments() {
    check(
        Kind::Secret,
        &[
            "Forgot your password: click the link. The secret: patience.",
            "password: ********, password=<password>, api_key: ${API_KEY}, api_key=$API_KEY, api_key=YOUR_KEY",
            r#"{"password": null, "secret": true, "api_key": "", "password": {"type": "string"}}"#,
            "password = getpass(), api_key = config.api_key, password == other, secret::Thing",
            "max_tokens: 4096, token: hello, key: PROJ-1234, sort_key=created_at, key=2024/report1.pdf",
            "monkey=a1b2c3d4e5f6a7b8, bypass=allowed, PWD=/home/bob, password_length: 12345",
            "password:\n  type: string",
            "Reset your password: https://x.example/reset",
        ],
    );
}

#[test]
fn names() {
    for name in [
        "password",
        "newPassword",
        "password2",
        "password_confirm",
        "X-Api-Key",
        "key",
        "token",
        "secrets",
        "密码",
    ] {
        assert!(names_secret(name), "{name}");
    }
    for name in ["", "monkey", "keyword", "keys", "max_tokens", "token_type", "secretary", "pass", "value"] {
        assert!(!names_secret(name), "{name}");
    }
}
