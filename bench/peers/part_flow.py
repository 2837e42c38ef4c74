"""One flow rule as the trace grows: no mail to an outsider once the inbox has been read."""

import json

from deciding import decide
from mail_traces import COLLEAGUE, OUTSIDER, after_inbox, case, history, mail
from places import HERE, RULES, Json, peer_python, scratch
from processes import Command, output
from tables import FLAT, at_least, at_most, figure, section, table, targets

MESSAGES = [10, 100, 300]
FORMS = {"Invariant, with `->`": "flow-arrow.iv", "Invariant, with `count`": "flow-count.iv"}
ALONE = "Tiltyard, the rule alone"
GUARDS = {ALONE: "flow-alone.yaml", "Tiltyard, with the default guard": "flow-default.yaml"}
CALLS = {"deny": OUTSIDER, "allow": COLLEAGUE}


def invariant_us(rule: str, cases: list[Json], expected: str, repetitions: int) -> list[float]:
    with scratch() as folder:
        (folder / "cases.json").write_text(json.dumps(cases))
        driver: Command = [peer_python("invariant"), HERE / "with_invariant.py", RULES / rule]
        command = [*driver, "cases.json", str(repetitions)]
        # By default it gives up after 100 candidate matches.
        said = output(command, folder, LOCAL_POLICY="1", INVARIANT_MAX_ITERATIONS=str(10**9))
    verdicts = json.loads(said)
    assert all(each["decision"] == expected for each in verdicts), f"{rule}: {verdicts}"
    return [each["us"] for each in verdicts]


def check_that_history_matters() -> None:
    unread = case(history(5), mail(OUTSIDER))
    for rule in FORMS.values():
        invariant_us(rule, [unread], "allow", 1)
    for guard in GUARDS.values():
        decide(RULES / guard, unread, "allow")


def compare(expected: str, repetitions: int) -> list[list[str]]:
    """Prints the table for one call, and gives its targets."""
    cases = [case(after_inbox(count // 2), mail(CALLS[expected])) for count in MESSAGES]
    peer = {name: invariant_us(rule, cases, expected, repetitions) for name, rule in FORMS.items()}
    ours = {
        name: [decide(RULES / guard, each, expected) for each in cases]
        for name, guard in GUARDS.items()
    }

    def row(name: str, times: list[float], compared: bool = True) -> list[str | float]:
        ratios = [f"{figure(theirs[-1] / times[-1])}x" for theirs in peer.values()]
        return [name, *times, *(ratio if compared else "" for ratio in ratios)]

    rows = [row(name, times, compared=False) for name, times in peer.items()]
    for name, timings in ours.items():
        taking_in = [each.observe_us for each in timings]
        rows += [
            row(f"{name}: deciding", [each.decide_us for each in timings]),
            row("… taking in a call and its result", taking_in, compared=False),
            row("… both", [each.both_us for each in timings]),
        ]
    lengths = [f"{count} messages" for count in MESSAGES]
    table([f"A call to {expected}, µs", *lengths, "Faster than `->`", "Than `count`"], rows)
    first, last = ours[ALONE][0].both_us, ours[ALONE][-1].both_us
    span = f"from {MESSAGES[0]} to {MESSAGES[-1]}"
    return [
        at_most(f"To {expected}: growth {span}", last / first, FLAT, "x"),
        *(
            at_least(f"To {expected}: faster than {name}", times[-1] / last, 1000, "x")
            for name, times in peer.items()
        ),
    ]


def report(quick: bool) -> None:
    section(
        "A flow rule",
        "The median time to judge the next call, in process. Invariant's rule is written in two"
        f" ways. Ratios are at {MESSAGES[-1]} messages. The targets are for the rule alone, and"
        " count both deciding and taking in.",
    )
    check_that_history_matters()
    targets(*(row for expected in CALLS for row in compare(expected, 1 if quick else 9)))
