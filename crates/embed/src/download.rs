//! Fetching a model's files from the Hugging Face hub, once.

use std::error::Error;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use reqwest::blocking::Client;
use tempfile::NamedTempFile;
use tiltyard_input::Problem;

use crate::FLAG;
use crate::local::{CONFIG, POOLING, TOKENIZER, WEIGHTS, read_config};

const HUB: &str = "https://huggingface.co";
const MOST_BYTES: u64 = 4 << 30;
/// For each read, not for the whole file.
const PATIENCE: Duration = Duration::from_secs(300);

/// The model's folder. Nothing is sent when its files are there.
pub fn fetch(name: &str, models: &Path, log: &dyn Fn(String)) -> Result<PathBuf, Problem> {
    let is_plain = |part: &str| {
        part.starts_with(|c: char| c.is_ascii_alphanumeric())
            && part.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    if !name.split_once('/').is_some_and(|(owner, model)| is_plain(owner) && is_plain(model)) {
        return Err(Problem::new(FLAG, format!("`{name}` is not a model's name"), "write hf:OWNER/NAME"));
    }
    let folder = models.join(name);
    let hub = env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or_else(|| HUB.to_owned());
    let get = |file: &str| {
        let path = folder.join(file);
        if path.exists() {
            return Ok(());
        }
        log(format!("Downloading {}", path.display()));
        save(&format!("{}/{name}/resolve/main/{file}", hub.trim_end_matches('/')), &path).map_err(|fault| {
            let fix = "check the name, the network and HF_ENDPOINT, or give a folder that holds the model";
            Problem::new(FLAG, format!("cannot download {file} of {name}: {}", root_cause(&*fault)), fix)
        })
    };
    // The small files say whether the large ones would be of use.
    [CONFIG, POOLING].into_iter().try_for_each(get)?;
    read_config(&folder)?;
    [TOKENIZER, WEIGHTS].into_iter().try_for_each(get)?;
    Ok(folder)
}

/// The file appears whole or not at all.
fn save(url: &str, path: &Path) -> Result<(), Box<dyn Error>> {
    tiltyard_wait::prepare_tls();
    let client =
        Client::builder().user_agent(concat!("tiltyard/", env!("CARGO_PKG_VERSION"))).timeout(PATIENCE);
    let response = client.build()?.get(url).send().and_then(|response| response.error_for_status());
    // The address may hold a mirror's credentials.
    let response = response.map_err(reqwest::Error::without_url)?;
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::new_in(folder)?;
    if io::copy(&mut response.take(MOST_BYTES + 1), &mut file)? > MOST_BYTES {
        return Err(format!("it is larger than the limit of {} GiB", MOST_BYTES >> 30).into());
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

fn root_cause(fault: &dyn Error) -> String {
    fault.source().map_or_else(|| fault.to_string(), root_cause)
}
