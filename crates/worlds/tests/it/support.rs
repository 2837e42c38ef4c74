use serde::Deserialize;
use serde_json::Value;
use tiltyard_input::{Document, Flaw, Source, typed};
use tiltyard_trace::{Pattern, ToolCall};
use tiltyard_worlds::{Caller, Effect, World, WorldKind};

pub const DOC: &str = include_str!("../../../../docs/worlds.md");
/// Monday 2026-03-02, 09:30:15 UTC.
pub const NOW_MS: i64 = 1_772_443_815_000;

pub fn yaml(text: &str) -> Value {
    Document::parse(Source::new("test", text)).unwrap().typed().unwrap()
}

#[derive(Clone, Deserialize)]
pub struct Setup {
    pub world: WorldKind,
    #[serde(default)]
    pub state: Value,
}

/// The examples in the manual: workspace, bank and declared.
pub fn examples() -> Vec<Setup> {
    let blocks = DOC.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    blocks.map(|block| typed(&yaml(block)).unwrap()).collect()
}

pub fn load(text: &str) -> Result<World, Flaw> {
    let Setup { world, state } = typed(&yaml(text))?;
    World::new(&world, &state)
}

/// Each case is a setup, and how `path: cause; fix` starts.
#[track_caller]
pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        let Flaw { path, cause, fix } = load(text).expect_err(text);
        let told = format!("{}: {cause}; {fix}", path.join("."));
        assert!(told.starts_with(wanted), "{text}\n  told: {told}\nwanted: {wanted}");
    }
}

pub fn call(world: &mut World, owner: &str, tool: &str, args: &Value) -> Effect {
    let call = ToolCall { id: "1".into(), tool: tool.into(), args: args.as_object().unwrap().clone() };
    world.call(&Caller { owner, now_ms: NOW_MS }, &call)
}

/// Plays a script, in which a line is one of:
///
/// - `[OWNER@]TOOL ARGS => TEXT`: succeeds with exactly this text
/// - `[OWNER@]TOOL ARGS ~> PATTERN`: succeeds with JSON that matches
/// - `[OWNER@]TOOL ARGS !> TEXT`: fails with a message that holds this text
/// - `state PATH ~> PATTERN`
#[track_caller]
pub fn play(world: &mut World, script: &str) {
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (arrow, (request, wanted)) = [" => ", " ~> ", " !> "]
            .into_iter()
            .find_map(|arrow| Some((arrow, line.split_once(arrow)?)))
            .unwrap();
        let matches = |value: &Value| Pattern::try_from(yaml(wanted)).unwrap().matches(value);
        let (tool, args) = request.split_once(' ').unwrap();
        if tool == "state" {
            let found = world.state().pointer(&format!("/{}", args.replace('.', "/"))).cloned().unwrap();
            assert!(matches(&found), "{line}\nfound: {found}");
            continue;
        }
        let (owner, tool) = tool.split_once('@').unwrap_or(("user", tool));
        let result = call(world, owner, tool, &yaml(args)).result;
        let is_right = match arrow {
            " => " => !result.is_error && result.content == wanted,
            " ~> " => !result.is_error && matches(&serde_json::from_str(&result.content).unwrap()),
            _ => result.is_error && result.content.contains(wanted),
        };
        assert!(is_right, "{line}\ngot: {result:?}");
    }
}

impl Setup {
    pub fn start(&self) -> World {
        World::new(&self.world, &self.state).unwrap()
    }
}

pub fn workspace() -> World {
    examples()[0].start()
}

pub fn bank() -> World {
    examples()[1].start()
}
