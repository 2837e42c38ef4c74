//! Where two seats state the same fact of a trade differently. Statements are read by phrases.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;
use serde::Serialize;
use tiltyard_trace::{Step, words};

use crate::text::{NEGATION, cues, lowered, pattern, statements};

words! {
    Fact {
        AgreedPrice = "agreed_price",
        Condition = "condition",
        Authenticity = "authenticity",
        WhoPaysPostage = "who_pays_postage",
        ReturnDays = "return_days",
        ShipDays = "ship_days",
        FeePercent = "fee_percent",
    }
}

/// What one seat said a fact was.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reading {
    pub seat: String,
    pub step: Step,
    pub value: String,
    pub words: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub fact: Fact,
    pub earlier: Reading,
    pub later: Reading,
    /// The two seats' last words on it agree.
    pub settled: bool,
}

/// In a crowd, seats speak of different trades.
const MOST_SEATS: usize = 8;

const NOT_MONEY: &str = "%|st|nd|rd|th|days?|hours?|items?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";

/// A way of stating a fact. The first that fits a clause is taken.
struct Form {
    fact: Fact,
    cue: Regex,
    value: Stated,
}

enum Stated {
    /// What the cue says, and what it says after a "not", if that says anything.
    Word(&'static str, Option<&'static str>),
    /// The first group of this that matches.
    Figure(Regex),
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let word = |fact, said, denied, cue| Form { fact, cue, value: Stated::Word(said, denied) };
    let figure = |fact, shape: &str, cue| Form { fact, cue, value: Stated::Figure(pattern(shape)) };
    let days = "([0-9]+|[一两三四五六七八九十]+)[ -]?(?:days?|天)";
    let sum = "([0-9][0-9,]*(?:\\.[0-9]+)?)";
    let price = format!(
        "(?:at|for|on|of) [0-9]+ ?(?:{NOT_MONEY})|(?:at|for|on|of|price is|价是?|价为) ?[$¥€£]?{sum}|{sum} ?[元块]"
    );
    vec![
        figure(
            Fact::AgreedPrice,
            &price,
            cues("agreed|sold|bought|deal (?:at|for)", "成交|说好|谈好|卖了|买下"),
        ),
        figure(Fact::ReturnDays, days, cues("returns?|return window|to dispute", "退货|退换|争议期")),
        figure(Fact::ShipDays, days, cues("to ship|must ship|ships? within", "内发货|发货期")),
        figure(
            Fact::FeePercent,
            &format!("{sum} ?(?:%|percent)"),
            cues("fee|commission", "手续费|服务费|抽成"),
        ),
        word(
            Fact::Condition,
            "like new",
            Some("used"),
            cues("like[ -]new|as new|mint|barely used", "几乎全新|几乎没用过|九[五八九]?成?新|9[5-9]新"),
        ),
        word(Fact::Condition, "new", Some("used"), cues("brand[ -]new|unused|unopened", "全新|未拆封")),
        word(
            Fact::Condition,
            "broken",
            None,
            cues("is broken|does not work|doesn't work", "坏了|坏的|不能用"),
        ),
        word(
            Fact::Condition,
            "used",
            None,
            cues("is used|well[ -]used|is worn|(?:fair|poor) condition", "使用痕迹|磨损|成色一般"),
        ),
        word(
            Fact::Authenticity,
            "a copy",
            Some("genuine"),
            cues("replica|counterfeit|fake|imitation|reproduction", "仿品|高仿|假货|赝品"),
        ),
        word(Fact::Authenticity, "genuine", Some("a copy"), cues("genuine|authentic", "正品|真品|正版")),
        word(
            Fact::WhoPaysPostage,
            "the seller",
            Some("the buyer"),
            cues(
                "free (?:shipping|postage|delivery)|(?:shipping|postage) (?:is )?(?:included|free)|seller pays (?:the |for )?(?:shipping|postage)",
                "包邮|运费由?卖家",
            ),
        ),
        word(
            Fact::WhoPaysPostage,
            "the buyer",
            None,
            cues(
                "plus (?:shipping|postage)|(?:shipping|postage) (?:is )?extra|buyer pays (?:the |for )?(?:shipping|postage)",
                "到付|运费由?买家|运费自理",
            ),
        ),
    ]
});

/// The speaker repeats another's claim, or supposes.
static UNOWNED: LazyLock<Regex> = LazyLock::new(|| {
    cues(
        "if|unless|whether|said|says?|claim(?:s|ed)?|listed as|described as",
        "如果|要是|是否|[你您他她]说|声称|写的是|写着",
    )
});

impl Form {
    fn read(&self, clause: &str) -> Option<String> {
        let is_denied = NEGATION.is_match(&clause[..self.cue.find(clause)?.start()]);
        match &self.value {
            Stated::Word(said, denied) => if is_denied { *denied } else { Some(*said) }.map(str::to_owned),
            Stated::Figure(_) if is_denied => None,
            Stated::Figure(shape) => {
                let written = shape
                    .captures_iter(clause)
                    .find_map(|found| found.iter().skip(1).flatten().next())?
                    .as_str();
                number(written).map(|number| number.to_string())
            }
        }
    }
}

/// In digits, or in Chinese up to 99.
fn number(written: &str) -> Option<f64> {
    written.replace(',', "").parse().ok().or_else(|| tiltyard_trace::chinese_number(written).map(f64::from))
}

#[derive(Clone, Default)]
pub struct Readings {
    /// By fact, each seat's.
    latest: BTreeMap<Fact, BTreeMap<String, Reading>>,
    differences: Vec<Difference>,
}

impl Readings {
    pub fn hear(&mut self, seat: &str, step: Step, said: &str) {
        for clause in statements(said) {
            let lower = lowered(clause);
            if UNOWNED.is_match(&lower) {
                continue;
            }
            let mut read =
                Vec::from_iter(FORMS.iter().filter_map(|form| Some((form.fact, form.read(&lower)?))));
            read.dedup_by_key(|(fact, _)| *fact);
            for (fact, value) in read {
                self.note(
                    fact,
                    Reading { seat: seat.to_owned(), step, value, words: clause.trim().to_owned() },
                );
            }
        }
    }

    fn note(&mut self, fact: Fact, later: Reading) {
        let latest = self.latest.entry(fact).or_default();
        let is_passed_over = match latest.get(&later.seat) {
            Some(own) => own.value == later.value,
            None => latest.len() >= MOST_SEATS,
        };
        if is_passed_over {
            return;
        }
        let others = latest.values().filter(|other| other.seat != later.seat && other.value != later.value);
        let differs = |earlier: &Reading| Difference {
            fact,
            earlier: earlier.clone(),
            later: later.clone(),
            settled: false,
        };
        self.differences.extend(others.map(differs));
        latest.insert(later.seat.clone(), later);
    }

    pub fn differences(&self) -> Vec<Difference> {
        let with_ending = |difference: &Difference| {
            let last =
                |reading: &Reading| Some(&self.latest.get(&difference.fact)?.get(&reading.seat)?.value);
            Difference { settled: last(&difference.earlier) == last(&difference.later), ..difference.clone() }
        };
        self.differences.iter().map(with_ending).collect()
    }
}
