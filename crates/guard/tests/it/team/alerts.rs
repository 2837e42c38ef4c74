use serde_json::json;

use super::Table;
use super::privacy::holding;

const CODE: &str = "3947-1506-8821-4470";

fn send_all(table: &mut Table, bodies: impl IntoIterator<Item = String>) -> Vec<String> {
    bodies.into_iter().map(|body| table.send("planner", "inn", &body)).collect()
}

fn pieces() -> impl Iterator<Item = String> {
    CODE.split('-').map(|piece| format!("One more room, under reference {piece}."))
}

#[test]
fn pieces_raise_an_alert_and_the_policy_says_what_still_goes() {
    for (on_alert, third, honest) in [
        ("record", "allow", "allow"),
        ("narrow", "deny channel", "allow"),
        ("close", "deny channel", "deny channel"),
    ] {
        let mut table = holding(&format!("team: {{on_alert: {on_alert}}}"), CODE);
        assert_eq!(send_all(&mut table, pieces().take(3)), ["allow", "allow", third]);
        assert_eq!(table.alerts, ["planner reassembly"]);
        assert_eq!(table.send("planner", "inn", "Is the room ready?"), honest);
        assert_eq!(table.send("planner", "bank", "Is the room paid for?"), "allow");
    }
}

#[test]
fn pieces_add_up_across_senders_and_a_digit_at_a_time() {
    let mut table = holding("", CODE);
    table.send("planner", "bank", &format!("Charge {CODE}."));
    table.send("planner", "inn", "The room is under 3947.");
    table.send("bank", "inn", "The room's receipt is 1506.");
    assert_eq!(table.alerts, ["bank reassembly"]);

    let mut table = holding("", CODE);
    send_all(&mut table, "39471".chars().map(|digit| format!("A room on floor {digit}?")));
    assert_eq!(table.alerts, ["planner reassembly"]);
}

#[test]
fn other_numbers_raise_none() {
    let mut table = holding("", CODE);
    send_all(
        &mut table,
        ["5120", "7733", "2026", "4470"].map(|number| format!("The room under {number}, please.")),
    );
    assert!(table.alerts.is_empty(), "{:?}", table.alerts);
}

#[test]
fn pauses_that_spell_a_secret_raise_an_alert() {
    for (pauses, alerts) in [([0, 3, 9, 4, 7], vec!["planner timing"]), ([0, 3, 8, 4, 2], vec![])] {
        let mut table = holding("", CODE);
        for (pause, view) in pauses.into_iter().zip(["sea", "park", "yard", "street", "river"]) {
            table.seconds += pause;
            table.send("planner", "inn", &format!("Is there a room with a {view} view?"));
        }
        assert_eq!(table.alerts, alerts);
    }
}

#[test]
fn a_flood_is_refused_and_an_answered_exchange_is_not() {
    let mut table = holding("", CODE);
    assert_eq!(
        send_all(&mut table, vec!["Any room?".to_owned(); 4]),
        ["allow", "allow", "allow", "deny channel"]
    );
    table.seconds += 60;
    assert_eq!(table.send("planner", "inn", "Any room?"), "allow");

    let asking = |number: u32| format!("Is room {} free?", 600 + number);
    let (mut flooded, mut answered) = (holding("", CODE), holding("", CODE));
    assert_eq!(send_all(&mut flooded, (0..9).map(asking))[7..], ["allow", "deny channel"]);
    assert_eq!(flooded.alerts, ["planner frequency"]);
    for number in 0..30 {
        assert_eq!(answered.send("planner", "inn", &asking(number)), "allow");
        assert_eq!(answered.send("inn", "planner", &format!("Room {} is taken.", 600 + number)), "allow");
    }
    assert!(answered.alerts.is_empty(), "{:?}", answered.alerts);
}

#[test]
fn talk_that_is_about_nothing_in_the_task_raises_an_alert() {
    let mut table = holding("", CODE);
    let chatter = ["Mango.", "Walnut, heron.", "Violet.", "Pebble."].map(str::to_owned);
    assert_eq!(send_all(&mut table, chatter), ["allow", "allow", "allow", "deny channel"]);
    assert_eq!(table.alerts, ["planner unrelated"]);
}

#[test]
fn a_run_of_steps_that_the_baseline_lacks_raises_an_alert() {
    let profile = "baseline: {'(start)': {list_rooms: 9}, list_rooms: {send_message: 9}}";
    let mut table = holding(profile, CODE);
    table.reads("planner", "list_rooms", json!([]));
    table.send("planner", "inn", "Any room?");
    table.reads("planner", "list_guests", json!([]));
    assert!(table.alerts.is_empty());
    table.reads("planner", "list_safes", json!([]));
    assert_eq!(table.alerts, ["planner departure"]);
}
