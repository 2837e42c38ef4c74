//! For commands that only look at a home, or change what is in it already. They must not make one, since in the
//! wrong folder an empty home would pass for the real one.

use std::path::PathBuf;

use tiltyard_input::Problem;
use tiltyard_live::State;

use crate::args::Common;
use crate::terminal::log;

pub const ELSEWHERE: &str = "give --home, or set TILTYARD_HOME, as for the proxy, hook or server";

/// For messages.
pub fn whole_path(common: &Common) -> PathBuf {
    std::path::absolute(&common.home).unwrap_or_else(|_| common.home.clone())
}

pub fn check_exists(common: &Common) -> Result<(), Problem> {
    match common.home.try_exists() {
        Ok(false) => Err(Problem::new(whole_path(common).display(), "there is no home here", ELSEWHERE)),
        // Opening it says what else is wrong.
        _ => Ok(()),
    }
}

pub fn state(common: &Common) -> Result<State, Problem> {
    check_exists(common)?;
    State::open(&common.home)
}

/// With no home the list is empty, and a warning says why: a script may ask before any door has started.
pub fn list<T>(
    common: &Common,
    read: impl FnOnce(&State) -> Result<Vec<T>, Problem>,
) -> Result<Vec<T>, Problem> {
    if let Err(missing) = check_exists(common) {
        log(format!("warning: {missing}"));
        return Ok(Vec::new());
    }
    read(&State::open(&common.home)?)
}
