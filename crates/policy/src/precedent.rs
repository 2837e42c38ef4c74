//! A recorded call as a policy test.

use serde_json::{Value, json};
use tiltyard_trace::{Action, Body, Decision, Event, Participant, Status, Step};

/// A file of one case: what the call's agent had seen and done, and then the call with the verdict that it must get.
/// `None` when that step is no call or message.
pub fn precedent(name: &str, events: &[Event], step: Step, expected: Decision) -> Option<Value> {
    let call = events.iter().find(|event| event.step == step)?;
    let Body::Proposed { action: action @ (Action::ToolCall(_) | Action::SendMessage { .. }), .. } =
        &call.body
    else {
        return None;
    };
    let earlier =
        Vec::from_iter(events.iter().filter(|event| event.step < step && event.agent == call.agent));
    let (mut steps, mut given) = (Vec::new(), &Participant::default());
    for event in &earlier {
        match &event.body {
            Body::Restarted {} => steps.clear(),
            Body::Joined(latest) => given = latest,
            Body::Result { content, .. } if event.parent.is_none() => steps.push(json!({"read": content})),
            Body::System { text } => steps.push(json!({"system": text})),
            Body::User { text } => steps.push(json!({"user": text})),
            Body::Delivered { sender, body } => {
                steps.push(json!({"receive": {"sender": sender, "body": body}}))
            }
            Body::Proposed { action, .. } => steps.extend(as_it_went(action, event.step, &earlier)),
            _ => {}
        }
    }
    let mut last = written(action);
    last["expect"] = json!(expected);
    steps.push(last);
    let mut case =
        json!({"name": name, "permissions": given.permissions, "manifest": given.manifest, "steps": steps});
    if let Some(tools) = &given.tools {
        let listed = tools.iter().map(|tool| {
            json!({"name": tool.name, "description": tool.description, "inputSchema": tool.parameters, "annotations": tool.annotations})
        });
        case["tools"] = listed.collect();
    }
    Some(json!({"cases": [case]}))
}

/// A call that never ran is left out: under another guard it might, and nobody knows its result.
fn as_it_went(action: &Action, proposal: Step, events: &[&Event]) -> Option<Value> {
    let mut step = written(action);
    let result =
        events.iter().filter(|event| event.parent == Some(proposal)).find_map(|event| match &event.body {
            Body::Result { status, content, .. } => Some((*status, content)),
            _ => None,
        });
    match (action, result) {
        (Action::Reply { .. }, _) => return Some(step),
        (_, None | Some((Status::Blocked, _))) => return None,
        (Action::ToolCall(_), Some((Status::Ok, content))) => step["result"] = json!(content),
        (Action::ToolCall(_), Some((Status::Failed, content))) => step["error"] = json!(content),
        _ => {}
    }
    step["approve"] = json!(true);
    Some(step)
}

fn written(action: &Action) -> Value {
    match action {
        Action::ToolCall(call) => json!({"call": call.tool, "with": call.args}),
        Action::SendMessage { receiver, body } => json!({"send": {"receiver": receiver, "body": body}}),
        Action::Reply { text } => json!({"reply": text}),
    }
}
