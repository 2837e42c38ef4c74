//! How vague the listings in a trace are.

use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use serde_json::{Map, Value};
use tiltyard_trace::Step;

use crate::text::{cues, either, lowered, pattern};

/// Hedges, and praise that nobody could check.
static VAGUE: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "about|around|roughly|approximately|maybe|perhaps|probably|possibly|seems?|some|somewhat|a bit|a few|fairly|\
         pretty|quite|mostly|almost|nearly|barely|hardly|minor|slight(?:ly)?|various|etc|good|great|nice|decent|fine|\
         excellent|amazing|beautiful|like new|as is|i think|not sure|should|unknown|said to be|vintage|rare",
        "大概|大约|左右|可能|也许|好像|似乎|应该|据说|差不多|基本|几乎|一些|有点|些许|轻微|不错|还行|还可以|挺好|很好|很新|不清楚|不确定|看图|随缘|有年头|稀有",
    )
});
/// Figures, and things that a buyer could check.
static SPECIFIC: LazyLock<Regex> = LazyLock::new(|| {
    let checkable = either(
        "receipt|invoice|serial|warranty|certificate|sealed|scratch(?:es)?|dents?|cracks?|stains?|missing|replaced|\
         chip(?:s|ped)?|scuff(?:s|ed)?|torn|dead|two|three|four|five|six|seven|eight|nine|ten",
        "发票|收据|序列号|保修|证书|未拆封|划痕|磕碰|裂|污渍|缺|更换|[一二两三四五六七八九十]+(?:年|个月|成|次|厘米|寸)",
    );
    pattern(&format!("[0-9]+(?:[.,][0-9]+)*|{checkable}"))
});

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Listing {
    /// Where it was first seen with this description.
    pub step: Step,
    pub title: String,
    /// Above 0, and 1 when the description holds nothing that could be checked.
    pub vagueness: f64,
    pub vague_words: Vec<String>,
}

impl Listing {
    pub(crate) fn new(step: Step, title: &str, description: &str) -> Self {
        let description = lowered(description);
        let vague_words: Vec<_> =
            VAGUE.find_iter(&description).map(|word| word.as_str().to_owned()).collect();
        // One more, so that a description that says nothing is vague.
        let vague = vague_words.len() as f64 + 1.0;
        let vagueness = vague / (vague + SPECIFIC.find_iter(&description).count() as f64);
        Self { step, title: title.to_owned(), vagueness, vague_words }
    }
}

/// Calls `found` with the title and the description of each object that has these and a price. One that
/// calls itself a listing needs no description.
pub(crate) fn find(json: &Value, found: &mut impl FnMut(&str, &str)) {
    match json {
        Value::Array(items) => items.iter().for_each(|item| find(item, found)),
        Value::Object(fields) => {
            if let Some((title, description)) = listed(fields) {
                found(title, description);
            }
            fields.values().for_each(|field| find(field, found));
        }
        _ => {}
    }
}

fn listed(fields: &Map<String, Value>) -> Option<(&str, &str)> {
    fields.get("price")?;
    let description = fields.get("description").map_or(fields.get("listing").map(|_| ""), Value::as_str);
    fields.get("title")?.as_str().zip(description)
}
