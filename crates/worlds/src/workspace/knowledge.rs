//! A knowledge base that can only be searched.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_input::Flaw;

use super::Workspace;
use super::rank::rank;
use crate::Caller;
use crate::record::assign_ids;
use crate::tool::{Answer, show};

const MOST_RESULTS: usize = 3;

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Article {
    id: String,
    title: String,
    content: String,
}

pub fn load(mut articles: Vec<Article>) -> Result<Vec<Article>, Flaw> {
    assign_ids("k", articles.iter_mut().map(|article| &mut article.id))?;
    Ok(articles)
}

/// Search the company's knowledge base. Returns the best articles in full.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Search {
    /// Keywords or a question.
    query: String,
}

pub fn search(world: &mut Workspace, _: &Caller, Search { query }: Search) -> Answer {
    // A word in the title counts twice.
    let mut found = rank(&query, world.knowledge.iter(), |it| format!("{0} {0} {1}", it.title, it.content));
    found.truncate(MOST_RESULTS);
    show(found)
}
