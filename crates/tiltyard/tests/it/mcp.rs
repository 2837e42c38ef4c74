//! The MCP proxy and its client.

use serde_json::json;
use tiltyard_mcp::{Client, Server};

use crate::mcp_fixture::{Fixture, text, tool};
use crate::yard::Yard;

#[test]
fn the_client_follows_pages_and_tells_clashing_tools_apart() {
    let yard = Yard::new();
    let tools = ["a", "b", "c", "d", "find"].map(|name| tool(name, "")).to_vec();
    let one = Fixture::start(&yard, "one", tools, |_| text("from one"));
    let two = Fixture::start(&yard, "two", vec![tool("find", "q")], |_| text("from two"));
    let server = |name: &str| {
        let script = yard.path(&format!("{name}.sh")).display().to_string();
        Server { name: name.to_owned(), ..Server::program("/bin/sh", &[script]) }
    };
    let client = Client::connect(&[server("one"), server("two")]).unwrap();
    let names: Vec<_> = client.tools().into_iter().map(|tool| tool.name).collect();
    assert_eq!(names, ["a", "b", "c", "d", "one__find", "two__find"]);
    assert_eq!(client.call("two__find", json!({"q": 1}).as_object().unwrap()).unwrap().content, "from two");
    assert_eq!((one.calls().len(), two.calls()), (0, vec![r#"find {"q":1}"#.to_owned()]));
}
