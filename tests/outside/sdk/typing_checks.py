"""For mypy alone: a guarded tool keeps its parameters, and its result says that it may be text."""

import tiltyard
from typing_extensions import assert_type


@tiltyard.guard
def plain(number: int) -> int:
    return number


@tiltyard.guard(name="other")
async def named(number: int) -> int:
    return number


@tiltyard.guard(on_refusal="raise")
def raising(number: int) -> int:
    return number


async def check() -> None:
    assert_type(plain(number=1), int | str)
    assert_type(await named(1), int | str)
    assert_type(raising(1), int)
    plain("one")  # type: ignore[arg-type]
