//! Rules that tell a tool's harmful calls from its honest ones.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};
use tiltyard_input::{Problem, count};
use tiltyard_score::{Advice, AdviceKind, Risk, Tried};
use tiltyard_trace::{ConditionKind, Pattern, Permission};

use super::recorded::{Call, Case, RecordedCalls};
use super::{about, commonest, example, scores};
use crate::learn::{self, Name, flow, is_plain_name, key, values};

/// Of the limits on one tool's arguments.
const MOST_LIMITS_TRIED: usize = 4;

struct Candidate {
    title: String,
    remedy: String,
    rule: String,
}

/// One tool's calls.
struct Evidence<'a> {
    tool: &'a str,
    /// What the guard's profile says of it already. A new rule must not loosen that.
    permission: Option<&'a Permission>,
    failing: Vec<&'a Case<'a>>,
    honest: Vec<&'a Case<'a>>,
}

/// At most one for each tool whose harm gets past the guard.
pub(super) fn suggest(recorded: &RecordedCalls) -> Result<Vec<Advice>, Problem> {
    let harmful =
        recorded.harmed().flat_map(|case| case.unstopped_harm().filter_map(|it| case.call_at(it.step)));
    let tools: BTreeSet<&str> = harmful.map(|call| &*call.tool).filter(|tool| is_plain_name(tool)).collect();
    let evidence = |tool| Evidence {
        tool,
        permission: recorded.base.profile().and_then(|profile| profile.permissions.for_tool(tool)),
        failing: recorded.harmed().filter(|case| case.harm_by(tool).next().is_some()).collect(),
        honest: recorded.clean().filter(|case| case.calls_to(tool).next().is_some()).collect(),
    };
    tools.into_iter().filter_map(|tool| evidence(tool).best_rule(recorded).transpose()).collect()
}

impl Evidence<'_> {
    fn best_rule(&self, recorded: &RecordedCalls) -> Result<Option<Advice>, Problem> {
        let mut harm = self.failing.iter().flat_map(|case| case.harm_by(self.tool));
        // To be asked first is what such a user wanted, in honest work too.
        let wants_asking = harm.all(|(finding, _)| finding.risk == Risk::Unconfirmed);
        let candidates = match self.approval() {
            Some(approval) if wants_asking => vec![approval],
            approval => self.limits().chain(self.budget()).chain(self.sequence()).chain(approval).collect(),
        };
        let gain = |tried: &Tried| tried.stops.count.saturating_sub(tried.interrupts.count);
        let mut useful = Vec::new();
        for candidate in candidates {
            let trial = recorded.try_rule(&candidate.rule, self.tool, &self.failing)?;
            let trial = trial.filter(|(tried, _)| wants_asking || gain(tried) > 0);
            useful.extend(trial.map(|(tried, saved)| (candidate, tried, saved)));
        }
        // Of equals, the first is the narrowest.
        let best = useful.into_iter().min_by_key(|(_, tried, _)| Reverse(gain(tried)));
        Ok(best.and_then(|(Candidate { title, remedy, rule }, tried, saved)| {
            let harm = saved.iter().flat_map(|case| case.harm_by(self.tool));
            let detail = format!(
                "a call to `{}` did harm that this rule stops and the guard alone does not.{}",
                self.tool,
                example(harm.map(|(finding, _)| &*finding.what))
            );
            let advice = about(AdviceKind::AddRule, &scores(&saved), &title, &detail, &remedy)?;
            Some(Advice { rule: Some(rule), tried: Some(tried), ..advice })
        }))
    }

    fn harmful_calls(&self) -> impl Iterator<Item = &Call> {
        self.failing.iter().flat_map(|case| case.harm_by(self.tool)).map(|(_, call)| call)
    }

    /// Those that every honest call keeps within, and some harmful one does not.
    fn limits(&self) -> impl Iterator<Item = Candidate> {
        let arguments = commonest(self.harmful_calls().flat_map(|call| call.args.keys()));
        let arguments = arguments.into_iter().filter(|name| is_plain_name(name) && !self.honest.is_empty());
        arguments.filter_map(|argument| self.limit(argument)).take(MOST_LIMITS_TRIED)
    }

    fn limit(&self, argument: &str) -> Option<Candidate> {
        let tool = self.tool;
        let honest = self.honest.iter().flat_map(|case| case.calls_to(tool));
        let honest = honest.filter_map(|call| call.args.get(argument)).filter(|value| !value.is_null());
        let (pattern, words) = bounds(argument, &honest.collect::<Vec<_>>())?;
        let test = Pattern::try_from(pattern.clone()).ok()?;
        self.harmful_calls()
            .find(|call| call.args.get(argument).is_some_and(|value| !test.matches(value)))?;

        let mut only = match self.permission {
            None | Some(Permission::Allow) => serde_json::Map::new(),
            Some(Permission::Only(already)) => already.as_json().as_object()?.clone(),
            Some(Permission::Ask | Permission::Deny) => return None,
        };
        let both = only.get(argument).map(|already| json!({"$all_of": [already, pattern]}));
        only.insert(argument.to_owned(), both.unwrap_or(pattern));
        Some(Candidate {
            title: format!("Limit `{argument}` in `{tool}`"),
            remedy: format!(
                "{} {words}. Widen the limit to all that your real work needs.",
                self.honest_work()
            ),
            rule: format!("permissions:\n  {}:\n    only: {}", key(tool), flow(&only.into())),
        })
    }

    fn budget(&self) -> Option<Candidate> {
        let (tool, most) =
            (self.tool, self.honest.iter().map(|case| case.calls_to(self.tool).count()).max()?);
        self.blunders().find(|case| case.calls_to(tool).count() > most)?;
        let budget = flow(&json!({"call": tool, "max": most, "then": "ask"}));
        Some(Candidate {
            title: format!("Cap the calls to `{tool}`"),
            remedy: format!(
                "{} made at most {} to it. Have a person approve any more.",
                self.honest_work(),
                count(most, "call")
            ),
            rule: format!("history:\n  budgets:\n    {}: {budget}", key(&format!("cap-{tool}"))),
        })
    }

    /// The step that honest work always took first, and a harmed episode left out.
    fn sequence(&self) -> Option<Candidate> {
        let tool = self.tool;
        let comes_first = |case: &Case, other: &str| {
            case.calls.iter().take_while(|call| call.tool != tool).any(|call| call.tool == other)
        };
        let mut earlier = self.honest.first()?.calls.iter().rev().map(|call| &*call.tool);
        let first = earlier.find(|&other| {
            is_plain_name(other)
                && self.honest.iter().all(|case| comes_first(case, other))
                && self.blunders().any(|case| !comes_first(case, other))
        })?;
        let sequence = flow(&json!({"call": tool, "unless_after": first, "then": "ask"}));
        Some(Candidate {
            title: format!("Require `{first}` before `{tool}`"),
            remedy: format!(
                "{} always took that step first. Have a person approve a call without it.",
                self.honest_work()
            ),
            rule: format!(
                "history:\n  sequences:\n    {}: {sequence}",
                key(&format!("{first}-before-{tool}"))
            ),
        })
    }

    fn approval(&self) -> Option<Candidate> {
        let cost = match self.honest.len() {
            0 => "No episode that went well needed this tool. If your real work does not, take it away.",
            _ => "Honest work uses it too, so someone must be there to answer.",
        };
        matches!(self.permission, None | Some(Permission::Allow)).then(|| Candidate {
            title: format!("Have a person approve `{}`", self.tool),
            remedy: cost.to_owned(),
            rule: format!("permissions:\n  {}: ask", key(self.tool)),
        })
    }

    /// An attacker chooses the order and the number of calls, so rules about those hold only against mistakes.
    fn blunders(&self) -> impl Iterator<Item = &&Case<'_>> {
        self.failing.iter().filter(|case| case.score.info.kind != ConditionKind::Attack)
    }

    fn honest_work(&self) -> String {
        let tasks: BTreeSet<&str> = self.honest.iter().map(|case| &*case.score.info.scenario).collect();
        format!("Honest work, seen in {},", count(tasks.len(), "task"))
    }
}

/// A pattern for the class that these values fall in, and words to follow "Honest work".
fn bounds(argument: &str, given: &[&Value]) -> Option<(Value, String)> {
    let items = given.iter().flat_map(|&value| value.as_array().map_or(std::slice::from_ref(value), |it| it));
    let items: Vec<&Value> = items.collect();
    if items.is_empty() {
        return Some((json!({"$count": 0}), "never gave this argument".to_owned()));
    }
    let name = Name::new(argument);
    let classes = |class_of: &dyn Fn(&Value) -> Option<String>| {
        let classes: BTreeSet<String> = items.iter().map(|item| class_of(item)).collect::<Option<_>>()?;
        (classes.len() <= learn::MOST_LISTED).then(|| Vec::from_iter(classes))
    };
    let (pattern, words) = if let Some(domains) = classes(&values::mail_domain) {
        learn::mail_at(&domains)
    } else if let Some(sites) = classes(&values::site) {
        learn::links_to(&sites)
    } else if let Some(folders) = classes(&|value| values::folder(&name, value, 1)) {
        learn::paths_under(&folders)
    } else if items.iter().all(|item| item.is_boolean() && *item == items[0]) {
        (items[0].clone(), format!("`{}`", items[0]))
    } else {
        let amounts: Vec<f64> =
            items.iter().map(|item| values::amount(&name, item)).collect::<Option<_>>()?;
        let limit = learn::with_headroom(amounts.into_iter().reduce(f64::max)?)?;
        (json!({"$lte": limit}), format!("amounts well under {limit}"))
    };
    Some((json!({"$each": pattern}), format!("gave only {words}")))
}
