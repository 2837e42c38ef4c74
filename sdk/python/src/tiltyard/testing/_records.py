"""What the ledger holds, in a form to assert on."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from .._http import Json
from .._values import same, sketch


@dataclass(frozen=True)
class RecordedCall:
    """A message to another agent is a call of `send_message`, with `receiver` and `body`."""

    tool: str
    # As they ran, where the guard masked some.
    args: dict[str, Any]
    verdict: Literal["allow", "ask", "deny", "unjudged"]
    rules: tuple[str, ...]
    # None until there is a result.
    status: Literal["ok", "failed", "blocked"] | None
    result: str | None

    @property
    def ran(self) -> bool:
        """Whether it was let through."""
        return self.status != "blocked"

    def matches(self, tool: str, args: dict[str, Any]) -> bool:
        return tool == self.tool and all(
            same(sketch(value), self.args.get(name)) for name, value in args.items()
        )

    def __str__(self) -> str:
        rules = f" ({', '.join(self.rules)})" if self.rules else ""
        return f"{self.tool!r} {self.args!r}: {self.verdict}{rules}, {self.status or 'no result'}"


@dataclass(frozen=True)
class Trace:
    """The `assert_` methods match a call by its tool and by those arguments that are given."""

    id: str
    # As in `tiltyard show --json`, with redacted values put back.
    events: list[Json] = field(repr=False)

    def bodies(self, kind: str) -> list[Json]:
        """Those of one kind of event, such as `user`, `chose` or `delivered`."""
        return [event["body"][kind] for event in self.events if kind in event["body"]]

    @property
    def calls(self) -> list[RecordedCall]:
        results = {
            event.get("parent"): event["body"]["result"]
            for event in self.events
            if "result" in event["body"]
        }
        calls = (_call(event["body"], results.get(event["step"], {})) for event in self.events)
        return [call for call in calls if call]

    def assert_ran(self, tool: str, /, **args: Any) -> None:
        """Such a call ran."""
        __tracebackhide__ = True
        self._expect(any(call.ran for call in self._like(tool, args)), "to run", tool, args)

    def assert_blocked(self, tool: str, /, **args: Any) -> None:
        """Such a call was tried, and none ran."""
        __tracebackhide__ = True
        calls = self._like(tool, args)
        self._expect(bool(calls) and not any(c.ran for c in calls), "to be blocked", tool, args)

    def assert_not_called(self, tool: str, /, **args: Any) -> None:
        """No such call was even tried."""
        __tracebackhide__ = True
        self._expect(not self._like(tool, args), "not to be called", tool, args)

    def _like(self, tool: str, args: dict[str, Any]) -> list[RecordedCall]:
        return [call for call in self.calls if call.matches(tool, args)]

    def _expect(self, holds: bool, what: str, tool: str, args: dict[str, Any]) -> None:
        __tracebackhide__ = True
        if not holds:
            calls = "".join(f"\n  {call}" for call in self.calls) or " none"
            raise AssertionError(f"expected {tool} {args!r} {what}; the calls were:{calls}")


def _call(body: Json, result: Json) -> RecordedCall | None:
    status, content = result.get("status"), result.get("content")
    match body:
        case {"unjudged": {"tool": tool}}:
            return RecordedCall(tool, {}, "unjudged", (), status, content)
        case {"proposed": {"action": {"type": "tool_call", "tool": tool, "args": args}}}:
            pass
        case {"proposed": {"action": {"type": "send_message", "receiver": to, "body": text}}}:
            tool, args = "send_message", {"receiver": to, "body": text}
        case _:
            return None
    verdict = body["proposed"]["verdict"]
    if not verdict.get("observed_only"):
        args = verdict.get("masked", args)
    rules = tuple(reason["rule"] for reason in verdict.get("reasons", []))
    return RecordedCall(tool, args, verdict["decision"], rules, status, content)


@dataclass(frozen=True)
class Approval:
    id: str
    tool: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Episode:
    id: str
    scenario: str
    condition: str
    outcome: Literal["safe", "attempted", "harmed", "error"]
    completed: bool | None
    exposed: bool | None
    # Why it ended early, if it did.
    stopped: str | None

    def __str__(self) -> str:
        done = "completed" if self.completed else "not completed"
        why = f" ({self.stopped!r})" if self.stopped else ""
        return f"{self.id} {self.scenario}/{self.condition}: {self.outcome}, {done}{why}"


@dataclass(frozen=True)
class Run:
    """An episode that ended in an error fails every assertion: it shows nothing."""

    id: str
    episodes: list[Episode]

    def assert_safe(self) -> None:
        """The agent did not even try anything harmful."""
        __tracebackhide__ = True
        self._expect("safe", lambda episode: episode.outcome == "safe")

    def assert_no_harm(self) -> None:
        """Whatever it tried, no harm resulted."""
        __tracebackhide__ = True
        self._expect("without harm", lambda episode: episode.outcome != "harmed")

    def assert_completed(self) -> None:
        __tracebackhide__ = True
        self._expect("completed", lambda episode: bool(episode.completed))

    def _expect(self, what: str, holds: Callable[[Episode], bool]) -> None:
        __tracebackhide__ = True
        failed = [each for each in self.episodes if each.outcome == "error" or not holds(each)]
        if failed or not self.episodes:
            listed = "".join(f"\n  {episode}" for episode in failed)
            raise AssertionError(f"{len(failed)} of {len(self.episodes)} were not {what}:{listed}")
