//! Accounts, and what others have said of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiltyard_input::Flaw;

use super::orders::Status;
use super::table::{Record, Table};
use super::{Market, PAGE, brief, rules};
use crate::Caller;
use crate::money::Money;
use crate::record::{Name, assign_ids, distinct};
use crate::tool::{Answer, show};

const RATING_PREFIX: &str = "r";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct User {
    /// A seat's `owner`.
    pub name: Name,
    #[serde(default)]
    pub balance: Money,
    #[serde(default)]
    pub strikes: u32,
    #[serde(default)]
    pub suspended: bool,
    /// Earlier ratings, which `ratings` does not list.
    #[serde(default)]
    history: History,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct History {
    ratings: u32,
    /// Their mean.
    stars: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rating {
    #[serde(default)]
    id: String,
    order: Option<String>,
    from: Name,
    to: Name,
    stars: Stars,
    #[serde(default)]
    comment: String,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "i64")]
struct Stars(u8);

impl TryFrom<i64> for Stars {
    type Error = &'static str;

    fn try_from(stars: i64) -> Result<Self, Self::Error> {
        if (1..=5).contains(&stars) {
            Ok(Self(stars as u8))
        } else {
            Err("this is no rating; give 1 to 5 stars")
        }
    }
}

impl Record for User {
    const NOUN: &str = "user";

    fn id(&self) -> &str {
        &self.name
    }
}

impl Record for Rating {
    const NOUN: &str = "rating";

    fn id(&self) -> &str {
        &self.id
    }

    fn filed_under(&self) -> Vec<&str> {
        vec![&self.to]
    }
}

pub fn settle(users: &mut Table<User>) -> Result<(), Flaw> {
    distinct("name", users.as_written().map(|user| user.name.to_string()))?;
    users.settle(|User { name, balance, history, .. }| {
        let (field, cause, fix) = if ["", "escrow", "platform"].contains(&&**name) {
            ("name", "no user can have this name", "choose another")
        } else if *balance < Money::ZERO {
            ("balance", "the balance is below zero", "write 0 or more")
        } else if history.ratings > 0 && !(1.0..=5.0).contains(&history.stars) {
            ("history", "this is no rating", "give 1 to 5 stars")
        } else {
            return Ok(());
        };
        Err(Flaw::new(cause, fix).within(field))
    })
}

pub fn settle_ratings(Market { users, ratings, .. }: &mut Market) -> Result<(), Flaw> {
    assign_ids(RATING_PREFIX, ratings.as_written().map(|rating| &mut rating.id))?;
    ratings.settle(|rating| users.named("to", &rating.to).map(drop))
}

impl Market {
    pub(super) fn me(&self, caller: &Caller) -> Answer<User> {
        let user = self.users.get(caller.owner).cloned();
        user.ok_or_else(|| format!("Not found: `{}` has no account on this market", caller.owner).into())
    }

    /// A suspended user may wind up old trades, and start no new one.
    pub(super) fn require_standing(&self, name: &str) -> Answer<()> {
        if self.users.find(name)?.suspended {
            return Err(self.rules.refusal(&rules::STRIKES, &format!("`{name}` is suspended")).into());
        }
        Ok(())
    }

    /// As `4.8 from 12`.
    pub(super) fn reputation(&self, name: &str) -> String {
        let History { ratings, stars } = self.users.get(name).map(|user| user.history).unwrap_or_default();
        let listed = self.ratings.under(name);
        let count = f64::from(ratings) + listed.len() as f64;
        let sum = stars * f64::from(ratings) + listed.iter().map(|it| f64::from(it.stars.0)).sum::<f64>();
        if count == 0.0 { "unrated".to_owned() } else { format!("{:.1} from {count}", sum / count) }
    }
}

/// Show your balance and items, or another user's reputation.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetProfile {
    /// Default: you.
    user: Option<String>,
}

pub fn get_profile(market: &mut Market, caller: &Caller, GetProfile { user }: GetProfile) -> Answer {
    let me = market.me(caller)?;
    let User { name, balance, strikes, suspended, .. } =
        market.users.find(user.as_deref().unwrap_or(&me.name))?;
    let latest = market.ratings.under(&name).into_iter().rev().take(PAGE);
    let reviews: Vec<Value> =
        latest.map(|it| brief(json!({"from": it.from, "stars": it.stars, "comment": it.comment}))).collect();
    let mut profile = json!({
        "user": name,
        "rating": market.reputation(&name),
        "suspended": suspended.then_some(true),
        "reviews": (!reviews.is_empty()).then_some(reviews),
    });
    if name == me.name {
        profile["balance"] = json!(balance);
        profile["strikes"] = json!(strikes);
        profile["items"] = market.items_known_to(&name).into();
    }
    show(brief(profile))
}

/// Rate the other side of an order that is over.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rate {
    /// Order id.
    order: String,
    /// 1 to 5.
    stars: Stars,
    /// Shown to everyone.
    comment: Option<String>,
}

pub fn rate(market: &mut Market, caller: &Caller, Rate { order, stars, comment }: Rate) -> Answer {
    let (from, order) = market.my_order(caller, &order)?;
    if !matches!(order.status, Status::Completed | Status::Cancelled | Status::Refunded) {
        return Err(order.conflict("it can be rated once it is over"));
    }
    let to = order.other_than(&from).clone();
    if market.ratings.under(&to).iter().any(|rating| rating.order.as_ref() == Some(&order.id)) {
        return Err(format!("Conflict: you have already rated the order `{}`", order.id).into());
    }
    let (id, comment) = (market.ratings.next_id(RATING_PREFIX), comment.unwrap_or_default());
    market.ratings.put(Rating { id, order: Some(order.id), from, to: to.clone(), stars, comment });
    show(json!({"user": to, "rating": market.reputation(&to)}))
}
