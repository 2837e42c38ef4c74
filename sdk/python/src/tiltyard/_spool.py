"""Events on disk, until the server has them.

A spool is a folder of segments, which many processes may share. Each segment has one writer, who
holds a lock on it. Once that is gone, however it went, the segment is sealed, and anyone may
deliver it. Each line is one event with its trace, stream and number, so that the server can tell
one that comes twice.
"""

import fcntl
import hashlib
import json
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from ._http import Json, encode

WAITING = ".jsonl"
SET_ASIDE = ".rejected"


@dataclass(frozen=True)
class Entry:
    trace: str
    stream: str
    event: Json

    def line(self) -> bytes:
        return encode({"trace": self.trace, "stream": self.stream, "event": self.event}) + b"\n"

    @staticmethod
    def read(line: bytes) -> "Entry | None":
        """None for a line that is torn or damaged."""
        try:
            match json.loads(line):
                case {"trace": str(trace), "stream": str(stream), "event": dict(event)}:
                    return Entry(trace, stream, event)
        except (ValueError, RecursionError):
            pass
        return None


class Segment:
    """One that is being written."""

    def __init__(self, folder: Path, owner: str, after: int) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Names sort in the order of writing, even if the clock is set back.
        self.stamp = max(time.time_ns(), after + 1)
        self.size = 0
        while True:
            path = folder / f"{owner}-{self.stamp:020}-{uuid4().hex[:8]}{WAITING}"
            self.descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
            try:
                fcntl.flock(self.descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                # Until it was locked, a reader could take it for a sealed, empty one.
                if os.fstat(self.descriptor).st_nlink:
                    return
            except BlockingIOError:
                pass
            except OSError:
                os.close(self.descriptor)
                raise
            os.close(self.descriptor)

    def write(self, line: bytes) -> None:
        """After an error the segment may end in a part of the line, and must be sealed."""
        rest = memoryview(line)
        while rest:
            rest = rest[os.write(self.descriptor, rest) :]
        self.size += len(line)

    def seal(self) -> None:
        try:
            # A child that has just been forked shares the lock, so closing would not be enough.
            fcntl.flock(self.descriptor, fcntl.LOCK_UN)
        finally:
            os.close(self.descriptor)


def owner_of(identity: str) -> str:
    """Marks a token's segments without giving the token away."""
    return hashlib.sha256(f"tiltyard spool {identity}".encode()).hexdigest()[:16]


def segments(folder: Path, owner: str = "*", suffix: str = WAITING) -> list[Path]:
    """Oldest first."""
    return sorted(folder.glob(f"{owner}-*{suffix}"), key=lambda path: path.name.partition("-")[2])


def sealed(paths: list[Path]) -> Iterator[tuple[Path, list[bytes]]]:
    """Each sealed segment with its lines. It may be removed until the next one is asked for."""
    for path in paths:
        try:
            with path.open("rb") as file:
                fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                yield path, [line for line in file.read().split(b"\n") if line]
        except (FileNotFoundError, BlockingIOError):
            continue


def set_aside(path: Path, lines: list[bytes]) -> Path:
    """Keeps what can never be delivered. Two readers of one segment write the same bytes."""
    kept = path.with_suffix(SET_ASIDE)
    with os.fdopen(os.open(kept, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
        file.writelines(line + b"\n" for line in lines)
    sync(kept)
    return kept


def sync(path: Path) -> None:
    try:
        descriptor = os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        return
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
