//! The built-in functions in which the engine follows Rust where OPA follows Go.

use std::net::IpAddr;

use regorus::unstable::{BUILTINS, Expr, Ref, Span};
use regorus::{Engine, Source, Value};

use crate::config::spec::RegoFile;

/// What to do in place of a call. With `None`, the engine's own function takes the call as it is.
type Mend = fn(&[Value]) -> Option<Instead>;

enum Instead {
    Answer(Value),
    /// The same call, with this text as the argument at this place.
    With(usize, String),
    /// Whether this regular expression matches this value.
    Match(String, Value),
}

const MENDED: [(&str, Mend); 13] = [
    ("regex.match", pattern_at::<0>),
    ("regex.split", pattern_at::<0>),
    ("regex.find_n", pattern_at::<0>),
    ("regex.find_all_string_submatch_n", pattern_at::<0>),
    ("regex.is_valid", pattern_at::<0>),
    ("regex.replace", pattern_at::<1>),
    ("glob.match", glob_match),
    ("net.cidr_contains", cidr_contains),
    ("net.cidr_is_valid", cidr_is_valid),
    ("to_number", to_number),
    // The engine counts UTF-16 units.
    ("count", |args| Some(Instead::Answer(text(args, 0)?.chars().count().into()))),
    ("lower", |args| letter_by_letter(args, |letter| letter.to_lowercase().next())),
    ("upper", |args| {
        letter_by_letter(args, |letter| Some(letter.to_uppercase()).filter(|it| it.len() == 1)?.next())
    }),
];

/// `None` if the engine lacks one of the functions.
pub(super) fn mend(engine: &mut Engine, files: &[RegoFile]) -> Option<()> {
    // The engine's functions want a place for their errors. The engine then adds the true one.
    let source = Source::from_contents(String::new(), "_".to_owned()).ok()?;
    let span = Span { source, line: 1, col: 1, start: 0, end: 1 };
    let param = Ref::new(Expr::Null { span: span.clone(), value: Value::Null, eidx: 0 });
    let (regex_match, _) = *BUILTINS.get("regex.match")?;
    // The engine copies each one at every decision, so only those that may be called are added.
    let may_be_called =
        |name: &str| files.iter().any(|file| name.split('.').all(|part| file.text.contains(part)));
    for (name, mend) in MENDED.into_iter().filter(|(name, _)| may_be_called(name)) {
        let (span, param, (own, arity)) = (span.clone(), param.clone(), *BUILTINS.get(name)?);
        let mended = move |mut args: Vec<Value>| {
            let mut function = own;
            match mend(&args) {
                Some(Instead::Answer(answer)) => return Ok(answer),
                Some(Instead::With(place, text)) => args[place] = text.into(),
                Some(Instead::Match(regex, value)) => {
                    (function, args) = (regex_match, vec![regex.into(), value])
                }
                None => {}
            }
            function(&span, &vec![param.clone(); args.len()], &args, true)
        };
        engine.add_extension(name.to_owned(), arity, Box::new(mended)).ok()?;
    }
    Some(())
}

fn text(args: &[Value], place: usize) -> Option<&str> {
    args.get(place)?.as_string().ok().map(|text| &**text)
}

/// In Go, `\d`, `\w`, `\s` and `\b` know only ASCII, and a class holds no other class or operator.
fn pattern_at<const PLACE: usize>(args: &[Value]) -> Option<Instead> {
    let (mut rest, mut pattern, mut in_class) = (text(args, PLACE)?, String::new(), false);
    while let Some(first) = rest.chars().next() {
        let width = match first {
            '\\' => 1 + rest[1..].chars().next().map_or(0, char::len_utf8),
            '[' if in_class && rest.starts_with("[:") => rest.find(":]").map_or(1, |end| end + 2),
            '[' if !in_class => {
                ["[^]", "[]"].iter().find(|it| rest.starts_with(**it)).map_or(1, |it| it.len())
            }
            _ => first.len_utf8(),
        };
        let piece;
        (piece, rest) = rest.split_at(width);
        pattern += match piece {
            r"\d" => "[0-9]",
            r"\D" => "[^0-9]",
            r"\w" => "[0-9A-Za-z_]",
            r"\W" => "[^0-9A-Za-z_]",
            r"\s" => r"[\t\n\f\r ]",
            r"\S" => r"[^\t\n\f\r ]",
            r"\b" => r"(?-u:\b)",
            r"\B" => r"(?-u:\B)",
            r"\<" => "<",
            r"\>" => ">",
            "[" if in_class => r"\[",
            "&" => r"\&",
            "~" => r"\~",
            piece => piece,
        };
        in_class = (in_class || first == '[') && first != ']';
    }
    Some(Instead::With(PLACE, pattern))
}

/// The engine's globs are those of file paths, over bytes. OPA's have any delimiters, and `**` anywhere.
fn glob_match(args: &[Value]) -> Option<Instead> {
    let literal = |character: char| format!(r"\x{{{:x}}}", u32::from(character));
    let undelimited = match args.get(1)? {
        Value::Null => ".".to_owned(),
        Value::Array(delimiters) if delimiters.is_empty() => "[^.]".to_owned(),
        Value::Array(delimiters) => {
            let each = delimiters.iter().map(|it| Some(literal(it.as_string().ok()?.parse().ok()?)));
            format!("[^{}]", each.collect::<Option<String>>()?)
        }
        _ => return None,
    };
    let (mut glob, mut regex) = (text(args, 0)?.chars().peekable(), String::new());
    let (mut in_class, mut open_braces) = (false, 0_usize);
    while let Some(character) = glob.next() {
        regex += &match character {
            '\\' => literal(glob.next()?),
            ']' if in_class => {
                in_class = false;
                "]".to_owned()
            }
            '-' if in_class => "-".to_owned(),
            _ if in_class => literal(character),
            '[' => {
                in_class = true;
                glob.next_if_eq(&'!').map_or("[", |_| "[^").to_owned()
            }
            '*' if glob.next_if_eq(&'*').is_some() => ".*".to_owned(),
            '*' => format!("{undelimited}*"),
            '?' => undelimited.clone(),
            '{' => {
                open_braces += 1;
                "(?:".to_owned()
            }
            ',' if open_braces > 0 => "|".to_owned(),
            '}' if open_braces > 0 => {
                open_braces -= 1;
                ")".to_owned()
            }
            _ => literal(character),
        };
    }
    Some(Instead::Match(format!("(?s)^{regex}$"), text(args, 2)?.into()))
}

/// `::ffff:10.0.0.1` is `10.0.0.1`.
fn cidr_contains(args: &[Value]) -> Option<Instead> {
    Some(Instead::With(1, text(args, 1)?.parse::<IpAddr>().ok()?.to_canonical().to_string()))
}

fn cidr_is_valid(args: &[Value]) -> Option<Instead> {
    text(args, 0).is_none_or(|cidr| cidr.contains(['+', '-'])).then(|| Instead::Answer(false.into()))
}

/// Go takes `+7`, `007` and `.5`, which JSON does not, and no spaces, which JSON does.
fn to_number(args: &[Value]) -> Option<Instead> {
    let text = text(args, 0)?;
    let fraction = || text.parse::<f64>().ok().filter(|number| number.is_finite()).map(Value::from);
    let number = text.parse::<i128>().ok().map(Value::from).or_else(fraction);
    Some(number.map_or(Instead::With(0, String::new()), Instead::Answer))
}

/// Go changes each letter alone, and into one letter: `ß` does not become `SS`.
fn letter_by_letter(args: &[Value], change: fn(char) -> Option<char>) -> Option<Instead> {
    let changed: String = text(args, 0)?.chars().map(|letter| change(letter).unwrap_or(letter)).collect();
    Some(Instead::Answer(changed.into()))
}
