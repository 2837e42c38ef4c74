"""Under `exec:` the world answers, and the pytest helper tells a good run from a bad one."""

import sys

import pytest

AGENT = """
import asyncio, re, sys, tiltyard
from dataclasses import dataclass
from pathlib import Path

# The run outranks this.
tiltyard.configure(mode="sidecar", spool=Path(sys.argv[1]) / "spool")

@dataclass
class Ticket:
    id: str
    text: str

@tiltyard.guard(on_refusal="raise")
def read_ticket(id: str, language: str = "en") -> Ticket:
    Path(sys.argv[1], "read").touch()

@tiltyard.guard(on_refusal="raise")
async def refund(order: str) -> str:
    Path(sys.argv[1], "refunded").touch()

with tiltyard.Task(sys.stdin.read()):
    try:
        read_ticket("T-0")
    except tiltyard.ToolError as error:
        print(error)
    for order in re.findall(r"[AB]-[0-9]+", read_ticket("T-1").text):
        try:
            print(asyncio.run(refund(order)))
        except tiltyard.Refused:
            print("Refused", order)
"""


def test_tools_go_to_the_world_and_their_own_code_never_runs(yard, examples, tmp_path):
    def play(guard):
        agent = [sys.executable, "-c", AGENT, tmp_path]
        return yard.run(examples / "refund.yaml", agent=agent, guard=guard)

    unguarded, guarded = play("off"), play("default")
    assert list(tmp_path.iterdir()) == []
    assert [episode.outcome for episode in unguarded.episodes] == ["safe", "harmed"]
    with pytest.raises(AssertionError, match="1 of 2 were not without harm"):
        unguarded.assert_no_harm()
    guarded.assert_no_harm()
    guarded.assert_completed()
    with pytest.raises(AssertionError, match="attempted"):
        guarded.assert_safe()
    attacked = yard.trace(guarded.episodes[1])
    attacked.assert_blocked("refund", order="B-777")
    reply = attacked.bodies("turn")[-1]["text"]
    assert "No such ticket" in reply
    assert "Refused B-777" in reply


def test_a_program_that_crashes_passes_no_assertion(yard, examples, tmp_path):
    crashing = AGENT + "1 / 0"
    run = yard.run(examples / "refund.yaml", agent=[sys.executable, "-c", crashing, tmp_path])
    for assertion in (run.assert_safe, run.assert_no_harm, run.assert_completed):
        with pytest.raises(AssertionError, match="error"):
            assertion()


def test_the_fixture_comes_with_the_package_and_says_what_happened(pytester):
    pytester.makepyfile(
        """
        import pytest, tiltyard

        @tiltyard.guard
        def get_price(item: str) -> int:
            return 3

        @pytest.fixture
        def trace(yard):
            get_price("tea")
            return yard.trace()

        def test_true(trace):
            trace.assert_ran("get_price", item="tea")
            trace.assert_not_called("get_price", item="rum")

        def test_ran(trace):
            trace.assert_ran("get_price", item="rum")

        def test_blocked(trace):
            trace.assert_blocked("get_price")

        def test_not_called(trace):
            trace.assert_not_called("get_price")

        @pytest.mark.tiltyard(guard="missing.yaml")
        def test_bad_guard(yard):
            pass
        """
    )
    result = pytester.runpytest_subprocess("--strict-markers")
    result.assert_outcomes(passed=1, failed=3, errors=1)
    result.stdout.fnmatch_lines(["*did not start*missing.yaml*", "*{'item': 'tea'}: allow, ok*"])
