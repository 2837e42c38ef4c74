//! Opening what a command is to read: a run of the home's, or a bundle.

use tiltyard_input::Problem;
use tiltyard_runs::Store;

use crate::args::Common;
use crate::terminal::log;

/// Gives the store, and what the run or episode is called in it.
pub fn open(common: &Common, name: &str) -> Result<(Store, String), Problem> {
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
