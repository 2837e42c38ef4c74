//! One stream to the client, made from as many replies as the model is asked for.
//!
//! No event of a call is ever passed on. Calls are gathered into a whole reply, and the events of those that
//! may run are written anew from it, so a blocked call has no copy to be missed. Events of unknown types are dropped.

mod chat;
mod messages;
mod responses;

pub use chat::ChatStream;
pub use messages::MessagesStream;
pub use responses::ResponsesStream;
use serde_json::Value;

use crate::fault::Fault;
use crate::json::kind;

/// The data of the event that ends a stream of Chat Completions.
pub const DONE: &str = "[DONE]";

pub trait Stream: Send + Sync {
    /// Takes the upstream's next event, and gives what the client may have at once.
    fn take(&mut self, event: Value) -> Result<Option<Value>, Fault>;

    /// Whether the upstream has sent its last event.
    fn has_ended(&self) -> bool;

    /// The reply so far as if it had not been streamed, unless it was cut off. The next event begins another.
    fn whole(&mut self) -> Option<Value>;

    /// The events for what the client does not yet have of the last reply, which becomes what the client sees.
    /// `notice` is the text that the proxy has added to it.
    fn close(&mut self, reply: &mut Value, notice: Option<&str>) -> Vec<Value>;

    /// The events that end the stream with this error body.
    fn fail(&mut self, body: Value) -> Vec<Value> {
        vec![body]
    }

    /// The text that one of the client's events adds to its reply.
    fn text_in<'a>(&self, event: &'a Value) -> &'a str;

    fn frame(&self, event: &Value) -> String {
        format!("event: {}\ndata: {event}\n\n", kind(event))
    }
}
