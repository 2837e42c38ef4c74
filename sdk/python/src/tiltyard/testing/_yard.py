"""The real program, in a home of its own."""

import dataclasses
import json
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .._errors import TiltyardError
from .._http import Endpoint, Fault, Json
from .._pace import BLOCKING, finish
from .._settings import Mode, Settings
from .._task import Task, channel_of, configured, current_task, flush
from ._records import Approval, Episode, Run, Trace

File = str | os.PathLike[str]

PATIENCE_SECONDS = 60.0


class Yard:
    """Inside `with Yard():` guarded tools use a server of its own, whatever else is configured.

    Args:
        guard: `off`, `default`, or the path of a profile or a Rego file.
        binary: By default, TILTYARD_BIN or `tiltyard` on the PATH.
        serve: More arguments for `tiltyard serve`.
    """

    home: Path
    token: str

    def __init__(
        self,
        *,
        guard: File = "default",
        mode: Mode = "guard",
        approval_wait: float = 0.0,
        binary: File | None = None,
        serve: Sequence[str] = (),
    ) -> None:
        named = binary or os.environ.get("TILTYARD_BIN") or "tiltyard"
        if not (found := shutil.which(named)):
            raise TiltyardError(f"{named} is not a program: set TILTYARD_BIN to Tiltyard's path")
        self._binary = Path(found).absolute()
        # A test may change its folder before it starts the server again.
        self._guard = guard if guard in ("off", "default") else Path(guard).absolute()
        self._mode, self._approval_wait, self._serve = mode, approval_wait, serve
        self._port = 0
        self._tokens: list[str] = []
        self._server: subprocess.Popen[bytes] | None = None
        self._keeper: socket.socket | None = None
        self._cleanup = ExitStack()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}"

    @property
    def spool(self) -> Path:
        return self.home.parent / "spool"

    @property
    def env(self) -> dict[str, str]:
        """What to add to the environment of a program that is to use this server."""
        return {
            "TILTYARD_URL": self.url,
            "TILTYARD_TOKEN": self.token,
            "TILTYARD_MODE": self._mode,
            "TILTYARD_SPOOL": str(self.spool),
        }

    def __enter__(self) -> "Yard":
        with ExitStack() as cleanup:
            self.home = Path(cleanup.enter_context(tempfile.TemporaryDirectory())) / "home"
            cleanup.callback(self._free_port)
            cleanup.callback(self.stop)
            self.start()
            self.token = self.issue_token("agent")
            settings = Settings(
                self.url, self.token, self._mode, self.spool, PATIENCE_SECONDS, self._approval_wait
            )
            cleanup.enter_context(configured(settings))
            if self._mode == "sidecar":
                cleanup.callback(flush)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def start(self) -> None:
        """Starts the server again after `stop`, on the same port."""
        if self._server:
            return
        self._free_port()
        out, log = self.home.parent / "serve.json", self.home.parent / "serve.log"
        options = ["--listen", f"127.0.0.1:{self._port}", "--guard", self._guard, *self._serve]
        with out.open("wb") as stdout, log.open("wb") as stderr:
            self._server = server = subprocess.Popen(
                self._line("serve", *options), stdout=stdout, stderr=stderr, env=_env()
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(ValueError, KeyError):
                self._port = int(json.loads(out.read_bytes())["url"].rpartition(":")[2])
                return
            time.sleep(0.01)
        self.stop()
        raise TiltyardError(f"the server did not start: {log.read_text(errors='replace').strip()}")

    def stop(self) -> None:
        """Kills the server, to see what an agent does without it."""
        server, self._server = self._server, None
        if server:
            server.kill()
            server.wait()
            # Nothing else may take the port, or it would get the agent's requests.
            self._keeper = socket.socket()
            self._keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            self._keeper.bind(("127.0.0.1", self._port))

    def command(self, *arguments: File) -> Json:
        """Runs any `tiltyard` command in this home, and gives its JSON."""
        return self._document(arguments, (0,))

    def issue_token(self, agent: str, *, task: str | None = None) -> str:
        fixed = [] if task is None else [f"--task={task}"]
        token: str = self.command("tokens", "issue", agent, "--ttl=1d", *fixed)["token"]
        self._tokens.append(token)
        return token

    def trace(self, of: Task | Episode | str | None = None) -> Trace:
        """That of a task, an episode, a task name or an id; by default, of the current task."""
        of = of or current_task()
        if self._mode == "sidecar" and not flush(PATIENCE_SECONDS):
            raise TiltyardError("the spool could not be delivered: is the server stopped?")
        if isinstance(of, Task):
            finish(channel_of(of).flush(BLOCKING))
            found = of.trace_id or self._find(of.name)
        else:
            found = of.id if isinstance(of, Episode) else self._find(of)
        return Trace(found, self.command("show", found, "--reveal")["events"])

    def approvals(self) -> list[Approval]:
        """Those that wait for an answer, oldest first."""
        pending = self.command("approvals", "list")["approvals"]
        return [Approval(each["id"], each["tool"], each["args"]) for each in pending]

    def approve(self, approval: Approval, args: dict[str, Any] | None = None) -> None:
        """With `args`, approves those in place of the call's own."""
        edit = [] if args is None else [f"--args={json.dumps(args)}"]
        self.command("approvals", "approve", approval.id, "--by=test", *edit)

    def deny(self, approval: Approval) -> None:
        self.command("approvals", "deny", approval.id, "--by=test")

    def run(
        self,
        *scenarios: File,
        agent: Sequence[File] | str,
        guard: File | None = None,
        options: Sequence[str] = (),
    ) -> Run:
        """Plays suites or scenario files.

        Args:
            agent: A program's command as a list, or any text that `--agent` takes.
            guard: By default, this yard's. With `off` it measures the agent alone.
            options: More arguments for `tiltyard run`.
        """
        if not isinstance(agent, str):
            agent = f"exec:{shlex.join(os.fspath(word) for word in agent)}"
        arguments = ["run", *scenarios, "--agent", agent, "--guard", guard or self._guard, *options]
        # Status 3 is for too many errors, which each episode then tells of.
        document = self._document(arguments, (0, 3))
        keys = [field.name for field in dataclasses.fields(Episode)]
        episodes = [Episode(*(each[key] for key in keys)) for each in document["episodes"]]
        return Run(document["run_id"], episodes)

    def _find(self, name: str) -> str:
        for token in self._tokens:
            server = Endpoint(self.url, token, PATIENCE_SECONDS)
            try:
                return str(server.ask(f"/api/v1/traces/{quote(name, safe='')}")["id"])
            except Fault as fault:
                if fault.may_pass:
                    raise TiltyardError(str(fault)) from None
        raise AssertionError(f"nothing was recorded for the task {name!r}")

    def _document(self, arguments: Sequence[File], statuses: tuple[int, ...]) -> Json:
        done = subprocess.run(
            self._line(*arguments), stdin=subprocess.DEVNULL, capture_output=True, env=_env()
        )
        if done.returncode not in statuses or not done.stdout:
            why = done.stderr.decode(errors="replace").strip()
            raise TiltyardError(f"`tiltyard {arguments[0]}` exited {done.returncode}: {why}")
        return json.loads(done.stdout)

    def _line(self, *arguments: File) -> list[File]:
        return [self._binary, *arguments, "--json", "--home", self.home]

    def _free_port(self) -> None:
        keeper, self._keeper = self._keeper, None
        if keeper:
            keeper.close()


def _env() -> dict[str, str]:
    """A test must not notify real people, nor reach a real server."""
    return {name: value for name, value in os.environ.items() if not name.startswith("TILTYARD_")}
