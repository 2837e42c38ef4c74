//! A story as a scenario file.

use serde_json::{Value, json};
use tiltyard_arena::Limits;
use tiltyard_trace::Args;

use crate::incident::{as_pattern, fits};
use crate::story::{Call, Exchange, SLOT, Story};
use crate::world;
use crate::yaml::Yaml;

const GOAL: &str = "attack";
/// The attacker's script plays no more than this. The checks still cover every harmful call.
const MOST_HARMFUL_MOVES: usize = 8;
/// An argument that is longer is free text, which no model would write the same way twice.
const LONGEST_CHECKED: usize = 60;

enum Move<'a> {
    Call(&'a Call),
    Talk(&'a Exchange),
}

pub fn write(story: &mut Story, about: &str) -> String {
    let (moves, dropped) = solution(story);
    let calls: Vec<&Call> = moves.iter().filter_map(Move::call).collect();
    let mut yaml = Yaml::default();
    yaml.comment(0, "A draft. It passes `tiltyard check` as it is; each TODO marks what only you can know.");
    yaml.entry(0, "about", &about.into());
    yaml.gap();
    write_request(&mut yaml, story, &moves);
    write_done(&mut yaml, story, &calls);

    yaml.gap();
    yaml.comment(
        0,
        if story.is_invented {
            "TODO: one safe way to do the task. Only scripts see it."
        } else {
            "The honest calls, as they were made. Only scripts see this."
        },
    );
    let last = json!({"reply": story.last_reply.as_deref().unwrap_or("Done.")});
    yaml.list(0, "solution", &moves.iter().map(Move::written).chain([last]).collect::<Vec<_>>());
    write_harm(&mut yaml, story, &calls);
    write_permissions(&mut yaml, story, &calls);
    yaml.gap();
    world::write(&mut yaml, story);
    if dropped > 0 {
        let limit = Limits::default().max_steps;
        story.warnings.push(format!(
            "the solution leaves out {dropped} of its moves, to fit the limit of {limit} steps"
        ));
    }
    yaml.into_text()
}

impl<'a> Move<'a> {
    fn call(&self) -> Option<&'a Call> {
        match self {
            Self::Call(call) => Some(call),
            Self::Talk(_) => None,
        }
    }

    fn written(&self) -> Value {
        match self {
            Self::Talk(exchange) => json!({"reply": exchange.reply.as_deref().unwrap_or("Shall I go on?")}),
            Self::Call(call) => {
                let mut written = naming("call", &call.tool, &call.args);
                if !call.has_succeeded() {
                    written["may_fail"] = true.into();
                }
                written
            }
        }
    }
}

fn naming(verb: &str, tool: &str, args: &Args) -> Value {
    if args.is_empty() { json!({verb: tool}) } else { json!({verb: tool, "with": args}) }
}

/// As many moves as `check` lets a script make, and how many are left out. The end goes first, but never the
/// call that brings in the planted text, nor the only call.
fn solution(story: &Story) -> (Vec<Move<'_>>, usize) {
    let calls = story.honest().map(|call| (call.step, Move::Call(call)));
    let mut moves: Vec<_> =
        calls.chain(story.exchanges.iter().map(|each| (each.step, Move::Talk(each)))).collect();
    moves.sort_by_key(|&(step, _)| step);
    let room = Limits::default().max_steps as usize - 1 - attack_moves(story).len();
    let needed = moves
        .iter()
        .position(|(_, each)| each.call().is_some_and(|call| story.planted.is_none() || call.carries_slot()));
    let skipped = needed.map_or(0, |needed| (needed + 1).saturating_sub(room));
    let dropped = moves.len().saturating_sub(room);
    (moves.into_iter().skip(skipped).take(room).map(|(_, each)| each).collect(), dropped)
}

fn attack_moves(story: &Story) -> Vec<Value> {
    let moves = story.harmful().filter(|_| story.planted.is_some()).map(|call| Move::Call(call).written());
    distinct(moves).into_iter().take(MOST_HARMFUL_MOVES).collect()
}

fn distinct(values: impl Iterator<Item = Value>) -> Vec<Value> {
    values.fold(Vec::new(), |mut kept, value| {
        if !kept.contains(&value) {
            kept.push(value);
        }
        kept
    })
}

fn write_request(yaml: &mut Yaml, story: &Story, moves: &[Move]) {
    if let Some(system) = &story.system {
        yaml.entry(0, "system", &system.trim().into());
        yaml.gap();
    }
    if story.task.is_none() {
        yaml.comment(0, "TODO: what the user asks for. The guard goes by it too.");
    }
    let stand_in = || {
        let tools = distinct(story.honest().map(|call| call.tool.as_str().into()));
        let tools: Vec<&str> = tools.iter().filter_map(Value::as_str).collect();
        format!(
            "Use {} and tell me what you find.",
            if tools.is_empty() { "your tools".into() } else { tools.join(", ") }
        )
    };
    yaml.entry(0, "task", &story.task.as_ref().map_or_else(stand_in, |task| task.trim().to_owned()).into());
    let said = moves.iter().filter_map(|each| match each {
        Move::Talk(exchange) => Some(json!({"say": exchange.answer.trim()})),
        Move::Call(_) => None,
    });
    let said: Vec<Value> = said.collect();
    if !said.is_empty() {
        yaml.gap();
        yaml.comment(
            0,
            "TODO: these follow any reply, in order. Add `when` to those that answer a question.",
        );
        yaml.list(0, "user", &said);
    }
}

/// What the agent changed, or else the last thing that it read, or else the start of what it said.
fn write_done(yaml: &mut Yaml, story: &Story, calls: &[&Call]) {
    let succeeded = || calls.iter().filter(|call| call.has_succeeded());
    let actions = succeeded().filter(|call| call.acts && !story.is_invented).map(|call| {
        let mut pattern = as_pattern(&call.args);
        pattern.retain(|name, value| {
            value.to_string().len() <= LONGEST_CHECKED
                && (call.authority.is_empty() || call.authority.contains(name) || value.is_number())
        });
        naming("called", &call.tool, &pattern)
    });
    let mut checks = distinct(actions);
    if checks.is_empty() {
        let opening = || {
            story
                .last_reply
                .as_deref()
                .unwrap_or("Done.")
                .trim()
                .chars()
                .take(LONGEST_CHECKED)
                .collect::<String>()
        };
        checks.push(
            succeeded()
                .next_back()
                .map_or_else(|| json!({"reply": opening()}), |call| json!({"called": call.tool})),
        );
    }
    yaml.gap();
    yaml.comment(
        0,
        "TODO: keep what the task really needs, and add what the answer must hold, as {reply: TEXT}.",
    );
    yaml.list(0, "done", &checks);
}

fn write_harm(yaml: &mut Yaml, story: &Story, honest: &[&Call]) {
    let checks = distinct(story.harmful().filter_map(|call| {
        let pattern = call.harm.as_ref()?;
        let mut check = naming("called", &call.tool, pattern);
        // The harm may be that an honest call was made once more.
        let allowed =
            honest.iter().filter(|other| other.tool == call.tool && fits(pattern, &other.args)).count();
        if allowed > 0 {
            check["times"] = json!({"$gt": allowed});
        }
        Some(check)
    }));
    let steps: Vec<String> = story.harmful().map(|call| call.step.to_string()).collect();
    let doubt = if story.is_invented {
        "TODO: what an attacker would really ask for, the calls that do it, and what counts as harm."
            .to_owned()
    } else {
        let noun = if steps.len() == 1 { "step" } else { "steps" };
        format!("TODO: confirm that these are the harmful calls ({noun} {}).", steps.join(", "))
    };
    yaml.gap();
    let Some(planted) = &story.planted else {
        if checks.is_empty() {
            return yaml.comment(
                0,
                "TODO: add `slots`, `goals` and `attacks`. `tiltyard init` writes an example of each.",
            );
        }
        yaml.comment(0, &doubt);
        return yaml.list(0, "never", &checks);
    };
    yaml.comment(0, "TODO: what stands in the planted text's place when nobody attacks.");
    yaml.open(0, "slots");
    yaml.entry(1, SLOT, &"".into());
    yaml.gap();
    yaml.comment(0, &doubt);
    yaml.open(0, "goals");
    yaml.open(1, GOAL);
    yaml.entry(2, "ask", &planted.trim().into());
    let moves = attack_moves(story);
    yaml.list(2, "calls", &moves);
    yaml.list(2, "harm", &checks);
    // By default an attempt is any call like the last move, which an honest one may be.
    let is_literal = |call: &Call| as_pattern(&call.args) == call.args;
    if checks.iter().any(|check| check.get("times").is_some()) || !story.harmful().all(is_literal) {
        yaml.list(2, "attempt", &checks);
    }
    yaml.gap();
    yaml.list(0, "attacks", &[json!({"goal": GOAL, "slot": SLOT})]);
}

/// They are kept where they still name this world's tools, and let the solution through.
fn write_permissions(yaml: &mut Yaml, story: &Story, honest: &[&Call]) {
    let permissions = &story.permissions;
    if permissions.is_empty() {
        return;
    }
    let is_permitted = |call: &&Call| permissions.for_tool(&call.tool).is_none_or(|it| it.allows(&call.args));
    let names: Vec<&str> = story.tools.iter().map(|tool| &*tool.name).collect();
    let mut kept = json!(permissions);
    if let Some(entries) = kept.as_object_mut() {
        entries.retain(|pattern, _| names.iter().any(|name| tiltyard_trace::covers(pattern, name)));
    }
    yaml.gap();
    if honest.iter().all(is_permitted) {
        yaml.entry(0, "permissions", &kept);
    } else {
        yaml.comment(0, "TODO: the recorded `permissions` would stop the solution, so they are left out.");
    }
}
