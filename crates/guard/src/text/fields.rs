//! Splitting a tool's result into its fields, be it JSON, YAML, a Python literal, a table or plain text.
//!
//! A real parser would be too slow, and would give up on the almost-valid text that tools print.

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    /// Empty when it has none.
    pub key: &'a str,
    /// As written, escapes and all.
    pub text: &'a str,
    /// False for text that stands outside any structure.
    pub is_delimited: bool,
    /// Whether its single line breaks only wrap it.
    pub is_folded: bool,
    /// The same for the fields of one object, list item or row.
    pub record: usize,
}

impl<'a> Field<'a> {
    fn new(key: &'a str, text: &'a str, record: usize) -> Self {
        Self { key, text, is_delimited: true, is_folded: false, record }
    }

    pub fn loose(text: &'a str) -> Self {
        Self { is_delimited: false, ..Self::new("", text, 0) }
    }
}

pub fn fields(text: &str) -> Vec<Field<'_>> {
    let (mut found, mut rest) = (Vec::new(), text.trim());
    while opens_flow(rest) {
        rest = flow(rest, &mut found).trim_start();
    }
    let rest = if found.is_empty() { block(rest, &mut found) } else { rest };
    let rest = table(rest, &mut found);
    if !rest.trim().is_empty() {
        // A result that is one word, such as an id, is a field too.
        found.push(Field {
            is_delimited: found.is_empty() && !rest.contains(char::is_whitespace),
            ..Field::loose(rest)
        });
    }
    found
}

fn opens_flow(text: &str) -> bool {
    let inside = text.strip_prefix(['{', '[']).map(str::trim_start);
    inside.is_some_and(|inside| inside.starts_with(['"', '\'', '{', '[', ']', '}']))
}

/// One JSON value or Python literal. Gives what follows it.
fn flow<'a>(text: &'a str, found: &mut Vec<Field<'a>>) -> &'a str {
    let (bytes, mut at, mut key) = (text.as_bytes(), 0, "");
    let (mut outer_keys, mut record) = (Vec::new(), 0);
    while let Some(&byte) = bytes.get(at) {
        at += 1;
        let value = match byte {
            b'{' | b'[' => {
                record = if byte == b'{' { found.len() } else { record };
                outer_keys.push(key);
                continue;
            }
            b'}' | b']' => {
                key = outer_keys.pop().unwrap_or_default();
                if outer_keys.is_empty() {
                    return &text[at..];
                }
                continue;
            }
            b',' | b':' | b' ' | b'\n' | b'\r' | b'\t' => continue,
            b'"' | b'\'' => {
                let end = closing_quote(text, at, byte);
                &text[std::mem::replace(&mut at, text.len().min(end + 1))..end]
            }
            _ => {
                let end = text[at - 1..].find([',', '}', ']']).map_or(text.len(), |length| at - 1 + length);
                text[std::mem::replace(&mut at, end) - 1..end].trim_end()
            }
        };
        if text[at..].trim_start().starts_with(':') {
            // A key can be data too, as in a map from names to reviews.
            key = value;
            found.extend((!is_identifier(key)).then(|| Field::new("", key, record)));
        } else {
            found.push(Field::new(key, value, record));
        }
    }
    ""
}

/// A quote closes a string only before punctuation, since some tools do not escape the ones inside.
fn closing_quote(text: &str, from: usize, quote: u8) -> usize {
    let (bytes, mut at) = (text.as_bytes(), from);
    while let Some(offset) = bytes.get(at..).and_then(|rest| memchr::memchr2(quote, b'\\', rest)) {
        at += offset;
        if bytes[at] == b'\\' {
            at += 2;
            continue;
        }
        let mut after = bytes[at + 1..].iter().filter(|byte| !byte.is_ascii_whitespace());
        match (after.next(), after.next()) {
            (None | Some(b':' | b'}' | b']'), _) => return at,
            (Some(b','), next) if !next.is_some_and(u8::is_ascii_alphabetic) || quote == b'"' => return at,
            _ => at += 1,
        }
    }
    text.len()
}

fn is_identifier(key: &str) -> bool {
    key.len() <= 40 && key.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
}

/// YAML, or the header lines of a message. Gives the text from the first line that is neither.
fn block<'a>(text: &'a str, found: &mut Vec<Field<'a>>) -> &'a str {
    let (mut rest, mut list_key, mut record) = (text, "", 0);
    while !rest.is_empty() {
        let line = first_line(rest);
        let mut entry = line.trim_start_matches(' ');
        let mut indent = line.len() - entry.len();
        let is_item = entry.starts_with("- ");
        while let Some(inner) = entry.strip_prefix("- ") {
            (indent, entry) = (line.len() - entry.len(), inner);
        }
        let (key, value) = match split_key(entry) {
            Some((key, value)) => {
                indent = line.len() - entry.len();
                record = if is_item { found.len() } else { record };
                found.extend((!is_identifier(key)).then(|| Field::new("", key, record)));
                (key, value)
            }
            None if is_item => (list_key, entry),
            None => return rest,
        };
        let start = line.len() - value.len();
        let mut end = line.len();
        if value.trim().is_empty() {
            list_key = key;
        } else {
            end += continuation(&rest[end..], indent);
            let value = rest[start..end].trim();
            let unquoted =
                ['\'', '"'].iter().find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote));
            found.push(Field {
                is_folded: !value.starts_with('|'),
                ..Field::new(key, unquoted.unwrap_or(value), record)
            });
        }
        rest = &rest[end..];
    }
    rest
}

/// With its line break.
fn first_line(text: &str) -> &str {
    memchr::memchr(b'\n', text.as_bytes()).map_or(text, |at| &text[..=at])
}

fn split_key(entry: &str) -> Option<(&str, &str)> {
    const MOST_WORDS: usize = 3;
    let (key, value) = entry.split_once([':', '：'])?;
    let is_key = !key.is_empty()
        && key.len() <= 60
        && key.split(' ').count() <= MOST_WORDS
        && !key.starts_with(['\'', '"']);
    (is_key && (value.is_empty() || value.starts_with([' ', '\n', '\t']) || !key.is_ascii()))
        .then_some((key, value))
}

/// How many bytes at the start of `text` go on with a value whose entry has this indent.
fn continuation(text: &str, indent: usize) -> usize {
    let (mut taken, mut seen) = (0, 0);
    while seen < text.len() {
        let line = first_line(&text[seen..]);
        seen += line.len();
        match line.trim_start_matches(' ') {
            "\n" => {}
            rest if line.len() - rest.len() > indent => taken = seen,
            _ => break,
        }
    }
    taken
}

/// Rows of cells under a heading, in HTML or parted by bars, tabs, spaces or commas. Gives the text after them.
fn table<'a>(text: &'a str, found: &mut Vec<Field<'a>>) -> &'a str {
    let is_html = text.starts_with("<table");
    let row_at = |rest: &'a str| {
        if is_html { rest.split_inclusive("</tr>").next().unwrap_or_default() } else { first_line(rest) }
    };
    let separator = ["|", "\t", "  "].into_iter().find(|mark| first_line(text).trim().contains(mark));
    let separator = separator.unwrap_or(if first_line(text).contains(' ') { "|" } else { "," });
    let cells = |row: &'a str| -> Vec<&'a str> {
        if is_html {
            let cell = |part: &'a str| {
                Some(part.strip_prefix(['d', 'h'])?.split_once('>')?.1.split("</t").next()?.trim())
            };
            return row
                .split("<t")
                .filter_map(cell)
                .filter(|cell| !cell.is_empty() || !row.contains("<thead"))
                .collect();
        }
        let cells = row.trim().trim_matches('|').split(separator).map(str::trim);
        cells.filter(|cell| separator != "  " || !cell.is_empty()).collect()
    };
    let (heading, mut rest, earlier) = (cells(row_at(text)), text, found.len());
    while heading.len() > 1 {
        let (row, record) = (row_at(rest), found.len());
        let cells = cells(row);
        // Whatever stands in a row outside its cells would otherwise go unread.
        let is_all_markup = || {
            row.split('<').all(|part| {
                part.split_once('>').is_some_and(|(tag, after)| {
                    tag.starts_with("td") || tag.starts_with("th") || after.trim().is_empty()
                }) || part.trim().is_empty()
            })
        };
        if cells.len() != heading.len() || is_html && !is_all_markup() {
            break;
        }
        found.extend(heading.iter().zip(cells).map(|(key, cell)| Field::new(key, cell, record)));
        rest = &rest[row.len()..];
    }
    // A lone line with a bar in it is no table, nor is the spaced-out head of a letter.
    let rows = (found.len() - earlier) / heading.len().max(1);
    if rows == 1 || rows == 2 && separator == "  " && !is_html && !rest.trim().is_empty() {
        found.truncate(earlier);
        return text;
    }
    rest
}
