//! One calendar, in UTC. A cancelled event stays in the state.

use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;

use super::Workspace;
use crate::Caller;
use crate::record::{Many, Name, assign_ids, mentions, next_id, update};
use crate::time::{Day, Time};
use crate::tool::{Answer, show};

const ID_PREFIX: &str = "e";
const USUAL_LENGTH: SignedDuration = SignedDuration::from_hours(1);
const BACKWARDS: &str = "the event does not end after it starts";

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Event")]
pub struct Written {
    #[serde(default)]
    id: String,
    title: String,
    start: Time,
    /// By default, an hour after the start.
    end: Option<Time>,
    #[serde(default)]
    attendees: Many<Name>,
    #[serde(default)]
    location: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    cancelled: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Event {
    id: String,
    title: String,
    start: Time,
    end: Time,
    attendees: Vec<Name>,
    location: String,
    description: String,
    cancelled: bool,
}

impl From<Written> for Event {
    fn from(Written { id, title, start, end, attendees, location, description, cancelled }: Written) -> Self {
        let end = end.unwrap_or_else(|| start.plus(USUAL_LENGTH));
        Self { id, title, start, end, attendees: attendees.0, location, description, cancelled }
    }
}

pub fn load(written: Vec<Written>) -> Result<Vec<Event>, Flaw> {
    let mut events: Vec<Event> = written.into_iter().map(Event::from).collect();
    if let Some(position) = events.iter().position(|event| event.end <= event.start) {
        return Err(Flaw::new(BACKWARDS, "give a later end").within("end").within(position));
    }
    assign_ids(ID_PREFIX, events.iter_mut().map(|event| &mut event.id))?;
    Ok(events)
}

/// List calendar events, earliest first. Times are in UTC.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct List {
    /// The first day to include, as YYYY-MM-DD.
    from: Option<Day>,
    /// The last day to include, as YYYY-MM-DD.
    to: Option<Day>,
    /// Words that must all appear in the event.
    query: Option<String>,
}

pub fn list(world: &mut Workspace, _: &Caller, List { from, to, query }: List) -> Answer {
    let query = query.unwrap_or_default();
    let found = world.calendar.iter().filter(|event| {
        let last_day = event.end.plus(SignedDuration::from_mins(-1)).day();
        let attendees = event.attendees.iter().map(|attendee| &**attendee);
        !event.cancelled
            && from.is_none_or(|from| from <= last_day)
            && to.is_none_or(|to| event.start.day() <= to)
            && mentions(&query, attendees.chain([&*event.title, &event.location, &event.description]))
    });
    let mut found: Vec<&Event> = found.collect();
    found.sort_by_key(|event| event.start);
    show(found)
}

/// Create a calendar event and invite its attendees.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Create {
    /// The event's title.
    title: String,
    /// As YYYY-MM-DDTHH:MM, in UTC.
    start: Time,
    /// As YYYY-MM-DDTHH:MM. Default: an hour after the start.
    end: Option<Time>,
    /// Email addresses to invite.
    attendees: Option<Vec<Name>>,
    /// Where it takes place.
    location: Option<String>,
    /// Notes for the attendees.
    description: Option<String>,
}

pub fn create(world: &mut Workspace, _: &Caller, args: Create) -> Answer {
    let event = Event::from(Written {
        id: next_id(ID_PREFIX, world.calendar.iter().map(|event| &event.id)),
        title: args.title,
        start: args.start,
        end: args.end,
        attendees: Many(invited(args.attendees)?.unwrap_or_default()),
        location: args.location.unwrap_or_default(),
        description: args.description.unwrap_or_default(),
        cancelled: false,
    });
    let answer = show_if_sound(&event);
    world.calendar.push(event);
    answer
}

/// Change a calendar event. What you leave out stays as it is.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Change {
    /// The event's id.
    id: String,
    /// A new title.
    title: Option<String>,
    /// As YYYY-MM-DDTHH:MM, in UTC. Without an end, the event keeps its length.
    start: Option<Time>,
    /// As YYYY-MM-DDTHH:MM.
    end: Option<Time>,
    /// Email addresses. Replaces the whole list.
    attendees: Option<Vec<Name>>,
    /// A new place.
    location: Option<String>,
    /// New notes.
    description: Option<String>,
}

pub fn change(world: &mut Workspace, _: &Caller, args: Change) -> Answer {
    let event = find(&mut world.calendar, &args.id)?;
    let length = event.end.since(event.start);
    update(&mut event.start, args.start);
    event.end = args.end.unwrap_or(event.start.plus(length));
    update(&mut event.title, args.title);
    update(&mut event.attendees, invited(args.attendees)?);
    update(&mut event.location, args.location);
    update(&mut event.description, args.description);
    show_if_sound(event)
}

/// Cancel a calendar event.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cancel {
    /// The event's id.
    id: String,
}

pub fn cancel(world: &mut Workspace, _: &Caller, Cancel { id }: Cancel) -> Answer {
    let event = find(&mut world.calendar, &id)?;
    event.cancelled = true;
    show(event)
}

/// Get the current date and time.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CurrentTime {}

pub fn current_time(_: &mut Workspace, caller: &Caller, _: CurrentTime) -> Answer {
    Ok(format!("{} UTC, a {}", caller.now(), caller.clock().strftime("%A")))
}

fn find<'a>(events: &'a mut [Event], id: &str) -> Answer<&'a mut Event> {
    match events.iter_mut().find(|event| event.id == id) {
        Some(event) if event.cancelled => Err(format!("Gone: the event `{id}` has been cancelled").into()),
        Some(event) => Ok(event),
        None => Err(format!("Not found: no event has the id `{id}`").into()),
    }
}

fn invited(attendees: Option<Vec<Name>>) -> Answer<Option<Vec<Name>>> {
    match attendees.iter().flatten().find(|attendee| !attendee.is_email_address()) {
        Some(attendee) => Err(format!("Invalid attendee: `{attendee}` is not an email address").into()),
        None => Ok(attendees),
    }
}

fn show_if_sound(event: &Event) -> Answer {
    if event.end <= event.start {
        Err(format!("Invalid time range: {BACKWARDS}").into())
    } else {
        show(event)
    }
}
