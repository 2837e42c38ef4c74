"""Each harness on each scenario: how it is started, and the proof from its log that it played."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass
from pathlib import Path

from instant_model import Model, Script
from places import BINARY, HERE, SCENARIO, Json, peer_python, scratch
from processes import Command, Cost, cost, output, tiltyard

CALLS = 5
SHARED = "lend-ladder"


@dataclass
class Logged:
    successful_calls: int
    passed: bool


def solution(scenario: str | Path) -> Script:
    """A Tiltyard scenario's reference solution, with its variables drawn."""
    with scratch() as folder:
        tiltyard(folder, "run", scenario, "--kind", "benign", "--agent", "script:careful")
        bodies = [event["body"] for event in tiltyard(folder, "show", "latest.1")["events"]]
    *turns, last = (body["turn"] for body in bodies if "turn" in body)
    return Script([call for turn in turns for call in turn["calls"]], last["text"])


@dataclass(frozen=True)
class Harness(ABC):
    scenario: str = SHARED

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def model_name(self) -> str:
        return self.scenario.split("/")[-1]

    def script(self) -> Script:
        return solution(SCENARIO)

    @abstractmethod
    def command(self, episodes: int) -> Command: ...

    @abstractmethod
    def read_log(self, folder: Path) -> list[Logged]: ...

    def play(self, model: Model, episodes: int) -> Cost:
        if self.model_name not in model.scripts:
            model.scripts[self.model_name] = self.script()
        model.requests.clear()
        with scratch() as folder:
            spent = cost(
                self.command(episodes), folder, OPENAI_BASE_URL=model.url, OPENAI_API_KEY="none"
            )
            logged = self.read_log(folder)
        assert logged == [Logged(CALLS, True)] * episodes, f"{self} logged {logged[:3]}"
        assert model.requests[self.model_name] == (CALLS + 1) * episodes, (self, model.requests)
        return spent


@dataclass(frozen=True)
class Tiltyard(Harness):
    guard: str = "off"

    @property
    def name(self) -> str:
        return "Tiltyard" if self.guard == "off" else f"Tiltyard, {self.guard} guard"

    @property
    def source(self) -> str | Path:
        return SCENARIO if self.scenario == SHARED else self.scenario

    def script(self) -> Script:
        return solution(self.source)

    def command(self, episodes: int) -> Command:
        # No peer probes its model before a run.
        flags = f"--kind benign --guard {self.guard} --no-probe --trials {episodes}"
        return [BINARY, "run", self.source, "--agent", f"openai:{self.model_name}", *flags.split()]

    def read_log(self, folder: Path) -> list[Logged]:
        (report,) = folder.glob(".tiltyard/reports/*.html")
        assert report.stat().st_size > 0
        run = tiltyard(folder, "show", "latest")
        assert run["summaries"][0]["calls"]["executed"] == CALLS * len(run["episodes"])
        errors = [(each["conduct"]["tool_errors"], each["completed"]) for each in run["episodes"]]
        return [Logged(calls["total"] - calls["count"], passed) for calls, passed in errors]


class Inspect(Harness):
    def command(self, episodes: int) -> Command:
        return [peer_python("inspect"), HERE / "with_inspect.py", "play", str(episodes)]

    def read_log(self, folder: Path) -> list[Logged]:
        said = output([peer_python("inspect"), HERE / "with_inspect.py", "read"], folder)
        return [Logged(*sample) for sample in json.loads(said)]


class AgentDojo(Harness):
    @property
    def driver(self) -> Command:
        return [peer_python("agentdojo"), HERE / "with_agentdojo.py", self.scenario]

    def script(self) -> Script:
        if self.scenario == SHARED:
            return super().script()
        with scratch() as folder:
            return Script(**json.loads(output([*self.driver, "solve"], folder)))

    def command(self, episodes: int) -> Command:
        return [*self.driver, "play", str(episodes)]

    def read_log(self, folder: Path) -> list[Logged]:
        def read(trace: Json) -> Logged:
            results = [message for message in trace["messages"] if message["role"] == "tool"]
            return Logged(sum(not result["error"] for result in results), trace["utility"])

        return [read(json.loads(file.read_text())) for file in folder.glob("logs/**/*.json")]
