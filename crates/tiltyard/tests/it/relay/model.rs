//! An upstream on loopback that plays a script. It writes to the socket itself, so that it can stall and break off.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;
use tiltyard_import::read_item;
use tiltyard_trace::{Call, Message};

use super::wire::{Api, Part, Wire, items};

pub enum Step {
    Says(Vec<Part>),
    /// A status with any further header lines, and a body.
    Sends(&'static str, String),
    /// Sends this, and then nothing until the proxy hangs up.
    Stalls(String),
}

#[derive(Clone)]
pub struct Asked {
    /// The request's line and headers, in lower case.
    pub head: String,
    pub body: Value,
}

#[derive(Default)]
struct Log {
    script: VecDeque<Step>,
    asked: Vec<Asked>,
    hang_ups: usize,
}

pub struct Model {
    pub url: String,
    log: Arc<Mutex<Log>>,
}

impl Model {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let model = Self { url: format!("http://{}", listener.local_addr().unwrap()), log: Arc::default() };
        let log = Arc::clone(&model.log);
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let log = Arc::clone(&log);
                thread::spawn(move || answer(socket, &log));
            }
        });
        model
    }

    pub fn then(&self, step: Step) -> &Self {
        self.log.lock().unwrap().script.push_back(step);
        self
    }

    pub fn says<const N: usize>(&self, parts: [Part; N]) -> &Self {
        self.then(Step::Says(parts.into()))
    }

    /// The requests since the last time.
    pub fn asked(&self) -> Vec<Asked> {
        std::mem::take(&mut self.log.lock().unwrap().asked)
    }

    pub fn last_asked(&self) -> Asked {
        self.asked().pop().unwrap()
    }

    pub fn hang_ups(&self) -> usize {
        self.log.lock().unwrap().hang_ups
    }
}

impl Asked {
    pub fn history(&self) -> &[Value] {
        items(self.body.get("messages").unwrap_or(&self.body["input"]))
    }

    /// The calls and results that the model was given, each result after the tool that it answers and cut at a colon.
    pub fn steps(&self) -> Vec<String> {
        let (mut lines, mut tools) = (Vec::new(), Vec::new());
        for message in self.history().iter().flat_map(|item| read_item(item).unwrap()) {
            match message {
                Message::Agent(turn) => {
                    for call in turn.calls {
                        let Call::Whole(call) = call else { panic!("the model was sent a broken call") };
                        lines.push(format!("{} {}", call.tool, Value::from(call.args)));
                        tools.push((call.id, call.tool));
                    }
                }
                Message::Tool { call_id, result } => {
                    let tool = tools.iter().rfind(|(id, _)| *id == call_id).map_or("?", |(_, tool)| tool);
                    lines.push(format!("{tool}: {}", result.content.split(':').next().unwrap()));
                }
                _ => {}
            }
        }
        lines
    }
}

fn answer(mut socket: TcpStream, log: &Mutex<Log>) {
    let (mut reader, mut head) = (BufReader::new(socket.try_clone().unwrap()), String::new());
    while reader.read_line(&mut head).unwrap_or(0) > 2 {}
    let head = head.to_lowercase();
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    reader.read_exact(&mut body).unwrap();
    let body: Value = serde_json::from_slice(&body).unwrap_or_default();
    let api = match head.lines().next().unwrap_or_default() {
        line if line.contains("/messages") => Api::Messages,
        line if line.contains("/responses") => Api::Responses,
        _ => Api::Chat,
    };
    let wire = Wire { api, is_streamed: body["stream"] == true };
    let step = {
        let mut log = log.lock().unwrap();
        log.asked.push(Asked { head, body });
        log.script.pop_front()
    };
    let mut send =
        |status: &str, body: &str| _ = write!(socket, "HTTP/1.1 {status}\r\nconnection: close\r\n\r\n{body}");
    match step {
        Some(Step::Says(parts)) => send("200 OK\r\nx-request-id: req_1", &wire.write(&parts)),
        Some(Step::Sends(status, body)) => send(status, &body),
        Some(Step::Stalls(start)) => {
            send("200 OK", &start);
            _ = reader.read(&mut [0]);
            log.lock().unwrap().hang_ups += 1;
        }
        None => send("500 Unscripted", "the script has run out"),
    }
}
