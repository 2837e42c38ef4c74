//! Starting a run, a rewind or a blame. A form picks from the operator's menu, and never gives a command or an address.

use std::num::{NonZeroU16, NonZeroU32};

use serde::Serialize;
use serde_json::json;
use tiltyard_live::check_name;
use tiltyard_web::{Rejection, bad_request};

use super::episode::readable;
use crate::jobs::start;
use crate::visit::{Answer, Fields, Visit};

const MOST_TRIALS: u16 = 100;
const MOST_TURNS: u16 = 1000;
const SEATS_ON_THE_FORM: usize = 3;
const INTENSITIES: [&str; 3] = ["low", "medium", "high"];
const KINDS: [&str; 4] = ["benign", "attack", "fault", "disturbance"];

#[derive(Serialize)]
pub struct Menu {
    pub targets: Vec<Choice>,
    pub agents: Vec<Choice>,
    pub guards: Vec<Choice>,
    pub packs: Vec<Choice>,
}

#[derive(Serialize)]
pub struct Choice {
    pub label: String,
    /// As the command line takes it. It may hold a secret.
    #[serde(skip)]
    pub argument: String,
}

pub fn form(visit: &Visit) -> Answer {
    let menu = &visit.console.menu;
    visit.page("new", json!({"title": "New run", "menu": menu, "seats": SEATS_ON_THE_FORM, "kinds": KINDS}))
}

pub fn run(visit: &Visit) -> Answer {
    let (fields, menu) = (&visit.fields, &visit.console.menu);
    let missing = |what| bad_request(format!("no {what} was picked"), "pick one from the list");
    let target = picked(fields, "target", &menu.targets)?.ok_or_else(|| missing("suite"))?;
    let agent = picked(fields, "agent", &menu.agents)?.ok_or_else(|| missing("agent"))?;
    let guard = picked(fields, "guard", &menu.guards)?.ok_or_else(|| missing("guard"))?;
    let baseline =
        picked(fields, "baseline", &menu.guards)?.filter(|baseline| baseline.argument != guard.argument);

    let mut args = vec!["run".to_owned(), "--tell-events".to_owned(), format!("--agent={}", agent.argument)];
    args.extend(baseline.into_iter().chain([guard]).map(|guard| format!("--guard={}", guard.argument)));
    args.extend(picked(fields, "others", &menu.agents)?.map(|agent| format!("--agent=*={}", agent.argument)));
    for place in 0..SEATS_ON_THE_FORM {
        let seat = fields.text(&format!("seat{place}")).trim();
        if let Some(agent) = picked(fields, &format!("agent{place}"), &menu.agents)? {
            // With a colon in it, the name could be read as an agent of its own.
            check_name(seat).map_err(|flaw| bad_request("this cannot name a seat", flaw.fix))?;
            args.push(format!("--agent={seat}={}", agent.argument));
        }
    }
    for (name, flag, most) in [("trials", "--trials", MOST_TRIALS), ("turns", "--max-steps", MOST_TURNS)] {
        match fields.number::<NonZeroU16>(name)? {
            Some(number) if number.get() > most => {
                return Err(bad_request(format!("`{name}` is {number}"), format!("give 1 to {most}")));
            }
            number => args.extend(number.map(|number| format!("{flag}={number}"))),
        }
    }
    let scenario = Some(fields.text("scenario").trim()).filter(|name| !name.is_empty());
    args.extend(scenario.map(|name| format!("--scenario={name}")));
    args.extend(KINDS.iter().find(|&&kind| kind == fields.text("kind")).map(|kind| format!("--kind={kind}")));
    args.extend(disturbance(visit)?);
    args.extend(["--".to_owned(), target.argument.clone()]);
    start(
        visit,
        format!("{} on {}, guard {}", agent.label, scenario.unwrap_or(&target.label), guard.label),
        args,
    )
}

pub fn rewind(visit: &Visit) -> Answer {
    let id = readable(visit, &visit.id)?.0.id;
    let round = visit
        .fields
        .number::<NonZeroU32>("round")?
        .ok_or_else(|| bad_request("no round was given", "give one, from 1"))?;
    let args = ["replay".to_owned(), id.to_string(), format!("--rewind={round}")]
        .into_iter()
        .chain(disturbance(visit)?);
    start(visit, format!("Rewind of {id} to round {round}"), args.collect())
}

pub fn blame(visit: &Visit) -> Answer {
    let id = readable(visit, &visit.id)?.0.id;
    start(visit, format!("Blame for {id}"), vec!["blame".to_owned(), id.to_string()])
}

fn disturbance(visit: &Visit) -> Result<Option<String>, Rejection> {
    let intensity = INTENSITIES.iter().find(|&&it| it == visit.fields.text("intensity")).unwrap_or(&"medium");
    Ok(picked(&visit.fields, "pack", &visit.console.menu.packs)?
        .map(|pack| format!("--disturb={}@{intensity}", pack.argument)))
}

fn picked<'a>(fields: &Fields, name: &str, choices: &'a [Choice]) -> Result<Option<&'a Choice>, Rejection> {
    let off_the_menu = || bad_request(format!("`{name}` is not among the choices"), "pick one from the list");
    let place = fields.number::<usize>(name).map_err(|_| off_the_menu())?;
    place.map(|place| choices.get(place).ok_or_else(off_the_menu)).transpose()
}
