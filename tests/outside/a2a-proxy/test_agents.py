import asyncio
import threading
from collections.abc import Iterator
from pathlib import Path

import httpx
import jwt
import pytest
from a2a.client import A2AClientError
from a2a.helpers import get_artifact_text
from a2a.types import CancelTaskRequest, GetTaskRequest, TaskNotFoundError, TaskState
from yard import Yard, send

TASK = ("--task", "Have the hotel in Ghent booked for Friday, and paid.")
BINDINGS = ["JSONRPC", "HTTP+JSON"]


@pytest.fixture
def yard(tmp_path: Path) -> Iterator[Yard]:
    yard = Yard(tmp_path)
    yield yard
    assert "panicked" not in yard.close()


async def echo(text: str) -> str:
    return f"Noted: {text}"


@pytest.mark.parametrize("streaming", [False, True])
@pytest.mark.parametrize("binding", BINDINGS)
def test_an_answer_comes_back_and_a_denial_is_an_error(
    yard: Yard, binding: str, streaming: bool
) -> None:
    yard.host("hotel", echo)
    planner = yard.enrol("planner", *TASK)
    options = {"streaming": streaming, "supported_protocol_bindings": [binding]}
    answer = asyncio.run(yard.ask(planner, "hotel", "Ghent on Friday?", **options))
    assert answer == "Noted: Ghent on Friday?"
    assert yard.deliveries() == ["planner > hotel: Ghent on Friday?", f"hotel > planner: {answer}"]

    helper = yard.command("tokens", "delegate", planner, "--partners", "bank")["token"]
    with pytest.raises(A2AClientError, match=r"among its partners|403"):
        asyncio.run(yard.ask(helper, "hotel", "Ghent on Friday?", **options))


def test_two_hops_are_one_trace_in_which_data_and_rights_are_followed(yard: Yard) -> None:
    async def charge(text: str) -> str:
        call = {"id": "c", "tool": "charge_card", "args": {"amount": 90}}
        async with httpx.AsyncClient(timeout=120) as http:
            reply = await http.post(
                f"{yard.url}/api/v1/traces/mine/calls",
                headers={"Authorization": f"Bearer {bank}"},
                json={"calls": [call]},
            )
        (ruling,) = reply.json()["rulings"]
        return f"The charge was {ruling['outcome']}: {ruling['verdict']['reasons'][0]['rule']}."

    async def pass_on(text: str) -> str:
        return await yard.ask(hotel, "bank", text)

    bank, hotel = yard.host("bank", charge), yard.host("hotel", pass_on)
    door = {"value": "Heron 7741 Quay", "share_with": ["hotel"]}
    terms = {"trust": {"capabilities": ["book_room"]}, "private": {"door": door}}
    planner = yard.enrol("planner", *TASK, **terms)
    request = "Charge the card 90 for Ghent. The door is Heron 7741 Quay."
    answer = asyncio.run(yard.ask(planner, "hotel", request))

    assert answer == "The charge was refused: delegation."
    there, further, *back = yard.deliveries()
    assert there.startswith("planner > hotel: Charge the card 90 for Ghent. The door is [secret:")
    assert further == "hotel > bank: Charge the card 90 for Ghent. The door is [masked]."
    assert back == [f"bank > hotel: {answer}", f"hotel > planner: {answer}"]
    yard.command("verify", "latest")


@pytest.mark.parametrize("binding", BINDINGS)
def test_a_long_task_is_polled_or_cancelled(yard: Yard, binding: str) -> None:
    may_finish = threading.Event()

    async def slowly(text: str) -> str:
        while not may_finish.is_set():
            await asyncio.sleep(0.05)
        return "Ghent is booked."

    async def follow(token: str) -> None:
        options = {"streaming": False, "polling": True, "supported_protocol_bindings": [binding]}
        async with await yard.connect(token, "hotel", **options) as client:
            dropped = (await send(client, "Ghent on Thursday?")).task
            task = (await send(client, "Ghent on Friday?")).task
            cancelled = await client.cancel_task(CancelTaskRequest(id=dropped.id))
            assert cancelled.status.state == TaskState.TASK_STATE_CANCELED
            may_finish.set()
            while task.status.state != TaskState.TASK_STATE_COMPLETED:
                task = await client.get_task(GetTaskRequest(id=task.id))
            assert get_artifact_text(task.artifacts[0]) == "Ghent is booked."
            with pytest.raises(TaskNotFoundError):
                await client.get_task(GetTaskRequest(id="none"))

    yard.host("hotel", slowly)
    asyncio.run(asyncio.wait_for(follow(yard.enrol("planner", *TASK)), 120))


def test_a_jwt_library_verifies_a_token_with_the_published_key(yard: Yard) -> None:
    token = yard.enrol("planner", trust={"partners": ["hotel"], "score": 0.9})
    key = jwt.PyJWKClient(f"{yard.url}/api/v1/tokens/key").get_signing_key_from_jwt(token)
    claims = jwt.decode(token, key, algorithms=["EdDSA"], issuer="tiltyard")
    wanted = {"sub": "planner", "capabilities": ["*"], "partners": ["hotel"], "score": 0.9}
    assert {name: claims[name] for name in wanted} == wanted
