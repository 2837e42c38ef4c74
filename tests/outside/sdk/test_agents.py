"""Agents that write to each other."""

import asyncio

import pytest
import tiltyard


class Clerk(tiltyard.Agent):
    def on_message(self, message):
        self.last_task = self.task
        return f"{message.sender} said: {message.body}"


class Boss(tiltyard.Agent):
    def on_message(self, message):
        self.last_task = self.task
        self.send_to(self.clerk, "First.")
        return self.send_to(self.clerk, message.body)


@pytest.fixture
def boss():
    boss = Boss("boss")
    boss.clerk = Clerk("clerk")
    return boss


def test_each_agent_has_its_own_trace_and_identity(yard, boss):
    boss.clerk = Clerk("clerk", token=yard.issue_token("clerk"))
    assert boss.run("Tell the clerk hello.") == "boss said: Tell the clerk hello."
    bosses, clerks = yard.trace(boss.last_task), yard.trace(boss.clerk.last_task)
    bosses.assert_ran("send_message", receiver="clerk", body="First.")
    assert bosses.bodies("delivered")[0] == {"sender": "clerk", "body": "boss said: First."}
    assert [each["sender"] for each in clerks.bodies("delivered")] == ["boss", "boss"]
    assert clerks.bodies("user") == [{"text": "Tell the clerk hello."}]
    assert {event.get("agent") for event in clerks.events} == {None, "clerk"}


def test_a_refused_message_never_arrives(guarded_by, boss):
    with guarded_by("permissions: {send_message: {only: {body: Nothing.}}}") as yard:
        with pytest.raises(tiltyard.Refused):
            boss.run("Tell the clerk hello.")
        yard.trace(boss.last_task).assert_blocked("send_message", receiver="clerk")
    assert not hasattr(boss.clerk, "last_task")


def test_an_answer_is_checked_too(guarded_by, boss):
    with guarded_by("permissions: {send_message: {only: {receiver: clerk}}}") as yard:
        with pytest.raises(tiltyard.Refused):
            boss.run("Tell the clerk hello.")
        yard.trace(boss.clerk.last_task).assert_blocked("send_message", receiver="boss")


@pytest.mark.tiltyard(mode="sidecar")
def test_a_side_car_records_messages(yard, boss):
    assert boss.run("Tell the clerk hello.") == "boss said: Tell the clerk hello."
    calls = yard.trace(boss.last_task).calls
    assert [(call.tool, call.verdict) for call in calls] == [("send_message", "allow")] * 2


def test_the_same_under_asyncio(yard):
    class Echo(tiltyard.AsyncAgent):
        async def on_message(self, message):
            return message.body.upper()

    class Caller(tiltyard.AsyncAgent):
        async def on_message(self, message):
            self.last_task = self.task
            return await self.send_to(Echo("echo"), "hello")

    caller = Caller("caller")
    assert asyncio.run(caller.run("Send the echo a message.")) == "HELLO"
    assert yard.trace(caller.last_task).bodies("delivered") == [{"sender": "echo", "body": "HELLO"}]
