"""Side-car mode stops nothing, loses nothing, and records nothing twice."""

import functools
import os
import random
import shutil
import signal
import stat
import subprocess
import sys
import threading

import pytest
import tiltyard

from mocks import losing_first_replies, serving

pytestmark = pytest.mark.tiltyard(mode="sidecar")

# Arguments: the task's name, the first number, the last, and how to end.
COUNTER = """
import os, signal, sys, tiltyard

@tiltyard.guard
def get_item(number: int) -> str:
    return f"item {number}"

name, first, last, ending = sys.argv[1:]
with tiltyard.Task(name=name):
    for number in range(int(first), int(last) + 1):
        get_item(number)
if ending == "crash":
    os.kill(os.getpid(), signal.SIGKILL)
"""
KILLED = -signal.SIGKILL


@tiltyard.guard(on_refusal="raise")
def get_item(number):
    return number


def numbers(yard, name):
    trace = yard.trace(name)
    assert len(trace.bodies("result")) == len(trace.calls)
    assert all(call.status == "ok" for call in trace.calls)
    return [call.args["number"] for call in trace.calls]


def test_a_call_that_would_be_denied_runs_and_is_recorded_so(guarded_by):
    with guarded_by("permissions: {get_item: deny}", mode="sidecar") as yard:
        opaque = threading.Lock()
        assert get_item(opaque) is opaque
        assert get_item("\ud800") == "\ud800"
        first, _ = yard.trace().calls
        assert (first.verdict, first.status, first.args) == ("deny", "ok", {"number": str(opaque)})


def test_the_function_is_called_exactly_as_the_tool_was(yard):
    @tiltyard.guard
    @functools.wraps(lambda item, database: None)
    def with_a_database(*args, **kwargs):
        return args, kwargs

    assert with_a_database(item=1, database=2) == ((), {"item": 1, "database": 2})
    assert with_a_database(1) == ((1,), {})


def test_it_delivers_by_itself_once_the_server_is_back(yard, eventually):
    yard.stop()
    with tiltyard.Task("Look up items.", name="t"):
        assert [get_item(number) for number in range(600)] == list(range(600))
    assert not tiltyard.flush()
    files = list(yard.spool.iterdir())
    assert {stat.S_IMODE(path.stat().st_mode) for path in files} == {0o600}
    assert stat.S_IMODE(yard.spool.stat().st_mode) == 0o700
    assert not [path for path in files if yard.token in path.name + path.read_text()]
    yard.start()
    eventually(lambda: not list(yard.spool.iterdir()))
    assert numbers(yard, "t") == list(range(600))


def test_the_agent_does_not_wait_for_a_server_that_hangs(tmp_path, eventually):
    arrived, released = threading.Event(), threading.Event()

    def hang(*_):
        arrived.set()
        released.wait()
        return 200, b'{"recorded": 0}'

    with serving(hang) as url:
        tiltyard.configure(url=url, mode="sidecar", spool=tmp_path, timeout=3600)
        get_item(0)
        eventually(arrived.is_set)
        assert get_item(1) == 1
        released.set()
        # A reply that does not confirm the events is no reason to drop them.
        assert not tiltyard.flush()
    assert sum(path.read_text().count('"calls": [') for path in tmp_path.iterdir()) == 2
    shutil.rmtree(tmp_path)


def test_crashes_and_restarts_keep_the_order(yard, python):
    yard.stop()
    python("-c", COUNTER, "t", "0", "9", "crash", env=yard.env, status=KILLED)
    python("-c", COUNTER, "t", "10", "19", "exit", env=yard.env)
    yard.start()
    python("-c", COUNTER, "t", "20", "29", "exit", env=yard.env)
    assert numbers(yard, "t") == list(range(30))
    assert list(yard.spool.iterdir()) == []


def test_several_processes_share_a_spool_while_the_server_is_killed(yard, eventually):
    def start(worker):
        first, ending = 1000 * worker, ["exit", "crash"][worker % 2]
        arguments = ["-c", COUNTER, "t", str(first), str(first + 149), ending]
        return subprocess.Popen([sys.executable, *arguments], env=os.environ | yard.env)

    workers = [start(worker) for worker in range(4)]
    eventually(lambda: any(worker.poll() is not None for worker in workers))
    yard.stop()
    yard.start()
    assert [worker.wait() for worker in workers] == [0, KILLED, 0, KILLED]
    found = numbers(yard, "t")
    for first in range(0, 4000, 1000):
        assert [n for n in found if first <= n < first + 1000] == list(range(first, first + 150))


def test_a_forked_child_has_a_stream_of_its_own(yard, python):
    forking = COUNTER + (
        "with tiltyard.Task(name=name):\n"
        "    child = os.fork()\n"
        "    get_item(100 if child else 200)\n"
        "    os.waitpid(child, 0) if child else os._exit(0)\n"
    )
    python("-c", forking, "t", "0", "1", "exit", env=yard.env)
    assert sorted(numbers(yard, "t")) == [0, 1, 100, 200]


def test_a_segment_torn_anywhere_gives_all_its_whole_lines_once(yard, python):
    yard.stop()
    python("-c", COUNTER, "t", "0", "19", "crash", env=yard.env, status=KILLED)
    [segment] = yard.spool.iterdir()
    whole = segment.read_bytes()
    yard.start()
    # Each round also delivers again what the rounds before it have.
    cuts = [at for at in range(whole.index(b"\n") + 1, len(whole)) if whole[at : at + 1] != b"\n"]
    for cut in sorted(random.Random(7).sample(cuts, 8)):
        segment.write_bytes(whole[:cut] + b"\0" * (cut % 3))
        trace = yard.trace("t")
        # The first line holds the tools.
        assert len(trace.calls) + len(trace.bodies("result")) == whole[:cut].count(b"\n") - 1
        assert not segment.exists()
    segment.write_bytes(whole)
    assert numbers(yard, "t") == list(range(20))


def test_what_cannot_be_recorded_is_kept_and_holds_nothing_up(yard, python):
    yard.stop()
    python("-c", COUNTER, "t", "0", "4", "crash", env=yard.env, status=KILLED)
    [segment] = yard.spool.iterdir()
    lines = segment.read_bytes().splitlines(keepends=True)
    bad = [b"\xff damaged\n", lines[1].replace(b'"type": "calls"', b'"type": "cells"')]
    segment.write_bytes(b"".join([*lines[:3], *bad, *lines[3:]]))
    yard.start()
    assert numbers(yard, "t") == list(range(5))
    [kept] = yard.spool.iterdir()
    assert (kept.read_bytes(), stat.S_IMODE(kept.stat().st_mode)) == (b"".join(bad), 0o600)


def test_lost_replies_record_nothing_twice(yard, eventually):
    with losing_first_replies(yard.url) as url:
        tiltyard.configure(url=url, token=yard.token, mode="sidecar", spool=yard.spool)
        with tiltyard.Task(name="t"):
            get_item(0)
        eventually(tiltyard.flush)
        assert numbers(yard, "t") == [0]


def test_events_wait_in_memory_when_the_spool_cannot_be_written(yard):
    yard.spool.write_text("a file where the folder should be")
    with tiltyard.Task(name="t"):
        get_item(0)
        assert numbers(yard, "t") == [0]
        yard.stop()
        get_item(1)
        yard.spool.unlink()
        get_item(2)
    yard.start()
    assert numbers(yard, "t") == [0, 1, 2]


def test_a_disk_that_fills_in_the_middle_of_a_line_loses_nothing(yard, python):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))\n"
    program = limit + COUNTER + "assert tiltyard.flush(120)"
    python("-B", "-c", program, "t", "0", "29", "exit", env=yard.env)
    assert numbers(yard, "t") == list(range(30))


def test_another_tokens_events_are_delivered_only_when_adopted(yard, python):
    old = {**yard.env, "TILTYARD_TOKEN": yard.issue_token("old")}
    yard.command("tokens", "revoke", "old")
    assert "revoked" in python("-c", COUNTER, "t", "0", "2", "exit", env=old).stderr
    assert "--adopt" in python("-m", "tiltyard", "flush", env=yard.env, status=1).stderr
    assert "delivered: 7" in python("-m", "tiltyard", "flush", "--adopt", env=yard.env).stdout
    assert numbers(yard, "t") == [0, 1, 2]
