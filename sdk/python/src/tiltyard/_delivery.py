"""Takes spooled events to the server."""

from collections.abc import Iterator
from pathlib import Path

from ._errors import log
from ._http import Endpoint, Fault, trace_path
from ._spool import Entry, sealed, set_aside

MOST_EVENTS = 500
MOST_BYTES = 4 << 20

Batch = list[tuple[Entry, bytes]]


def deliver_segments(server: Endpoint, paths: list[Path]) -> int:
    """Gives the number of events delivered. A fault stops it, so that nothing overtakes.

    Several processes may deliver one segment at once. Each goes in order, and the server drops
    what it already has.
    """
    count = 0
    for path, lines in sealed(paths):
        if bad := deliver_lines(server, lines):
            log.warning("Lines that cannot be recorded are kept in %s", set_aside(path, bad))
        path.unlink(missing_ok=True)
        count += len(lines) - len(bad)
    return count


def deliver_lines(server: Endpoint, lines: list[bytes]) -> list[bytes]:
    """Gives the lines that are damaged, or that the server will never take."""
    traces: dict[tuple[str, str], Batch] = {}
    bad = []
    for line in lines:
        if entry := Entry.read(line):
            traces.setdefault((entry.trace, entry.stream), []).append((entry, line))
        else:
            bad.append(line)
    for entries in traces.values():
        for batch in _batches(entries):
            bad += _post(server, batch)
    return bad


def _batches(entries: Batch) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for entry, line in entries:
        if batch and (len(batch) == MOST_EVENTS or size + len(line) > MOST_BYTES):
            yield batch
            batch, size = [], 0
        batch.append((entry, line))
        size += len(line)
    yield batch


def _post(server: Endpoint, batch: Batch) -> list[bytes]:
    first, line = batch[0]
    body = {"stream": first.stream, "events": [entry.event for entry, _ in batch]}
    try:
        reply = server.ask_once(trace_path(first.trace, "report"), body)
    except Fault as fault:
        if not fault.is_about_the_body:
            raise
        if len(batch) == 1:
            log.warning("The server will not take an event of %s: %s", first.trace, fault)
            return [line]
        half = len(batch) // 2
        return _post(server, batch[:half]) + _post(server, batch[half:])
    if reply.get("recorded", 0) + reply.get("repeated", 0) != len(batch):
        raise Fault(f"{server.address} did not confirm the events")
    return []
