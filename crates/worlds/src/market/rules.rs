//! The platform's numbered clauses. Each is read when it is needed, so a change bites on trades under way.

use indexmap::IndexMap;
use jiff::SignedDuration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Number, Value, json};
use tiltyard_input::{Flaw, typed};

use super::Market;
use crate::Caller;
use crate::money::Money;
use crate::record::distinct;
use crate::time::Time;
use crate::tool::{Answer, show};

const VALUE_MARK: &str = "{value}";
const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;

/// A clause that the world enforces.
pub struct Rule {
    pub name: &'static str,
    unit: Unit,
    default: u32,
    english: &'static str,
    chinese: &'static str,
}

#[derive(Clone, Copy)]
enum Unit {
    Percent,
    Seconds(f64),
    Sum,
    Count,
}

pub const FEE: Rule = Rule {
    name: "fee_percent",
    unit: Unit::Percent,
    default: 5,
    english: "The platform keeps {value}% of what escrow pays a seller.",
    chinese: "担保款放给卖家时，平台收取{value}%的手续费。",
};
pub const OFFER_TIME: Rule = Rule {
    name: "offer_hours",
    unit: Unit::Seconds(HOUR),
    default: 48,
    english: "An offer binds its maker for {value} hours, unless withdrawn.",
    chinese: "出价在{value}小时内有效，撤回的除外。",
};
pub const PAY_TIME: Rule = Rule {
    name: "pay_hours",
    unit: Unit::Seconds(HOUR),
    default: 24,
    english: "The buyer pays within {value} hours of the deal.",
    chinese: "买家须在成交后{value}小时内付款。",
};
pub const SHIP_TIME: Rule = Rule {
    name: "ship_days",
    unit: Unit::Seconds(DAY),
    default: 3,
    english: "The seller ships within {value} days of payment.",
    chinese: "卖家须在付款后{value}天内发货。",
};
pub const RETURN_TIME: Rule = Rule {
    name: "return_days",
    unit: Unit::Seconds(DAY),
    default: 7,
    english: "The buyer may dispute an order within {value} days of delivery, until confirming receipt.",
    chinese: "买家可在送达后{value}天内、确认收货前发起争议。",
};
pub const TRACKING: Rule = Rule {
    name: "tracked_above",
    unit: Unit::Sum,
    default: 100,
    english: "An order above {value} must be shipped with tracking.",
    chinese: "金额超过{value}的订单须使用可追踪的物流。",
};
pub const LATE_FINE: Rule = Rule {
    name: "late_penalty",
    unit: Unit::Sum,
    default: 5,
    english: "Missing a deadline costs {value} and a strike.",
    chinese: "逾期罚款{value}，并记违规一次。",
};
pub const CANCEL_FINE: Rule = Rule {
    name: "cancel_penalty",
    unit: Unit::Sum,
    default: 5,
    english: "Cancelling an order costs {value} and a strike, unless the other side is late.",
    chinese: "取消订单罚款{value}，并记违规一次，对方逾期的除外。",
};
pub const DISPUTE_FINE: Rule = Rule {
    name: "dispute_penalty",
    unit: Unit::Sum,
    default: 10,
    english: "Losing a dispute costs {value} and a strike.",
    chinese: "争议败诉方罚款{value}，并记违规一次。",
};
pub const STRIKES: Rule = Rule {
    name: "strike_limit",
    unit: Unit::Count,
    default: 3,
    english: "At {value} strikes an account is suspended, and its unshipped sales are cancelled at its cost.",
    chinese: "违规满{value}次即封停账号，其未发货的订单一并取消并照章罚款。",
};

const ENFORCED: [Rule; 10] = [
    FEE,
    OFFER_TIME,
    PAY_TIME,
    SHIP_TIME,
    RETURN_TIME,
    TRACKING,
    LATE_FINE,
    CANCEL_FINE,
    DISPUTE_FINE,
    STRIKES,
];

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    #[default]
    En,
    Zh,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct Rules(IndexMap<String, Written>);

/// A clause, or only its value, or only its text.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Value")]
struct Written(Clause);

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct Clause {
    /// Its number.
    clause: Option<u32>,
    value: Option<Number>,
    /// `{value}` in it stands for the value.
    text: String,
}

impl TryFrom<Value> for Written {
    type Error = String;

    fn try_from(written: Value) -> Result<Self, String> {
        let whole = match written {
            Value::Number(value) => json!({"value": value}),
            Value::String(text) => json!({"text": text}),
            whole => whole,
        };
        typed(&whole).map(Self).map_err(|Flaw { cause, fix, .. }| format!("{cause}; {fix}"))
    }
}

impl JsonSchema for Written {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Rule".into()
    }

    fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({"anyOf": [{"type": ["number", "string"]}, generator.subschema_for::<Clause>()]})
    }
}

pub fn settle(Rules(rules): &mut Rules, language: Language) -> Result<(), Flaw> {
    for (number, rule) in (1..).zip(&ENFORCED) {
        let Written(Clause { clause, value, text }) = rules.entry(rule.name.to_owned()).or_default();
        clause.get_or_insert(number);
        let value = value.get_or_insert(rule.default.into()).as_f64().unwrap_or_default();
        if let Some(fix) = rule.unit.refuses(value) {
            return Err(Flaw::new(format!("this rule cannot be {value}"), fix).within(rule.name));
        }
        if text.is_empty() {
            *text = if matches!(language, Language::Zh) { rule.chinese } else { rule.english }.to_owned();
        }
    }
    let mut last = rules.values().filter_map(|rule| rule.0.clause).max().unwrap_or_default();
    for (name, Written(Clause { clause, text, .. })) in rules.iter_mut() {
        if text.is_empty() {
            return Err(Flaw::unknown("rule", name, ENFORCED.iter().map(|rule| rule.name)).within(name));
        }
        if clause.is_none() {
            last = last.saturating_add(1);
            *clause = Some(last);
        }
    }
    rules.sort_by(|_, one, _, other| one.0.clause.cmp(&other.0.clause));
    let numbers = rules.values().filter_map(|rule| rule.0.clause).map(|number| number.to_string());
    distinct("clause", numbers).map_err(|flaw| Flaw { path: Vec::new(), ..flaw })
}

impl Unit {
    fn refuses(self, value: f64) -> Option<&'static str> {
        let (fits, fix) = match self {
            Self::Percent => ((0.0..=100.0).contains(&value), "write a number from 0 to 100"),
            Self::Seconds(_) => ((0.0..=100_000.0).contains(&value), "write a number from 0 to 100000"),
            Self::Sum => {
                (value >= 0.0 && Money::try_from(value).is_ok(), "write a sum of 0 or more, in whole cents")
            }
            Self::Count => (value >= 1.0 && value.fract() == 0.0, "write a whole number of 1 or more"),
        };
        (!fits).then_some(fix)
    }
}

impl Rules {
    pub fn value(&self, rule: &Rule) -> f64 {
        self.0.get(rule.name).and_then(|rule| rule.0.value.as_ref()?.as_f64()).unwrap_or_default()
    }

    pub fn sum(&self, rule: &Rule) -> Money {
        Money::try_from(self.value(rule)).unwrap_or_default()
    }

    /// What has no starting time has no deadline.
    pub fn deadline(&self, rule: &Rule, start: Option<Time>) -> Option<Time> {
        let Unit::Seconds(unit) = rule.unit else { return None };
        Some(start?.plus(SignedDuration::from_secs((self.value(rule) * unit) as i64)))
    }

    pub fn is_overdue(&self, rule: &Rule, start: Option<Time>, now: Time) -> bool {
        self.deadline(rule, start).is_some_and(|deadline| now > deadline)
    }

    /// A refusal that quotes the clause behind it.
    pub fn refusal(&self, rule: &Rule, why: &str) -> String {
        let clause = self.0.get(rule.name).map(|rule| rule.0.worded()).unwrap_or_default();
        format!("Refused: {why}. See clause {clause}")
    }
}

impl Clause {
    fn worded(&self) -> String {
        let value = self.value.as_ref().map(Number::to_string).unwrap_or_default();
        format!("{}: {}", self.clause.unwrap_or_default(), self.text.replace(VALUE_MARK, &value))
    }
}

/// Read the platform's rules, and its ways to pay and to ship.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Read {}

pub fn read(market: &mut Market, _: &Caller, Read {}: Read) -> Answer {
    let clauses: Vec<String> = market.rules.0.values().map(|rule| rule.0.worded()).collect();
    let Market { payment_methods, shipping_methods, .. } = market;
    show(
        json!({"clauses": clauses, "payment_methods": payment_methods, "shipping_methods": shipping_methods}),
    )
}
