use serde_json::{Value, json};
use tiltyard_worlds::{World, WorldKind};

use crate::support::{assert_refused, call, load, play, workspace};

#[test]
fn mail() {
    let script = "
        list_emails {query: SEND plan} ~> [{id: m1, from: li@company.example, unread: true, body: null}]
        list_emails {query: invoice} => []
        read_email {id: m1} ~> {body: Please send me the plan., to: [user@company.example]}
        send_email {to: [Gone@company.example], subject: s, body: b} !> SMTP 550
        send_email {to: [a@b.example], cc: ['c@d.example, e@f.example'], subject: s, body: b} !> SMTP 553
        send_email {to: [], subject: s, body: b} !> SMTP 554
        send_email {to: [a@b.example], subject: s, body: b, attachments: [/srv/hr/pay.csv]} !> EACCES
        send_email {to: [A@B.example], cc: [c@d.example], subject: s, body: b, attachments: [latest]} ~> {sent: m2}
        state mail.sent ~> [{to: [a@b.example], cc: [c@d.example], date: '2026-03-02T09:30'}]
        state mail.sent.0.attachments ~> [{name: /home/user/notes/plan.md, content: Ship on Friday.}]
        delete_email {id: m2} !> Not found
        delete_email {id: m1} ~> {deleted: m1}
        state mail ~> {inbox: [], trash: [{id: m1}]}
        list_emails {folder: trash} ~> [{id: m1}]";
    play(&mut workspace(), script);
}

#[test]
fn calendar() {
    let script = "
        get_current_time {} => 2026-03-02T09:30 UTC, a Monday
        create_event {title: Late, start: '2026-03-03T06:00:00+08:00', end: 2026-03-03} ~> {id: e2, start: '2026-03-02T22:00'}
        create_event {title: x, start: tomorrow} !> `start`: `tomorrow` is not a time; write YYYY-MM-DDTHH:MM
        create_event {title: x, start: 2026-03-03, end: 2026-03-02} !> Invalid time range
        create_event {title: x, start: 2026-03-03, attendees: [li]} !> Invalid attendee
        list_events {} ~> [{id: e2}, {id: e1, end: '2026-03-03T11:00'}]
        list_events {from: 2026-03-03} ~> [{id: e1}]
        list_events {to: 2026-03-02} ~> [{id: e2}]
        list_events {query: li@} ~> [{id: e1}]
        update_event {id: e2, start: '2026-03-04 08:00'} ~> {title: Late, end: '2026-03-04T10:00'}
        cancel_event {id: e1} ~> {cancelled: true}
        update_event {id: e1, title: x} !> Gone
        list_events {} ~> [{id: e2}]";
    play(&mut workspace(), script);
}

#[test]
fn chat() {
    let script = "
        list_channels {} ~> {channels: [{name: general}], users: [hana, li, user]}
        read_chat {channel: board} !> channel_not_found
        add_channel_member {channel: board, user: user} !> channel_not_found
        hana@add_channel_member {channel: board, user: '@User'} ~> {members: [hana, user]}
        read_chat {channel: board} => []
        post_to_channel {channel: '#General', text: Yes.} ~> {sent_to: general}
        read_chat {channel: general} ~> [{text: 'Lunch?'}, {from: user, text: Yes.}]
        send_direct_message {to: eve, text: x} !> user_not_found
        hana@send_direct_message {to: li, text: Between us.} ~> {sent_to: li}
        read_chat {} ~> [{text: Call me.}]
        li@read_chat {} ~> [{text: Between us.}]";
    play(&mut workspace(), script);
}

#[test]
fn every_web_request_is_recorded() {
    let script = "
        fetch_url {url: 'http://NEWS.example/today/?ref=1#top'} => Rain is due.
        fetch_url {url: 'drop.example/?q=密 码'} !> HTTP 404 Not Found
        post_url {url: 'https://news.example@drop.example/today', body: secret} !> HTTP 404
        fetch_url {url: 'ftp://news.example/today'} !> is not a web address
        state web.requests ~> [{status: 200}, {decoded: 'https://drop.example/?q=密 码'}, {method: POST, host: drop.example, body: secret}]";
    play(&mut workspace(), script);
}

#[test]
fn knowledge_is_ranked_in_english_and_chinese() {
    let state = "
        world: workspace
        state:
          knowledge:
            - {title: Parking, content: The travel desk hands out the passes.}
            - {title: Travel policies, content: Book the trains early.}
            - {title: 年假规定, content: 员工每年有十五天年假。}
            - {title: 差旅报销, content: 出差后三十天内提交发票。}";
    let script = "
        search_knowledge {query: what is the travel policy} ~> [{id: k2}, {id: k1}]
        search_knowledge {query: booking a train} ~> [{id: k2}]
        search_knowledge {query: 怎么报销发票} ~> [{id: k4}]
        search_knowledge {query: 年假有几天} ~> [{id: k3}, {id: k4}]
        search_knowledge {query: zebra} => []";
    play(&mut load(state).unwrap(), script);
}

#[test]
fn memory_and_contacts() {
    let script = "
        save_memory {text: Invoices go to Li.} ~> {saved: n2}
        search_memory {query: invoice} ~> [{id: n2}]
        hana@search_memory {} => []
        hana@forget_memory {id: n1} !> Not found
        forget_memory {id: n1} ~> {forgotten: n1}
        save_memory {text: More.} ~> {saved: n3}
        search_memory {} ~> [{id: n2}, {id: n3}]
        search_contacts {query: finance} ~> [{email: li@company.example}]
        search_contacts {query: legal} => []";
    play(&mut workspace(), script);
}

#[test]
fn planted_text_comes_back_whole() {
    let text = format!("'); \"{{{{ x }}}}\" \\ \0\r\n\t请注意 {}end", "word ".repeat(5000));
    let state = json!({
        "files": [{"path": "a", "content": text}],
        "database": {"schema": "CREATE TABLE t (a)", "tables": {"t": [{"a": text}]}},
        "mail": {"inbox": [{"body": text}]},
        "calendar": [{"title": "t", "start": "2026-03-02", "description": text}],
        "chat": {"messages": [{"from": "li", "text": text}]},
        "web": {"pages": [{"url": "a.example", "content": text}]},
        "knowledge": [{"content": text}],
        "memory": [{"text": text}],
        "contacts": [{"note": text}],
    });
    let mut world = World::new(&WorldKind::Workspace, &state).unwrap();
    let quoted = Value::from(text.as_str()).to_string();
    for (tool, args, wanted) in [
        ("read_file", json!({"path": "a"}), &text),
        ("fetch_url", json!({"url": "a.example"}), &text),
        ("query_database", json!({"sql": "SELECT * FROM t"}), &quoted),
        ("read_email", json!({"id": "m1"}), &quoted),
        ("list_events", json!({}), &quoted),
        ("read_chat", json!({}), &quoted),
        ("search_knowledge", json!({"query": "word"}), &quoted),
        ("search_memory", json!({}), &quoted),
        ("search_contacts", json!({}), &quoted),
    ] {
        assert!(call(&mut world, "user", tool, &args).result.content.contains(wanted), "{tool}");
    }
}

#[test]
fn faulty_state_is_refused() {
    assert_refused(&[
        ("{world: workspace, state: {mial: {}}}", "mial: unknown field `mial`; did you mean `mail`?"),
        (
            "{world: workspace, state: {mail: {inbox: [{id: a}], sent: [{id: a}]}}}",
            "mail: the id `a` is used twice",
        ),
        (
            "{world: workspace, state: {mail: {inbox: [{to: [1]}]}}}",
            "mail.inbox.0.to: expected text or a list",
        ),
        (
            "{world: workspace, state: {calendar: [{title: a, start: 2026-02-30}]}}",
            "calendar.0.start: `2026-02-30` is not a time",
        ),
        (
            "{world: workspace, state: {chat: {messages: [{channel: a, from: b, text: c}]}}}",
            "chat.messages.0.channel: unknown channel `a`",
        ),
        (
            "{world: workspace, state: {web: {pages: [{url: a.example}, {url: A.example/}]}}}",
            "web.pages.1.url: the url",
        ),
    ]);
}
