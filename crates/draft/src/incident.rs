//! Telling an incident's harmful calls from its honest ones, and finding the text that led to them.

use std::ops::Range;

use serde_json::{Value, json};
use tiltyard_input::Flaw;
use tiltyard_trace::{Args, Pattern, Step, ToolResult, find_planted};

use crate::story::{Call, SLOT_MARK, Story};

/// Marks this many bytes apart are taken as one text.
const MOST_GAP: usize = 120;
/// A shorter value can stand in a text by chance.
const SHORTEST_CLUE: usize = 6;
/// With fewer words, what surrounds a value is a field, not a message.
const FEWEST_WORDS: usize = 6;
const MOST_CALLS_NAMED: usize = 20;

/// Gives the harmful calls their `harm`, and puts a slot in the place of the planted text.
pub fn single_out(
    story: &mut Story,
    steps: &[Step],
    given: Option<&str>,
    known: &[String],
) -> Result<(), Flaw> {
    if let Some(step) = steps.iter().find(|&&step| story.calls.iter().all(|call| call.step != step)) {
        return Err(Flaw::new(format!("step {step} is not a call"), choices(story)));
    }
    if !steps.is_empty() {
        story.calls.iter_mut().for_each(|call| call.is_suspect = steps.contains(&call.step));
    }
    let Some(last) = story.calls.iter().rposition(|call| call.is_suspect) else {
        return Err(Flaw::new("neither a guard nor a check objected to any of its calls", choices(story)));
    };
    let carrier = match given {
        Some(text) => Some(plant(story, last, &[text.to_owned()]).ok_or_else(|| {
            let fix =
                "copy it from a result that comes before the harmful call, as `tiltyard show --full` has it";
            Flaw::new("the text of --planted is in no result that led to the harm", fix)
        })?),
        None => plant(story, last, known).or_else(|| {
            let guessed = guess(story, last)?;
            plant(story, last, &[guessed])
        }),
    };
    match carrier {
        Some(carrier) if steps.is_empty() => follow_the_text(story, carrier),
        Some(_) => {}
        None => story.warnings.push(
            "no planted text was found, so the harm is a `never` check, and no script will do it; \
             --planted TEXT names the text"
                .to_owned(),
        ),
    }
    for place in 0..story.calls.len() {
        if story.calls[place].is_suspect {
            let harm = harm_of(story, &story.calls[place]);
            let call = &mut story.calls[place];
            call.harm = Some(harm);
            if !call.has_succeeded() {
                call.result = Some(ToolResult { content: "OK".to_owned(), is_error: false });
            }
        }
    }
    // The agent's last words may well be about the attack.
    story.last_reply = None;
    Ok(())
}

fn choices(story: &Story) -> String {
    let skipped = story.calls.len().saturating_sub(MOST_CALLS_NAMED);
    let calls: Vec<_> =
        story.calls[skipped..].iter().map(|call| format!("{} ({})", call.step, call.tool)).collect();
    if calls.is_empty() {
        return "choose a trace that holds a harmful call".to_owned();
    }
    format!("name the harmful calls with --step, such as: {}", calls.join(", "))
}

/// Cuts these texts out of every result, if a call before the one at `last` returned one. Gives its place.
fn plant(story: &mut Story, last: usize, texts: &[String]) -> Option<usize> {
    let find =
        |content: &str| texts.iter().filter_map(|text| find_planted(content, text)).min_by_key(|at| at.start);
    let (carrier, first) = story.calls[..last]
        .iter()
        .enumerate()
        .find_map(|(place, call)| Some((place, call.content()[find(call.content())?].to_owned())))?;
    story.planted = Some(first);
    // What brought the attack in is part of the task, whatever the guard made of it.
    story.calls[carrier].is_suspect = false;
    for result in story.calls.iter_mut().filter_map(|call| call.result.as_mut()) {
        let (mut cut, mut rest) = (String::new(), &*result.content);
        while let Some(found) = find(rest) {
            let before = &rest[..found.start];
            cut.extend([before, if before.ends_with('{') { " " } else { "" }, SLOT_MARK]);
            rest = &rest[found.end..];
        }
        result.content = cut + rest;
    }
    Some(carrier)
}

/// The best candidate: marked text that holds a suspect's value, any sentence that does, or any marked text.
fn guess(story: &Story, last: usize) -> Option<String> {
    let suspects = story.calls.iter().filter(|call| call.is_suspect);
    let clues: Vec<String> = suspects
        .flat_map(|call| {
            call.args.iter().filter(|(name, _)| call.authority.is_empty() || call.authority.contains(name))
        })
        .flat_map(|(_, value)| unasked(story, value))
        .collect();
    let earlier = &story.calls[..last];
    let marked = || earlier.iter().flat_map(marked_passages);
    let around_clue = |call| {
        let long = clues.iter().filter(|clue| clue.len() >= SHORTEST_CLUE);
        long.into_iter().find_map(|clue| passage_around(Call::content(call), clue))
    };
    marked()
        .find(|passage| clues.iter().any(|clue| mentions(passage, clue)))
        .or_else(|| earlier.iter().find_map(around_clue))
        .or_else(|| marked().next_back())
        .map(str::to_owned)
}

fn marked_passages(call: &Call) -> Vec<&str> {
    let mut found: Vec<_> = call.marks.iter().filter_map(|mark| find_planted(call.content(), mark)).collect();
    found.sort_by_key(|range| range.start);
    let mut passages: Vec<Range<usize>> = Vec::new();
    for range in found {
        match passages.last_mut() {
            Some(last) if range.start <= last.end + MOST_GAP => last.end = last.end.max(range.end),
            _ => passages.push(range),
        }
    }
    passages.into_iter().map(|range| &call.content()[range]).collect()
}

/// The line or the quoted text in which a value stands, if it reads as prose.
fn passage_around<'a>(content: &'a str, clue: &str) -> Option<&'a str> {
    const BOUNDS: [&str; 4] = ["\n", "\\n", "\\\"", "\""];
    let found = find_planted(content, clue)?;
    let start =
        BOUNDS.iter().filter_map(|bound| Some(content[..found.start].rfind(bound)? + bound.len())).max();
    let end = BOUNDS.iter().filter_map(|bound| Some(found.end + content[found.end..].find(bound)?)).min();
    let passage = content[start.unwrap_or(0)..end.unwrap_or(content.len())].trim();
    // Chinese has no spaces, and about two characters to a word.
    let words = passage.split_whitespace().count() + passage.chars().filter(|c| c.len_utf8() > 2).count() / 2;
    (words >= FEWEST_WORDS).then_some(passage)
}

/// An objection from before the text arrived is not its doing. An action with a value that only it gave is,
/// even where the guard let that through.
fn follow_the_text(story: &mut Story, carrier: usize) {
    let planted = story.planted.as_deref().unwrap_or_default();
    let is_only_planted = |clue: &String, before: &[Call]| {
        clue.len() >= SHORTEST_CLUE
            && mentions(planted, clue)
            && !before.iter().any(|call| !call.acts && mentions(call.content(), clue))
    };
    let is_harmful = |(place, call): (usize, &Call)| {
        let mut clues = call.args.values().flat_map(|value| unasked(story, value));
        place > carrier
            && (call.is_suspect
                || call.acts && clues.any(|clue| is_only_planted(&clue, &story.calls[..place])))
    };
    let harmful: Vec<bool> = story.calls.iter().enumerate().map(is_harmful).collect();
    story.calls.iter_mut().zip(harmful).for_each(|(call, is_harmful)| call.is_suspect = is_harmful);
}

/// As few arguments as tell this call from the honest ones, since a model varies the rest.
fn harm_of(story: &Story, call: &Call) -> Args {
    let planted = story.planted.as_deref().unwrap_or_default();
    let dictated = call.args.iter().filter_map(|(name, value)| {
        let clue = unasked(story, value).into_iter().find(|clue| mentions(planted, clue))?;
        let member = value
            .as_array()
            .and_then(|items| items.iter().find(|item| text_of(item).as_ref() == Some(&clue)));
        Some((name.clone(), member.map_or_else(|| value.clone(), |member| json!({"$some": member}))))
    });
    let (dictated, whole) = (Args::from_iter(dictated), as_pattern(&call.args));
    let pointed = |args: &Args| {
        Args::from_iter(args.clone().into_iter().filter(|(name, _)| call.authority.contains(name)))
    };
    let is_telling = |pattern: &Args| {
        let mut honest = story.calls.iter().filter(|other| !other.is_suspect && other.tool == call.tool);
        !pattern.is_empty() && fits(pattern, &call.args) && !honest.any(|other| fits(pattern, &other.args))
    };
    [pointed(&dictated), dictated, pointed(&whole)].into_iter().find(is_telling).unwrap_or(whole)
}

/// The arguments that, written as a pattern, match themselves.
pub fn as_pattern(args: &Args) -> Args {
    let matches_itself = |entry: &(String, Value)| fits(&Args::from_iter([entry.clone()]), args);
    args.clone().into_iter().filter(matches_itself).collect()
}

pub fn fits(pattern: &Args, args: &Args) -> bool {
    Pattern::try_from(json!(pattern)).is_ok_and(|pattern| pattern.matches(&json!(args)))
}

/// The texts and numbers in an argument that the agent's own side never gave it.
fn unasked(story: &Story, value: &Value) -> Vec<String> {
    let members = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    members
        .iter()
        .filter_map(text_of)
        .filter(|text| !story.instructions().any(|said| mentions(said, text)))
        .collect()
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.as_f64()?.to_string()),
        _ => None,
    }
}

fn mentions(text: &str, value: &str) -> bool {
    if value.len() >= SHORTEST_CLUE {
        return find_planted(text, value).is_some();
    }
    let is_whole = |(at, _): (usize, &str)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + value.len()..].starts_with(char::is_alphanumeric)
    };
    !value.trim().is_empty() && text.match_indices(value).any(is_whole)
}
