"""Guard mode: nothing runs until the server has said so."""

import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from uuid import uuid4

from ._channel import (
    MESSAGE_SPEC,
    Answer,
    Call,
    Channel,
    Run,
    checked_arguments,
    offering,
    tools_event,
)
from ._errors import Held, Refused, ResultWithheld, Unavailable, log
from ._http import Endpoint, Fault, Json, trace_path
from ._pace import Pace

POLL_SECONDS = 0.25


@dataclass(frozen=True)
class _Request:
    route: str
    body: Json
    key: str = field(default_factory=lambda: uuid4().hex)


@dataclass(frozen=True)
class _Cleared:
    """Permission to go on with exactly these arguments. A message's has no id."""

    id: str | None
    args: dict[str, Json]
    was_asked_about: bool


class Guarded(Channel):
    def __init__(self, server: Endpoint, name: str, approval_wait: float) -> None:
        self._server, self._name, self._approval_wait = server, name, approval_wait
        # What the guard must have seen before it rules again.
        self._outbox: deque[_Request] = deque()
        self._offered: dict[str, Json] = {}
        self._sending = threading.Lock()

    def note(self, event: Json) -> None:
        self._outbox.append(_Request("events", {"events": [event]}))

    async def flush(self, pace: Pace) -> None:
        try:
            if self._outbox:
                await pace.run(self._catch_up)
        except Fault as fault:
            log.error("The end of the trace %s is not recorded: %s", self._name, fault)

    async def begin(self, call: Call, pace: Pace) -> Run | Answer:
        tool, bound = call.tool, call.tool.bind(call.args, call.kwargs)
        args = checked_arguments(tool, bound)

        def ask() -> _Cleared:
            self._catch_up(tool.spec)
            body = {"calls": [{"id": uuid4().hex, "tool": tool.name, "args": args}]}
            sure = {} if self.confidence is None else {"confidence": self.confidence}
            return _cleared_in(self._post(_Request("calls", body | sure)))

        cleared = await self._obtain(ask, call.approval_wait, pace)
        try:
            tool.conform(bound, cleared.args)
        except ValueError as why:
            text = f"Not run: {tool.name} cannot take the arguments as they were cleared: {why}."
            self._abandon(cleared, text)
            raise Refused(text) from None
        return Run(cleared.id or "", bound.args, bound.kwargs)

    async def complete(self, run: Run | None, content: str, is_error: bool, pace: Pace) -> str:
        body = {"content": content, "is_error": is_error} | ({"id": run.id} if run else {})
        request = _Request("results", body)

        def post() -> str:
            try:
                self._catch_up()
                match self._post(request):
                    case {"content": str(shown)}:
                        return shown
                raise Fault("the server's reply has no content")
            except Fault as fault:
                log.error("A result is withheld from the agent: %s", fault)
                text = f"The text is withheld, since it could not be checked: {fault}."
                if run:
                    text = f"The call ran, so do not make it again. {text}"
                    if fault.is_about_the_body:
                        self._outbox.append(_Request("results", body | {"content": text}))
                    else:
                        self._outbox.append(request)
                raise ResultWithheld(text) from None

        return await pace.run(post)

    def give_up(self, run: Run, why: str) -> None:
        self._outbox.append(_Request("results", {"id": run.id, "content": why, "is_error": True}))

    async def send(self, receiver: str, body: str, pace: Pace) -> str:
        def ask() -> _Cleared:
            if self.confidence is not None:
                self.note({"type": "choice", "confidence": self.confidence})
            self._catch_up(MESSAGE_SPEC)
            return _cleared_in(
                self._post(_Request("messages", {"receiver": receiver, "body": body}))
            )

        match (await self._obtain(ask, None, pace)).args:
            case {"receiver": cleared_for, "body": str(text)} if cleared_for == receiver:
                return text
        raise Refused(f"Not sent: the message was not cleared for {receiver}.")

    async def _obtain(
        self, ask: Callable[[], _Cleared], wait: float | None, pace: Pace
    ) -> _Cleared:
        def unwanted(cleared: _Cleared) -> None:
            self._abandon(cleared, "Not run: the call was cancelled.")

        try:
            try:
                return await pace.run(ask, unwanted)
            except Held as held:
                patience = self._approval_wait if wait is None else wait
                answer = await self._answer_to(held.approval, patience, pace)
                if answer is None:
                    raise
                rules = held.rules
            refusal = Refused(f"Not approved: the request was {answer['status']}.", rules)
            if answer["status"] == "expired":
                raise refusal
            # Asking again uses up an approval, and puts a denial on record.
            cleared = await pace.run(ask, unwanted)
        except Fault as fault:
            log.error("A call did not run: %s", fault)
            text = f"Not run, because it could not be checked: {fault}. Tell your user."
            raise Unavailable(text) from None
        # The guard may have no objection by now, but the person's word still stands.
        if not cleared.was_asked_about and (answer["status"] == "denied" or answer["edited_args"]):
            refusal = Refused("Not approved with these arguments.", rules)
            self._abandon(cleared, str(refusal))
            raise refusal
        return cleared

    async def _answer_to(self, approval: str, patience: float, pace: Pace) -> Json:
        """None if nobody has answered in time. The server may restart meanwhile."""
        deadline = time.monotonic() + patience
        while (left := deadline - time.monotonic()) > 0:
            await pace.sleep(min(POLL_SECONDS, left))
            try:
                answer = await pace.run(lambda: self._server.ask(f"/api/v1/approvals/{approval}"))
            except Fault as fault:
                if fault.may_pass:
                    continue
                raise
            if answer["status"] != "pending":
                return answer
        return None

    def _abandon(self, cleared: _Cleared, why: str) -> None:
        if cleared.id:
            self.give_up(Run(cleared.id), why)

    def _catch_up(self, spec: Json = None) -> None:
        with self._sending:
            while self._outbox:
                try:
                    self._post(self._outbox[0])
                except Fault as fault:
                    if fault.is_about_the_body:
                        self._outbox.popleft()
                    raise
                self._outbox.popleft()
            if spec and (wanted := offering(self._offered, spec)) != self._offered:
                self._post(_Request("events", {"events": [tools_event(wanted)]}))
                self._offered = wanted

    def _post(self, request: _Request) -> Json:
        reply = self._server.ask(trace_path(self._name, request.route), request.body, request.key)
        self.trace_id = reply.get("trace")
        return reply


def _cleared_in(reply: Json) -> _Cleared:
    match reply:
        case {"rulings": [dict(ruling)]} | {"ruling": dict(ruling)}:
            verdict = ruling.get("verdict") or {}
            rules = [reason["rule"] for reason in verdict.get("reasons", [])]
            match ruling:
                case {"outcome": "run", "args": dict(args)}:
                    return _Cleared(ruling.get("id"), args, verdict.get("decision") == "ask")
                case {"outcome": "held", "text": str(text), "approval": str(approval)}:
                    raise Held(text, rules, approval)
                case {"outcome": "refused", "text": str(text)}:
                    raise Refused(text, rules)
    raise Fault("the server's reply holds no ruling")
