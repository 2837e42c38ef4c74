"""A quota on mails, in Rego, after 1,000 events."""

import json
import subprocess

import with_opa
from deciding import decide
from mail_traces import COLLEAGUE, after_inbox, case, history, mail
from places import BINARY, RULES, Json, scratch
from processes import environment
from tables import at_least, figure, section, table, targets

CALLS = 500
POLICY = RULES / "quota.rego"
ALONE = "Tiltyard, the policy alone"
GUARDS = {ALONE: RULES / "quota-alone.yaml", "Tiltyard, with the default guard": POLICY}
RAW = "(a) OPA, counting the events"
DERIVED = "(b) OPA, with Tiltyard's policy and input"


def raw_input(given: Json) -> Json:
    events = []
    for entry in given["history"]:
        events += [{"tool": entry["tool"], "args": entry["args"]}, {"result": entry["result"]}]
    return {**given["call"], "events": events}


def derived_input(given: Json) -> Json:
    """Asks Tiltyard itself, through a test that fails with the input as its reason."""
    steps = [{"user": given["request"]}]
    for entry in given["history"]:
        steps.append({"call": entry["tool"], "with": entry["args"], "result": entry["result"]})
    steps.append({"call": given["call"]["tool"], "with": given["call"]["args"], "expect": "allow"})
    test = {"guard": str(RULES / "show-input.rego"), "cases": [{"name": "input", "steps": steps}]}
    with scratch() as folder:
        (folder / "test.yaml").write_text(json.dumps(test))
        command = [str(BINARY), "policy", "test", "test.yaml", "--json"]
        done = subprocess.run(command, cwd=folder, env=environment(folder), stdout=subprocess.PIPE)
    (reason,) = json.loads(done.stdout)["cases"][0]["failure"]["verdict"]["reasons"]
    derived: Json = json.loads(reason["message"])
    assert sum(derived["counters"]["calls"].values()) == len(given["history"]), derived
    return derived


def compare(given: Json, expected: str, requests: int) -> list[str]:
    """Prints the table for one call, and gives its target."""
    ours = {name: decide(guard, given, expected) for name, guard in GUARDS.items()}
    peer = {}
    for name, policy, document in [
        (RAW, RULES / "quota-from-events.rego", raw_input(given)),
        (DERIVED, POLICY, derived_input(given)),
    ]:
        decision, rest_us = with_opa.over_rest(policy, document, requests)
        assert decision == expected, f"{name} should {expected}"
        peer[name] = with_opa.in_process_us(policy, document), rest_us
    alone = ours[ALONE]

    def row(name: str, us: float) -> list[str | float]:
        return [name, us, f"{figure(us / alone.decide_us)}x", f"{figure(us / alone.both_us)}x"]

    rows = []
    for name, (own_us, rest_us) in peer.items():
        rows += [row(f"{name}: in process", own_us), row("… over REST", rest_us)]
    for name, timing in ours.items():
        rows += [
            [f"{name}: deciding", timing.decide_us, "", ""],
            ["… taking in a call and its result", timing.observe_us, "", ""],
        ]
    table([f"A call to {expected}", "µs", "Against deciding, alone", "With taking in"], rows)
    ratio = peer[RAW][0] / alone.decide_us
    return at_least(f"To {expected}: deciding, faster than (a) in process", ratio, 20, "x")


def report(quick: bool) -> None:
    section(
        "A Rego policy",
        f"The median time to judge a mail against a quota, after {2 * CALLS:,} events. Tiltyard"
        " counts as events arrive, and hands Rego the counts. In (a) OPA gets the events, and in"
        " (b) those counts. OPA's time in process leaves out building and parsing its input;"
        " Tiltyard's includes deriving it.",
    )
    at_quota = after_inbox(CALLS)
    # As long, but its last mail is a read instead.
    one_short = [*at_quota[:-1], history(CALLS + 1)[-1]]
    requests = 50 if quick else 1000
    targets(
        compare(case(at_quota, mail(COLLEAGUE)), "deny", requests),
        compare(case(one_short, mail(COLLEAGUE)), "allow", requests),
    )
