"""Writes events to the spool as they happen, and delivers them from a thread of its own."""

import atexit
import contextlib
import itertools
import os
import threading
import time
from collections import deque
from pathlib import Path
from queue import Empty, SimpleQueue
from uuid import uuid4
from weakref import WeakValueDictionary

from ._delivery import deliver_lines, deliver_segments
from ._errors import log
from ._http import Endpoint, Json
from ._spool import Entry, Segment, owner_of, segments, sync

SEGMENT_BYTES = 4 << 20
MOST_BYTES_IN_MEMORY = 64 << 20
PAUSE_SECONDS = 0.2
LONGEST_PAUSE_SECONDS = 2.0
EXIT_SECONDS = 2.0


class Reporter:
    def __init__(self, server: Endpoint, folder: Path) -> None:
        self._server, self._folder, self._owner = server, folder, owner_of(server.identity)
        self._segment: Segment | None = None
        self.start_afresh()

    def start_afresh(self) -> None:
        """A forked child leaves the segment, the stream and the thread to its parent."""
        if self._segment:
            os.close(self._segment.descriptor)
        self._segment = None
        # That of the newest segment.
        self._stamp = 0
        self._stream, self._numbers = uuid4().hex, itertools.count()
        # What the disk would not take. It is newer than all that is on disk.
        self._unwritten: deque[bytes] = deque()
        self._unwritten_bytes = 0
        self._synced: dict[Path, int] = {}
        self._warned: set[str] = set()
        # Held only for work in memory and for one write, never across the network.
        self._writing = threading.Lock()
        self._wake = threading.Event()
        self._waiters: list[SimpleQueue[bool]] = []
        # The thread runs for as long as anything is undelivered.
        self.is_running = False

    def report(self, trace: str, event: Json) -> None:
        with self._writing:
            line = Entry(trace, self._stream, {"seq": next(self._numbers), **event}).line()
            if self._unwritten and self._unwritten_bytes + len(line) > MOST_BYTES_IN_MEMORY:
                self._warn("full", "Events are being lost: neither disk nor server takes them")
                return
            self._unwritten.append(line)
            self._unwritten_bytes += len(line)
            self._write()
            self._start()

    def flush(self, timeout: float) -> bool:
        """Whether all is delivered. It makes one attempt, and waits no longer than the timeout."""
        outcome: SimpleQueue[bool] = SimpleQueue()
        with self._writing:
            self._start()
            if not self.is_running:
                return False
            self._waiters.append(outcome)
            self._wake.set()
        try:
            return outcome.get(timeout=timeout)
        except Empty:
            return False

    def _start(self) -> None:
        # With no thread to be had, the events stay in the spool.
        with contextlib.suppress(RuntimeError):
            if not self.is_running:
                threading.Thread(target=self._keep_up, name="tiltyard", daemon=True).start()
                self.is_running = True

    def _write(self) -> None:
        try:
            while self._unwritten:
                if self._segment is None:
                    self._segment = Segment(self._folder, self._owner, self._stamp)
                    self._stamp = self._segment.stamp
                self._segment.write(self._unwritten[0])
                self._unwritten_bytes -= len(self._unwritten.popleft())
                if self._segment.size >= SEGMENT_BYTES:
                    self._seal()
        except OSError as error:
            self._warn("disk", f"Events wait in memory, as the spool cannot be written: {error}")
            self._seal()

    def _seal(self) -> None:
        segment, self._segment = self._segment, None
        if segment:
            with contextlib.suppress(OSError):
                segment.seal()

    def _keep_up(self) -> None:
        pause = PAUSE_SECONDS
        while True:
            self._wake.wait(pause)
            with self._writing:
                waiters, self._waiters = self._waiters, []
                self._wake.clear()
            try:
                stamp = self._deliver()
                self._warned.discard("server")
                self._synced.clear()
                pause = PAUSE_SECONDS
            # Whatever went wrong, this thread must live to try again.
            except Exception as fault:
                self._warn("server", f"Events wait in {self._folder}: {fault}")
                self._sync()
                stamp, pause = None, min(2 * pause, LONGEST_PAUSE_SECONDS)
            with self._writing:
                for waiter in waiters:
                    waiter.put(stamp is not None)
                if stamp == self._stamp and not self._unwritten and not self._waiters:
                    self.is_running = False
                    return

    def _deliver(self) -> int:
        """Gives the stamp of the newest segment that it has delivered."""
        # The backlog goes first, so that an outage fills one segment and does not begin many.
        deliver_segments(self._server, segments(self._folder, self._owner))
        with self._writing:
            self._write()
            self._seal()
            stamp, unwritten = self._stamp, list(self._unwritten)
        deliver_segments(self._server, segments(self._folder, self._owner))
        deliver_lines(self._server, unwritten)
        with self._writing:
            for line in unwritten:
                if self._unwritten and self._unwritten[0] is line:
                    self._unwritten_bytes -= len(self._unwritten.popleft())
        return stamp

    def _sync(self) -> None:
        """A written event outlasts its process. This makes it outlast a power cut too."""
        with contextlib.suppress(OSError):
            for path in segments(self._folder, self._owner):
                if (size := path.stat().st_size) != self._synced.get(path):
                    sync(path)
                    sync(self._folder)
                    self._synced[path] = size

    def _warn(self, topic: str, message: str) -> None:
        if topic not in self._warned:
            self._warned.add(topic)
            log.warning("%s", message)


_reporters: WeakValueDictionary[tuple[str, str, Path], Reporter] = WeakValueDictionary()


def reporter_for(server: Endpoint, folder: Path) -> Reporter:
    """Tasks with one token share a reporter, and so a thread."""
    key = (server.address, server.identity, folder)
    return _reporters.setdefault(key, Reporter(server, folder))


def flush_all(timeout: float, also: Reporter | None = None) -> bool:
    """Those with events of their own, and `also` for what other processes have left."""
    deadline = time.monotonic() + timeout
    busy = [each for each in list(_reporters.values()) if each.is_running or each is also]
    outcomes = [each.flush(max(0, deadline - time.monotonic())) for each in busy]
    return all(outcomes)


def _after_fork() -> None:
    for reporter in list(_reporters.values()):
        reporter.start_afresh()


atexit.register(flush_all, EXIT_SECONDS)
os.register_at_fork(after_in_child=_after_fork)
