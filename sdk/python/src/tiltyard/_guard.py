"""The decorator."""

import functools
import inspect
from collections.abc import Callable, Collection, Coroutine
from typing import Any, Literal, ParamSpec, Protocol, TypeVar, overload

from ._channel import TOOLS, Answer, Call, Run
from ._errors import Refused, ResultWithheld, ToolError
from ._http import encode
from ._pace import BLOCKING, CONCURRENT, Pace, finish
from ._task import channel_of, current_task
from ._tool import Tool
from ._values import as_text

P = ParamSpec("P")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


class _GivesText(Protocol):
    @overload
    def __call__(
        self, function: Callable[P, Coroutine[Any, Any, R]], /
    ) -> Callable[P, Coroutine[Any, Any, R | str]]: ...
    @overload
    def __call__(self, function: Callable[P, R], /) -> Callable[P, R | str]: ...


@overload
def guard(
    function: Callable[P, Coroutine[Any, Any, R]], /
) -> Callable[P, Coroutine[Any, Any, R | str]]: ...
@overload
def guard(function: Callable[P, R], /) -> Callable[P, R | str]: ...
@overload
def guard(
    *,
    name: str | None = None,
    on_refusal: Literal["text"] = "text",
    approval_wait: float | None = None,
    ignore: Collection[str] = (),
) -> _GivesText: ...
@overload
def guard(
    *,
    name: str | None = None,
    on_refusal: Literal["raise"],
    approval_wait: float | None = None,
    ignore: Collection[str] = (),
) -> Callable[[F], F]: ...
def guard(
    function: Callable[..., Any] | None = None,
    /,
    *,
    name: str | None = None,
    on_refusal: Literal["text", "raise"] = "text",
    approval_wait: float | None = None,
    ignore: Collection[str] = (),
) -> Any:
    """Has Tiltyard check each call of a tool before it runs, and record what comes of it.

    Put it directly above the function, under any framework's own decorator.

    Args:
        name: The tool's name, where that is not the function's.
        on_refusal: Whether a refusal is returned as text for the model, or raised.
        approval_wait: How many seconds a held call waits for a person.
        ignore: Parameters that the model does not choose. They are neither checked nor recorded.
    """
    if on_refusal not in ("text", "raise"):
        raise ValueError(f'`on_refusal` is "text" or "raise", not {on_refusal!r}')

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        _require_plain(function)
        ignored = [ignore] if isinstance(ignore, str) else ignore
        tool = Tool(function, name or function.__name__, ignored)
        TOOLS[tool.name] = tool

        def attempt(args: tuple[Any, ...], kwargs: dict[str, Any], pace: Pace) -> _Attempt:
            call = Call(tool, args, kwargs, on_refusal == "text", approval_wait)
            return _Attempt(call, pace)

        @functools.wraps(function)
        def blocking(*args: Any, **kwargs: Any) -> object:
            it = attempt(args, kwargs, BLOCKING)
            if isinstance(run := finish(it.begin()), Answer):
                return run.value
            try:
                result = function(*run.args, **run.kwargs)
            except BaseException as error:
                if answer := finish(it.raised(run, error)):
                    return answer.value
                raise
            return finish(it.returned(run, result))

        @functools.wraps(function)
        async def concurrent(*args: Any, **kwargs: Any) -> object:
            it = attempt(args, kwargs, CONCURRENT)
            if isinstance(run := await it.begin(), Answer):
                return run.value
            try:
                result = await function(*run.args, **run.kwargs)
            except BaseException as error:
                if answer := await it.raised(run, error):
                    return answer.value
                raise
            return await it.returned(run, result)

        return concurrent if inspect.iscoroutinefunction(function) else blocking

    return decorate if function is None else decorate(function)


def _require_plain(function: object) -> None:
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        raise TypeError(
            f"@tiltyard.guard takes a function, not a {type(function).__name__}: "
            "put it directly above the `def`, under any other decorator"
        )
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError(f"{function.__name__} yields, but a guarded tool must return its result")


class _Attempt:
    """One call, before and after its function runs."""

    def __init__(self, call: Call, pace: Pace) -> None:
        self._call, self._pace, self._channel = call, pace, channel_of(current_task())

    async def begin(self) -> Run | Answer:
        try:
            return await self._channel.begin(self._call, self._pace)
        except (Refused, ResultWithheld, ToolError) as why:
            return self._tell(why)

    async def returned(self, run: Run, result: object) -> object:
        is_deferred = inspect.isawaitable(result) or inspect.isgenerator(result)
        if is_deferred and self._channel.stops_calls:
            why = f"{self._call.tool.name} returned a {type(result).__name__}, which is no result"
            self._channel.give_up(run, why)
            raise TypeError(f"{why}: put @tiltyard.guard directly above the `def`")
        try:
            if (shown := await self._cut(run, as_text(result), False)) is None:
                return result
            try:
                return shown if isinstance(result, str) else self._call.tool.result_from(shown)
            except ValueError:
                raise ResultWithheld(shown) from None
        except ResultWithheld as why:
            return self._tell(why).value

    async def raised(self, run: Run, error: BaseException) -> Answer | None:
        """None lets the error go on. Frameworks show its text to the model, so it is checked."""
        text = f"{type(error).__name__}: {as_text(error)}"
        if not isinstance(error, Exception):
            self._channel.give_up(run, text)
            return None
        try:
            shown = await self._cut(run, text, True)
        except ResultWithheld as why:
            return self._tell(why)
        return None if shown is None else self._tell(ResultWithheld(shown))

    async def _cut(self, run: Run, text: str, is_error: bool) -> str | None:
        """What is left of the text, if the guard withheld any."""
        shown = await self._channel.complete(run, text, is_error, self._pace)
        return None if shown == text or encode(shown) == encode(text) else shown

    def _tell(self, why: Exception) -> Answer:
        if self._call.takes_text:
            return Answer(str(why))
        raise why from None
