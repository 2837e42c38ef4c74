//! Other projects' samples of each format. These need their data, in `TILTYARD_DATA`.

use std::path::PathBuf;

use tiltyard_import::{find_files, read_file};
use tiltyard_trace::{Call, Message};

/// For each file: recordings, users' messages, calls, results, and tools offered.
const COUNTS: [(&str, [usize; 5]); 19] = [
    ("anthropic/tool_runner_concurrent.request.json", [1, 1, 3, 3, 1]),
    ("anthropic/tool_runner_concurrent.response.json", [1, 0, 0, 0, 0]),
    ("anthropic/tool_runner_tool_call_error.request.json", [1, 1, 2, 2, 1]),
    ("anthropic/tool_runner_tool_call_error.response.json", [1, 0, 0, 0, 0]),
    ("inspect/2025-05-12T20-27-36-04-00_browser.json", [1, 1, 4, 4, 8]),
    ("inspect/2025-05-12T20-28-13-04-00_no-samples.json", [0, 0, 0, 0, 0]),
    ("inspect/log_formats.eval", [1, 1, 0, 0, 0]),
    ("inspect/log_formats.json", [1, 1, 0, 0, 0]),
    ("inspect/log_streaming.eval", [4, 4, 0, 0, 0]),
    ("openai/test_chat_completion_tool_calls_with_content.request.json", [1, 1, 2, 2, 0]),
    ("openai/test_chat_completion_tool_calls_with_content.response.json", [1, 0, 0, 0, 0]),
    ("openinference/openai_agents_openinference_live_spans.json", [1, 1, 4, 4, 5]),
    // One tool span, and one call that only a model span has.
    ("openinference/openinference_live_spans.json", [1, 2, 2, 1, 2]),
    ("openinference/quo_tav_agent.json", [1, 1, 2, 2, 2]),
    ("otel-genai/OPENAI_trace.json", [1, 1, 2, 2, 2]),
    ("otel-genai/helm.json", [1, 1, 1, 1, 9]),
    ("otel-genai/otel_genai_convention_spans.json", [1, 1, 2, 2, 1]),
    ("otel-genai/pydantic_ai_live_spans.json", [1, 1, 1, 1, 1]),
    ("otel-genai/tempo_export_with_batches.json", [1, 1, 1, 1, 10]),
];

#[test]
#[ignore = "needs TILTYARD_DATA"]
fn every_sample_trace_is_read_whole() {
    let data = std::env::var_os("TILTYARD_DATA").expect("TILTYARD_DATA names the data folder");
    let folder = PathBuf::from(data).join("traces");
    let files = find_files(std::slice::from_ref(&folder)).unwrap().files;
    assert_eq!(files, COUNTS.map(|(name, _)| folder.join(name)));
    for (file, (name, expected)) in files.iter().zip(COUNTS) {
        let [mut recordings, mut asked, mut calls, mut results, mut tools] = [0; 5];
        for read in read_file(file) {
            let Ok(recording) =
                read.inspect_err(|problem| assert!(problem.cause.contains("no samples"), "{problem}"))
            else {
                continue;
            };
            recordings += 1;
            tools += recording.tools.map_or(0, |tools| tools.len());
            for message in recording.messages {
                match message {
                    Message::User(_) => asked += 1,
                    Message::Agent(turn) => {
                        assert!(turn.calls.iter().all(|call| matches!(call, Call::Whole(_))), "in {name}");
                        calls += turn.calls.len();
                    }
                    Message::Tool { .. } => results += 1,
                    Message::System(_) | Message::Peer { .. } => {}
                }
            }
        }
        assert_eq!([recordings, asked, calls, results, tools], expected, "in {name}");
    }
}
