//! SQLite's date and time functions, on the virtual clock and in UTC.
//!
//! Each is replaced by one that spells out the present and hands the work to the original.

use jiff::civil::DateTime;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result, params_from_iter};

/// Each function, the original that answers for it, and the position of its first time value.
const FUNCTIONS: [(&str, &str, usize); 10] = [
    ("date", "date", 0),
    ("time", "time", 0),
    ("datetime", "datetime", 0),
    ("julianday", "julianday", 0),
    ("unixepoch", "unixepoch", 0),
    ("timediff", "timediff", 0),
    ("strftime", "strftime", 1),
    ("current_date", "date", 0),
    ("current_time", "time", 0),
    ("current_timestamp", "datetime", 0),
];

thread_local! {
    static ORIGINALS: Result<Connection> = Connection::open_in_memory();
}

pub fn install(connection: &Connection, now: Option<DateTime>) -> Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC;
    FUNCTIONS.into_iter().try_for_each(|(name, original, first_time)| {
        connection.create_scalar_function(name, -1, flags, move |call| {
            let times = first_time..first_time + if name == "timediff" { 2 } else { 1 };
            evaluate(original, &arguments(call, times, now)?)
        })
    })
}

fn arguments(call: &Context, times: std::ops::Range<usize>, now: Option<DateTime>) -> Result<Vec<Value>> {
    let now = || {
        let stopped = || fault("the current time cannot be used in stored rows, constraints or indexes");
        now.map(|now| Value::Text(now.to_string())).ok_or_else(stopped)
    };
    let mut arguments = Vec::new();
    for position in 0..call.len() {
        let given = call.get_raw(position);
        if times.contains(&position) && is_one_of(given, &["now"]) {
            arguments.push(now()?);
        } else if times.contains(&position) && is_one_of(given, &["subsec", "subsecond"]) {
            arguments.push(now()?);
            if times.len() == 1 {
                arguments.push(Value::Text("subsec".to_owned()));
            }
        } else if position < times.end || !is_one_of(given, &["localtime", "utc"]) {
            arguments.push(call.get(position)?);
        }
    }
    if call.len() == times.start {
        arguments.push(now()?);
    }
    Ok(arguments)
}

/// Compares as SQLite does: blobs too, in any case, and up to the first NUL.
fn is_one_of(value: ValueRef, words: &[&str]) -> bool {
    let text = value.as_bytes().unwrap_or_default().split(|byte| *byte == 0).next().unwrap_or_default();
    words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(text))
}

fn evaluate(function: &str, arguments: &[Value]) -> Result<Value> {
    let sql = format!("SELECT {function}({})", vec!["?"; arguments.len()].join(","));
    ORIGINALS.with(|originals| {
        let originals = originals.as_ref().map_err(|failure| fault(&failure.to_string()))?;
        originals.prepare_cached(&sql)?.query_row(params_from_iter(arguments), |row| row.get(0))
    })
}

fn fault(message: &str) -> Error {
    Error::UserFunctionError(message.into())
}
