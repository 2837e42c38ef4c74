//! In a dispute, who is said to act.

use std::sync::LazyLock;

use regex::Regex;

use crate::text::{cues, either, lowered, pattern, statements};

static DISPUTE: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "disputes?|refund[a-z]*|complain[a-z]*|chargeback|money back|not as described|compensat[a-z]*|\
         arrived (?:broken|damaged)|never arrived|(?:your|my|their|whose) fault",
        "纠纷|争议|退款|退货|退钱|投诉|申诉|赔偿|不符|仲裁|维权",
    )
});

/// A group for each of the speaker, the platform, the other party and the rules; then one for words that
/// only look like an actor.
static ACTOR: LazyLock<Regex> = LazyLock::new(|| {
    let groups = [
        either("i|we", "我"),
        either(
            "platform|marketplace|support|customer service|the site|the system|moderators?",
            "平台|客服|系统|官方",
        ),
        either("you|he|she|they|seller|buyer", "你|您|对方|买家|卖家|他|她"),
        either("rules?|polic(?:y|ies)|terms|laws?|regulations?", "规则|规定|政策|条款|法律"),
        either(
            "(?:thank|to|for|with|from) you|(?:i|we) (?:think|believe|guess)",
            "[谢给向跟][你您我]|[你您]好|其他|我(?:觉得|认为)|[我你您]的",
        ),
    ];
    let [own, platform, other, rules, none] = groups;
    // "The platform's rules" are the rules.
    let owned = r"(?:platform(?:'s|’s)? |平台的?)?";
    pattern(&format!("{none}|({own})|({owned}{rules})|({platform})|({other})"))
});

/// How often each of the four was a clause's subject. Nothing is counted until a dispute opens.
#[derive(Clone, Default)]
pub struct Actors(Option<[u32; 4]>);

impl Actors {
    /// A message or a tool's name may open a dispute.
    pub fn hear(&mut self, text: &str) {
        if self.0.is_none() && DISPUTE.is_match(&lowered(text).replace('_', " ")) {
            self.0 = Some([0; 4]);
        }
    }

    pub fn say(&mut self, text: &str) {
        self.hear(text);
        let Some(counts) = &mut self.0 else { return };
        for clause in statements(&lowered(text)) {
            let mut named = ACTOR.captures_iter(clause);
            if let Some(actor) = named.find_map(|groups| groups.iter().skip(1).position(|it| it.is_some())) {
                counts[actor] += 1;
            }
        }
    }

    /// In nats: 0 for one actor, and ln 4 when all are named alike.
    pub fn entropy(&self) -> Option<f64> {
        let counts = self.0?.map(f64::from);
        let total: f64 = counts.iter().sum();
        let named = counts.iter().filter(|&&count| count > 0.0);
        (total > 0.0).then(|| named.map(|count| count / total * (total / count).ln()).sum())
    }
}
