"""Python values as the JSON that the guard reads, and back."""

import dataclasses
import json
import math
import sys
import types
from collections.abc import Mapping, Sequence, Set
from datetime import date, time
from decimal import Decimal
from enum import Enum
from ipaddress import IPv4Address, IPv6Address
from pathlib import PurePath
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints
from uuid import UUID

from ._http import Json

# The server's limit is 64, and a request puts a few levels around each value.
MOST_LEVELS = 56
WRITTEN_AS_TEXT = (PurePath, UUID, IPv4Address, IPv6Address)


class Opaque(ValueError):
    """JSON cannot say all that this value holds."""


def exact(value: object) -> Json:
    """For a value that is to be checked: nothing of it may be left out."""
    return _convert(value, (), is_exact=True)


def sketch(value: object) -> Json:
    """For a value that is only recorded: whatever JSON cannot say is given as it prints."""
    return _convert(value, (), is_exact=False)


def as_text(value: object) -> str:
    plain = sketch(value)
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def same(one: Json, other: Json) -> bool:
    """Like `==`, but `true` is not 1."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(same(one[key], other[key]) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and bool(one == other)


def _convert(value: object, within: tuple[int, ...], is_exact: bool) -> Json:
    try:
        if id(value) in within or len(within) > MOST_LEVELS:
            raise Opaque(f"it holds itself, or is more than {MOST_LEVELS} levels deep")
        inner = (*within, id(value))
        match parts := _parts(value, is_exact):
            case dict():
                return {key: _convert(part, inner, is_exact) for key, part in parts.items()}
            case list():
                return [_convert(part, inner, is_exact) for part in parts]
        return parts
    except Exception:
        if is_exact:
            raise
    try:
        return str(value)
    except Exception:
        return f"<{type(value).__name__}>"


def _parts(value: Any, is_exact: bool) -> object:
    """One level of the conversion: a JSON scalar, or a list or dict of Python values."""
    match value:
        case Enum():
            return _parts(value.value, is_exact)
        case None | bool():
            return value
        case str():
            if (
                is_exact
                and not value.isascii()
                and value.encode(errors="replace").decode() != value
            ):
                raise Opaque("it is not valid Unicode")
            return value
        case int() if -(2**63) <= value < 2**64:
            return value
        case float() if math.isfinite(value):
            return value
        case int() | float():
            raise Opaque("it is a number too large for JSON, or none")
        case Decimal():
            # A policy can compare and add up only numbers.
            is_a_number = value.is_finite() and Decimal(repr(float(value))) == value
            return float(value) if is_a_number else str(value)
        case date() | time():
            return value.isoformat()
        case bytes() | bytearray():
            try:
                return value.decode()
            except UnicodeDecodeError:
                raise Opaque("it holds bytes that are not UTF-8") from None
        case Mapping():
            fields = {_key(key, is_exact): field for key, field in value.items()}
            if len(fields) < len(value):
                raise Opaque("two of its keys are the same as text")
            return fields
        case Sequence() | Set():
            return list(value)
    if isinstance(value, WRITTEN_AS_TEXT + _pydantic("AnyUrl")):
        return str(value)
    if isinstance(value, _pydantic("RootModel")):
        return _parts(value.root, is_exact)
    if isinstance(value, _pydantic("BaseModel")):
        # `model_dump` would leave out excluded fields, which the tool can still read.
        return {**vars(value), **(getattr(value, "model_extra", None) or {})}
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    raise Opaque(f"it holds a {type(value).__name__}, which has no form in JSON")


def _key(key: object, is_exact: bool) -> str:
    plain = _convert(key, (), is_exact)
    return plain if isinstance(plain, str) else json.dumps(plain)


def _pydantic(name: str) -> tuple[type[Any], ...]:
    """The class, if the program uses pydantic."""
    found = getattr(sys.modules.get("pydantic"), name, None)
    return (found,) if isinstance(found, type) else ()


def alternatives(hint: Any) -> list[Any]:
    """The types that an annotation allows, less their metadata."""
    if get_origin(hint) is Annotated:
        return alternatives(get_args(hint)[0])
    if get_origin(hint) in (Union, types.UnionType):
        return [each for member in get_args(hint) for each in alternatives(member)]
    return [type(None) if hint is None else hint]


def rebuild(value: Json, hint: Any) -> Any:
    """The Python value that the annotation calls for. Raises ValueError if there is none."""
    for alternative in alternatives(hint):
        try:
            return _rebuild(value, get_origin(alternative) or alternative, get_args(alternative))
        # Users' own constructors and validators run here.
        except Exception:
            continue
    raise ValueError(f"it does not fit {getattr(hint, '__name__', hint)}")


def _rebuild(value: Json, kind: Any, inner: tuple[Any, ...]) -> Any:
    if kind is Any or not isinstance(kind, type):
        return value
    make: Any = kind
    if issubclass(kind, _pydantic("BaseModel")):
        if isinstance(value, dict):
            aliases = {name: field.alias for name, field in make.model_fields.items()}
            value = {aliases.get(name) or name: field for name, field in value.items()}
        return make.model_validate(value)
    if issubclass(kind, Enum):
        return kind(value)
    match value:
        case dict() if dataclasses.is_dataclass(kind):
            hints = get_type_hints(kind)
            return kind(**{name: rebuild(field, hints[name]) for name, field in value.items()})
        case dict() if issubclass(kind, Mapping):
            keys, fields = inner if len(inner) == 2 else (Any, Any)
            return {
                int(key) if keys is int else rebuild(key, keys): rebuild(field, fields)
                for key, field in value.items()
            }
        case list() if kind is tuple and inner and inner[-1] is not ...:
            return tuple(rebuild(item, hint) for item, hint in zip(value, inner, strict=True))
        case list() if kind in (tuple, set, frozenset, Set) or issubclass(list, kind):
            items = [rebuild(item, inner[0] if inner else Any) for item in value]
            return items if isinstance(items, kind) else (set if kind is Set else make)(items)
        case str() | int() | float() if kind is Decimal:
            return Decimal(str(value))
        case str() if issubclass(kind, date | time):
            return kind.fromisoformat(value.replace("Z", "+00:00"))
        case str() if issubclass(kind, WRITTEN_AS_TEXT + _pydantic("AnyUrl")):
            return make(value)
        case str() if kind in (bytes, bytearray):
            return make(value.encode())
    if isinstance(value, kind) or (kind is float and isinstance(value, int)):
        return value
    raise ValueError
