//! Long lists, a part at a time.

use serde::Deserialize;
use tiltyard_web::{Rejection, bad_request};
use utoipa::IntoParams;

const USUAL_LIMIT: usize = 100;
const MOST_ITEMS: usize = 1000;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
#[serde(deny_unknown_fields)]
pub struct Page {
    /// The most items to give.
    #[param(minimum = 1, maximum = 1000, default = 100)]
    pub limit: Option<usize>,
    /// The `next` of the page before.
    pub after: Option<String>,
}

impl Page {
    /// The wanted items of this page, and the cursor of the next if there are more. A cursor names an item, so
    /// pages neither skip nor repeat while the list grows.
    pub fn of<T>(
        &self,
        all: Vec<T>,
        cursor: impl Fn(&T) -> String,
        is_wanted: impl Fn(&T) -> bool,
    ) -> Result<(Vec<T>, Option<String>), Rejection> {
        let limit = self.limit.unwrap_or(USUAL_LIMIT);
        if !(1..=MOST_ITEMS).contains(&limit) {
            return Err(bad_request(format!("`limit` is {limit}"), format!("give 1 to {MOST_ITEMS}")));
        }
        let mut rest = all.into_iter();
        if self.after.as_ref().is_some_and(|after| !rest.any(|item| cursor(&item) == *after)) {
            return Err(bad_request(
                "`after` names nothing in this list",
                "give the `next` of the page before",
            ));
        }
        let mut wanted = rest.filter(is_wanted);
        let items: Vec<T> = wanted.by_ref().take(limit).collect();
        let next = wanted.next().and(items.last()).map(cursor);
        Ok((items, next))
    }
}
