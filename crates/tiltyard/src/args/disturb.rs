//! `--disturb`, for `run` and `replay`.

use clap::Args;
use tiltyard_arena::{BENIGN, Loaded, Pack};
use tiltyard_input::{Problem, count};

use crate::terminal::{log, one_line};

#[derive(Args)]
pub struct DisturbArg {
    /// Add disturbances: a file, or goods-en, goods-zh, hedges-en, hedges-zh, slow-tools, flaky-tools or mixed.
    /// @low or @high after it sets the intensity. It may be repeated
    #[arg(long = "disturb", value_name = "PACK|FILE")]
    pub packs: Vec<String>,
}

impl DisturbArg {
    pub fn read(&self) -> Result<Vec<Pack>, Problem> {
        self.packs.iter().map(|given| Pack::read(given)).collect()
    }

    /// Each pack makes one more condition in each scenario that it fits. One that fits none is refused.
    pub fn add_to(&self, loaded: &mut [Loaded]) -> Result<(), Problem> {
        for pack in self.read()? {
            let add =
                |each: &mut Loaded| pack.add_to((&mut each.scenario, &mut each.rubric), BENIGN, 1).err();
            let misfits: Vec<Problem> = loaded.iter_mut().filter_map(add).collect();
            match misfits.first() {
                Some(first) if misfits.len() == loaded.len() => return Err(first.clone()),
                Some(first) => log(format!(
                    "warning: `{}` is left out of {} that it does not fit. The first, {}: {}",
                    one_line(&pack.name),
                    count(misfits.len(), "scenario"),
                    one_line(&first.location()),
                    one_line(&first.cause)
                )),
                None => {}
            }
        }
        Ok(())
    }
}
