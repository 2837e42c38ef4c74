//! Files that are kept away from the database: in a folder or on S3, and as Parquet.

mod columns;
mod pages;
mod shelf;

pub use columns::{Record, decode, encode};
pub use shelf::Shelf;

#[derive(Debug, thiserror::Error)]
#[error("{name}: {cause}")]
pub struct Error {
    /// A path, or an `s3://` address.
    pub name: String,
    pub cause: String,
}

impl Error {
    pub fn hint(&self) -> &'static str {
        if self.name.starts_with(shelf::S3) {
            "check that S3 is up and has this bucket, and AWS_ENDPOINT, AWS_REGION and the credentials"
        } else {
            "check that storage.yaml names this folder, and that you may write there, on a disk with room"
        }
    }
}
