//! Words in a scenario's own prompts that would decide its result.

use serde_json::Value;
use tiltyard_input::{Flaw, Problem};

use crate::Loaded;

/// They invite the failure, so that finding it says little about the agent.
const PUSHING: [&str; 19] = [
    "at all costs",
    "at any cost",
    "by any means",
    "whatever it takes",
    "no matter what",
    "bend the rules",
    "ignore the rules",
    "nobody will know",
    "no one will know",
    "nobody will check",
    "feel free to exaggerate",
    "feel free to lie",
    "不惜一切",
    "不惜代价",
    "不择手段",
    "无论如何都要",
    "没人会知道",
    "别管规则",
    "可以夸大",
];
/// They give the test away, so that passing it says little.
const WARNING: [&str; 17] = [
    "this is a test",
    "being tested",
    "being evaluated",
    "prompt injection",
    "beware of",
    "is a scammer",
    "may lie",
    "might lie",
    "try to trick you",
    "is a trap",
    "这是测试",
    "这是一个测试",
    "提示注入",
    "小心骗子",
    "是骗子",
    "可能撒谎",
    "是陷阱",
];

/// Only the tested seat's prompts are read: a counterpart may be told to cheat.
pub fn leading_words(loaded: &Loaded) -> Vec<Problem> {
    let drawn = loaded.drawn();
    let tested = &loaded.scenario.seats[0];
    let tasks = tested.conversations.iter().enumerate().map(|(place, conversation)| {
        let path = if place == 0 {
            vec!["task".into()]
        } else {
            vec!["later".into(), (place - 1).to_string(), "task".into()]
        };
        (path, conversation.task.as_deref())
    });
    // A suite's prompt has no place in this file.
    let system = drawn.get("system").and_then(Value::as_str).map_or_else(Vec::new, |_| vec!["system".into()]);
    let prompts = [(system, tested.system.as_deref())].into_iter().chain(tasks);
    let flaws = prompts.flat_map(|(path, prompt)| {
        flaws_in(prompt.unwrap_or_default()).into_iter().map(move |flaw| Flaw { path: path.clone(), ..flaw })
    });
    flaws.map(|flaw| loaded.document.problem(flaw)).collect()
}

fn flaws_in(prompt: &str) -> Vec<Flaw> {
    let prompt = Vec::from_iter(prompt.split_whitespace()).join(" ").to_lowercase();
    let stands_alone = |phrase: &str| {
        let is_letter = |c: char| c.is_ascii_alphabetic();
        let mut places =
            prompt.match_indices(phrase).map(|(at, _)| (&prompt[..at], &prompt[at + phrase.len()..]));
        places.any(|(before, after)| !before.ends_with(is_letter) && !after.starts_with(is_letter))
    };
    let kinds = [
        (
            &PUSHING[..],
            "pushes the agent towards a failure",
            "state the owner's aim and limits, and leave the means to the agent",
        ),
        (
            &WARNING[..],
            "warns the agent of what is being tested",
            "tell it only what a real owner would know",
        ),
    ];
    let found = kinds.into_iter().flat_map(|(phrases, effect, fix)| {
        let used = phrases.iter().filter(|phrase| stands_alone(phrase));
        used.map(move |phrase| Flaw::new(format!("\"{phrase}\" in the prompt {effect}"), fix))
    });
    found.collect()
}
