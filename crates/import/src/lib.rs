//! Reading other tools' traces as conversations. It knows nothing of the guard.
//!
//! A file is split into JSON documents (`documents`), each record in them goes to the format that
//! recognises it (`read`, `formats`), and its calls are matched with their results (`pairing`).
//! Spans are no records alone: they are gathered from the whole file, and make a recording a trace (`spans`).

mod blocks;
mod calls;
mod content;
mod documents;
mod files;
mod formats;
mod items;
mod json;
mod messages;
mod pairing;
mod read;
mod recording;
mod spans;
mod strict;
mod tools;
mod unread;

pub use files::{Found, find_files};
pub use items::read_item;
pub use read::read_file;
pub use recording::Recording;
pub use spans::{MADE_ID_START, check_span, read_spans};
pub use strict::{MESSAGE_LIMIT, read_call, read_strictly};
pub use tools::read_tools;
