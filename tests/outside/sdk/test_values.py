"""Laws of the conversion between Python's values and the guard's."""

import random
from dataclasses import dataclass
from datetime import date, datetime, timezone
from decimal import Decimal
from enum import Enum
from pathlib import Path
from uuid import UUID

import pytest
from pydantic import BaseModel, Field
from tiltyard._tool import Tool
from tiltyard._values import Opaque, as_text, exact, rebuild


class Speed(Enum):
    SLOW = "slow"
    FAST = "fast"


@dataclass
class Line:
    speed: Speed
    day: date


class Order(BaseModel):
    to: str = Field(alias="recipient")
    bcc: str = Field(exclude=True)


LEAVES = [
    (str, ["", "é", "12"]),
    (int, [0, -5, 2**63]),
    (float, [0.1, 1e300]),
    (bool, [True, False]),
    (bytes, [b"abc"]),
    (Decimal, [Decimal("19.99"), Decimal("0.1234567890123456789012")]),
    (datetime, [datetime(2030, 1, 2, 3, tzinfo=timezone.utc)]),
    (Path, [Path("/a/b")]),
    (UUID, [UUID(int=7)]),
    (Speed, list(Speed)),
    (Line, [Line(Speed.FAST, date(2030, 1, 2))]),
    (Order, [Order(recipient="a", bcc="b")]),
]


def some_type(dice, depth=0):
    """An annotation, and a function that makes values of it."""
    shape = dice.randrange(6 if depth < 3 else 1)
    if shape == 0:
        hint, values = dice.choice(LEAVES)
        return hint, lambda: dice.choice(values)
    hint, make = some_type(dice, depth + 1)
    return [
        (list[hint], lambda: [make() for _ in range(dice.randrange(3))]),
        (tuple[hint, ...], lambda: (make(), make())),
        (dict[str, hint], lambda: {"a": make()}),
        (dict[int, hint], lambda: {3: make()}),
        (hint | None, lambda: dice.choice([None, make()])),
    ][shape - 1]


def test_a_value_comes_back_from_its_json():
    dice = random.Random(1)
    for _ in range(1000):
        hint, make = some_type(dice)
        value = make()
        assert rebuild(exact(value), hint) == value, hint


def test_a_function_gets_exactly_the_arguments_that_were_ruled_on():
    dice = random.Random(2)
    for _ in range(300):
        hint, make = some_type(dice)

        def function(first: hint, /, *rest, second: hint, **more: hint):
            pass

        tool = Tool(function, "f", ())
        proposed = tool.bind((make(), 1), {"second": make(), "gone": make()})
        edited = tool.bind((make(), 2, 3), {"second": make(), "new": make()})
        tool.conform(proposed, tool.checked(edited))
        assert proposed == edited, hint


def test_an_edit_cannot_reach_an_ignored_parameter():
    tool = Tool(lambda account, **more: None, "f", ["account"])
    with pytest.raises(ValueError, match="does not take"):
        tool.conform(tool.bind(("mine",), {}), {"account": "theirs"})


def test_a_field_that_pydantic_would_hide_is_checked():
    assert exact(Order(recipient="a", bcc="b")) == {"to": "a", "bcc": "b"}


def test_what_json_cannot_hold_is_never_checked_but_can_be_recorded():
    loop, deep = [], []
    loop += [loop, loop]
    for _ in range(5000):
        deep = [deep]
    for value in (float("nan"), 2**64, "\ud800", b"\xff", {1: 1, "1": 2}, object(), loop, deep):
        with pytest.raises(Opaque):
            exact([value])
        assert as_text([value]).startswith("[")
