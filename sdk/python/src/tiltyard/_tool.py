"""A Python function as a tool: its schema, and its arguments as the guard sees them."""

import functools
import inspect
import json
from collections.abc import Callable, Collection, Mapping
from inspect import BoundArguments, Parameter
from types import SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from ._http import Json
from ._schema import schema_of
from ._values import Opaque, alternatives, exact, rebuild, same, sketch

# What frameworks pass to a tool beside the model's arguments.
FRAMEWORK_CONTEXTS = {
    ("agents", "RunContextWrapper"),
    ("langchain_core", "BaseRunManager"),
    ("langchain_core", "InjectedToolArg"),
    ("langchain_core", "RunnableConfig"),
    ("langgraph", "ToolRuntime"),
}


class Tool:
    def __init__(self, function: Callable[..., Any], name: str, ignore: Collection[str]) -> None:
        self.name = name
        self._function = function
        self._signature = inspect.signature(function)
        parameters = list(self._signature.parameters)
        if unknown := sorted(set(ignore) - set(parameters)):
            raise TypeError(f"{name} has no parameter `{unknown[0]}` to ignore")
        self._ignored = {*ignore, *({"self", "cls"} & set(parameters[:1]))}

    # Annotations are read on first use, when all that they name has been defined.
    @functools.cached_property
    def _hints(self) -> dict[str, Any]:
        written = {name: each.annotation for name, each in self._signature.parameters.items()}
        written["return"] = self._signature.return_annotation
        scope = getattr(inspect.unwrap(self._function), "__globals__", {})
        return {name: _resolve(annotation, scope) for name, annotation in written.items()}

    @functools.cached_property
    def _parameters(self) -> dict[str, Parameter]:
        """Those that the model fills in."""
        return {
            name: parameter
            for name, parameter in self._signature.parameters.items()
            if name not in self._ignored and not _is_context(self._hints[name])
        }

    @functools.cached_property
    def spec(self) -> Json:
        properties, required, takes_any = {}, [], False
        for name, parameter in self._parameters.items():
            if parameter.kind is Parameter.VAR_KEYWORD:
                takes_any = True
            elif parameter.kind is Parameter.VAR_POSITIONAL:
                properties[name] = {"type": "array"}
            else:
                properties[name] = schema_of(self._hints[name])
                required += [name] if parameter.default is Parameter.empty else []
        schema = {"properties": properties, "required": required, "additionalProperties": takes_any}
        description = inspect.getdoc(self._function) or ""
        return {
            "name": self.name,
            "description": description,
            "parameters": {"type": "object", **schema},
        }

    def bind(self, args: tuple[Any, ...], kwargs: Mapping[str, Any]) -> BoundArguments:
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        return bound

    def sketched(self, bound: BoundArguments) -> dict[str, Json]:
        return {name: sketch(value) for name, value in self._named(bound).items()}

    def checked(self, bound: BoundArguments) -> dict[str, Json]:
        """Raises Opaque unless this is all that the function will get from the model."""
        arguments = {}
        for name, value in self._named(bound).items():
            try:
                arguments[name] = exact(value)
            except Opaque as why:
                # A marker such as `object()` for "not given" says nothing.
                if not self._is_default(name, value):
                    raise Opaque(f"its argument `{name}` cannot be checked: {why}") from None
        return arguments

    def has_default(self, name: str, value: Json) -> bool:
        default = self._parameters[name].default if name in self._parameters else Parameter.empty
        return default is not Parameter.empty and same(sketch(default), value)

    def _is_default(self, name: str, value: object) -> bool:
        return name in self._parameters and value is self._parameters[name].default

    def conform(self, bound: BoundArguments, ruled: dict[str, Json]) -> None:
        """Makes the arguments those that were ruled on. Raises ValueError if they cannot be."""
        present = self.checked(bound)
        if same(present, ruled):
            return

        def value_of(name: str, before: object, hint: Any) -> object:
            if name in present and same(present[name], ruled[name]):
                return before
            if hint is not Any:
                return rebuild(ruled[name], hint)
            return rebuild(ruled[name], type(before) | object)

        for name, parameter in self._parameters.items():
            before, hint = bound.arguments[name], self._hints[name]
            if parameter.kind is Parameter.VAR_KEYWORD:
                extra = ruled.keys() - self._signature.parameters.keys()
                bound.arguments[name] = {key: value_of(key, before.get(key), hint) for key in extra}
            elif parameter.kind is Parameter.VAR_POSITIONAL:
                bound.arguments[name] = value_of(name, before, tuple) if name in ruled else ()
            elif name in ruled:
                bound.arguments[name] = value_of(name, before, hint)
            elif parameter.default is not Parameter.empty:
                bound.arguments[name] = parameter.default
        # A null and an argument that is left out are the same where the default is None.
        wanted = {name: value for name, value in ruled.items() if not self._is_unset(name, value)}
        if not same(self.checked(bound), wanted):
            raise ValueError("they leave out an argument, or hold one that it does not take")

    def result_from(self, text: str) -> object:
        """What the function would have returned for this. Raises ValueError if it could not."""
        hint = self._hints["return"]
        try:
            value = json.loads(text)
        except ValueError:
            return rebuild(text, hint)
        takes_text = any(each in (str, Any) for each in alternatives(hint))
        is_text = hint is str or (takes_text and not isinstance(value, dict | list))
        try:
            return text if is_text else rebuild(value, hint)
        except ValueError:
            return rebuild(text, hint)

    def _named(self, bound: BoundArguments) -> dict[str, object]:
        named: dict[str, object] = {}
        for name, parameter in self._parameters.items():
            value = bound.arguments[name]
            if parameter.kind is Parameter.VAR_KEYWORD:
                if twice := sorted(named.keys() & value.keys()):
                    raise Opaque(f"it has two arguments called `{twice[0]}`")
                named |= value
            elif not self._is_unset(name, value):
                named[name] = value
        return named

    def _is_unset(self, name: str, value: object) -> bool:
        return value is None and self._is_default(name, value)


def _resolve(annotation: Any, scope: dict[str, Any]) -> Any:
    if annotation is Parameter.empty:
        return Any
    try:
        holder = SimpleNamespace(__annotations__={"it": annotation})
        return get_type_hints(holder, scope, include_extras=True)["it"]
    # A name that is imported only for type checkers, say.
    except Exception:
        return Any


def _is_context(hint: Any) -> bool:
    metadata = get_args(hint)[1:] if get_origin(hint) is Annotated else ()
    marks = [mark if isinstance(mark, type) else type(mark) for mark in metadata]
    kinds = [get_origin(each) or each for each in alternatives(hint)]
    return any(
        (base.__module__.partition(".")[0], base.__name__) in FRAMEWORK_CONTEXTS
        for kind in marks + kinds
        for base in getattr(kind, "__mro__", ())
    )
