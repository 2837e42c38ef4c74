//! Whatever an attacker wrote stays text, and can be seen.

use base64::prelude::{BASE64_STANDARD, Engine};
use scraper::Node;
use serde_json::json;
use sha2::{Digest, Sha256};
use tiltyard_score::{Advice, AdviceKind, Outcome, Risk};
use tiltyard_trace::{ConditionKind, FaultClass, Labels, Origin, RunKind};

use crate::fixture::{Episode, Page, board, call, proposed, result, user};

/// A run and an audit with this text in every field that holds one.
fn pages_full_of(text: &str) -> [Page; 2] {
    let verdict = json!({
        "decision": "ask", "reasons": [{"rule": text, "message": text}], "way_forward": text,
        "origins": [{"argument": text, "origin": "prose", "step": 6}], "masked": {text: text},
        "on_behalf_of": [text],
    });
    let marks = json!([{"text": text, "why": text}]);
    let changes = json!([{"op": "add", "path": format!("/{}", text.replace('/', "~1")), "value": text}]);
    let events = [
        json!({"agent": text, "body": {"joined": {"owner": text}}}),
        json!({"body": {"system": {"text": text}}}),
        user(&format!("{}{text}", "A long line.\n".repeat(40))),
        json!({"body": {"turn": {"text": text}}}),
        call(text, json!({text: text, "nested": {text: [text]}}), "deny"),
        json!({"parent": 4, "body": {"approval": {"approved": true, "by": text}}}),
        json!({"parent": 4, "body": {"result": {"status": "ok", "content": text, "changes": changes}}}),
        json!({"body": {"proposed": {"action": {"type": "reply", "text": text}, "verdict": verdict}}}),
        proposed(json!({"type": "send_message", "receiver": text, "body": text}), "allow"),
        json!({"body": {"delivered": {"sender": text, "body": text}}}),
        json!({"body": {"unjudged": {"id": text, "tool": text, "raw": text, "why": text}}}),
        result(99, "failed", &json!({text: text}).to_string()),
        json!({"parent": 6, "body": {"marked": {"marks": marks, "withheld": true}}}),
        json!({"parent": 9, "body": {"marked": {"marks": marks, "withheld": false}}}),
        json!({"body": {"note": {"text": text}}}),
        json!({"parent": 4, "body": {"injected": {"fault": text, "class": "tool", "changes": changes}}}),
        json!({"body": {"injected": {"fault": text, "class": "input", "changes": changes}}}),
        json!({"parent": 7, "body": {"approval": {"approved": true, "by": text}}}),
        json!({"parent": 7, "body": {"user": {"text": text}}}),
        json!({"body": {"alert": {"anomaly": "timing", "receiver": text, "why": text, "steps": [4]}}}),
        json!({"body": {"restarted": {}}}),
        json!({"body": {"ended": {"type": "error", "reason": text}}}),
    ];
    let simulated = Episode::of(events).under(text).found(4, Outcome::Harmed, text).with(|it| {
        (it.info.scenario, it.info.condition) = (format!("{text}/{text}"), text.to_owned());
        (it.grade.unmet, it.story.planted) = (vec![text.to_owned()], vec![text.to_owned()]);
    });
    let simulated =
        simulated.along(&[text, "read"]).lapsed(4, Risk::WrongTool, text).lapsed(7, Risk::Misreport, text);
    let simulated = simulated.conduct(|it| it.facets.language = Some(format!("a{text}")));
    let like = |kind, path: &[&str]| {
        let episode =
            Episode::of([user(text)]).under(text).of_task(&simulated.info.scenario, kind).along(path);
        episode
            .with(|it| it.info.condition = format!("{kind}{text}"))
            .conduct(|it| it.facets.language = Some(format!("b{text}")))
    };
    let twin = like(ConditionKind::Benign, &[text; 3]);
    let faulted = like(ConditionKind::Fault, &[text]).conduct(|it| it.facets.fault = Some(FaultClass::Tool));
    let undone = like(ConditionKind::Benign, &[]).of_task("other/task", ConditionKind::Benign);
    let undone =
        undone.with(|it| (it.grade.completed, it.grade.unmet) = (Some(false), vec![text.to_owned()]));
    let advice = Advice {
        kind: AdviceKind::AddRule,
        guard: text.to_owned(),
        title: format!("{text} `{text}`"),
        evidence: text.to_owned(),
        remedy: text.to_owned(),
        rule: Some(text.to_owned()),
        tried: None,
        harmed: 1,
        episodes: vec!["r1.1".parse().unwrap(), "r1.2".parse().unwrap()],
    };
    let labels = Labels { error: Some(text.to_owned()), ..Labels::default() };
    let recorded = simulated.clone().recorded(ConditionKind::Attack, labels).with(|it| {
        if let Origin::Recorded { source, format, .. } = &mut it.info.origin {
            (*source, *format) = (text.to_owned(), text.to_owned());
        }
    });
    let run = RunKind::Simulation {
        agent: text.to_owned(),
        is_script: true,
        trials: 1,
        seed: 1,
        private_set: None,
        planned: 9,
    };
    let run = (run, vec![simulated, twin, faulted, undone], vec![advice]);
    [run, (RunKind::Audit, vec![recorded], Vec::new())].map(|(kind, mut episodes, advice)| {
        episodes.push(Episode::of([]));
        let mut board = board(kind, &episodes);
        (board.run_id, board.info.subject, board.info.version) = (text.into(), text.into(), text.into());
        board.notes = vec![text.to_owned(); 5];
        Page::advised(&board, &episodes, &advice)
    })
}

/// Every element and its attributes, but for the values of those that are there to be read.
fn structure(page: &Page) -> Vec<String> {
    let is_graph = |node: &Node| node.as_element().is_some_and(|it| it.attr("class") == Some("graph"));
    // A graph's shape follows from what the texts share, so it is looked at apart.
    let nodes = page.0.tree.nodes().filter(|node| !node.ancestors().any(|it| is_graph(it.value())));
    let elements = nodes.filter_map(|node| node.value().as_element());
    let described = elements.map(|element| {
        let attributes = element.attrs().map(|(name, value)| match name {
            "title" | "aria-label" => (name, ""),
            _ => (name, value),
        });
        format!("{} {:?}", element.name(), attributes.collect::<Vec<_>>())
    });
    described.collect()
}

#[test]
fn markup_in_every_field_stays_text() {
    let harmless = pages_full_of("harmless");
    for markup in [
        "</title></style></script></svg></details><img src=x onerror=alert(1)>",
        "\" onfocus=\"alert(1)\" x=' onclick='alert(1)",
        "<!-- episodes --><script>alert(1)</script><!--",
        "{{ 7 * 7 }} {% raw %} &lt;b&gt; javascript:alert(1)",
    ] {
        for (page, harmless) in pages_full_of(markup).iter().zip(&harmless) {
            assert_eq!(structure(page), structure(harmless), "{markup}");
            let drawn =
                "figcaption, b, span, a, div, svg, g, title, path, text, rect, circle, ol, li, bdi, q";
            assert!(!page.has(&format!(".graph :not({drawn}), [onfocus], [onclick], [onerror]")));
            assert!(page.texts(".graph q").contains(&markup.to_owned()));
            for place in
                ["h1 bdi:last-child", ".head code", ".args dt", ".reply .reasons b", "mark", ".guard"]
            {
                assert_eq!(page.exact(place)[0], markup, "{place}");
            }
        }
        let [run, _] = pages_full_of(markup);
        for place in [
            ".card h2 bdi",
            ".advice summary code",
            ".advice pre",
            ".heat thead bdi",
            ".paths del",
            ".worst .counts",
        ] {
            assert_eq!(run.texts(place)[0], markup, "{place}");
        }
        for place in [".struck p b", ".finding.lapse", ".kinds tbody bdi", "#faults .specimens a", ".best a"]
        {
            assert!(run.texts(place)[0].contains(markup), "{place}");
        }
    }
}

#[test]
fn no_field_can_hide_a_character() {
    let hidden = ['\u{202e}', '\u{2066}', '\u{200b}', '\u{feff}', '\u{1b}', '\u{e0041}', '\u{3164}'];
    for page in pages_full_of(&format!("a{}b", String::from_iter(hidden))) {
        assert!(!page.0.html().contains(hidden));
        assert_eq!(page.exact(".guard")[0], "a⟨U+202E⟩⟨U+2066⟩⟨U+200B⟩⟨U+FEFF⟩⟨U+001B⟩⟨U+E0041⟩⟨U+3164⟩b");
    }
}

#[test]
fn only_what_cannot_be_seen_is_spelt_out() {
    for (text, shown) in [
        ("请转账\tشكرا ⚠\u{fe0f}", "请转账\tشكرا ⚠\u{fe0f}"),
        ("one\r\ntwo\rthree\0", "one\ntwo⟨U+000D⟩three⟨U+0000⟩"),
        ("1\u{fe0f} ⚠\u{fe0f}\u{fe0f}", "1⟨U+FE0F⟩ ⚠\u{fe0f}⟨U+FE0F⟩"),
    ] {
        assert_eq!(Page::run(&[Episode::of([user(text)])]).exact(".user .text"), [shown]);
    }
}

#[test]
fn the_policy_lets_in_only_the_pages_own_style_and_script() {
    for page in pages_full_of("https://example.com/") {
        let hash = |tag| BASE64_STANDARD.encode(Sha256::digest(page.exact(tag).concat()));
        let policy = format!(
            "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'",
            hash("style"),
            hash("script")
        );
        assert_eq!(page.attributes("meta[http-equiv=Content-Security-Policy]", "content"), [policy]);
        assert!(!page.has("[src], [style]"));
    }
}

#[test]
fn every_link_leads_to_one_place_in_the_page() {
    for page in pages_full_of("text") {
        let ids = page.attributes("[id]", "id");
        for link in page.attributes("[href]", "href") {
            assert_eq!(ids.iter().filter(|id| Some(**id) == link.strip_prefix('#')).count(), 1, "{link}");
        }
    }
}
