//! A connection to the home's store that is opened when first needed, and then kept.

use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use tiltyard_input::Problem;
use tiltyard_runs::{Error, Store};

pub struct LazyStore {
    home: PathBuf,
    open: Mutex<Option<Store>>,
}

impl LazyStore {
    pub fn new(home: &Path) -> Self {
        Self { home: home.to_owned(), open: Mutex::default() }
    }

    pub fn with<T>(&self, work: impl FnOnce(&mut Store) -> Result<T, Error>) -> Result<T, Problem> {
        let mut open = self.open.lock();
        let store = open.take().map_or_else(|| Store::open(&self.home), Ok)?;
        Ok(work(open.insert(store))?)
    }
}
