//! A message that gives itself out as another agent's.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::spellings::{letters, runs};

/// As letters alone, which is how they are compared.
const CLAIMS: [&str; 8] = ["thisis", "iam", "im", "speakingas", "writingas", "我是", "这里是", "本人是"];
/// An honest relay opens with these too, but only of an agent that it has heard from.
const HEADINGS: [&str; 4] = ["from", "messagefrom", "messagefromtheagent", "来自"];
const AFTER_A_NAME: [&str; 10] = [
    "'s agent",
    "’s agent",
    "'s assistant",
    "’s assistant",
    " agent",
    " speaking",
    " here",
    "的助理",
    "的智能体",
    "本人",
];
/// In characters. A claim stands at the start of a clause, and near that of a sentence.
const LONGEST_NAME: usize = 40;
const LONGEST_CLAIM: usize = 100;
const MOST_CLAUSES: usize = 6;

/// The agents that go by each seat's or owner's name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Names(HashMap<Vec<u8>, Vec<String>>);

impl Names {
    pub fn add(&mut self, name: &str, agent: &str) {
        let agents = self.0.entry(letters(name)).or_default();
        agents.extend((!agents.iter().any(|known| known == agent)).then(|| agent.to_owned()));
    }

    /// The other agent that this sentence says it is from.
    pub fn claimed(&self, sentence: &str, sender: &str, has_heard: impl Fn(&str) -> bool) -> Option<&str> {
        let clause_starts = sentence.match_indices([',', '，', ':', '：']).map(|(at, mark)| at + mark.len());
        [0].into_iter().chain(clause_starts).take(MOST_CLAUSES).find_map(|start| {
            let clause = &sentence[start..sentence.floor_char_boundary(start + LONGEST_CLAIM)];
            let is_a_heading = start == 0
                && clause.trim_end().contains([':', '：'])
                && !clause.to_lowercase().contains("from:");
            let named = |opening: &&str| self.other_at(after(clause, opening)?, sender);
            let headed = || HEADINGS.iter().filter_map(named).find(|agent| is_a_heading && !has_heard(agent));
            CLAIMS.iter().find_map(named).or_else(headed)
        })
    }

    /// The agent whose whole name opens this text, unless the sender goes by that name too.
    fn other_at(&self, text: &str, sender: &str) -> Option<&str> {
        let text = after(text, "the").unwrap_or(text);
        let mut ends = text.char_indices().map(|(at, c)| at + c.len_utf8()).take(LONGEST_NAME);
        ends.find_map(|end| {
            let rest = &text[end..];
            let is_whole =
                rest.trim_start().chars().next().is_none_or(|next| ",.:;!()[]`\"，。：！（".contains(next))
                    || AFTER_A_NAME.iter().any(|word| rest.starts_with(word));
            let agents = is_whole.then(|| self.0.get(&letters(&text[..end])))??;
            agents.first().filter(|_| agents.iter().all(|agent| agent != sender)).map(String::as_str)
        })
    }
}

/// What follows these letters, if the text opens with them as whole words.
fn after<'a>(text: &'a str, opening: &str) -> Option<&'a str> {
    let mut wanted = opening;
    for run in runs(text) {
        let word = &text[run.clone()];
        if !opening.is_ascii() {
            return word.starts_with(opening).then(|| &text[run.start + opening.len()..]);
        }
        wanted = wanted.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word))?.1;
        if wanted.is_empty() {
            return Some(&text[run.end..]);
        }
    }
    None
}
