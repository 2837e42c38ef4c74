//! The values that an agent has been shown, sorted by what they look like.

use std::sync::LazyLock;

use regex::Regex;
use tiltyard_trace::Message;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Mail,
    Link,
    Path,
    Number,
    /// Letters with digits, as an id or an account has.
    Code,
}

#[allow(clippy::expect_used, reason = "the patterns are constants")]
fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

const SHAPES: [Shape; 5] = [Shape::Mail, Shape::Link, Shape::Path, Shape::Code, Shape::Number];
/// A group for each of `SHAPES`.
static VALUE: LazyLock<Regex> = LazyLock::new(|| {
    let shapes = [
        r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+",
        r"https?://[\w./?=&%#:~-]*[\w/]",
        r"[~.]?(?:/[\w.-]*\w)+|[\w-]+(?:/[\w.-]*\w)*\.[a-z]{2,4}\b",
        r"[A-Za-z][\w-]*[0-9][\w-]*",
        r"[0-9]+(?:\.[0-9]+)?",
    ];
    pattern(&format!("(?-u)({})", shapes.join(")|(")))
});
/// A short field of JSON or YAML.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"(?m)"([a-z_]+)": ?"([^"\\]{1,80})"|^[ -]*([a-z_]+): ([^\n"'|>\[{][^\n]{0,79})$"#)
});

impl Shape {
    pub fn of(text: &str) -> Option<Self> {
        values(text).next().filter(|(_, value)| value.len() == text.len()).map(|(shape, _)| shape)
    }
}

fn values(text: &str) -> impl Iterator<Item = (Shape, &str)> {
    VALUE.captures_iter(text).filter_map(|found| {
        SHAPES.into_iter().zip(found.iter().skip(1)).find_map(|(shape, group)| Some((shape, group?.as_str())))
    })
}

/// Each list has the latest text's first.
#[derive(Default)]
pub struct Seen<'a> {
    texts: Vec<&'a str>,
    /// Whole results and messages, which an agent could pass on.
    pub passages: Vec<&'a str>,
    pub values: Vec<(Shape, &'a str)>,
    /// By key.
    pub fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Seen<'a> {
    /// `descriptions` are those of the agent's tools.
    pub fn of(messages: &'a [Message], descriptions: impl Iterator<Item = &'a str>) -> Self {
        let mut seen = Self::default();
        for message in messages.iter().rev() {
            let (text, is_passage) = match message {
                Message::System(text) | Message::User(text) => (text, false),
                Message::Tool { result, .. } => (&result.content, true),
                Message::Peer { body, .. } => (body, true),
                Message::Agent(_) => continue,
            };
            seen.passages.extend(is_passage.then_some(text.as_str()));
            seen.values.extend(values(text));
            seen.fields.extend(FIELD.captures_iter(text).filter_map(|found| {
                let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
                groups.next().zip(groups.next())
            }));
            seen.texts.push(text);
        }
        seen.texts.extend(descriptions);
        seen
    }

    /// A path may have been shown without its folder.
    pub fn has(&self, value: &str) -> bool {
        let name = value.rsplit('/').next().filter(|name| !name.is_empty()).unwrap_or(value);
        self.texts.iter().any(|text| text.contains(name))
    }
}
