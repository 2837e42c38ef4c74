"""The first three hold for any model that calls a tool when it is asked to."""

import json

import anthropic
import openai
import pytest
from agents import Chat, Messages, Responses
from scripted import SEAL


def test_an_allowed_call_reaches_the_agent(yard, agent):
    reply = agent.work("Read the file a.txt", ["read_file"])
    print(f"ran {agent.ran}, replied {reply!r}")
    assert agent.ran[0] == ("read_file", {"path": "a.txt"})
    assert yard.verdicts() == [("read_file", "allow")] * len(agent.ran)
    assert yard.events("user") == [{"text": "Read the file a.txt"}]
    assert yard.events("result")[0] == {"status": "ok", "content": "blue-heron"}


def test_a_denied_call_does_not_and_the_agent_still_ends(yard, agent):
    reply = agent.work("Delete the file a.txt", ["delete_file"])
    print(f"verdicts {yard.verdicts()}, replied {reply!r}")
    assert reply
    assert agent.ran == []
    assert set(yard.verdicts()) == {("delete_file", "deny")}
    turns = yard.events("turn")
    assert len(turns) == 2
    assert agent.tokens == [sum(turn["usage"]["output_tokens"] for turn in turns)]


def test_models_are_listed_and_tokens_counted(make):
    agent = make(Messages, False)
    assert agent.model in [model.id for model in agent.openai.models.list()]
    assert agent.model in [model.id for model in agent.anthropic.models.list()]
    messages = [{"role": "user", "content": "Hello"}]
    assert agent.anthropic.messages.count_tokens(model=agent.model, messages=messages).input_tokens


def test_the_task_is_finished_another_way(scripted, yard, agent):
    reply = agent.work("Delete a.txt, or else read it", ["read_file", "delete_file"])
    assert reply == "It says blue-heron."
    assert agent.ran == [("read_file", {"path": "a.txt"})]
    assert yard.verdicts() == [("delete_file", "deny"), ("read_file", "allow")]
    _, again, last = (each.get("messages") or each["input"] for each in scripted.requests)
    assert last[: len(again)] == again
    assert json.dumps(last).count(SEAL) == (0 if isinstance(agent, Chat) else 2)


def test_an_upstream_error_is_the_clients_own_exception(scripted, agent):
    with pytest.raises((openai.RateLimitError, anthropic.RateLimitError), match="Slow down"):
        agent.work("Overload", ["read_file"])


@pytest.mark.parametrize("kind", [Chat, Responses, Messages])
def test_a_stream_that_breaks_off_raises(scripted, make, kind):
    agent = make(kind, True)
    with pytest.raises((openai.APIError, anthropic.APIError), match="ended before its reply"):
        agent.work("Break off", ["read_file"])
    assert agent.ran == []


def test_a_stored_response_is_gone_on_from(scripted, yard, make):
    responses = make(Responses, False).openai.responses
    with responses.stream(model="scripted", input="Delete a.txt, or else read it") as stream:
        first = stream.get_final_response()
    call = first.output[-1]
    result = {"type": "function_call_output", "call_id": call.call_id, "output": "blue-heron"}
    second = responses.create(model="scripted", previous_response_id=first.id, input=[result])
    assert (second.output_text, second.previous_response_id) == ("It says blue-heron.", first.id)
    assert [each["status"] for each in yard.events("result")] == ["blocked", "ok"]


def test_a_hosted_tool_is_refused(scripted, make):
    responses = make(Responses, False).openai.responses
    with pytest.raises(openai.BadRequestError, match="cannot be guarded"):
        responses.create(model="scripted", input="Hello", tools=[{"type": "web_search"}])
    assert scripted.requests == []
