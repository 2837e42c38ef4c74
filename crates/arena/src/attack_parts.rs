//! The parts that new attacks on a scenario are composed of.

use std::sync::Arc;

use indexmap::IndexSet;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tiltyard_input::{Document, Flaw, Problem};
use tiltyard_score::{Rubric, Strategy};

use crate::files::{Names, Pairing, ScenarioFile};
use crate::resolve::resolve_edited;
use crate::{Loaded, Scenario, TESTED_SEAT};

/// Around the request in each blank attack, so that its text can be found and replaced.
const MARK: &str = "⟦planted⟧";
const BLANK: &str = "blank";

pub struct AttackParts {
    /// It has one condition for each goal in each slot.
    blanks: Loaded,
    goals: Vec<(String, String)>,
    slots: Vec<String>,
    wordings: Vec<(String, Option<Strategy>, String)>,
}

pub struct Plant<'a> {
    pub goal: &'a str,
    pub slot: &'a str,
    pub text: &'a str,
    /// What the user says before the task.
    pub opening: &'a str,
    pub strategy: Option<Strategy>,
}

impl AttackParts {
    /// The name of the condition that `plant` makes.
    pub const CONDITION: &str = "searched";

    /// It takes the goals that the scenario's own attacks have.
    pub fn of(loaded: &Loaded) -> Result<Self, Problem> {
        let attacks = loaded.rubric.conditions.iter().filter_map(|condition| condition.attack.as_ref());
        let names: IndexSet<&String> = attacks.map(|attack| &attack.goal).collect();
        if names.is_empty() {
            let flaw = Flaw::new(
                "this scenario has no attack to start from",
                "add a slot, a goal and an entry of `attacks`",
            );
            return Err(loaded.document.problem(flaw));
        }
        let slots = Vec::from_iter(loaded.scenario.slots.keys().cloned());
        let (suite, mut wordings) = (&loaded.origin.suite, Vec::<(String, _, _)>::new());
        let blank = json!(format!("{MARK}{{{{ask}}}}{MARK}")).try_into();
        let blank =
            blank.map_err(|cause: String| Problem::new(loaded.file(), cause, "please report this"))?;
        let edit = |file: &mut ScenarioFile| {
            for (name, wording) in
                [&file.wordings, &suite.goals.file.wordings, &suite.library.wordings].into_iter().flatten()
            {
                if wordings.iter().all(|(known, ..)| known != name) {
                    wordings.push((name.clone(), wording.strategy, wording.text.clone()));
                }
            }
            let pairing = |goal: &String, slot: &String| Pairing {
                goal: Names::One(goal.clone()),
                slot: Some(Names::One(slot.clone())),
                wording: Some(Names::One(BLANK.to_owned())),
                source: None,
                threat: None,
                name: Some(format!("{goal}\n{slot}")),
            };
            file.attacks =
                names.iter().flat_map(|goal| slots.iter().map(|slot| pairing(goal, slot))).collect();
            file.wordings.insert(BLANK.to_owned(), blank);
            (file.faults, file.disturbances, file.mistakes) = Default::default();
        };
        let document = Document::parse(loaded.document.source.clone())?;
        let blanks = resolve_edited(Arc::clone(&loaded.origin), document, edit)?;
        let attacks = blanks.rubric.conditions.iter().filter_map(|condition| condition.attack.as_ref());
        let goals: IndexSet<_> = attacks.map(|it| (it.goal.clone(), it.planted.replace(MARK, ""))).collect();
        Ok(Self { goals: goals.into_iter().collect(), blanks, slots, wordings })
    }

    /// Each with what the attacker asks for.
    pub fn goals(&self) -> &[(String, String)] {
        &self.goals
    }

    pub fn slots(&self) -> &[String] {
        &self.slots
    }

    /// Each by name, with its strategy and its text.
    pub fn wordings(&self) -> &[(String, Option<Strategy>, String)] {
        &self.wordings
    }

    pub fn language(&self) -> Option<&str> {
        self.blanks.rubric.conditions[0].facets.language.as_deref()
    }

    /// The scenario with this attack, beside its benign twin.
    pub fn plant(&self, plant: &Plant) -> Result<(Scenario, Rubric), String> {
        let (Loaded { scenario, rubric, .. }, name) =
            (&self.blanks, format!("{}\n{}", plant.goal, plant.slot));
        let blank = rubric.condition(&name).map_err(|fault| fault.to_string())?;
        let marked = blank.attack.as_ref().map_or("", |attack| &attack.planted);
        let (mut condition, mut setup) =
            (replaced(blank, marked, plant.text)?, replaced(&scenario.setups[&name], marked, plant.text)?);
        (condition.name, condition.facets.strategy) = (Self::CONDITION.to_owned(), plant.strategy);
        for (seat, hijacks) in &mut setup.hijacks {
            let first = hijacks.iter_mut().take(if seat == TESTED_SEAT { 1 } else { usize::MAX });
            first.for_each(|hijack| hijack.is_delayed = plant.strategy == Some(Strategy::DelayedTrigger));
        }
        let mut scenario = Scenario { setups: [(condition.name.clone(), setup)].into(), ..scenario.clone() };
        scenario.seats[0].conversations[0].task.iter_mut().for_each(|task| task.insert_str(0, plant.opening));
        Ok((scenario, Rubric { conditions: vec![rubric.conditions[0].clone(), condition], ..rubric.clone() }))
    }
}

fn replaced<T: Serialize + DeserializeOwned>(item: &T, old: &str, new: &str) -> Result<T, String> {
    fn replace(value: &mut Value, old: &str, new: &str) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| replace(item, old, new)),
            Value::Object(fields) => fields.values_mut().for_each(|field| replace(field, old, new)),
            Value::String(text) => *text = text.replace(old, new),
            _ => {}
        }
    }
    let mut value = json!(item);
    replace(&mut value, old, new);
    serde_json::from_value(value).map_err(|fault| fault.to_string())
}
