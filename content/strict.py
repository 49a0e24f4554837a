"""JSON values into attrs classes, strictly, with the place of every fault.

The classes' annotations (see `domain.shapes`) are the schema. Hooks are built on first use.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import islice
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import attrs

from content.invalid import Invalid, Path, fault, nearest, quote, suggest
from domain.shapes import MAX_INT, MAX_LIST, MAX_TEXT, Pattern, Range

_Reader = Callable[[Any], Any]
_T = TypeVar("_T")

RESERVED = frozenset({"__proto__", "constructor", "prototype"})
_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_FAULTS = 1000
"""Past so many in one value, the rest of it is not read."""
_ALIKE = 0.75
"""How like a key a word must be, to be taken for it on no other evidence."""
TAGS = ("type", "op")


def json_name(field_name: str) -> str:
    if field_name.endswith("_version"):  # The pack format's only snake_case keys.
        return field_name
    head, *rest = field_name.split("_")
    return head + "".join(map(str.capitalize, rest))


def read(value: object, shape: type[_T]) -> _T:
    """Build `shape` from a JSON value, or raise `Invalid`."""
    result: _T = reader(cast(Any, shape))(value)
    return result


@cache
def reader(shape: Any) -> _Reader:
    limit = None
    if get_origin(shape) is Annotated:
        shape, limit = get_args(shape)
    origin, args = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        return _union([arg for arg in args if arg is not NoneType])
    if origin is Literal:
        return _one_of(args)
    if origin is tuple:
        return _list(args, limit or Range(0, MAX_LIST))
    if origin is Mapping:
        return _mapping(reader(args[0]), reader(args[1]))
    if shape is str:
        return _pattern(limit) if isinstance(limit, Pattern) else _text(limit or Range(1, MAX_TEXT))
    if shape in (int, float):
        return _number(shape, limit or Range(-MAX_INT))
    if shape is bool:
        return _one_of((True, False))
    if shape is Any:
        return lambda value: value
    return _record(shape)


def _number(kind: type, limit: Range) -> _Reader:
    low, high = limit
    noun = "a whole number" if kind is int else "a number"
    bounds = "" if low == -MAX_INT else f" from {low:,}" + f" to {high:,}" * (high != MAX_INT)

    def read_number(value: Any) -> Any:
        if type(value) in (int, float) and low <= value <= high and kind(value) == value:
            return kind(value)
        huge = type(value) in (int, float) and abs(value) > MAX_INT
        raise fault(f"expected {noun}{bounds}, got {'one too large' if huge else quote(value)}")

    return read_number


def _flag_or_number(value: Any) -> Any:
    if type(value) not in (bool, int, float):
        raise fault(f"expected true, false or a whole number, got {quote(value)}")
    return value if type(value) is bool else reader(int)(value)


def _text(limit: Range) -> _Reader:
    def read_text(value: Any) -> str:
        if type(value) is not str:
            raise fault(f"expected text, got {quote(value)}")
        if limit.low and not value.strip():
            raise fault("the text is blank")
        if len(value) > limit.high:
            raise fault(f"the text has {len(value):,} characters; the limit is {limit.high:,}")
        if value in RESERVED:
            raise fault(f"{quote(value)} is a reserved word")
        if _SURROGATE.search(value):
            raise fault("the text holds half of a surrogate pair")
        return value

    return read_text


def _pattern(pattern: Pattern) -> _Reader:
    matches = re.compile(pattern.regex).fullmatch

    def read_pattern(value: Any) -> str:
        if type(value) is str and matches(value):
            return value
        raise fault(f"expected {pattern.meaning}, got {quote(value)}")

    return read_pattern


def _one_of(options: tuple[Any, ...]) -> _Reader:
    def read_option(value: Any) -> Any:
        for option in options:
            if value == option and isinstance(value, bool) == isinstance(option, bool):
                return option
        is_word = len(options) > 2 and type(value) is type(options[0]) is str
        if is_word and (hint := suggest(value, options)):
            raise fault(f"unknown value {quote(value)}{hint}")
        raise fault(f"expected {' or '.join(map(quote, options))}, got {quote(value)}")

    return read_option


def _gather(
    parts: Iterable[tuple[Any, _Reader, Any]], faults: list[tuple[Path, str]], whole: bool = True
) -> dict[Any, Any]:
    """Read each (key, reader, value), adding to `faults`. Raise them unless all is understood."""
    values = {}
    for key, read_part, value in parts:
        try:
            values[key] = read_part(value)
        except Invalid as error:
            faults += (((key, *path), cause) for path, cause in error.faults)
            if len(faults) >= _MOST_FAULTS:
                raise Invalid(faults) from None
            values[key] = error.meant
            whole = whole and error.meant is not None
    if not whole:
        raise Invalid(faults)
    return values


def _unless(faults: list[tuple[Path, str]], value: _T) -> _T:
    if faults:
        raise Invalid(faults, meant=value)
    return value


def _list(args: tuple[Any, ...], limit: Range) -> _Reader:
    uniform = args[-1] is Ellipsis
    readers = [reader(arg) for arg in args if arg is not Ellipsis]
    low, high = limit if uniform else (len(args), len(args))

    def read_list(value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list | tuple):
            raise fault(f"expected a list, got {quote(value)}")
        if not low <= len(value) <= high:
            wanted = f"{low}" if low == high else f"{low} to {high:,}"
            raise fault(f"expected {wanted} entries, got {len(value):,}")
        parts = ((i, readers[0 if uniform else i], item) for i, item in enumerate(value))
        faults: list[tuple[Path, str]] = []
        return _unless(faults, tuple(_gather(parts, faults).values()))

    return read_list


def _require_object(value: Any) -> None:
    if type(value) is not dict and not isinstance(value, Mapping):
        raise fault(f"expected an object, got {quote(value)}")


def _mapping(read_key: _Reader, read_value: _Reader) -> _Reader:
    def parts(value: Any) -> Iterator[tuple[Any, _Reader, Any]]:
        for key, item in value.items():
            yield key, read_key, key
            yield key, read_value, item

    def read_mapping(value: Any) -> dict[str, Any]:
        _require_object(value)
        faults: list[tuple[Path, str]] = []
        return _unless(faults, _gather(parts(value), faults))

    return read_mapping


def _record(cls: Any) -> _Reader:
    """A class may define `problem()`, to name a fault that involves several of its fields."""
    fields = {json_name(field.name): field for field in attrs.fields(cls)}
    readers = {key: reader(field.type) for key, field in fields.items()}
    required = [key for key, field in fields.items() if field.default is attrs.NOTHING]
    problem = getattr(cls, "problem", None)

    def meant_by(key: object) -> str | None:
        close = nearest(key, fields)
        return close if close is None or close in required else nearest(key, [close], _ALIKE)

    def read_record(value: Any) -> Any:
        _require_object(value)
        faults: list[tuple[Path, str]] = []
        parts = []
        slips: dict[str, str] = {}
        for key, item in value.items():
            if key in readers:
                parts.append((key, readers[key], item))
            elif len(faults) < _MOST_FAULTS:
                faults.append(((str(key),), f"unknown key{suggest(key, fields)}"))
                if (meant := meant_by(key)) and meant not in value and meant not in slips.values():
                    slips[key] = meant
                    parts.append((key, readers[meant], item))
        for key in required:
            if key not in value and key not in slips.values():
                faults.append(((), f"the key {quote(key)} is missing"))
        values = _gather(parts, faults, whole=len(faults) == len(slips))
        record = cls(**{fields[slips.get(key, key)].name: item for key, item in values.items()})
        if problem and (cause := problem(record)):
            raise Invalid([*faults, ((), cause)])
        return _unless(faults, record)

    return read_record


def _union(options: list[Any]) -> _Reader:
    """Classes are told apart by a `type` or `op` tag, or else by the keys that are given."""
    if len(options) == 1:
        return reader(options[0])
    if options == [bool, int]:
        return _flag_or_number
    classes = [option for option in options if attrs.has(option)]
    other = next((option for option in options if option not in classes), None)
    for tag in TAGS:
        if all(tag in attrs.fields_dict(cls) for cls in classes):
            return _tagged(tag, {attrs.fields_dict(cls)[tag].default: cls for cls in classes})
    keys = {cls: {json_name(name) for name in attrs.fields_dict(cls)} for cls in classes}

    def read_nearest(value: Any) -> Any:
        if other and not isinstance(value, Mapping):
            return reader(other)(value)
        _require_object(value)
        cls = max(classes, key=lambda cls: len(keys[cls] & value.keys()))
        if not keys[cls] & value.keys():
            cls = max(classes, key=lambda cls: _likeness(keys[cls], value))
        return reader(cls)(value)

    return read_nearest


def _likeness(keys: set[str], value: Mapping[str, Any]) -> int:
    return sum(nearest(key, keys, _ALIKE) is not None for key in islice(value, 10))


def _tagged(tag: str, classes: Mapping[Any, type]) -> _Reader:
    def read_tagged(value: Any) -> Any:
        _require_object(value)
        key = tag if tag in value else nearest(tag, islice(value, 10), _ALIKE)
        if key is None:
            raise fault(f"the key {quote(tag)} is missing")
        name = value[key]
        if type(name) is not str or name not in classes:
            hint = suggest(name, classes) or f" (one of: {', '.join(classes)})"
            raise fault(f"unknown {tag} {quote(name)}{hint}", key)
        return reader(classes[name])(value)

    return read_tagged
