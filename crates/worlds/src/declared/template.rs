//! Values with Jinja templates in their strings. Only what the author wrote is ever evaluated.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, UndefinedBehavior, Value as Jinja};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_trace::Pattern;

use super::as_cause;

const FUEL: u64 = 200_000;
const MOST_OUTPUT_BYTES: usize = 1 << 20;
const MOST_OPERATORS: usize = 1000;

static JINJA: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut jinja = Environment::new();
    jinja.set_undefined_behavior(UndefinedBehavior::Strict);
    jinja.set_auto_escape_callback(|_| AutoEscape::None);
    jinja.set_fuel(Some(FUEL));
    jinja.set_debug(true);
    // It would show the whole state, secrets and all.
    jinja.remove_global("debug");
    if let Ok(syntax) = SyntaxConfig::builder().keep_trailing_newline(true).build() {
        jinja.set_syntax(syntax);
    }
    // An argument that was left out is null, so null must count as missing.
    jinja.add_filter("default", |value: &Jinja, fallback: &Jinja| {
        if value.is_undefined() || value.is_none() { fallback.clone() } else { value.clone() }
    });
    jinja.set_formatter(|out, _, value| match value.kind() {
        ValueKind::None | ValueKind::Undefined => Ok(()),
        ValueKind::String | ValueKind::Number => Ok(write!(out, "{value}")?),
        _ => Ok(write!(out, "{}", to_json(value)?)?),
    });
    jinja
});

/// Variables with the fields read from them, as `args.amount`.
pub type Variables = BTreeSet<String>;

/// Any value. Its strings are Jinja templates, and one that is exactly `{{ expression }}` keeps its type.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Value", into = "Value")]
pub struct Template {
    written: Value,
    pub variables: Variables,
}

impl Template {
    pub fn render(&self, scope: &Jinja) -> Result<Value, String> {
        substitute(&self.written, "", &mut |_, source| evaluate(source, scope))
    }

    /// Text stays as it is, and anything else becomes compact JSON.
    pub fn render_text(&self, scope: &Jinja) -> Result<String, String> {
        Ok(match self.render(scope)? {
            Value::String(text) => text,
            other => other.to_string(),
        })
    }
}

impl TryFrom<Value> for Template {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let mut variables = Variables::new();
        substitute(&written, "", &mut |_, source| {
            check_operators(source)?;
            let template = JINJA.template_from_str(source).map_err(|fault| syntax_error(&fault))?;
            variables.extend(template.undeclared_variables(true));
            Ok(Value::Null)
        })?;
        variables.retain(|name| JINJA.globals().all(|(global, _)| global != name));
        Ok(Self { written, variables })
    }
}

impl From<Template> for Value {
    fn from(template: Template) -> Self {
        template.written
    }
}

/// A Jinja expression that is true or false. It needs no braces.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
pub struct Expression(pub Template);

impl Expression {
    pub fn holds(&self, scope: &Jinja) -> Result<bool, String> {
        Ok(Jinja::from(minijinja::value::Serde(self.0.render(scope)?)).is_true())
    }
}

impl TryFrom<String> for Expression {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        let source =
            if source.trim_start().starts_with("{{") { source } else { format!("{{{{ {source} }}}}") };
        let template = Template::try_from(Value::from(source.as_str()))?;
        match sole_expression(&source) {
            Some(_) => Ok(Self(template)),
            None => Err("this is not one expression; write it without braces, as `a > b`".to_owned()),
        }
    }
}

/// A pattern whose values may be templates.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "Template")]
#[schemars(rename = "Where")]
pub struct Filter(pub Template);

impl Filter {
    /// A map is refused as a value, since a pattern would take its keys for operators and `{}` for anything.
    pub fn pattern(&self, scope: &Jinja) -> Result<Pattern, String> {
        Pattern::try_from(substitute(&self.0.written, "", &mut |_, source| match evaluate(source, scope)? {
            value if holds_map(&value) => Err(format!("`{source}` is a map, which `where` cannot compare")),
            value => Ok(value),
        })?)
    }
}

impl TryFrom<Template> for Filter {
    type Error = String;

    fn try_from(template: Template) -> Result<Self, String> {
        let sample = substitute(&template.written, "", &mut |key, _| {
            Ok(match key {
                "$one_of" | "$all_of" => Value::Array(Vec::new()),
                "$exists" => true.into(),
                _ => "".into(),
            })
        })?;
        Pattern::try_from(sample).map(|_| Self(template))
    }
}

/// Jinja recurses for each link of a chain such as `a + b + c`, with no limit of its own. Only its parser knows
/// which signs are code, so those in plain text count too.
pub fn check_operators(source: &str) -> Result<(), String> {
    let signs = source.matches(|sign| "+-*/%~.|([{<>=".contains(sign)).count();
    // A word may follow a number with no space between them.
    let words = source.split(|letter: char| !letter.is_ascii_alphabetic());
    let words = words.filter(|word| ["and", "or", "not", "if", "elif", "else", "in", "is"].contains(word));
    if signs + words.count() > MOST_OPERATORS {
        return Err(format!(
            "the template has more than {MOST_OPERATORS} operators and punctuation marks; \
             split it, and keep long text in the state"
        ));
    }
    Ok(())
}

fn holds_map(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(holds_map))
}

type Fill<'a> = &'a mut dyn FnMut(&str, &str) -> Result<Value, String>;

/// Replaces each template in a value. `fill` gets the key that it stands under, and its source.
fn substitute(written: &Value, key: &str, fill: Fill) -> Result<Value, String> {
    match written {
        Value::String(source) if source.contains("{{") || source.contains("{%") => fill(key, source),
        Value::Array(items) => items.iter().map(|item| substitute(item, "", fill)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| Ok((key.clone(), substitute(value, key, fill)?))).collect()
        }
        literal => Ok(literal.clone()),
    }
}

fn evaluate(source: &str, scope: &Jinja) -> Result<Value, String> {
    let evaluated = match sole_expression(source) {
        Some(expression) => expression.eval(scope.clone()).and_then(|value| to_json(&value)),
        None => render(source, scope).map(Value::String),
    };
    evaluated.map_err(|fault| format!("`{}`: {}", source.trim(), describe(&fault)))
}

fn sole_expression(source: &str) -> Option<minijinja::Expression<'static, 'static>> {
    let inner = source.trim().strip_prefix("{{")?.strip_suffix("}}")?;
    // Next to a brace, a sign controls white space.
    let is_alone = !inner.contains("{{") && !inner.starts_with(['-', '+']);
    is_alone.then(|| JINJA.compile_expression_owned(inner.to_owned()).ok())?
}

fn render(source: &str, scope: &Jinja) -> Result<String, Error> {
    let mut output = Bounded::default();
    let rendered = JINJA.template_from_str(source)?.render_captured_to(scope.clone(), &mut output).map(drop);
    rendered.map_err(|fault| {
        if fault.kind() == ErrorKind::WriteFailure { invalid(Bounded::full()) } else { fault }
    })?;
    String::from_utf8(output.0).map_err(invalid)
}

/// Goes through text, which bounds both the size and the nesting.
pub fn to_json(value: &Jinja) -> Result<Value, Error> {
    if value.is_undefined() {
        return Err(ErrorKind::UndefinedError.into());
    }
    let mut output = Bounded::default();
    serde_json::to_writer(&mut output, value)
        .and_then(|()| serde_json::from_slice(&output.0))
        .map_err(invalid)
}

fn invalid(fault: impl ToString) -> Error {
    Error::new(ErrorKind::InvalidOperation, fault.to_string())
}

fn describe(fault: &Error) -> String {
    fault.detail().map_or_else(|| fault.kind().to_string(), |detail| format!("{}: {detail}", fault.kind()))
}

fn syntax_error(fault: &Error) -> String {
    format!(
        "the template has a {}; correct it, or put literal braces in {{% raw %}}",
        as_cause(&describe(fault))
    )
}

#[derive(Default)]
struct Bounded(Vec<u8>);

impl Bounded {
    fn full() -> io::Error {
        io::Error::other(format!("the output is over {} MiB", MOST_OUTPUT_BYTES >> 20))
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_OUTPUT_BYTES { Err(Self::full()) } else { self.0.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
