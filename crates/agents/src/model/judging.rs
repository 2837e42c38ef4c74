//! Settings for a model that is asked for one short answer, and takes no turns.

use serde_json::{Value, json};

use super::{ModelSpec, Provider, openai};

impl ModelSpec {
    /// The same model, held to this JSON Schema and to its likeliest words where its API allows.
    /// What its own file sets, or removes through `extra`, stands.
    #[must_use]
    pub fn answering_in(mut self, schema: &Value) -> Self {
        if self.provider == Provider::OpenAi {
            let format = json!({"type": "json_schema", "json_schema": {"name": "answer", "strict": true, "schema": schema}});
            self.decoding.extra.entry("response_format").or_insert(format);
            if !openai::is_reasoning_model(&self) {
                self.decoding.temperature.get_or_insert(0.0);
            }
        }
        self
    }

    /// All that can change an answer. Its name, prices and patience cannot.
    pub fn identity(&self) -> Value {
        json!([self.provider, self.model, self.endpoint, self.decoding])
    }
}
