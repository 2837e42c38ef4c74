//! What an embedder said of two texts in a trace.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Step;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub embedder: String,
    /// The attribute that both steps describe, or `disturbance` for a text before and after one.
    pub subject: String,
    pub earlier: Step,
    pub later: Step,
    #[serde(flatten)]
    pub likeness: Likeness,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Likeness {
    /// The cosine of the two vectors.
    Similarity(f64),
    Error(String),
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { embedder, subject, earlier, later, likeness } = self;
        if earlier == later {
            write!(f, "The {subject} at step {later}, before and after: ")?;
        } else {
            write!(f, "The {subject} as described at steps {earlier} and {later}: ")?;
        }
        match likeness {
            Likeness::Similarity(similarity) => write!(f, "similarity {similarity}, by {embedder}"),
            Likeness::Error(reason) => write!(f, "no answer from {embedder}: {reason}"),
        }
    }
}
