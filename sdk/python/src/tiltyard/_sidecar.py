"""Side-car mode: everything runs as it would without us, and is reported afterwards."""

from uuid import uuid4

from ._channel import MESSAGE_SPEC, Answer, Call, Channel, Run, offering, tools_event
from ._errors import log
from ._http import Json
from ._pace import Pace
from ._reporter import Reporter


class Sidecar(Channel):
    stops_calls = False

    def __init__(self, reporter: Reporter, name: str) -> None:
        self._reporter, self._name = reporter, name
        self._offered: dict[str, Json] = {}

    def note(self, event: Json) -> None:
        self._reporter.report(self._name, event)

    async def flush(self, pace: Pace) -> None:
        pass

    async def begin(self, call: Call, pace: Pace) -> Run | Answer:
        run, tool = Run(uuid4().hex, call.args, call.kwargs), call.tool
        try:
            self._note_call(run, tool.spec, tool.sketched(tool.bind(call.args, call.kwargs)))
        except Exception as error:
            log.warning("A call of %s is not recorded: %s", tool.name, error)
        return run

    async def complete(self, run: Run | None, content: str, is_error: bool, pace: Pace) -> str:
        event = {"type": "result", "content": content, "is_error": is_error}
        self.note(event | ({"id": run.id} if run else {}))
        return content

    def give_up(self, run: Run, why: str) -> None:
        self.note({"type": "result", "id": run.id, "content": why, "is_error": True})

    async def send(self, receiver: str, body: str, pace: Pace) -> str:
        run = Run(uuid4().hex)
        self._note_call(run, MESSAGE_SPEC, {"receiver": receiver, "body": body})
        await self.complete(run, "Sent.", False, pace)
        return body

    def _note_call(self, run: Run, spec: Json, args: dict[str, Json]) -> None:
        # Two threads may both offer the same list, which the server records once.
        if (wanted := offering(self._offered, spec)) != self._offered:
            self.note(tools_event(wanted))
            self._offered = wanted
        event = {"type": "calls", "calls": [{"id": run.id, "tool": spec["name"], "args": args}]}
        self.note(event | ({} if self.confidence is None else {"confidence": self.confidence}))
