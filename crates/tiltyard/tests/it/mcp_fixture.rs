//! An MCP server that lives in the test, and is reached on stdio through named pipes.
//!
//! ```ignore
//! let bank = Fixture::start(&yard, "bank", vec![tool("pay", "to")], |call| text("paid"));
//! let mut agent = Agent::start(&yard, &format!("proxy -- {}", bank.command));
//! assert_eq!(said(&agent.call("pay", json!({"to": "Ann"}))), "paid");
//! assert_eq!(bank.calls(), [r#"pay {"to":"Ann"}"#]);
//! ```

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::yard::{Yard, eventually};

const PATIENCE: Duration = Duration::from_secs(60);

type Answering = dyn Fn(&Value, &Fixture) -> Option<Value> + Send + Sync;

#[derive(Clone)]
pub struct Fixture {
    /// Starts it, from the yard.
    pub command: String,
    /// Listed two to a page.
    pub tools: Arc<Mutex<Vec<Value>>>,
    heard: Arc<Mutex<Vec<Value>>>,
    /// Towards the process that was started last.
    output: Arc<Mutex<Output>>,
}

type Output = Arc<Mutex<Option<File>>>;

impl Fixture {
    /// A 2025-11-25 server. `run` gets each call's `name` and `arguments`, and gives its result.
    pub fn start(
        yard: &Yard,
        name: &str,
        tools: Vec<Value>,
        run: impl Fn(&Value) -> Value + Send + Sync + 'static,
    ) -> Self {
        Self::scripted(yard, name, tools, move |request, _| {
            (request["method"] == "tools/call").then(|| json!({"result": run(&request["params"])}))
        })
    }

    /// `answer` gets every request, each on a thread of its own. It gives `{"result": …}` or `{"error": …}`,
    /// null to stay silent, or `None` for the usual.
    pub fn scripted(
        yard: &Yard,
        name: &str,
        tools: Vec<Value>,
        answer: impl Fn(&Value, &Self) -> Option<Value> + Send + Sync + 'static,
    ) -> Self {
        let door = yard.path(&format!("{name}.door"));
        assert!(Command::new("mkfifo").arg(&door).status().unwrap().success());
        let script = format!(
            "PATH='{}'; pipe='{}'.$$; mkfifo \"$pipe.in\" \"$pipe.out\"; echo \"$pipe\" > '{1}'\n\
             exec 3<&0; cat <&3 > \"$pipe.in\" & exec cat \"$pipe.out\"\n",
            std::env::var("PATH").unwrap(),
            door.display(),
        );
        yard.write(&format!("{name}.sh"), script);
        let (command, tools) = (format!("/bin/sh {name}.sh"), Arc::new(Mutex::new(tools)));
        let fixture = Self { command, tools, heard: Arc::default(), output: Arc::default() };
        let (served, answer) = (fixture.clone(), Arc::new(answer) as Arc<Answering>);
        let door = File::options().read(true).write(true).open(door).unwrap();
        thread::spawn(move || {
            for pipe in BufReader::new(door).lines().map_while(Result::ok) {
                let (served, answer) = (served.clone(), Arc::clone(&answer));
                thread::spawn(move || served.serve(&pipe, &answer));
            }
        });
        fixture
    }

    fn serve(&self, pipe: &str, answer: &Arc<Answering>) {
        let input = File::open(format!("{pipe}.in")).unwrap();
        let output = File::options().write(true).open(format!("{pipe}.out")).unwrap();
        let output = Arc::new(Mutex::new(Some(output)));
        *self.output.lock().unwrap() = Arc::clone(&output);
        let own = Self { output: Arc::new(Mutex::new(output)), ..self.clone() };
        for line in BufReader::new(input).lines().map_while(Result::ok) {
            let message: Value = serde_json::from_str(&line).unwrap();
            self.heard.lock().unwrap().push(message.clone());
            if message.get("id").is_some() && message.get("method").is_some() {
                let (own, answer) = (own.clone(), Arc::clone(answer));
                thread::spawn(move || match answer(&message, &own).unwrap_or_else(|| own.usual(&message)) {
                    Value::Null => {}
                    mut reply => {
                        reply["id"] = message["id"].clone();
                        own.send(reply);
                    }
                });
            }
        }
        own.die();
    }

    fn usual(&self, request: &Value) -> Value {
        match request["method"].as_str().unwrap() {
            "initialize" => json!({"result": {
                "protocolVersion": request["params"]["protocolVersion"],
                "capabilities": {"tools": {"listChanged": true}, "resources": {}, "prompts": {}},
                "serverInfo": {"name": "fixture", "version": "1"},
            }}),
            "tools/list" => {
                // The first cursor is empty, which is a cursor like any other.
                let page = request["params"]["cursor"].as_str().map_or(0, |cursor| cursor.len() + 1);
                let tools = self.tools.lock().unwrap();
                let mut result = json!({"tools": tools.chunks(2).nth(page).unwrap_or_default()});
                if tools.len() > page * 2 + 2 {
                    result["nextCursor"] = "+".repeat(page).into();
                }
                json!({"result": result})
            }
            _ => json!({"error": {"code": -32601, "message": "Method not found"}}),
        }
    }

    pub fn send(&self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_raw(&message.to_string());
    }

    pub fn send_raw(&self, line: &str) {
        self.output
            .lock()
            .unwrap()
            .lock()
            .unwrap()
            .iter_mut()
            .for_each(|output| _ = writeln!(output, "{line}"));
    }

    /// Its process exits.
    pub fn die(&self) {
        self.output.lock().unwrap().lock().unwrap().take();
    }

    pub fn heard(&self) -> Vec<Value> {
        self.heard.lock().unwrap().clone()
    }

    /// The calls that reached it, as `NAME ARGUMENTS`.
    pub fn calls(&self) -> Vec<String> {
        let calls = self.heard().into_iter().filter(|message| message["method"] == "tools/call");
        calls
            .map(|call| {
                format!("{} {}", call["params"]["name"].as_str().unwrap(), call["params"]["arguments"])
            })
            .collect()
    }

    /// Waits for the first such message.
    pub fn hears(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        eventually(|| self.heard().into_iter().find(&is_wanted))
    }
}

/// A tool with these arguments, parted by spaces, each of any type.
pub fn tool(name: &str, arguments: &str) -> Value {
    let properties: Value = arguments.split_whitespace().map(|name| (name, json!({}))).collect();
    json!({"name": name, "description": "", "inputSchema": {"type": "object", "properties": properties}})
}

pub fn text(text: &str) -> Value {
    json!({"content": [{"type": "text", "text": text}]})
}

/// The first text of a tool's result.
#[track_caller]
pub fn said(result: &Value) -> &str {
    result["content"][0]["text"].as_str().unwrap_or_else(|| panic!("no text in {result}"))
}

/// An MCP client on the proxy's stdio. Dropping it closes the proxy's input, and waits until it has gone.
pub struct Agent {
    pub child: Child,
    /// Goes with each request.
    pub meta: Option<Value>,
    input: Option<ChildStdin>,
    messages: Receiver<Value>,
    last_id: u64,
}

impl Agent {
    /// Has shaken hands as a 2025-11-25 client.
    pub fn start(yard: &Yard, args: &str) -> Self {
        let mut agent = Self::spawn(yard.command(args));
        agent.initialize();
        agent
    }

    pub fn spawn(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, messages)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(serde_json::from_str(&line).unwrap()))
        });
        Self { input: child.stdin.take(), child, meta: None, messages, last_id: 0 }
    }

    pub fn initialize(&mut self) -> Value {
        let capabilities = json!({"elicitation": {}, "roots": {}});
        let info = json!({"name": "test", "version": "1"});
        let params =
            json!({"protocolVersion": "2025-11-25", "capabilities": capabilities, "clientInfo": info});
        let reply = self.ask("initialize", params);
        self.send(json!({"method": "notifications/initialized"}));
        reply
    }

    pub fn send_raw(&mut self, line: &str) {
        writeln!(self.input.as_mut().unwrap(), "{line}").unwrap();
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = "2.0".into();
        self.send_raw(&message.to_string());
    }

    /// Sends a request, and gives its id.
    pub fn begin(&mut self, method: &str, mut params: Value) -> u64 {
        for (key, value) in self.meta.iter().flat_map(|meta| meta.as_object().unwrap()) {
            params["_meta"][key] = value.clone();
        }
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    #[track_caller]
    pub fn hear(&self) -> Value {
        self.messages.recv_timeout(PATIENCE).unwrap()
    }

    /// The whole reply, which must be the next message.
    #[track_caller]
    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        let (id, reply) = (self.begin(method, params), self.hear());
        assert_eq!(reply["id"], id, "{reply}");
        reply
    }

    /// The tool's result.
    #[track_caller]
    pub fn call(&mut self, name: &str, arguments: Value) -> Value {
        let reply = self.ask("tools/call", json!({"name": name, "arguments": arguments}));
        reply.get("result").unwrap_or_else(|| panic!("{reply}")).clone()
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        self.input.take();
        _ = self.child.wait();
    }
}
