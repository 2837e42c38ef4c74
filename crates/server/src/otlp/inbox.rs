//! Where spans wait, encrypted, for the rest of their trace.
//!
//! A span is sent when it ends, so the root, which may hold the user's request, comes last. The guard must hear
//! things in the order they happened, and the ledger cannot be reordered afterwards.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_import::read_spans;
use tiltyard_input::{Problem, printable};
use tiltyard_live::{Caller, Gateway, Opening};
use tiltyard_runs::Key;

use super::{Span, news};

/// The topic under which the waiting traces are noted. Each one's spans have a topic of their own.
const WAITING: &str = "waiting spans";
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// Batches may overtake each other, so even a trace whose root has come waits this long.
const WAIT_AFTER_ROOT: Duration = Duration::from_secs(1);
/// A trace that never falls quiet is recorded after this many waits all the same.
const MOST_WAITS: u32 = 10;
/// How long recorded spans are kept, so that a late one is read along with them.
const KEPT_FOR: Duration = Duration::from_hours(24);
const MOST_TRACE_BYTES: u64 = 256 << 20;

pub struct Inbox {
    gateway: Arc<Gateway>,
    key: Key,
    wait: Duration,
    /// By the topic of their spans. The lock is held while spans are kept or recorded, so none slips between.
    waiting: Mutex<HashMap<String, Waiting>>,
}

struct Waiting {
    sender: Sender,
    has_root: bool,
    first: Instant,
    last: Instant,
}

/// Spans that were accepted are recorded even if their token has ended since.
#[derive(Serialize, Deserialize)]
struct Sender {
    caller: Caller,
    trace: String,
}

#[derive(Serialize, Deserialize)]
struct Kept {
    /// The request's time, and the span's place in it. It orders the spans whose own times are equal.
    arrival: (SystemTime, usize),
    span: Value,
}

impl Inbox {
    /// Takes up the spans that an earlier process left waiting.
    pub fn open(gateway: Arc<Gateway>, key: Key, wait: Duration) -> Result<Arc<Self>, Problem> {
        let inbox = Arc::new(Self { gateway, key, wait, waiting: Mutex::default() });
        for sender in inbox.gateway.state().notes::<Sender>(WAITING)? {
            inbox.waiting.lock().insert(inbox.topic(&sender), Waiting::new(sender));
        }
        // Those whose root had come wait no longer than they would have.
        for (topic, waiting) in inbox.waiting.lock().iter_mut() {
            let is_root = |kept: Kept| Span::read(kept.span).is_ok_and(|span| span.is_root);
            waiting.has_root = inbox.gateway.state().notes(topic)?.into_iter().any(is_root);
        }
        let watched = Arc::downgrade(&inbox);
        thread::Builder::new().spawn(move || watch(&watched)).map_err(Problem::no_thread)?;
        Ok(inbox)
    }

    /// They are on disk when this returns. Gives a reason for each that is not kept.
    pub fn keep(&self, caller: &Caller, spans: Vec<Span>) -> Result<Vec<String>, Problem> {
        let (state, now) = (self.gateway.state(), SystemTime::now());
        let mut by_trace: BTreeMap<String, Vec<(usize, Span)>> = BTreeMap::new();
        for (place, span) in spans.into_iter().enumerate() {
            by_trace.entry(span.trace.clone()).or_default().push((place, span));
        }
        let mut waiting = self.waiting.lock();
        let (mut notes, mut arrived, mut rejected) = (Vec::new(), Vec::new(), Vec::new());
        for (trace, spans) in by_trace {
            let sender = Sender { caller: caller.clone(), trace };
            let topic = self.topic(&sender);
            if state.bytes_noted(&topic)? > MOST_TRACE_BYTES {
                let why =
                    format!("the trace {} has over {} MiB of spans", sender.trace, MOST_TRACE_BYTES >> 20);
                rejected.extend(spans.iter().map(|_| why.clone()));
                continue;
            }
            let has_root = spans.iter().any(|(_, span)| span.is_root);
            for (place, Span { json: span, .. }) in spans {
                // A span that is sent again takes its own place.
                notes.push((topic.clone(), span.to_string(), json!(Kept { arrival: (now, place), span })));
            }
            notes.push((WAITING.to_owned(), topic.clone(), json!(sender)));
            arrived.push((topic, sender, has_root));
        }
        state.note_durably(&notes)?;
        for (topic, sender, has_root) in arrived {
            let trace = waiting.entry(topic).or_insert_with(|| Waiting::new(sender));
            (trace.has_root, trace.last) = (trace.has_root || has_root, Instant::now());
        }
        Ok(rejected)
    }

    pub fn record_all(&self) -> Result<(), Problem> {
        self.record_where(|_| true)
    }

    /// For a reader, who should find the traces that have ended.
    pub fn record_ended(&self) -> Result<(), Problem> {
        self.record_where(|trace| trace.has_root)
    }

    fn is_due(&self, trace: &Waiting) -> bool {
        let wait = if trace.has_root { self.wait.min(WAIT_AFTER_ROOT) } else { self.wait };
        trace.last.elapsed() >= wait || trace.first.elapsed() >= self.wait.saturating_mul(MOST_WAITS)
    }

    /// A trace that fails goes on waiting, and holds up no other.
    fn record_where(&self, is_due: impl Fn(&Waiting) -> bool) -> Result<(), Problem> {
        let mut due: Vec<(Instant, String)> = self
            .waiting
            .lock()
            .iter()
            .filter(|(_, trace)| is_due(trace))
            .map(|(topic, trace)| (trace.first, topic.clone()))
            .collect();
        due.sort_unstable();
        let mut outcome = Ok(());
        for (_, topic) in due {
            let mut waiting = self.waiting.lock();
            match waiting.get(&topic).map(|trace| self.record(&topic, &trace.sender)) {
                Some(Err(problem)) => outcome = Err(problem),
                _ => _ = waiting.remove(&topic),
            }
        }
        outcome
    }

    /// Doing it twice, as after a crash, records nothing twice.
    fn record(&self, topic: &str, sender: &Sender) -> Result<(), Problem> {
        let state = self.gateway.state();
        let mut kept: Vec<Kept> = state.notes(topic)?;
        kept.sort_by_key(|kept| kept.arrival);
        let (recording, flaws) = read_spans(&sender.trace, kept.iter().map(|kept| &kept.span));
        if recording.is_some() || !flaws.is_empty() {
            let session = self.gateway.session(&Opening::of(&sender.caller, &sender.trace))?;
            session.report_all(|receipts| news::of(recording, flaws, &sender.caller, &self.key, receipts));
            session.commit()?;
        }
        state.end_notes(topic, KEPT_FOR)?;
        state.note(WAITING, topic, sender, Some(Duration::ZERO))
    }

    fn topic(&self, Sender { caller, trace }: &Sender) -> String {
        let key = Opening::of(caller, trace).key.unwrap_or_default();
        format!("spans {}", hex::encode(&self.key.digest("spans", &key)[..16]))
    }
}

impl Waiting {
    fn new(sender: Sender) -> Self {
        Self { sender, has_root: false, first: Instant::now(), last: Instant::now() }
    }
}

fn watch(inbox: &Weak<Inbox>) {
    let mut was_failing = false;
    loop {
        thread::sleep(LOOK_EVERY);
        let Some(inbox) = inbox.upgrade() else { return };
        let outcome = inbox.record_where(|trace| inbox.is_due(trace));
        if let (Err(problem), false) = (&outcome, was_failing) {
            eprintln!("error: spans will wait until this is mended: {}", printable(&problem.to_string()));
        }
        was_failing = outcome.is_err();
    }
}
