"""A disk that really fills up. `run` gives these tests mounts of their own."""

import os
import subprocess
from contextlib import contextmanager, suppress

import pytest
from home import call, results
from services import eventually


@pytest.fixture
def disk(home):
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=24m", "tmpfs", home.path], check=True)
    yield home.path
    subprocess.run(["umount", "--lazy", home.path], check=True)


@contextmanager
def full(disk, spare=0):
    with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(1 << 16))
    os.truncate(disk / "ballast", (disk / "ballast").stat().st_size - spare)
    yield
    (disk / "ballast").unlink()


def test_a_server_lets_nothing_run_and_then_goes_on(home, disk):
    token, server = home.token(), home.serve()
    said = ["Send the minutes to Kim"]
    assert server.note(token, said[0]) == 200
    with full(disk, spare=200_000):
        while server.note(token, text := f"note {len(said)}") == 200:
            said.append(text)
        status, reply = server.send(token, "traces/t/calls", call("1", "send_email", to="Kim"))
        assert status == 503 and "disk is full" in reply["error"]["message"], reply
        assert server.send(token, "/health")[0] == 503
    eventually(lambda: server.note(token, "after") == 200)
    server.kill()
    assert {*said, "after"} <= set(home.notes())
    home.exits(0, "ledger verify")


def test_a_run_stops_and_resumes_to_the_same_totals(home, elsewhere, disk):
    run = "run refund.yaml --agent script:gullible@0.5 --trials 150"
    with full(disk, spare=1_500_000):
        said = home.exits(2, run)
        assert "disk is full" in said and "free some disk space" in said
    assert not home.json("verify latest")["finished"]
    assert results(home.json("run --resume latest")) == results(elsewhere.json(run))


def test_other_commands_say_so_and_leave_no_half_file(home, disk):
    with full(disk):
        assert "hint:" in home.exits(2, "run refund.yaml")
    home.store(archive="cold")
    home.exits(0, "run refund.yaml")
    bundle, key = home.bundle("latest"), home.exits(0, "key")
    # Held open, the ledger needs no new file, so that each command gets as far as its own work.
    server = home.serve()
    run = home.json("list runs")["runs"][-1]["run_id"]
    with full(disk):
        for args in (
            "ledger archive --older-than 0s",
            "key rotate",
            f"export {run} --out .tiltyard/run.jsonl",
        ):
            said = home.exits(2, args)
            assert "space" in said or "full" in said, said
    server.kill()
    assert not [*disk.glob("cold/*/*"), *disk.glob("*run.jsonl*")]
    assert (home.bundle(run), home.exits(0, "key")) == (bundle, key)
    home.exits(0, "ledger verify")
