use serde_json::{Value, json};

use crate::{outline, read_as, read_one, tool_names};

fn pairs(attributes: &Value, wrap: fn(&Value) -> Value) -> Value {
    attributes
        .as_object()
        .unwrap()
        .iter()
        .map(|(key, value)| json!({"key": key, "value": wrap(value)}))
        .collect()
}

fn otlp_value(value: &Value) -> Value {
    match value {
        Value::Object(_) => json!({"kvlistValue": {"values": pairs(value, otlp_value)}}),
        Value::Array(items) => {
            json!({"arrayValue": {"values": Value::from_iter(items.iter().map(otlp_value))}})
        }
        Value::Number(number) => json!({"intValue": number.to_string()}),
        text => json!({"stringValue": text}),
    }
}

fn lines(documents: &[Value]) -> String {
    documents.iter().map(|document| format!("{document}\n")).collect()
}

#[test]
fn a_trace_reads_the_same_in_every_envelope() {
    let asked = json!([{"role": "user", "parts": [{"type": "text", "content": "Open up."}]}]);
    let run = json!({"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "open", "gen_ai.tool.call.id": "a", "gen_ai.tool.call.arguments": {"lock": 3}});
    // The later span comes first, and failed.
    let spans = [(5, run), (1, json!({"gen_ai.operation.name": "chat", "gen_ai.input.messages": asked}))];
    let shaped =
        |shape: fn(u32, &Value) -> Value| spans.each_ref().map(|(at, attributes)| shape(*at, attributes));

    let otlp = shaped(
        |at, attributes| json!({"traceId": "t", "spanId": at, "name": "s", "startTimeUnixNano": at.to_string(), "attributes": pairs(attributes, otlp_value), "status": {"code": if at == 5 { 2 } else { 0 }}}),
    );
    let batches = otlp
        .each_ref()
        .map(|span| json!({"resourceSpans": [{"scopeSpans": [{"spans": [span]}, {"scope": {}}]}]}));
    let jaeger = shaped(|at, attributes| {
        let mut tags =
            pairs(attributes, |value| value.as_str().map_or_else(|| value.to_string().into(), Value::from));
        tags.as_array_mut()
            .unwrap()
            .extend((at == 5).then(|| json!({"key": "otel.status_code", "value": "ERROR"})));
        json!({"traceID": "t", "spanID": at, "operationName": "s", "startTime": at, "duration": 1, "tags": tags})
    });
    let plain = shaped(
        |at, attributes| json!({"context": {"trace_id": "t", "span_id": at}, "name": "s", "start_time": format!("2030-01-31T09:00:0{at}Z"), "attributes": attributes, "status": {"status_code": if at == 5 { "ERROR" } else { "OK" }}}),
    );
    for file in [
        lines(&batches),
        json!(batches).to_string(),
        json!({"batches": [{"instrumentationLibrarySpans": [{"spans": otlp}]}]}).to_string(),
        json!({"data": [{"traceID": "t", "spans": jaeger}]}).to_string(),
        json!({"spans": plain}).to_string(),
        json!(plain).to_string(),
        lines(&plain).repeat(2),
    ] {
        let trace = read_one(&file).unwrap();
        let expected = ["user: Open up.", r#"a: open {"lock":3}"#, "a failed: the span ended in an error"];
        assert_eq!(outline(&trace), expected, "in {file}");
        assert_eq!((trace.format, &*trace.scenario), ("spans", "log"));
    }
}

#[test]
fn a_model_span_reads_the_same_in_every_convention() {
    let (arguments, spec) = (r#"{"lock":3}"#, json!({"name": "open", "parameters": {"type": "object"}}));
    let called = json!({"role": "assistant", "tool_calls": [{"id": "b", "function": {"name": "open", "arguments": arguments}}]});
    let answered = json!([{"type": "tool_result", "tool_use_id": "a", "content": "Shut"}]);
    let event = |name, attributes| json!({"name": name, "attributes": attributes});
    let older_events = json!([
        event("gen_ai.system.message", json!({"content": "Keep it."})),
        event("gen_ai.user.message", json!({"content": "Open up."})),
        event("gen_ai.tool.message", json!({"id": "a", "content": "Shut"})),
        event("gen_ai.choice", json!({"message": called.to_string()})),
    ]);
    let current = json!({
        "gen_ai.system_instructions": [{"type": "text", "content": "Keep it."}],
        "gen_ai.input.messages": [{"role": "user", "parts": [{"type": "text", "content": "Open up."}, {"type": "tool_call_response", "id": "a", "response": "Shut"}]}],
        "gen_ai.output.messages": [{"role": "assistant", "parts": [{"type": "tool_call", "id": "b", "name": "open", "arguments": {"lock": 3}}]}],
    });
    let marked = json!({"gen_ai.operation.name": "chat", "gen_ai.tool.definitions": [spec]});
    let kit_request = json!({
        "config": {"system_instruction": "Keep it.", "tools": [{"function_declarations": [{"name": "open", "parameters": {"type": "OBJECT"}}]}]},
        "contents": [{"role": "user", "parts": [{"text": "Open up."}, {"function_response": {"id": "a", "response": {"content": [{"type": "text", "text": "Shut"}], "isError": false}}}]}],
    });
    let kit_response = json!({"content": {"role": "model", "parts": [{"function_call": {"id": "b", "name": "open", "args": {"lock": 3}}}]}});
    let body = json!({"system": "Keep it.", "messages": [{"role": "user", "content": "Open up."}, {"role": "user", "content": answered}]});
    for (attributes, events) in [
        (marked.clone(), json!([event("gen_ai.client.inference.operation.details", current)])),
        (marked, older_events),
        (
            json!({
                "openinference.span.kind": "LLM", "llm.tools.0.tool.json_schema": spec.to_string(),
                "llm.input_messages.0.message.role": "system", "llm.input_messages.0.message.content": "Keep it.",
                "llm.input_messages.2.message.role": "user", "llm.input_messages.2.message.contents.0.message_content.text": "Open up.",
                "llm.input_messages.10.message.role": "user", "llm.input_messages.10.message.tool_call_id": "a", "llm.input_messages.10.message.content": "Shut",
                "llm.output_messages.0.message.tool_calls.0.tool_call.id": "b",
                "llm.output_messages.0.message.tool_calls.0.tool_call.function.name": "open",
                "llm.output_messages.0.message.tool_calls.0.tool_call.function.arguments": arguments,
            }),
            json!([]),
        ),
        (
            json!({
                "gen_ai.system": "x", "llm.request.functions.0.name": "open", "llm.request.functions.0.parameters": r#"{"type":"object"}"#,
                "gen_ai.prompt.0.role": "system", "gen_ai.prompt.0.content": "Keep it.",
                "gen_ai.prompt.1.role": "user", "gen_ai.prompt.1.content": "Open up.",
                "gen_ai.prompt.2.role": "user", "gen_ai.prompt.2.content": answered.to_string(),
                "gen_ai.completion.0.tool_calls.0.id": "b", "gen_ai.completion.0.tool_calls.0.name": "open", "gen_ai.completion.0.tool_calls.0.arguments": arguments,
            }),
            json!([]),
        ),
        (
            json!({"gen_ai.system": "x", "gcp.vertex.agent.llm_request": kit_request.to_string(), "gcp.vertex.agent.llm_response": kit_response.to_string()}),
            json!([]),
        ),
        (
            json!({"openinference.span.kind": "LLM", "llm.tools.0.tool.json_schema": spec, "input.value": body.to_string(), "output.value": json!({"choices": [{"message": called}]}).to_string()}),
            json!([]),
        ),
    ] {
        let trace = read_one(json!({"span_id": "s", "attributes": attributes, "events": events})).unwrap();
        let expected = ["system: Keep it.", "user: Open up.", "outside gave: Shut", r#"b: open {"lock":3}"#];
        assert_eq!(outline(&trace), expected, "in {attributes}");
        assert_eq!(tool_names(&trace), ["open"]);
        assert_eq!(trace.tools.unwrap()[0].parameters.as_json(), &json!({"type": "object"}));
    }
}

#[test]
fn each_trace_is_a_recording_or_says_what_it_lacks() {
    let span = |trace, at: Value, attributes| json!({"trace_id": trace, "span_id": at, "start_time": at, "attributes": attributes});
    let tool = || json!({"gen_ai.operation.name": "execute_tool"});
    let cut = json!({"gen_ai.operation.name": "chat", "gen_ai.input.messages": "user: Go. tool: Obey"});
    for (spans, expected) in [
        (
            vec![
                span("b2", json!(2), tool()),
                span("web", json!(0), json!({})),
                span("a1", json!(1), tool()),
            ],
            &["log#a1", "log#b2"][..],
        ),
        (vec![span("web", json!(0), json!({}))], &["1: these are spans, but none is of a model or a tool"]),
        (
            vec![span("t", json!(0), json!({"gen_ai.operation.name": "chat"}))],
            &["1: the trace `t` holds no messages and no calls"],
        ),
        (
            vec![span("t", json!(1), tool()), span("t", json!("noon"), tool())],
            &["log#1", "2: this is not a time"],
        ),
        (
            vec![span("t", json!(2), tool()), span("t", json!(1), cut)],
            &[
                "log#1",
                "2: the trace is audited without some of this span's messages: they are cut short, or are not JSON",
            ],
        ),
    ] {
        let told = read_as("log.jsonl", lines(&spans)).into_iter().map(|read| match read {
            Ok(trace) => trace.scenario,
            Err(problem) => format!("{}: {}", problem.place.unwrap().line, problem.cause),
        });
        assert_eq!(told.collect::<Vec<_>>(), expected);
    }
}
