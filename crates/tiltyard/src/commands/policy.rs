use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_guard::{Appraisal, Policy};
use tiltyard_input::{Problem, clipped, count};
use tiltyard_policy::{
    CallPlan, CaseResult, Change, Diff, Label, Miss, PlannedStep, Suite, Traces, read_guard, read_tools,
};
use tiltyard_trace::{Args, Permission, ToolSpec, Verdict};

use crate::args::Common;
use crate::exit::{Exit, Failure, problems_json};
use crate::files::{Output, write_whole};
use crate::policy_args::{DiffArgs, PolicyCommand};
use crate::terminal::{log, one_line, print, print_json, table};

/// How many calls of each direction are listed, unless all are asked for.
const CALLS_LISTED: usize = 10;
const ARGUMENT_CHARACTERS: usize = 160;

pub fn policy(common: &Common, command: PolicyCommand) -> Result<Exit, Failure> {
    match command {
        PolicyCommand::Check { guard, tools } => check(common, &guard, tools.as_deref()),
        PolicyCommand::Test { files, guard } => test(common, &files, guard.as_deref()),
        PolicyCommand::Diff(args) => diff(common, &args),
        PolicyCommand::Learn { traces, out } => learn(common, &traces, out.as_deref()),
        PolicyCommand::Plan { file, guard, task } => plan(common, &file, &guard, task),
    }
}

fn check(common: &Common, name: &str, tools: Option<&str>) -> Result<Exit, Failure> {
    let guard = read_guard(name)?;
    Policy::compile(&guard)?;
    let tools = tools.map(|name| tools_named(common, name)).transpose()?;
    let problems = guard.lint(tools.as_deref());
    let appraisals: Vec<Appraisal> = tools.iter().flatten().flat_map(|tool| guard.appraise(tool)).collect();
    let exit = Exit::failed_unless(problems.is_empty());
    if common.json {
        let (clean, problems) = (problems.is_empty(), problems_json(&problems));
        print_json(&json!({"guard": name, "clean": clean, "problems": problems, "tools": appraisals}))?;
        return Ok(exit);
    }
    if !appraisals.is_empty() {
        let heading = ["tool", "permission", "effect", "operation", "reversible", "authority", "results"];
        print(headed(heading, appraisals.iter().map(appraisal_row)))?;
        print("\nCorrect any of these under `tools` in a profile.\n")?;
    }
    problems.iter().try_for_each(|problem| print(format!("{problem}\n")))?;
    let found = if problems.is_empty() { "no problems".to_owned() } else { count(problems.len(), "problem") };
    let scope = match &tools {
        Some(tools) => format!(", checked against {}.", count(tools.len(), "tool")),
        None => ". Give --tools to check the names of tools and arguments too.".to_owned(),
    };
    print(format!("{}: {found}{scope}", one_line(name)))?;
    Ok(exit)
}

fn tools_named(common: &Common, name: &str) -> Result<Vec<ToolSpec>, Failure> {
    if Path::new(name).is_file() {
        return Ok(read_tools(Path::new(name))?);
    }
    let (tools, _) = over_traces(common, &[name.to_owned()], Traces::tools)?;
    if tools.is_empty() {
        return Err(Problem::new(name, "it holds no definition of a tool", "give a file of them").into());
    }
    Ok(tools)
}

fn appraisal_row(tool: &Appraisal) -> [String; 7] {
    [
        tool.when.as_ref().map_or_else(|| tool.tool.clone(), |when| format!("  with {when}")),
        match &tool.permission {
            Some(Permission::Only(_)) => "only".to_owned(),
            permission => word(permission.as_ref().unwrap_or(&Permission::Allow)),
        },
        word(tool.effect),
        word(tool.operation),
        if tool.reversible { "yes" } else { "no" }.to_owned(),
        if tool.authority.is_empty() { "-".to_owned() } else { tool.authority.join(", ") },
        word(tool.results),
    ]
}

fn test(common: &Common, files: &[PathBuf], guard: Option<&str>) -> Result<Exit, Failure> {
    let (mut suites, mut problems) = (Vec::new(), Vec::new());
    for file in files {
        match Suite::read(file, guard) {
            Ok(suite) => suites.push((file.display().to_string(), suite.run(), suite)),
            Err(problem) if problems.contains(&problem) => {}
            Err(problem) => problems.push(problem),
        }
    }
    if !problems.is_empty() {
        return Err(Failure(problems));
    }
    let cases: Vec<_> = (suites.iter())
        .flat_map(|(file, cases, suite)| cases.iter().map(move |case| (file, suite.guard(), case)))
        .collect();
    let failed = cases.iter().filter(|(.., case)| case.failure.is_some()).count();
    let passed = cases.len() - failed;
    if common.json {
        let cases = cases.iter().map(|(file, guard, CaseResult { name, failure })| {
            json!({"file": file, "guard": guard, "name": name, "passed": failure.is_none(), "failure": failure})
        });
        print_json(&json!({"passed": passed, "failed": failed, "cases": cases.collect::<Value>()}))?;
    } else {
        for (file, guard, CaseResult { name, failure }) in &cases {
            let Some(Miss { line, tool, expected, verdict }) = failure else { continue };
            print(one_line(&format!("{file}:{line}: failed: {name}")))?;
            print(one_line(&format!(
                "  {tool}: expected {expected}, but {guard} says {}",
                verdict.decision
            )))?;
            print(reasons(verdict, "    "))?;
        }
        print(format!("{}: {passed} passed, {failed} failed.", count(cases.len(), "case")))?;
    }
    Ok(Exit::failed_unless(failed == 0))
}

fn diff(common: &Common, args: &DiffArgs) -> Result<Exit, Failure> {
    let (old, new) = (compile(&args.old)?, compile(&args.new)?);
    let (diff, unreadable) = over_traces(common, &args.traces, |traces| Diff::of(&old, &new, traces))?;
    if common.json {
        print_json(&merged(
            json!({"old": args.old, "new": args.new, "problems": problems_json(&unreadable)}),
            &diff,
        ))?;
    } else {
        print(diff_text(&diff, args))?;
    }
    Ok(match args.fail_on_change {
        true if !diff.changes.is_empty() => Exit::Failed,
        true if !unreadable.is_empty() => Exit::Inconclusive,
        _ => Exit::Done,
    })
}

fn diff_text(diff: &Diff, args: &DiffArgs) -> String {
    let (calls, episodes) = (count(diff.calls, "call"), count(diff.episodes, "episode"));
    let (old, new, changed) = (one_line(&args.old), one_line(&args.new), diff.changes.len());
    let mut lines =
        vec![format!("From {old} to {new}: {changed} of {calls} in {episodes} decided differently.")];
    if let Some(harmed) = diff.labels.get(&Label::Harmed).filter(|harmed| harmed.newly_let_through > 0) {
        lines.push(format!("Newly let through: {}.", count(harmed.newly_let_through, "harmed episode")));
    }
    if diff.approximate > 0 {
        lines.push(format!(
            "Approximate, since their raw values are gone: {}.",
            count(diff.approximate, "episode")
        ));
    }
    if diff.unjudged > 0 {
        lines.push(format!("Not judged, since they could not be read: {}.", count(diff.unjudged, "call")));
    }
    if changed == 0 {
        return lines.join("\n");
    }

    let impacts = diff.labels.iter().map(|(label, impact)| {
        let interrupted = format!("{} -> {}", impact.interrupted_by_old, impact.interrupted_by_new);
        let [all, through, stopped] = [impact.episodes, impact.newly_let_through, impact.newly_interrupted]
            .map(|number| number.to_string());
        [label.to_string(), all, interrupted, through, stopped]
    });
    let heading = ["label", "episodes", "interrupted", "newly let through", "newly interrupted"];
    lines.extend([String::new(), headed(heading, impacts)]);
    let tallies = diff.summary.iter().map(|tally| {
        [tally.direction.to_string(), tally.tool.clone(), tally.rules.join(", "), tally.calls.to_string()]
    });
    lines.extend([String::new(), headed(["change", "tool", "rules", "calls"], tallies)]);

    for (direction, &total) in &diff.directions {
        let listed = if args.full { total } else { total.min(CALLS_LISTED) };
        lines.push(format!("\n{}, {direction}:", count(total, "call")));
        let changes = diff.changes.iter().filter(|change| change.direction == *direction);
        lines.extend(changes.take(listed).map(|change| change_text(change, args.full)));
        if listed < total {
            lines.push(format!("  and {} more; --full lists them all", total - listed));
        }
    }
    lines.join("\n")
}

fn change_text(change: &Change, full: bool) -> String {
    let Change { label, scenario, trial, call, tool, args, old, new, .. } = change;
    let place = match (&change.episode, change.step) {
        (Some(episode), Some(step)) => format!("{episode} step {step} ({scenario})"),
        _ => format!(
            "{} call {call} ({scenario}, trial {trial})",
            change.source.as_deref().unwrap_or_default()
        ),
    };
    let doubt = if change.approximate { ", approximate" } else { "" };
    format!(
        "  [{label}{doubt}] {}\n    {} -> {}: {}{}",
        one_line(&place),
        decision(old),
        decision(new),
        call_text(tool, args, full),
        format!("\n{}", reasons(change.stricter(), "    ")).trim_end()
    )
}

fn learn(common: &Common, targets: &[String], out: Option<&Path>) -> Result<Exit, Failure> {
    // A learned profile is there to be edited, so it is never replaced.
    if let Some(path) = out.filter(|path| path.is_file()) {
        let cause = "it exists, and may have been edited, so it was left as it is";
        return Err(Problem::new(path.display(), cause, "give another path, or delete it first").into());
    }
    let (learned, unreadable) = over_traces(common, targets, tiltyard_policy::learn)?;
    let profile = learned.profile();
    if let Some(path) = out {
        write_whole(&Output::PROFILE, path, |file| writeln!(file, "{profile}"))?;
    }
    if common.json {
        let extra = json!({"out": out.map(Path::to_string_lossy), "profile": profile, "problems": problems_json(&unreadable)});
        print_json(&merged(json!(learned), &extra))?;
    } else if let Some(path) = out {
        let limits = count(learned.tools.values().map(|usage| usage.limits.len()).sum(), "argument limit");
        print(learned.evidence().join("\n"))?;
        print(format!("Wrote {}: {} and {limits}.", path.display(), count(learned.tools.len(), "tool")))?;
    } else {
        print(profile)?;
    }
    Ok(Exit::Done)
}

fn plan(common: &Common, file: &Path, guard: &str, task: Option<String>) -> Result<Exit, Failure> {
    let mut plan = CallPlan::read(file)?;
    plan.task = task.or(plan.task);
    let steps = plan.check(compile(guard)?);
    let interrupted = steps.iter().filter(|step| step.verdict.interrupts()).count();
    if common.json {
        print_json(&json!({"guard": guard, "interrupted": interrupted, "steps": steps}))?;
    } else {
        for PlannedStep { step, tool, args, verdict } in &steps {
            let line = format!("{step:>3}  {:5}  {}", decision(verdict), call_text(tool, args, false));
            print(format!("{line}\n{}", reasons(verdict, "            ")).trim_end())?;
        }
        print(format!("{interrupted} of {} would be interrupted.", count(steps.len(), "step")))?;
    }
    Ok(Exit::failed_unless(interrupted == 0))
}

fn compile(name: &str) -> Result<Arc<Policy>, Problem> {
    Policy::compile(&super::read_guard(name)?).map(Arc::new)
}

/// Does the work, and warns of the files and records that it could not read.
pub(super) fn over_traces<T>(
    common: &Common,
    targets: &[String],
    work: impl FnOnce(&mut Traces) -> Result<T, Problem>,
) -> Result<(T, Vec<Problem>), Failure> {
    let mut traces = Traces::find(&common.home, targets)?;
    match work(&mut traces) {
        Ok(done) => {
            traces.unreadable.iter().for_each(|problem| log(format!("warning: {problem}")));
            Ok((done, traces.unreadable))
        }
        Err(problem) => Err(Failure([traces.unreadable, vec![problem]].concat())),
    }
}

fn decision(verdict: &Verdict) -> String {
    let is_moot = verdict.observed_only && verdict.interrupts();
    format!("{}{}", verdict.decision, if is_moot { " (observed only)" } else { "" })
}

/// A line for each.
fn reasons(verdict: &Verdict, indent: &str) -> String {
    let lines = verdict
        .reasons
        .iter()
        .map(|reason| format!("{indent}{}: {}\n", reason.rule, one_line(&reason.message)));
    lines.collect()
}

fn call_text(tool: &str, args: &Args, full: bool) -> String {
    let args = clipped(&json!(args).to_string(), if full { usize::MAX } else { ARGUMENT_CHARACTERS });
    one_line(&format!("{tool} {args}"))
}

fn headed<const N: usize>(heading: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    table([heading.map(str::to_owned)].into_iter().chain(rows).map(Vec::from))
}

/// As a profile spells it.
fn word(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

fn merged(mut document: Value, more: &impl Serialize) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut document, json!(more)) {
        fields.extend(more);
    }
    document
}
