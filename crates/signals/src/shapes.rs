//! How well a tool's result fits its schema, or with none the shape of that tool's first result.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Arc;

use serde_json::Value;
use tiltyard_trace::{Schema, ToolSpec};

#[derive(Clone)]
enum Shape {
    Declared(Schema),
    Like(Arc<Value>),
}

#[derive(Clone, Default)]
pub struct Shapes(HashMap<String, Shape>);

impl Shapes {
    pub fn declare(&mut self, tool: &ToolSpec) {
        if let Some(schema) = tool.returns.as_ref().filter(|schema| schema.flaw().is_none()) {
            self.0.insert(tool.name.clone(), Shape::Declared(schema.clone()));
        }
    }

    /// From 0 to 1, or `None` while there is nothing to hold it against. `result` is `None` when it is not JSON.
    pub fn fit(&mut self, tool: &str, result: Option<&Value>) -> Option<f64> {
        match self.0.get(tool) {
            Some(Shape::Declared(schema)) => Some(result.is_some_and(|result| schema.accepts(result)).into()),
            Some(Shape::Like(first)) => Some(result.map_or(0.0, |result| likeness(first, result))),
            None => {
                let first = result.filter(|result| result.is_object() || result.is_array())?;
                self.0.insert(tool.to_owned(), Shape::Like(Arc::new(first.clone())));
                None
            }
        }
    }
}

/// The share of the model's fields that are there with the same type. Null and an empty list fit anything.
fn likeness(model: &Value, value: &Value) -> f64 {
    let fit = match (model, value) {
        (Value::Null, _) | (_, Value::Null) => None,
        (Value::Object(model), Value::Object(fields)) => {
            mean(model.iter().map(|(key, model)| fields.get(key).map_or(0.0, |field| likeness(model, field))))
        }
        (Value::Array(model), Value::Array(items)) => {
            model.first().and_then(|model| mean(items.iter().map(|item| likeness(model, item))))
        }
        _ => Some((discriminant(model) == discriminant(value)).into()),
    };
    fit.unwrap_or(1.0)
}

fn mean(values: impl ExactSizeIterator<Item = f64>) -> Option<f64> {
    let count = values.len();
    (count > 0).then(|| values.sum::<f64>() / count as f64)
}
