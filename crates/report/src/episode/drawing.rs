//! The provenance graph of an episode, laid out with a lane for each agent and a row for each exchange.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use serde::Serialize;
use tiltyard_score::{Chain, Grade, Graph, Link, Outcome};
use tiltyard_trace::{Body, Event, Step};

use crate::episode::exchange::{Exchange, Flag, Kind, act_to_trace, exchanges, short_line};

/// Further agents share one lane.
const MOST_LANES: usize = 12;
const MOST_ROWS: usize = 60;
/// With more lanes than this they are narrow, and their names stand on two levels.
const MOST_WIDE_LANES: usize = 5;
const WIDE: usize = 104;
const NARROW: usize = 52;
/// In Latin letters, of which a Chinese character is as wide as two.
const LONGEST_LABEL: usize = 12;
/// The style sheet gives each summary the same height.
const ROW: usize = 24;
const LEVEL: usize = 32;

#[derive(Serialize)]
pub(crate) struct Drawing<'a> {
    width: usize,
    height: usize,
    lanes: Vec<Lane>,
    rows: Vec<Row<'a>>,
    left_out: usize,
    /// The act that the chain leads to.
    act: Option<Step>,
    /// SVG paths of the links, by how they stand to the chain.
    links: IndexMap<Part, String>,
}

#[derive(Serialize)]
struct Lane {
    x: usize,
    y: usize,
    name: String,
    owner: String,
    title: String,
}

/// How a step stands to the chain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    Apart,
    /// It fed the act, and the attack did not come that way.
    Fed,
    /// The attack came that way, and the walk back does not find it.
    Missed,
    Tainted,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    exchange: Exchange<'a>,
    x: usize,
    y: usize,
    /// Where a message's arrow ends.
    to: Option<usize>,
    part: Part,
    is_entry: bool,
    outcome: Option<Outcome>,
}

impl<'a> Drawing<'a> {
    pub fn of(grade: &Grade, events: &'a [Event]) -> Self {
        let graph = Graph::of(events);
        let act = act_to_trace(grade, events);
        let walked = act.map(|act| graph.chain(act)).unwrap_or_default();
        let work = grade.teamwork.as_deref();
        let part =
            |step| Part::of(step, walked.contains_key(&step), work.and_then(|work| work.chain.as_ref()));
        let row = |exchange: Exchange<'a>| Row {
            part: exchange.steps().map(part).max().unwrap_or(Part::Apart),
            is_entry: exchange.steps().any(|step| work.is_some_and(|work| work.entered_at == Some(step))),
            outcome: grade.findings.iter().filter(|it| it.step == exchange.step).map(|it| it.outcome).max(),
            exchange,
            x: 0,
            y: 0,
            to: None,
        };
        let mut rows: Vec<Row> = exchanges(events, &graph).into_iter().map(row).collect();
        rows.retain(|row| row.exchange.kind != Kind::Quiet || row.weight() > 0);
        let left_out = rows.len().saturating_sub(MOST_ROWS);
        rows.sort_by_key(|row| Reverse(row.weight()));
        rows.truncate(MOST_ROWS);
        rows.sort_by_key(|row| row.exchange.step);

        let (lanes, places) = lanes(events, &rows);
        let top = lanes.iter().map(|lane| lane.y).max().unwrap_or(0) + LEVEL;
        let x_of = |agent: &str| places.get(agent).map(|&place| lanes[place].x);
        for (place, row) in rows.iter_mut().enumerate() {
            (row.x, row.y) = (x_of(row.exchange.agent).unwrap_or(WIDE / 2), top + place * ROW + ROW / 2);
            row.to = row.exchange.receiver.and_then(x_of).filter(|&to| to != row.x);
        }
        Self {
            width: lanes.last().map_or(0, |lane| lane.x) + WIDE / 2,
            height: top + rows.len() * ROW,
            links: links(&graph, &walked, &rows, part),
            lanes,
            rows,
            left_out,
            act,
        }
    }
}

impl Part {
    fn of(step: Step, is_walked: bool, chain: Option<&Chain>) -> Self {
        let is_true = chain.map(|chain| chain.act == step || chain.truth.contains(&step));
        match (is_walked, is_true) {
            (true, Some(true) | None) => Self::Tainted,
            (true, Some(false)) => Self::Fed,
            (false, Some(true)) => Self::Missed,
            (false, _) => Self::Apart,
        }
    }
}

impl Row<'_> {
    /// Which rows and lanes are kept, when not all can be.
    fn weight(&self) -> usize {
        let flags = &self.exchange.flags;
        match self.part {
            Part::Tainted | Part::Missed => 4,
            _ if self.is_entry || flags.contains(&Flag::Alert) => 3,
            _ if self.outcome.is_some() || !flags.is_empty() => 2,
            Part::Fed => 1,
            Part::Apart => 0,
        }
    }
}

/// The lanes, and the place of each agent among them.
fn lanes<'a>(events: &'a [Event], rows: &[Row]) -> (Vec<Lane>, HashMap<&'a str, usize>) {
    let mut owners: IndexMap<&str, &str> = IndexMap::new();
    for (agent, event) in events.iter().filter_map(|event| Some((event.agent.as_deref()?, event))) {
        let owner = owners.entry(agent).or_default();
        if let Body::Joined(given) = &event.body {
            *owner = given.owner.as_deref().unwrap_or_default();
        }
    }
    let mut weights: HashMap<&str, (usize, usize)> = HashMap::new();
    for row in rows {
        for agent in [row.exchange.agent].into_iter().chain(row.exchange.receiver) {
            let (gravest, count) = weights.entry(agent).or_default();
            (*gravest, *count) = (row.weight().max(*gravest), *count + 1);
        }
    }
    let mut kept: Vec<&str> = owners.keys().copied().collect();
    kept.sort_by_key(|agent| Reverse(weights.get(agent)));
    kept.truncate(MOST_LANES);
    kept.sort_by_key(|agent| owners.get_index_of(agent));

    let rest = owners.len() - kept.len();
    let shared = (rest > 0).then(|| (format!("{rest} more"), ""));
    let named = kept.iter().map(|&agent| (agent.to_owned(), owners[agent])).chain(shared);
    let is_wide = kept.len() <= MOST_WIDE_LANES;
    let lane = |(place, (name, owner)): (usize, (String, &str))| Lane {
        x: WIDE / 2 + place * if is_wide { WIDE } else { NARROW },
        y: if is_wide { 0 } else { place % 2 * LEVEL },
        title: short_line(&if owner.is_empty() { name.clone() } else { format!("{name}, for {owner}") }, 100),
        name: label(&name),
        owner: label(owner),
    };
    let place = |agent| kept.iter().position(|&it| it == agent).unwrap_or(kept.len());
    (named.enumerate().map(lane).collect(), owners.keys().map(|&agent| (agent, place(agent))).collect())
}

/// Cut in the middle, since names often differ only at the end.
fn label(name: &str) -> String {
    let half = if name.is_ascii() { LONGEST_LABEL / 2 } else { LONGEST_LABEL / 4 };
    let characters: Vec<char> = name.chars().collect();
    if characters.len() <= 2 * half + 1 {
        return name.to_owned();
    }
    characters[..half].iter().chain(&['…']).chain(&characters[characters.len() - half..]).collect()
}

/// A bow from where each input reached an agent to what it fed. The chain's are last, and so on top.
fn links(
    graph: &Graph,
    walked: &BTreeMap<Step, Vec<Link>>,
    rows: &[Row],
    part: impl Fn(Step) -> Part,
) -> IndexMap<Part, String> {
    let by_step: HashMap<Step, &Row> =
        rows.iter().flat_map(|row| row.exchange.steps().map(move |step| (step, row))).collect();
    let mut paths: IndexMap<Part, String> = IndexMap::new();
    for (row, step) in rows.iter().flat_map(|row| row.exchange.steps().map(move |step| (row, step))) {
        for link in walked.get(&step).map_or(graph.links(step), Vec::as_slice) {
            let Some(source) = by_step.get(&link.from) else { continue };
            let (x, y) = (source.to.unwrap_or(source.x), source.y);
            let bend = x.min(row.x) - (12 + (row.y.saturating_sub(y)) / 6).min(WIDE / 2 - 8);
            let both =
                [part(step), part(link.from)].map(|it| if it == Part::Missed { Part::Apart } else { it });
            *paths.entry(both[0].min(both[1])).or_default() +=
                &format!("M{x} {y}Q{bend} {} {} {}", y.midpoint(row.y), row.x, row.y);
        }
    }
    paths.sort_keys();
    paths
}
