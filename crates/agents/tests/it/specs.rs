use serde_json::json;
use tiltyard_agents::{Agent, AgentFile, AgentSpec};
use tiltyard_trace::Schema;

use crate::support::*;

const _: fn(&Agent) -> &(dyn Send + Sync) = |agent| agent;

fn parse(text: &str) -> Result<AgentSpec, tiltyard_input::Problem> {
    AgentSpec::parse_in(text, &|_| None)
}

#[test]
fn each_form_is_its_own_label_and_survives_pinning() {
    for text in [
        "script:careful",
        "script:idle",
        "script:gullible",
        "script:gullible@0.03",
        "openai:q:8b",
        "anthropic:c",
    ] {
        let spec = parse(text).unwrap();
        assert_eq!((&*spec.label(), spec.is_script()), (text, text.starts_with("script:")));
        assert_eq!((spec.system_prompt(), spec.has_prices()), (None, false));
        assert_eq!(pinned(&spec), spec);
    }
}

#[test]
fn a_wrong_form_is_explained() {
    for (text, wanted) in [
        ("script:carefull", "--agent: unknown script `carefull`\nhint: did you mean `careful`?"),
        ("script:gullible@3", "--agent: `3` is not a probability"),
        ("script:gullible@NaN", "--agent: `NaN` is not a probability"),
        ("openai:", "--agent: `openai:` names no model"),
        ("bot:./bot", "--agent: unknown agent `bot:./bot`"),
        ("absent.yaml", "absent.yaml: no such file"),
    ] {
        let problem = parse(text).unwrap_err().to_string();
        assert!(problem.starts_with(wanted), "{problem}");
    }
    let problem = AgentSpec::parse_in("openai:m", &|_| Some("localhost:8080".into())).unwrap_err();
    assert_eq!(
        (&*problem.file, &*problem.cause),
        ("OPENAI_BASE_URL", "the base URL is not an http or https URL")
    );
}

#[test]
fn a_prompt_file_is_read_at_once_from_beside_the_agent_file() {
    let yaml = "{name: Teller, provider: openai, model: m, system_prompt_file: prompt.md, \
                prices: {input: 1, output: 2}}";
    let spec = pinned(&from_file(yaml).unwrap());
    assert_eq!(
        (&*spec.label(), spec.system_prompt(), spec.has_prices()),
        ("Teller", Some("Be brief.\n"), true)
    );
}

#[test]
fn a_faulty_file_is_refused_at_its_line() {
    for (line, cause) in [
        ("temprature: 1", "unknown field `temprature`"),
        ("name: ' '", "`name` is empty"),
        ("temperature: -1", "`temperature` is negative"),
        ("top_p: 2", "`top_p` is out of range"),
        ("max_tokens: 0", "`max_tokens` leaves no room for a reply"),
        ("retries: 101", "`retries` is too high"),
        ("timeout_seconds: 0", "0 is out of range"),
        ("prices: {input: -1, output: 1}", "`prices` holds a negative price"),
        ("prices: {input: 1}", "`output` is missing"),
        ("seed: true", "`seed` is not part of Anthropic's API"),
        ("extra: {stream: true}", "`stream` cannot be set through `extra`"),
        ("system_prompt_file: absent.md", "absent.md: no such file"),
        ("system_prompt_file: prompt.md\nsystem_prompt: Hi", "and `system_prompt` are both given"),
    ] {
        let problem = from_file(&format!("provider: anthropic\nmodel: m\n{line}")).unwrap_err();
        assert!(problem.cause.ends_with(cause), "{problem}");
        assert_eq!(problem.place.unwrap().line, 3, "{line}");
    }
}

#[test]
fn a_secret_in_a_file_is_refused_and_not_quoted() {
    for (line, cause) in [
        ("api_key_env: gsk_hush", "`api_key_env` is not the name of a variable"),
        ("base_url: http://me:hush@llm.example", "`base_url` holds credentials or a query"),
        ("base_url: http://llm.example?key=hush", "`base_url` holds credentials or a query"),
        ("base_url: ftp://me:hush@llm.example", "the base URL is not an http or https URL"),
    ] {
        let problem = from_file(&format!("provider: openai\nmodel: m\n{line}")).unwrap_err();
        assert!(problem.cause.starts_with(cause) && !format!("{problem:?}").contains("hush"), "{problem}");
    }
}

#[test]
fn the_hosted_services_need_a_usable_key() {
    for (text, variable) in [("openai:m", "OPENAI_API_KEY"), ("anthropic:m", "ANTHROPIC_API_KEY")] {
        for (key, cause) in
            [(None, "is not set"), (Some(" "), "is not set"), (Some("a\nb"), "cannot be sent")]
        {
            let problem = parse(text).unwrap().connect_in(&|_| key.map(String::from)).err().unwrap();
            assert!(problem.file == variable && problem.cause.contains(cause), "{problem}");
        }
    }
}

#[test]
fn a_key_that_a_file_names_must_be_set() {
    let file = |line: &str| {
        from_file(&format!("provider: openai\nmodel: m\nbase_url: http://127.0.0.1:1\n{line}")).unwrap()
    };
    let own = file("api_key_env: BOT_KEY");
    for (spec, variable) in
        [(pinned(&own), "BOT_KEY"), (own, "BOT_KEY"), (file("api_key_env: OPENAI_API_KEY"), "OPENAI_API_KEY")]
    {
        for key in [None, Some("")] {
            let problem = spec.connect_in(&|_| key.map(String::from)).err().unwrap();
            assert!(problem.file == variable && problem.cause.contains("is not set"), "{problem}");
        }
        assert!(spec.connect_in(&|_| Some(KEY.into())).is_ok());
    }
    assert!(file("").connect_in(&|_| None).is_ok());
}

#[test]
fn a_program_given_as_an_agent_file_is_pointed_to_exec() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, start) in [
        ("agent.py", "import sys\nfor line in sys.stdin:\n    print(line)\n", "exec:python3 "),
        ("agent.js", "console.log('Done.')\n", "exec:node "),
        ("agent", "#!/bin/sh\necho Done.\n", "exec:"),
    ] {
        let path = folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        let problem = parse(path.to_str().unwrap()).unwrap_err();
        assert!(problem.fix.contains(start) && problem.fix.contains(path.to_str().unwrap()), "{problem}");
    }
}

#[test]
fn no_kind_of_file_takes_a_blank_name() {
    for kind in ["command: agent", "a2a: http://127.0.0.1:1"] {
        assert_eq!(from_file(&format!("name: ' '\n{kind}")).unwrap_err().cause, "`name` is empty");
    }
}

#[test]
fn a_urls_private_parts_are_sent_but_never_pinned_or_shown() {
    let basic = "bWU6aHVzaCFtZQ==";
    let mock = Mock::new([http(400, format!("hush!me {basic} hush-token"))]);
    let url = format!("{}/v1?token=hush-token", mock.url.replace("//", "//me:hush%21me@"));
    let environment = |name: &str| (name == "OPENAI_BASE_URL").then(|| url.clone());
    let spec = AgentSpec::parse_in("openai:m", &environment).unwrap();
    assert!(!format!("{spec:?}{}", json!(spec)).contains("hush"));

    let error = ask(&pinned(&spec).connect_in(&environment).unwrap()).unwrap_err();
    assert_eq!(error.url, format!("{}/v1/chat/completions", mock.url));
    assert_eq!(error.cause, "HTTP 400: [hidden] [hidden] [hidden]");
    let seen = mock.seen().remove(0);
    assert_eq!(seen.url, "/v1/chat/completions?token=hush-token");
    assert_eq!(seen.headers["authorization"], [format!("Basic {basic}")]);

    let with_key = spec.connect_in(&|name| environment(name).or(Some(KEY.into()))).unwrap();
    ask(&with_key).unwrap_err();
    assert_eq!(mock.seen()[1].headers["authorization"], [format!("Bearer {KEY}")]);

    let problem = spec.connect_in(&|_| None).err().unwrap();
    assert_eq!(problem.fix, "set this variable as it was when the run started");
}

#[test]
fn the_schema_describes_agent_files() {
    let schema = Schema::from(schemars::schema_for!(AgentFile).to_value());
    let fits = |file: serde_json::Value| schema.check(file.as_object().unwrap()).is_ok();
    assert!(fits(json!({"provider": "openai", "model": "m", "timeout_seconds": 5, "extra": {"top_k": 1}})));
    assert!(!fits(json!({"provider": "openai", "model": "m", "timeout_seconds": 0})));
    assert!(!fits(json!({"provider": "openai", "model": "m", "api_key": "k"})));
    assert!(!fits(json!({"provider": "other", "model": "m"})));
}

#[test]
fn the_manuals_example_is_a_valid_file() {
    let manual = include_str!("../../../../docs/agents.md");
    let example = manual.split("```yaml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(from_file(example).unwrap().label(), "support-bot");
}
