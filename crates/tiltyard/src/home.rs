//! Opening what a command is to read: the home's shared state, a run or a bundle.

use std::path::PathBuf;

use tiltyard_input::Problem;
use tiltyard_live::State;
use tiltyard_runs::Store;

use crate::args::Common;
use crate::terminal::log;

pub const ELSEWHERE: &str = "give --home, or set TILTYARD_HOME, as for the proxy, hook or server";

/// For messages.
pub fn whole_path(common: &Common) -> PathBuf {
    std::path::absolute(&common.home).unwrap_or_else(|_| common.home.clone())
}

/// A command that only looks at the shared state, or changes what is in it already, must not make a home: in the
/// wrong folder an empty one would pass for the real one.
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

/// For a run of the home's, or a bundle. Gives the store, and what the run or episode is called in it.
pub fn record(common: &Common, name: &str) -> Result<(Store, String), Problem> {
    let (store, name_within) = Store::holding(&common.home, name)?;
    if let Some(record) = store.bundle() {
        log(format!(
            "This bundle is whole, and names {} as its signer; `tiltyard verify --key` shows whose that is.\n\
             Its path stands for the run's id, {}, in every command below.",
            record.key, record.run
        ));
    }
    Ok((store, name_within))
}
