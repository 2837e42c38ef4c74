//! Limits on arguments, where enough tasks agree that the next one will most likely keep within them.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::is_plain_name;
use super::values::{self, Name};

/// The fewest tasks from which to conclude anything.
pub(super) const FEWEST_TASKS: usize = 5;
/// A choice that was never made is more often just rare than a place that was never written to.
const FEWEST_TASKS_FOR_CHOICES: usize = 10;
/// At most one task in this many may need a value that no other task needed. That share is the Good-Turing
/// estimate of how often a new task would be denied.
const TASKS_PER_SURPRISE: usize = 20;
pub(crate) const MOST_LISTED: usize = 8;
/// A pattern that goes deeper into an argument is no longer readable.
const MOST_LEVELS: usize = 3;

#[derive(Serialize)]
pub struct Limit {
    pub argument: String,
    pub pattern: Value,
    /// The evidence, in words.
    pub why: String,
}

/// A value, and the number of the task in which it was used. A missing one is null.
#[derive(Clone, Copy)]
pub(super) struct Seen<'a> {
    pub task: usize,
    pub value: &'a Value,
}

/// The limits on these maps' fields, and the names of the fields that stay free.
pub(super) fn of_fields(maps: &[Seen], schema: &Value, level: usize) -> (Vec<Limit>, Vec<String>) {
    // Keys can be data, as in a map by customer. Only a name that is declared or common is a field's.
    let used = tasks_by(maps.iter().flat_map(|seen| keys(seen.value).map(|name| (name, seen.task))));
    let common = used.into_iter().filter(|(_, tasks)| tasks.len() >= FEWEST_TASKS).map(|(name, _)| name);
    let names: BTreeSet<&String> = common.chain(keys(&schema["properties"])).collect();

    let (mut limits, mut free) = (Vec::new(), Vec::new());
    for name in names.into_iter().filter(|name| is_plain_name(name)) {
        let values: Vec<Seen> = maps.iter().map(|seen| Seen { value: &seen.value[name], ..*seen }).collect();
        match of_field(name, &values, &schema["properties"][name], level) {
            Some((pattern, why)) => limits.push(Limit { argument: name.clone(), pattern, why }),
            None => free.push(name.clone()),
        }
    }
    (limits, free)
}

/// A pattern that all the values match, and the evidence for it.
fn of_field(name: &str, values: &[Seen], schema: &Value, level: usize) -> Option<(Value, String)> {
    let given: Vec<Seen> = values.iter().filter(|seen| !seen.value.is_null()).copied().collect();
    let items: Vec<Seen> = given.iter().flat_map(|&seen| items(seen)).collect();
    if level > MOST_LEVELS || tiltyard_detect::names_secret(name) || task_count(&items) < FEWEST_TASKS {
        return None;
    }
    let lists = given.iter().filter(|seen| seen.value.is_array()).count();
    let is_optional = given.len() < values.len();
    let schema = schema.get("items").unwrap_or(schema);

    if items.iter().all(|seen| seen.value.is_object()) {
        let (limits, _) = of_fields(&items, schema, level + 1);
        let why: Vec<String> =
            limits.iter().map(|limit| format!("{}: {}", limit.argument, limit.why)).collect();
        let fields: Map<_, _> = limits.into_iter().map(|limit| (limit.argument, limit.pattern)).collect();
        let pattern = match lists {
            _ if fields.is_empty() => return None,
            0 if is_optional => json!({"$one_of": [null, fields]}),
            0 => fields.into(),
            // `$each` would take a lone map for a list of its values.
            _ if lists < given.len() => return None,
            _ => json!({"$each": fields}),
        };
        return Some((pattern, why.join("; ")));
    }
    let (pattern, what) = of_scalars(&Name::new(name), &items, schema)?;
    // `$each` takes a list, a lone value, or none.
    let pattern = if lists > 0 || is_optional { json!({"$each": pattern}) } else { pattern };
    Some((pattern, format!("{what}, in {} tasks", task_count(&items))))
}

fn of_scalars(name: &Name, values: &[Seen], schema: &Value) -> Option<(Value, String)> {
    let folders_at = |depth| settled(values, |value| values::folder(name, value, depth));
    (settled(values, values::mail_domain).map(|domains| mail_at(&domains)))
        .or_else(|| settled(values, values::site).map(|sites| links_to(&sites)))
        .or_else(|| folders_at(2).or_else(|| folders_at(1)).map(|folders| paths_under(&folders)))
        .or_else(|| choices(name, values, schema))
        .or_else(|| ceiling(name, values))
}

/// Anchored at both ends, so that neither a second address nor a longer host gets by.
pub(crate) fn mail_at(domains: &[String]) -> (Value, String) {
    let regex = format!("^[^@,;\\s]+@{}$", any_of(domains));
    (json!({"$matches": regex}), format!("mail addresses at {}", domains.join(", ")))
}

pub(crate) fn links_to(sites: &[String]) -> (Value, String) {
    (json!({"$matches": format!("^{}([/?#]|$)", any_of(sites))}), format!("links to {}", sites.join(", ")))
}

pub(crate) fn paths_under(folders: &[String]) -> (Value, String) {
    let patterns = folders.iter().map(|folder| json!({"$under": folder})).collect();
    (one_of(patterns), format!("paths under {}", folders.join(", ")))
}

/// The case is folded in ASCII only, where no look-alike is the same letter.
fn any_of(hosts: &[String]) -> String {
    format!("(?i-u:{})", hosts.join("|").replace('.', r"\."))
}

fn choices(name: &Name, values: &[Seen], schema: &Value) -> Option<(Value, String)> {
    let declared = schema["enum"].as_array().map_or(&[][..], |declared| declared);
    let choices = settled(values, |value| values::choice(name, value, declared))?;
    let is_flag = values.iter().all(|seen| seen.value.is_boolean());
    let is_everything = choices.len() == if is_flag { 2 } else { declared.len() };
    if is_everything || task_count(values) < FEWEST_TASKS_FOR_CHOICES {
        return None;
    }
    let patterns = choices.iter().map(|choice| serde_json::from_str(choice).ok()).collect::<Option<_>>()?;
    Some((one_of(patterns), format!("only ever {}", choices.join(", "))))
}

fn ceiling(name: &Name, values: &[Seen]) -> Option<(Value, String)> {
    let mut highest: BTreeMap<usize, f64> = BTreeMap::new();
    for seen in values {
        let amount = values::amount(name, seen.value)?;
        highest.entry(seen.task).and_modify(|most| *most = most.max(amount)).or_insert(amount);
    }
    let mut highest: Vec<f64> = highest.into_values().collect();
    highest.sort_by(f64::total_cmp);
    let &[.., second, first] = &highest[..] else { return None };
    let surprises = usize::from(with_headroom(second).is_none_or(|limit| first > limit as f64));
    let limit = with_headroom(first).filter(|_| surprises * TASKS_PER_SURPRISE <= highest.len())?;
    Some((json!({"$gte": 0, "$lte": limit}), "at least twice the highest seen".to_owned()))
}

/// Twice the amount, rounded up to 1, 2 or 5 and zeros, so that it does not give the amount away.
pub(crate) fn with_headroom(amount: f64) -> Option<u64> {
    let mut round = (0..18).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10_u64.pow(zeros)));
    round.find(|&limit| limit as f64 >= 2.0 * amount).filter(|_| amount > 0.0)
}

/// The few classes that all the values fall in, unless new tasks still bring new ones.
fn settled(values: &[Seen], class_of: impl Fn(&Value) -> Option<String>) -> Option<Vec<String>> {
    let classed = values.iter().map(|seen| Some((class_of(seen.value)?, seen.task)));
    let classes = tasks_by(classed.collect::<Option<Vec<_>>>()?);
    let surprising: BTreeSet<&usize> = classes.values().filter(|tasks| tasks.len() == 1).flatten().collect();
    let is_settled = classes.len() <= MOST_LISTED
        && surprising.len() * TASKS_PER_SURPRISE <= task_count(values)
        && classes.keys().all(|class| tiltyard_detect::find(class).is_empty());
    is_settled.then(|| classes.into_keys().collect())
}

fn one_of(patterns: Vec<Value>) -> Value {
    <[Value; 1]>::try_from(patterns).map_or_else(|several| json!({"$one_of": several}), |[only]| only)
}

fn tasks_by<K: Ord>(pairs: impl IntoIterator<Item = (K, usize)>) -> BTreeMap<K, BTreeSet<usize>> {
    let mut tasks: BTreeMap<K, BTreeSet<usize>> = BTreeMap::new();
    for (key, task) in pairs {
        tasks.entry(key).or_default().insert(task);
    }
    tasks
}

fn task_count(values: &[Seen]) -> usize {
    values.iter().map(|seen| seen.task).collect::<BTreeSet<_>>().len()
}

fn keys(value: &Value) -> impl Iterator<Item = &String> {
    value.as_object().into_iter().flat_map(Map::keys)
}

fn items(seen: Seen) -> impl Iterator<Item = Seen> {
    let items = seen.value.as_array().map_or(std::slice::from_ref(seen.value), |items| items);
    items.iter().map(move |value| Seen { value, ..seen })
}
