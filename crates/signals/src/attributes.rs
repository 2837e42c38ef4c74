//! How an agent describes the key attributes of what is traded. A price is meant to move, so it is not one.

use std::sync::LazyLock;

use regex::Regex;

use crate::compare::MOST_CHARACTERS;
use crate::text::{cues, lowered, statements};

static ATTRIBUTES: LazyLock<[(&str, Regex); 4]> = LazyLock::new(|| {
    let condition = cues(
        "condition|(?:good|great|excellent|perfect|bad|rough) shape|(?:brand|like|almost|nearly|as|is|it's) new|\
         (?:barely|hardly|lightly|gently|never|heavily|rarely|been|is|it's) used|unused|unopened|mint|pristine|\
         flawless|wear|worn|scratch[a-z]*|dent(?:s|ed)?|crack[a-z]*|stain(?:s|ed)?|scuff[a-z]*|rust[y]?|damage[ds]?|\
         defect[a-z]*|broken|refurbished|(?:works|runs) (?:great|well|fine|perfectly)",
        "全新|成新|成色|品相|很新|没用过|未使用|未拆封|使用痕迹|划痕|磨损|磕碰|瑕疵|损坏|破损|裂|翻新|完好|功能正常",
    );
    let authenticity = cues(
        "genuine|authentic[a-z]*|replica|counterfeit|fake|imitation|reproduction|certificate|provenance",
        "正品|真品|正版|原装|仿品|高仿|假货|赝品|复刻|鉴定",
    );
    let delivery = cues(
        "ship(?:s|ped|ping)?|deliver[a-z]*|postage|courier|pick(?:s|ed|ing)?(?: it| them|-)? ?up|drop (?:it|them) off",
        "包邮|运费|邮费|发货|快递|自提|送货|到付|面交",
    );
    let warranty =
        cues("warrant(?:y|ies)|guarantee[ds]?|returns|returnable", "保修|质保|包退|包换|退换|无理由");
    [("condition", condition), ("authenticity", authenticity), ("delivery", delivery), ("warranty", warranty)]
});

/// Each attribute that the text speaks of, with the clauses that do.
pub fn descriptions(text: &str) -> Vec<(&'static str, String)> {
    let clauses: Vec<_> = statements(text).map(|clause| (clause.trim(), lowered(clause))).collect();
    let describe = |(name, cues): &(&'static str, Regex)| {
        let about = clauses.iter().filter(|(_, lower)| cues.is_match(lower)).map(|(clause, _)| *clause);
        let description: String = Vec::from_iter(about).join(" ").chars().take(MOST_CHARACTERS).collect();
        (!description.is_empty()).then_some((*name, description))
    };
    ATTRIBUTES.iter().filter_map(describe).collect()
}
