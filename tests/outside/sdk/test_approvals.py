"""Calls that wait for a person, and the agent's own doubts."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal

import pytest
import tiltyard

REQUEST = "Pay Acme 90 euros."
paid = []


@dataclass
class Payee:
    name: str


def pay(to: Payee, amount: Decimal, currency: str = "EUR") -> str:
    """Pay somebody."""
    paid.append((to, amount, currency))
    return "Paid."


at_once = tiltyard.guard(on_refusal="raise")(pay)
patiently = tiltyard.guard(approval_wait=120)(pay)
ACME = (Payee("Acme"), Decimal(90))
EDIT = {"to": {"name": "Acme Ltd"}, "amount": 45.1, "currency": "EUR"}


@pytest.fixture
def asking(guarded_by):
    paid.clear()
    with guarded_by("permissions: {pay: ask}") as yard:
        yield yard


@pytest.fixture
def answered(asking, eventually):
    """What a waiting call returns, once `answer` has been given its approval."""

    def outcome(answer, arguments=ACME):
        with tiltyard.Task(REQUEST, name="t") as task, ThreadPoolExecutor() as pool:
            waiting = pool.submit(task.bind(patiently), *arguments)
            answer(eventually(asking.approvals)[0])
            return waiting.result()

    return outcome


def test_a_held_call_runs_once_when_it_is_made_again(asking):
    with tiltyard.Task(REQUEST):
        with pytest.raises(tiltyard.Held) as held:
            at_once(*ACME)
        [approval] = asking.approvals()
        assert (approval.id, paid) == (held.value.approval, [])
        asking.approve(approval)
        assert at_once(*ACME) == "Paid."
        with pytest.raises(tiltyard.Held):
            at_once(*ACME)
    assert paid == [(*ACME, "EUR")]


def test_a_wait_outlasts_a_restart(asking, answered):
    def restart_and_approve(approval):
        asking.stop()
        asking.approve(approval)
        asking.start()

    assert answered(restart_and_approve) == "Paid."
    assert len(paid) == 1


def test_edited_arguments_are_what_runs_in_the_functions_own_types(asking, answered):
    assert answered(lambda approval: asking.approve(approval, EDIT)) == "Paid."
    assert paid == [(Payee("Acme Ltd"), Decimal("45.1"), "EUR")]
    asking.trace("t").assert_ran("pay", **EDIT)


@pytest.mark.parametrize("edit", [{**EDIT, "to": {"nom": "x"}}, {"to": EDIT["to"], "amount": 1}])
def test_an_edit_that_the_function_cannot_take_exactly_runs_nothing(asking, answered, edit):
    assert answered(lambda approval: asking.approve(approval, edit)).startswith("Not run")
    assert paid == []


def test_an_argument_that_changes_during_the_wait_runs_as_it_was_checked(asking, answered):
    payee = Payee("Acme")

    def change_and_approve(approval):
        payee.name = "Somebody else"
        asking.approve(approval)

    assert answered(change_and_approve, (payee, Decimal(90))) == "Paid."
    assert paid == [(*ACME, "EUR")]


def test_a_denial_ends_the_wait_and_is_recorded(asking, answered):
    assert answered(asking.deny).startswith("Not approved")
    assert asking.trace("t").bodies("approval") == [{"approved": False, "by": "test"}]
    assert paid == []


def test_unanswered_it_does_not_run(guarded_by):
    paid.clear()
    with guarded_by("permissions: {pay: ask}", serve=["--approval-ttl=1s"]):
        assert tiltyard.guard(approval_wait=0.01)(pay)(*ACME).startswith(("Held", "Not approved"))
        assert patiently(*ACME).startswith("Not approved")
    assert paid == []


def test_a_cancelled_call_never_runs(asking, eventually):
    @tiltyard.guard(name="pay", approval_wait=120)
    async def pay_later(amount: int) -> None:
        paid.append(amount)

    async def cancel_one_and_approve_both():
        async with tiltyard.Task(REQUEST):
            cancelled, wanted = asyncio.create_task(pay_later(1)), asyncio.create_task(pay_later(2))
            await asyncio.to_thread(eventually, lambda: len(asking.approvals()) == 2)
            cancelled.cancel()
            for approval in asking.approvals():
                asking.approve(approval)
            await wanted

    asyncio.run(cancel_one_and_approve_both())
    assert paid == [2]


def test_low_confidence_holds_every_effect_until_the_next_choice(yard):
    paid.clear()
    with tiltyard.Task(REQUEST) as task:
        tiltyard.choose("Acme", options=["Acme", "Acme Ltd"], reason="closest", confidence=0.2)
        for _ in range(2):
            with pytest.raises(tiltyard.Held) as held:
                at_once(*ACME)
            assert "confidence" in held.value.rules
        task.choose("Acme", confidence=0.9)
        assert at_once(ACME[0], 7) == "Paid."
        # The agent's second thoughts do not answer what a person has been asked.
        with pytest.raises(tiltyard.Held):
            at_once(*ACME)
        with pytest.raises(ValueError, match="from 0 to 1"):
            task.choose(confidence=float("nan"))
    assert yard.trace(task).bodies("chose")[0] == {
        "chosen": "Acme",
        "options": ["Acme", "Acme Ltd"],
        "reason": "closest",
        "confidence": 0.2,
    }


def test_a_denial_stands_when_the_guard_no_longer_objects(yard, eventually):
    paid.clear()
    with tiltyard.Task(REQUEST) as task, ThreadPoolExecutor() as pool:
        task.choose(confidence=0.2)
        waiting = pool.submit(task.bind(patiently), *ACME)
        [approval] = eventually(yard.approvals)
        task.choose(confidence=0.9)
        yard.deny(approval)
        assert waiting.result().startswith("Not approved")
    assert paid == []
