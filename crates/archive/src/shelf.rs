//! Putting, getting and listing whole files, in a folder or in a bucket.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytes::Bytes;
use futures_util::TryStreamExt;
use object_store::aws::{AmazonS3, AmazonS3Builder};
use object_store::{ObjectStore, ObjectStoreExt, RetryConfig};
use tiltyard_wait::{prepare_tls, root_cause, wait};

use crate::Error;

pub(crate) const S3: &str = "s3://";
const PATIENCE: Duration = Duration::from_secs(60);
const RETRIES: usize = 3;
const CREDENTIALS: [&str; 5] = [
    "AWS_ACCESS_KEY_ID",
    "AWS_WEB_IDENTITY_TOKEN_FILE",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI",
    "AWS_METADATA_ENDPOINT",
];
/// The most bytes of a file that is read.
const FILE_LIMIT: u64 = 256 << 20;

/// A place for whole files, each under a name that may hold `/`.
pub enum Shelf {
    Folder(PathBuf),
    Bucket { client: AmazonS3, address: String, prefix: object_store::path::Path },
}

impl Shelf {
    /// `s3://BUCKET/PREFIX`, or a folder, which may be relative to `base`. Nothing is contacted yet.
    pub fn at(place: &str, base: &Path) -> Result<Self, Error> {
        let Some(rest) = place.strip_prefix(S3) else { return Ok(Self::Folder(base.join(place))) };
        let (bucket, prefix) = rest.split_once('/').unwrap_or((rest, ""));
        // The library would ask the instance's metadata service, which nobody has named.
        if !CREDENTIALS.iter().any(|name| std::env::var_os(name).is_some()) {
            let cause = format!("there are no credentials: set one of {}", CREDENTIALS.join(", "));
            return Err(Error { name: place.to_owned(), cause });
        }
        prepare_tls();
        let retry =
            RetryConfig { max_retries: RETRIES, retry_timeout: PATIENCE / 2, ..RetryConfig::default() };
        // Only an endpoint that the user names can be plain HTTP.
        let builder =
            AmazonS3Builder::from_env().with_bucket_name(bucket).with_retry(retry).with_allow_http(true);
        let client =
            builder.build().map_err(|fault| Error { name: place.to_owned(), cause: root_cause(&fault) })?;
        Ok(Self::Bucket { client, address: place.trim_end_matches('/').to_owned(), prefix: prefix.into() })
    }

    /// Where a file is, for messages.
    pub fn locate(&self, name: &str) -> String {
        match self {
            Self::Folder(folder) => folder.join(name).display().to_string(),
            Self::Bucket { address, .. } => format!("{address}/{name}"),
        }
    }

    /// The file appears whole or not at all, and is durable when this returns.
    pub fn put(&self, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
        match self {
            Self::Folder(folder) => {
                write_whole(folder, name, &bytes).map_err(|fault| self.error(name, fault))
            }
            Self::Bucket { client, prefix, .. } => {
                self.ask(name, client.put(&key(prefix, name), bytes.into())).map(drop)
            }
        }
    }

    /// `None` when there is no such file.
    pub fn get(&self, name: &str) -> Result<Option<Bytes>, Error> {
        let bounded = |size| match size > FILE_LIMIT {
            true => Err(self.error(name, format!("it is larger than the limit of {} MiB", FILE_LIMIT >> 20))),
            false => Ok(()),
        };
        match self {
            Self::Folder(folder) => match fs::metadata(folder.join(name)) {
                Err(fault) if fault.kind() == io::ErrorKind::NotFound => Ok(None),
                // A device states no size, and may never end.
                Ok(found) if !found.is_file() => Err(self.error(name, "it is not a plain file")),
                found => {
                    bounded(found.map_err(|fault| self.error(name, fault))?.len())?;
                    fs::read(folder.join(name))
                        .map(|bytes| Some(bytes.into()))
                        .map_err(|fault| self.error(name, fault))
                }
            },
            Self::Bucket { client, prefix, .. } => {
                let found = self.ask(name, async {
                    match client.get(&key(prefix, name)).await {
                        Err(object_store::Error::NotFound { .. }) => Ok(None),
                        found => found.map(Some),
                    }
                })?;
                found
                    .map(|found| bounded(found.meta.size).and_then(|()| self.ask(name, found.bytes())))
                    .transpose()
            }
        }
    }

    /// The names that end so, in order. Those in folders below it are left out.
    pub fn list(&self, ending: &str) -> Result<Vec<String>, Error> {
        let mut names: Vec<String> = match self {
            Self::Folder(folder) => match fs::read_dir(folder) {
                Err(fault) if fault.kind() == io::ErrorKind::NotFound => Vec::new(),
                files => files
                    .and_then(|files| {
                        files.map(|file| Ok(file?.file_name().to_string_lossy().into_owned())).collect()
                    })
                    .map_err(|fault| self.error("", fault))?,
            },
            Self::Bucket { client, prefix, .. } => {
                let all: Vec<_> = self.ask("", client.list(Some(prefix)).try_collect())?;
                let name = |file: &object_store::ObjectMeta| {
                    Some(
                        file.location
                            .filename()
                            .filter(|name| key(prefix, name) == file.location)?
                            .to_owned(),
                    )
                };
                all.iter().filter_map(name).collect()
            }
        };
        names.retain(|name| name.ends_with(ending));
        names.sort();
        Ok(names)
    }

    pub fn error(&self, name: &str, cause: impl Display) -> Error {
        Error { name: self.locate(name), cause: cause.to_string() }
    }

    fn ask<T>(&self, name: &str, work: impl Future<Output = object_store::Result<T>>) -> Result<T, Error> {
        let answer = wait(PATIENCE, work).map_err(|silence| self.error(name, silence))?;
        answer.map_err(|fault| self.error(name, root_cause(&fault)))
    }
}

fn key(prefix: &object_store::path::Path, name: &str) -> object_store::path::Path {
    prefix.parts().chain(name.split('/').map(Into::into)).collect()
}

fn write_whole(shelf: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    let path = shelf.join(name);
    let folder = path.parent().unwrap_or(shelf);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // The file's name, and those of any new folders, must be on disk before the database lets go of its rows.
    #[cfg(unix)]
    for folder in folder.ancestors().take(name.split('/').count() + 1).filter(|folder| folder.is_dir()) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
