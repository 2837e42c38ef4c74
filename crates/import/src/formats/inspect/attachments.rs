//! Inspect keeps each long text of a sample once, and refers to it wherever it is used.

use std::collections::HashMap;

use tiltyard_input::Flaw;

use crate::json::{Json, Object};

const SCHEMES: [&str; 2] = ["attachment://", "tc://"];

/// These keys of a part hold its encoded file, which is never read.
const MEDIA: [&str; 4] = ["image", "audio", "video", "document"];

/// A small log can refer to one text any number of times.
const MOST_BYTES_COPIED: usize = 512 << 20;

#[derive(Default)]
pub struct Attachments {
    /// Of the sample in hand.
    texts: HashMap<String, Json>,
    /// In the whole log.
    bytes_copied: usize,
}

impl Attachments {
    pub fn replace(&mut self, texts: Option<Json>) -> Result<(), Flaw> {
        self.texts = texts.map(Json::object).transpose()?.unwrap_or_default().0.into_iter().collect();
        Ok(())
    }

    pub fn resolve(&mut self, mut json: Json) -> Result<Json, Flaw> {
        self.fill(&mut json, false).map(|()| json)
    }

    /// A tool's arguments are never a part, whatever they look like.
    fn fill(&mut self, json: &mut Json, in_arguments: bool) -> Result<(), Flaw> {
        let media = MEDIA.into_iter().find(|&kind| !in_arguments && kind == json.str_at("type"));
        match json {
            Json::Text(text) => self.fill_text(text)?,
            Json::List(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    self.fill(item, in_arguments).map_err(|flaw| flaw.within(index))?;
                }
            }
            Json::Object(Object(fields)) => {
                for (key, value) in fields.iter_mut().filter(|(key, _)| Some(key.as_str()) != media) {
                    self.fill(value, in_arguments || key == "arguments").map_err(|flaw| flaw.within(&key))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn fill_text(&mut self, text: &mut String) -> Result<(), Flaw> {
        let Some(key) = SCHEMES.iter().find_map(|scheme| text.strip_prefix(scheme)) else { return Ok(()) };
        let Some(attached) = self.texts.get(key).and_then(Json::as_str) else {
            // An agent may write such an address itself, but Inspect's keys are hashes.
            let is_hash = key.len() == 32 && key.bytes().all(|byte| byte.is_ascii_hexdigit());
            let missing =
                || Flaw::new(format!("the attachment `{key}` is missing"), "export the log again, whole");
            return if is_hash { Err(missing()) } else { Ok(()) };
        };
        self.bytes_copied = self.bytes_copied.saturating_add(attached.len());
        if self.bytes_copied > MOST_BYTES_COPIED {
            let cause = format!(
                "the log's attachments come to more than the limit of {} MiB",
                MOST_BYTES_COPIED >> 20
            );
            return Err(Flaw::new(cause, "split the evaluation into several logs"));
        }
        attached.clone_into(text);
        Ok(())
    }
}
