"""What one more episode costs each harness in processor time."""

import json
from statistics import median

from harnesses import SHARED, AgentDojo, Harness, Inspect, Tiltyard
from instant_model import serving
from places import Json
from tables import at_least, figure, section, table, targets

FEW = 5
MAIL_AND_FILES = Tiltyard("workspace/send-price-list")
MAIL_AND_SQL = Tiltyard("workspace/update-delivery-address")
# How many more to play: enough that they cost well over the spread of the harness's start.
MORE: dict[Harness, int] = {
    Inspect(): 100,
    AgentDojo(): 200,
    Tiltyard(): 1000,
    Tiltyard(guard="default"): 1000,
    AgentDojo("banking"): 100,
    AgentDojo("workspace"): 30,
    MAIL_AND_FILES: 1000,
    MAIL_AND_SQL: 1000,
}


def essence(request: Json) -> Json:
    """What a request tells the model, apart from how its client spells it."""

    def text(message: Json) -> str:
        content = message.get("content") or ""
        return content if isinstance(content, str) else "".join(part["text"] for part in content)

    def tool(function: Json) -> list[object]:
        fields = function["parameters"]["properties"].items()
        arguments = {name: [field["type"], field["description"]] for name, field in fields}
        return [function["description"], arguments]

    messages = request["messages"]
    return {
        "tools": {each["function"]["name"]: tool(each["function"]) for each in request["tools"]},
        "prompts": [text(each) for each in messages if each["role"] not in ("assistant", "tool")],
        "results": [json.loads(text(each)) for each in messages if each["role"] == "tool"],
    }


def report(quick: bool) -> None:
    rounds = 1 if quick else 3
    section(
        "Processor time for an episode",
        "Five tool calls and an answer, with logs on: the user and system time of a long run,"
        f" less that of {FEW} episodes, for each episode more. The median of {rounds}.",
    )
    more = {harness: count // 5 if quick else count for harness, count in MORE.items()}
    samples: dict[Harness, list[float]] = {harness: [] for harness in more}
    shown = []
    with serving() as model:
        # By turns, so that a slow spell of the machine falls on all alike.
        for _ in range(rounds):
            for harness, count in more.items():
                few, many = (harness.play(model, n).cpu_seconds for n in (FEW, FEW + count))
                samples[harness].append(1000 * (many - few) / count)
                if harness.scenario == SHARED:
                    shown.append(essence(model.last_request))
    assert all(each == shown[0] for each in shown), f"The harnesses did different work: {shown}"
    ms = {harness: median(values) for harness, values in samples.items()}
    ours, dojo = ms[Tiltyard()], ms[AgentDojo()]
    table(
        [
            "Harness",
            "Scenario",
            "Episodes more",
            "CPU, ms",
            "Range",
            f"Against Tiltyard on `{SHARED}`",
        ],
        (
            [
                harness.name,
                f"`{harness.scenario}`",
                more[harness],
                ms[harness],
                f"{figure(min(values))} to {figure(max(values))}",
                f"{figure(ms[harness] / ours)}x",
            ]
            for harness, values in samples.items()
        ),
    )
    targets(
        at_least(f"Less than AgentDojo, both on `{SHARED}`", dojo / ours, 20, "x"),
        *(
            at_least(f"`{each.scenario}`, less than that figure", dojo / ms[each], 10, "x")
            for each in (MAIL_AND_FILES, MAIL_AND_SQL)
        ),
    )
