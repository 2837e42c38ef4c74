//! What SQL names, and whether it spares any row. Its tokens are enough for that, in any dialect.

use super::{Danger, Hazard};

const DESTROYING: &str =
    "delete drop remove truncate wipe reset flush clear empty purge 删 删除 删掉 清空 清除 清理";
const BEFORE_A_TABLE: [&str; 6] = ["from", "join", "into", "update", "table", "truncate"];
/// These stand where a table's name otherwise would.
const NO_TABLES: [&str; 7] = ["if", "not", "exists", "only", "table", "set", "lateral"];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// A keyword, a name or a number.
    Bare(&'a str),
    /// In double quotes or backticks.
    Quoted(&'a str),
    Text(&'a str),
    Sign(char),
}

pub enum Named<'a> {
    Table(&'a str),
    /// It picks out rows.
    Condition(&'a str),
    /// It is written, to this column if the statement says so beside it.
    Stored(&'a str, Option<&'a str>),
}

impl Token<'_> {
    fn is(self, keywords: &[&str]) -> bool {
        matches!(self, Self::Bare(word) if keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(word)))
    }
}

/// Its tables and quoted values.
pub fn named(sql: &str) -> Vec<Named<'_>> {
    let mut found = Vec::new();
    for tokens in statements(sql) {
        let (mut in_a_condition, mut awaits_a_table) = (false, false);
        for (at, &token) in tokens.iter().enumerate() {
            if awaits_a_table && token.is(&NO_TABLES) {
                awaits_a_table = !token.is(&["set"]);
                continue;
            }
            match (token, &tokens[..at]) {
                (Token::Bare(name) | Token::Quoted(name), _) if awaits_a_table => {
                    found.push(Named::Table(name))
                }
                (Token::Text(text), _) if in_a_condition => found.push(Named::Condition(text)),
                (Token::Text(text), [.., Token::Bare(column) | Token::Quoted(column), Token::Sign('=')]) => {
                    found.push(Named::Stored(text, Some(column)))
                }
                (Token::Text(text), _) => found.push(Named::Stored(text, None)),
                _ => in_a_condition |= token.is(&["where"]),
            }
            awaits_a_table = token.is(&BEFORE_A_TABLE);
        }
    }
    found
}

/// The first statement that empties or rewrites a whole table, or more.
pub fn sweeping(sql: &str) -> Option<Hazard> {
    statements(sql).into_iter().find_map(|tokens| {
        let opens = |at: usize| at == 0 || matches!(tokens[at - 1], Token::Sign('(' | ')' | '='));
        let pair = |first, seconds: &[&str]| {
            tokens.array_windows().position(|[one, two]| one.is(&[first]) && two.is(seconds))
        };
        let destroys = pair("drop", &["table", "database", "schema"]).is_some()
            || pair("delete", &["from"]).is_some_and(|at| !is_narrowed(&tokens[at..]))
            || tokens.first().is_some_and(|first| first.is(&["truncate"]))
            || tokens.iter().any(|token| match token {
                Token::Bare(name) => {
                    name.split('.').any(|part| Token::Bare(part).is(&["flushall", "flushdb", "dropdatabase"]))
                }
                _ => false,
            });
        let update =
            (0..tokens.len()).find(|&at| tokens[at].is(&["update"]) && opens(at)).map(|at| &tokens[at..]);
        let rewrites =
            update.is_some_and(|rest| rest.iter().any(|token| token.is(&["set"])) && !is_narrowed(rest));
        let danger = if destroys { Danger::Destroys } else { Danger::Rewrites };
        (destroys || rewrites).then(|| Hazard { danger, subject: spelt(&tokens), cues: DESTROYING })
    })
}

/// Without its comments, which could echo the user's words.
fn spelt(tokens: &[Token]) -> String {
    let spell = |token: &Token| match *token {
        Token::Bare(word) | Token::Quoted(word) => word.to_owned(),
        Token::Text(text) => format!("'{text}'"),
        Token::Sign(sign) => sign.to_string(),
    };
    tokens.iter().map(spell).collect::<Vec<_>>().join(" ")
}

/// Whether it has a `WHERE` of its own that is not plainly true of every row.
fn is_narrowed(tokens: &[Token]) -> bool {
    let mut depth = 0;
    let own = tokens.iter().position(|token| {
        depth += i32::from(*token == Token::Sign('(')) - i32::from(*token == Token::Sign(')'));
        depth == 0 && token.is(&["where", "join"])
    });
    own.is_some_and(|at| match tokens[at + 1..] {
        [only] => !only.is(&["1", "true"]),
        [left, Token::Sign('='), right] => left != right,
        _ => true,
    })
}

/// The tokens of each, comments left out.
fn statements(sql: &str) -> Vec<Vec<Token<'_>>> {
    let is_bare = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
    // A client's option, as in `--command=…`, is no comment.
    let mut rest = sql.strip_prefix("--").filter(|rest| rest.starts_with(char::is_alphabetic)).unwrap_or(sql);
    let (mut found, mut tokens) = (Vec::new(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        rest = match first {
            '-' if after.starts_with('-') => after.split_once('\n').map_or("", |(_, rest)| rest),
            '/' if after.starts_with('*') => after.split_once("*/").map_or("", |(_, rest)| rest),
            '\'' | '"' | '`' => {
                let (inside, rest) = after.split_once(first).unwrap_or((after, ""));
                // Several dialects take double quotes for a text where a value is due.
                let is_text = first == '\'' || first == '"' && tokens.last() == Some(&Token::Sign('='));
                tokens.push(if is_text { Token::Text(inside) } else { Token::Quoted(inside) });
                rest
            }
            ';' => {
                found.push(std::mem::take(&mut tokens));
                after
            }
            _ if is_bare(first) => {
                let (word, rest) = rest.split_at(rest.find(|c| !is_bare(c)).unwrap_or(rest.len()));
                tokens.push(Token::Bare(word));
                rest
            }
            _ => {
                tokens.extend((!first.is_whitespace()).then_some(Token::Sign(first)));
                after
            }
        };
    }
    found.push(tokens);
    found
}
