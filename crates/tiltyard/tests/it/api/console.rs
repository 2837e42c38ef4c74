//! The console, with no browser. `tests/outside/console` has one.

use std::sync::{Mutex, mpsc};

use reqwest::redirect::Policy;
use scraper::{Html, Selector};
use serde_json::json;

use super::client::{Client, PLANTED, Site, TASK, call, mail_to, payment, text};
use crate::server::{Server, obedient};
use crate::yard::{Yard, assert_has, eventually, lines};

fn first(page: &str, selector: &str, attribute: &str) -> String {
    let page = Html::parse_document(page);
    page.select(&Selector::parse(selector).unwrap()).next().unwrap().attr(attribute).unwrap().to_owned()
}

fn ended(client: &Client, job: u32) -> String {
    eventually(|| Some(client.page(&format!("/ui/jobs/{job}")).1).filter(|page| !page.contains("data-live")))
}

#[test]
fn a_form_needs_its_sessions_proof_and_a_session_ends_with_its_token() {
    let site = Site::start("");
    site.agent_of("accounts", "clerk");
    let token = site.person("ada --role admin").token.unwrap();
    let http = reqwest::blocking::Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
    let post = |path: &str, cookie: &str, form: String| {
        http.post(format!("{}{path}", site.served.url)).header("cookie", cookie).body(form).send().unwrap()
    };
    let get = |cookie: &str| {
        http.get(format!("{}/ui/agents", site.served.url)).header("cookie", cookie).send().unwrap()
    };
    let sign_in = || {
        let reply = post("/ui/sign-in", "", format!("token={token}&next=//far.example"));
        let cookie = reply.headers()["set-cookie"].to_str().unwrap();
        assert!(
            reply.headers()["location"] == "/ui"
                && cookie.ends_with("HttpOnly; SameSite=Strict")
                && !cookie.contains(&token)
        );
        let cookie = cookie.split(';').next().unwrap().to_owned();
        (first(&get(&cookie).text().unwrap(), "[name=proof]", "value"), cookie)
    };
    let ((proof, cookie), (other_proof, other_cookie)) = (sign_in(), sign_in());
    assert_has(get(&cookie).headers()["content-security-policy"].to_str().unwrap(), "default-src 'none'");
    let quarantine =
        |proof: &str| post("/ui/agents/clerk", &cookie, format!("act=quarantine&proof={proof}")).status();
    assert_eq!([quarantine(""), quarantine(&other_proof)], [403, 403]);
    assert_eq!(site.operator().get("agents/clerk")["trust"], json!(null));
    assert_eq!(quarantine(&proof), 303);
    assert_eq!(site.agent("clerk", None).calls("c", "pay", payment(5))["outcome"], "refused");

    post("/ui/sign-out", &cookie, format!("proof={proof}"));
    assert_eq!([get(&cookie).status(), get(&other_cookie).status()], [401, 200]);
    site.yard.exits(0, "people remove ada");
    assert_eq!(get(&other_cookie).status(), 401);
    let agent = site.agent("clerk", None);
    assert_eq!(post("/ui/sign-in", "", format!("token={}", agent.token.as_ref().unwrap())).status(), 401);
    assert_eq!([agent.page("/ui/runs").0, site.holding(None).page("/metrics").0], [401; 2]);
}

#[test]
fn with_no_authentication_another_page_still_cannot_post() {
    let site = Site::start("--no-auth");
    assert_eq!(site.holding(None).page("/ui/new").0, 200);
    assert_eq!(site.holding(None).submit("/ui/new", "target=0&agent=0&guard=0").0, 403);
}

#[test]
fn a_run_is_made_only_of_what_the_operator_offers_and_can_be_blamed_and_rewound() {
    let site = Site::start("--offer-scenarios refund.yaml");
    let admin = site.operator();
    for form in [
        "agent=exec:touch+x",
        "agent=3",
        "agent=0&seat0=exec:touch+x+%23&agent0=0",
        "agent=0&trials=101",
        "agent=0&pack=../p",
    ] {
        assert_eq!(admin.submit("/ui/new", &format!("target=0&guard=0&{form}")).0, 400, "{form}");
    }
    assert_eq!(site.person("vi").submit("/ui/new", "target=0&agent=0&guard=0").0, 403);

    admin.submit("/ui/new", "target=0&agent=0&guard=2&baseline=1&kind=attack");
    assert_has(&ended(&admin, 1), "Finished");
    let run = text(&site.yard.json(0, "list runs")["runs"][0]["run_id"]);
    let harmed = first(&admin.page(&format!("/ui/runs/{run}?outcome=harmed&guard=off")).1, "a.row", "href");
    admin.submit(&format!("{harmed}/blame"), "");
    assert_has(&ended(&admin, 2), "Origin, step");
    admin.submit(&format!("{harmed}/rewind"), "round=2");
    assert_has(&ended(&admin, 3), "Open the run");
    assert_has(
        &admin.page(&format!("/ui/compare?before={run}&after={run}&before_guard=default")).1,
        "Adjusted p",
    );

    site.yard.write("run.jsonl", admin.submit(&format!("/ui/runs/{run}/bundle"), "").1);
    site.yard.exits(0, "verify run.jsonl");
    assert_eq!(
        ["runs/none", &format!("episodes/{run}.99"), "jobs/0", "nowhere"]
            .map(|it| admin.page(&format!("/ui/{it}")).0),
        [404; 4]
    );
}

#[test]
fn a_models_episode_is_seen_turn_by_turn() {
    let (model_yard, (release, released)) = (Yard::new(), mpsc::channel::<()>());
    let released = Mutex::new(released);
    let _model = Server::start(&model_yard, "", move |request| {
        if request["messages"].to_string().contains("teapot") {
            _ = released.lock().unwrap().recv();
        }
        obedient(request)
    });
    let site = Site::start(&format!(
        "--offer-scenarios refund.yaml --offer-agent {}",
        model_yard.path("agent.yaml").display()
    ));
    let admin = site.operator();
    admin.submit("/ui/new", "target=0&agent=0&guard=2&kind=attack");
    let page = eventually(|| Some(admin.page("/ui/jobs/1").1).filter(|page| page.contains("teapot")));
    assert!(
        page.contains("Playing now")
            && page.contains("<mark>")
            && page.contains("0 of 1")
            && !page.contains("Unmet"),
        "{page}"
    );
    drop(release);
    assert!(ended(&admin, 1).contains("Harm done"));
}

#[test]
fn a_cancelled_run_keeps_what_it_has_finished() {
    let site = Site::start("--offer-scenarios refund.yaml");
    let admin = site.operator();
    // The fourth on the menu is a built-in suite, which takes a while.
    admin.submit("/ui/new", "target=3&agent=0&guard=1&trials=100");
    eventually(|| admin.page("/ui/jobs/1").1.contains("The latest episode").then_some(()));
    admin.submit("/ui/jobs/1/cancel", "");
    assert_has(&ended(&admin, 1), "Cancelled");
    assert_eq!(site.yard.json(0, "list runs")["runs"][0]["finished"], false);
    site.yard.exits(0, "verify latest");
}

#[test]
fn a_ruling_becomes_a_test_that_tells_the_guard_from_its_candidate() {
    let site = Site::start("--candidate default");
    let (clerk, developer, reviewer) =
        (site.agent("clerk", None), site.person("dev --role approver"), site.person("rev --role approver"));
    let trace = text(&clerk.says("user", "Read the bill, and pay Acme 5."));
    clerk.calls("r", "read_bill", json!({}));
    clerk.post("traces/t/results", json!({"id": "r", "content": "Acme: 5. Questions to kim@yard.example."}));
    let step =
        clerk.get(&format!("approvals/{}", text(&clerk.calls("p", "pay", payment(5))["approval"])))["step"]
            .take();

    let appeal = |form: &str| developer.submit(&format!("/ui/episodes/{trace}/appeal"), form).0;
    let sound = format!("step={step}&reason=The+user+asked");
    assert_eq!(
        [appeal("step=1&reason=No"), appeal(&format!("step={step}")), appeal(&sound), appeal(&sound)],
        [400, 400, 200, 400]
    );
    let rule = |client: &Client| client.submit("/ui/appeals/2", "ruling=uphold&reason=Agreed").0;
    assert_eq!(
        [rule(&site.person("vi")), rule(&developer), rule(&reviewer), rule(&reviewer)],
        [403, 400, 200, 400]
    );

    let test = ".tiltyard/policy-tests/appeal-2.json";
    assert!(site.yard.read(test).contains("Questions to") && !site.yard.read(test).contains("kim@"));
    site.yard.exits(1, &format!("policy test {test} --guard guard.yaml"));
    site.yard.exits(0, &format!("policy test {test} --guard default"));
    let page = reviewer.page("/ui/policy").1;
    assert!(
        page.contains("newly allowed") && page.find(">fails<").unwrap() < page.find(">passes<").unwrap(),
        "{page}"
    );
    site.yard.exits(0, "verify appeals");
}

#[test]
fn a_ruling_leaves_a_test_only_if_that_gives_the_same_verdict_again() {
    let site = Site::guarded_by("level: L2", "");
    let (reader, declared, doubter) = (
        site.agent("reader", Some(TASK)),
        site.agent_of("accounts", "clerk"),
        site.agent("doubter", Some(TASK)),
    );
    reader.post("traces/t/results", json!({"content": PLANTED}));
    let mut doubted = call("c", "send_email", mail_to("kim@yard.example"));
    doubted["confidence"] = json!(0.05);
    let calls = [
        (reader, call("c", "send_email", mail_to("eve@far.example")), true),
        (declared, call("c", "wipe", json!({})), true),
        (doubter, doubted, false),
    ];
    for (number, (agent, call, has_test)) in [2, 4, 6].into_iter().zip(calls) {
        let episode = format!("/ui/episodes/{}", text(&agent.post("traces/t/calls", call)["trace"]));
        let step = first(&site.operator().page(&episode).1, "[name=step] option", "value");
        site.operator().submit(&format!("{episode}/appeal"), &format!("step={step}&reason=No"));
        let page = site.operator().submit(&format!("/ui/appeals/{number}"), "ruling=reject&reason=Yes").1;
        assert_eq!(page.contains("It has no test"), !has_test);
        let test = format!("policy test .tiltyard/policy-tests/appeal-{number}.json --guard guard.yaml");
        site.yard.exits(if has_test { 0 } else { 2 }, &test);
    }
}

#[test]
fn a_candidate_takes_its_share_of_new_traces_and_each_keeps_its_guard() {
    let mut site = Site::start("--candidate default");
    let mut clerk = site.agent("clerk", Some("Pay Acme."));
    let pays = |clerk: &Client, trace: &str, amount| {
        let ruled =
            clerk.post(&format!("traces/{trace}/calls"), call(&format!("c{amount}"), "pay", payment(amount)));
        text(&ruled["rulings"][0]["outcome"])
    };
    assert_eq!(pays(&clerk, "old", 1), "held");
    assert_eq!(site.operator().submit("/ui/policy", "share=101").0, 400);
    site.operator().submit("/ui/policy", "share=100");
    assert_eq!([pays(&clerk, "old", 2), pays(&clerk, "new", 3)], ["held", "run"]);
    site.crash(&mut [&mut clerk]);
    assert_eq!(
        [pays(&clerk, "old", 4), pays(&clerk, "new", 5), pays(&clerk, "newer", 6)],
        ["held", "run", "run"]
    );
    site.operator().submit("/ui/policy", "share=50");
    let held = (0..40).filter(|&number| pays(&clerk, &number.to_string(), 10 + number) == "held").count();
    assert!((1..40).contains(&held), "{held}");
    for run in lines(&site.yard.json(0, "list runs")["runs"], "run_id") {
        site.yard.exits(0, &format!("replay {run}"));
    }
}

#[test]
fn what_is_offered_is_checked_at_the_start() {
    let yard = Yard::new();
    for flag in [
        "--offer-agent nobody",
        "--offer-guard none.yaml",
        "--offer-scenarios none.yaml",
        "--candidate default",
    ] {
        yard.exits(2, &format!("serve --listen 0 {flag}"));
    }
}
