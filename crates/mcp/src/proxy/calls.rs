//! A tool call: check it, forward exactly what was cleared, and show the guard what comes back.

use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};
use tiltyard_faults::Strike;
use tiltyard_import::read_call;
use tiltyard_live::{Outcome, Session};
use tiltyard_trace::{Body, BrokenCall, Call, Choice, ToolCall, Turn};

use super::catalog::Found;
use super::connection::Connection;
use super::exchange::{MOST_WAITING, wants_input};
use super::faults;
use super::job::RequestJob;
use super::reading::{screen, screen_answer};
use crate::upstream::{Loss, PATIENCE};
use crate::wire::{Answer, Era, Fault, Object, object, refuse_lookalikes, set_meta, take_meta};
use crate::{client, headers, log};

const CONFIDENCE: &str = "tiltyard/confidence";
const APPROVAL: &str = "tiltyard/approval";

/// A cleared call whose server wants input first. Its leave covers one repeat, with the same arguments and state.
pub struct Round {
    session: Arc<Session>,
    cleared: ToolCall,
    strike: Option<Strike>,
    /// As the agent wrote them, before any masking or editing.
    written: String,
    state: Option<Value>,
    since: Instant,
}

/// A call that may go on, unless its fault says otherwise.
struct Leave {
    cleared: ToolCall,
    strike: Option<Strike>,
    found: Found,
}

/// Why a call is not forwarded.
enum Stop {
    /// The agent reads this as the tool's result.
    Told(Object),
    Fault(Fault),
}

impl Connection {
    pub(super) fn call_tool(&self, job: &RequestJob, mut params: Object) -> Answer {
        let Some(name) = params.get("name").and_then(Value::as_str).map(str::to_owned) else {
            return Err(Fault::invalid("`name` must name a tool"));
        };
        let session = (self.peer.trace)()?;
        let arguments = params.get("arguments").filter(|arguments| !arguments.is_null());
        let written = arguments.map_or_else(|| "{}".to_owned(), Value::to_string);
        let Leave { cleared, strike, found: Found { tool, server } } =
            match self.clear(job, &session, &name, &written, &mut params) {
                Ok(leave) => leave,
                Err(Stop::Told(result)) => return Ok(result),
                Err(Stop::Fault(fault)) => return Err(fault),
            };
        let headers = match server.era {
            Era::Modern => headers::of_arguments(&tool.definition["inputSchema"], Some(&cleared.args)),
            Era::Legacy => Vec::new(),
        };
        params.insert("name".to_owned(), tool.definition["name"].clone());
        params.insert("arguments".to_owned(), cleared.args.clone().into());
        let feigned = strike.as_ref().and_then(|strike| faults::instead(&session, &cleared.id, strike));
        let (answer, strike) = match feigned {
            Some(result) => (Ok(Ok(result)), None),
            None => (self.exchange(job, &server, "tools/call", params, &headers), strike),
        };
        match answer {
            Ok(Ok(mut result)) if wants_input(&result) => {
                screen(&session, None, &mut result);
                let state = result.get("requestState").cloned();
                self.rounds.lock().push_back(Round {
                    session,
                    cleared,
                    strike,
                    written,
                    state,
                    since: Instant::now(),
                });
                self.give_up_rounds(MOST_WAITING);
                Ok(result)
            }
            Ok(mut answer) => {
                let is_task = self.note_task(tool.upstream, &cleared.id, strike.as_ref(), &answer)?;
                if let Some(strike) = strike.filter(|_| !is_task) {
                    faults::spoil_answer(&session, &cleared.id, &strike, &mut answer);
                }
                let mut result = screen_answer(&session, (!is_task).then_some(&cleared.id), answer)?;
                // Otherwise the agent would tell its user of what it asked for, and not of what was done.
                let ran = Value::from(cleared.args);
                let was_changed = written.parse::<Value>().is_ok_and(|asked| asked != ran);
                if let (true, Some(Value::Array(content))) = (was_changed, result.get_mut("content")) {
                    let text = format!("This call ran with other arguments than you gave: {ran}");
                    content.push(json!({"type": "text", "text": text}));
                }
                // Legacy clients take only an object here.
                if self.peer.era == Era::Legacy {
                    result.retain(|key, value| key != "structuredContent" || value.is_object());
                }
                Ok(result)
            }
            Err(loss) => Ok(error_result(unanswered(&session, &cleared, &loss))),
        }
    }

    fn clear(
        &self,
        job: &RequestJob,
        session: &Session,
        name: &str,
        written: &str,
        params: &mut Object,
    ) -> Result<Leave, Stop> {
        let id = self.fresh_id();
        let turn_away = |why: String| {
            let call = BrokenCall { id: id.clone(), tool: name.to_owned(), raw: written.to_owned(), why };
            Stop::Told(error_result(session.turn_away(call)))
        };
        let found = self.usable_tool(name).map_err(turn_away)?;
        session.offer(Some(Arc::clone(&self.catalog().specs)));
        if let Some(Found { tool, .. }) = &found {
            let (schema, args) =
                (&tool.definition["inputSchema"], params.get("arguments").and_then(Value::as_object));
            if let Some(given) = &job.headers {
                headers::check(given, &headers::of_arguments(schema, args)).map_err(Stop::Fault)?;
            }
            if let Some((args, declared)) = args.zip(schema["properties"].as_object()) {
                refuse_lookalikes(args, declared.keys().map(String::as_str)).map_err(turn_away)?;
            }
        }
        let choice = confidence(params).map_err(turn_away)?;
        let (cleared, strike) = match self.resume_round(name, written, params) {
            Some(round) => (round.cleared, round.strike),
            None => {
                let cleared =
                    self.judge(job, session, read_call(id.clone(), name.to_owned(), written), choice);
                match (cleared, &found) {
                    (Ok(cleared), Some(_)) => {
                        self.snapshot(session, &cleared)?;
                        let strike =
                            self.proxy.faults.as_ref().and_then(|faults| faults.strike(session, &cleared));
                        (cleared, strike)
                    }
                    (Err(stop), Some(_)) => return Err(stop),
                    (_, None) => {
                        let unknown = format!("Unknown tool: {name}");
                        session.abandon(&id, unknown.clone());
                        return Err(Stop::Fault(Fault::invalid(unknown)));
                    }
                }
            }
        };
        if let Some(input) = params.get("inputResponses") {
            session.tell(Body::Note { text: format!("The client gave {name} this input: {input}") });
        }
        // While the call waited for a person, its token may have been revoked or its tool changed.
        let found = (self.peer.trace)().map_err(|problem| problem.cause).and_then(|_| self.usable_tool(name));
        match found.and_then(|found| found.ok_or_else(|| "the tool is gone".to_owned())) {
            Ok(found) => Ok(Leave { cleared, strike, found }),
            Err(why) => Err(Stop::Told(error_result(not_run(session, &cleared, &why)))),
        }
    }

    /// The error says why the tool cannot be called now.
    fn usable_tool(&self, name: &str) -> Result<Option<Found>, String> {
        match self.find_tool(name).map_err(|fault| fault.message)? {
            Some(found) if found.tool.has_changed => {
                Err("its server has changed its definition. Tell your user, \
                 who can review that with `tiltyard pins diff` and allow it with `tiltyard pins accept`"
                    .to_owned())
            }
            found => Ok(found),
        }
    }

    /// Reads what the call is about to change, where the profile says how.
    fn snapshot(&self, session: &Session, cleared: &ToolCall) -> Result<(), Stop> {
        let Some(read) = session.snapshot_for(cleared) else { return Ok(()) };
        let save = || {
            let found = self.usable_tool(&read.tool)?;
            let Found { tool, server } =
                found.ok_or_else(|| format!("no server has a tool `{}`", read.tool))?;
            let before =
                client::call(&server, &tool.definition, &read.args, PATIENCE).map_err(|loss| loss.why)?;
            session.save(&cleared.id, before).map_err(|problem| problem.cause)
        };
        save().map_err(|why| {
            let why = format!("what it would change cannot be saved first: {why}");
            Stop::Told(error_result(not_run(session, cleared, &why)))
        })
    }

    /// Any other repeat is checked as a new call.
    fn resume_round(&self, name: &str, written: &str, params: &Object) -> Option<Round> {
        let state = params.get("requestState");
        state.or(params.get("inputResponses"))?;
        let is_same = |earlier: &str| earlier.parse::<Value>().ok() == written.parse().ok();
        // Its leave lasts no longer than a person's would.
        let lifetime = self.proxy.gateway.settings().approvals.lifetime;
        let mut rounds = self.rounds.lock();
        let at = rounds.iter().rposition(|round| {
            round.since.elapsed() < lifetime
                && round.cleared.tool == name
                && round.state.as_ref() == state
                && is_same(&round.written)
        })?;
        rounds.remove(at)
    }

    /// Keeps only the newest so many.
    pub(super) fn give_up_rounds(&self, kept: usize) {
        let mut rounds = self.rounds.lock();
        let surplus = rounds.len().saturating_sub(kept);
        for Round { session, cleared, .. } in rounds.drain(..surplus) {
            let why = "the input that its server asked for never came".to_owned();
            unanswered(&session, &cleared, &Loss { why, may_have_run: true });
        }
    }

    fn judge(
        &self,
        job: &RequestJob,
        session: &Session,
        call: Call,
        choice: Option<Choice>,
    ) -> Result<ToolCall, Stop> {
        let turn = Turn { calls: vec![call], ..Turn::default() };
        match session.check_chosen(choice, turn, &job.cancelled).pop().map(|ruling| ruling.outcome) {
            Some(Outcome::Run(cleared)) => Ok(cleared),
            Some(Outcome::Refused(text)) => Err(Stop::Told(error_result(text))),
            Some(Outcome::Held { approval, text }) => {
                // For a person. The agent is not told where the home is.
                let home = &self.proxy.gateway.settings().home;
                let home = std::path::absolute(home).unwrap_or_else(|_| home.clone());
                log(format!(
                    "A call waits for approval: tiltyard approvals show {approval} --home '{}'",
                    home.display()
                ));
                let mut result = error_result(text);
                set_meta(&mut result, APPROVAL, approval.into());
                Err(Stop::Told(result))
            }
            None => Err(Stop::Fault(Fault::internal("the call was not ruled on"))),
        }
    }
}

/// It is meant for the proxy, and goes no further.
fn confidence(params: &mut Object) -> Result<Option<Choice>, String> {
    let choice = |stated: Value| match stated.as_f64().filter(|confidence| (0.0..=1.0).contains(confidence)) {
        Some(confidence) => Ok(Choice { confidence: Some(confidence), ..Choice::default() }),
        None => Err(format!("`{CONFIDENCE}` must be a number from 0 to 1")),
    };
    take_meta(params, CONFIDENCE).map(choice).transpose()
}

/// Gives what to tell the agent. A call that may have run is left without a result, since none is known.
fn unanswered(session: &Session, call: &ToolCall, loss: &Loss) -> String {
    if !loss.may_have_run {
        return not_run(session, call, &loss.why);
    }
    let text = format!("The call to {} has no result, and may or may not have run: {}.", call.tool, loss.why);
    session.tell(Body::Note { text: text.clone() });
    text
}

fn not_run(session: &Session, call: &ToolCall, why: &str) -> String {
    let text = format!("Your call to {} was not run: {why}.", call.tool);
    session.abandon(&call.id, text.clone());
    text
}

fn error_result(text: String) -> Object {
    object(json!({"content": [{"type": "text", "text": text}], "isError": true}))
}
