"""JSON Schemas of the pack files, made from the types that load them.

A schema says what `content.strict` does of a file's shape. Rules that involve several keys or
files are left to `check`.
"""

import ast
import inspect
import json
import sys
from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import attrs

from content import files
from content.meanings import MEANINGS
from content.strict import RESERVED, TAGS, json_name
from content.translations import TranslationFile
from domain.shapes import MAX_INT, MAX_LIST, MAX_TEXT, Pattern, Range
from domain.space.definitions import Map

Schema = dict[str, Any]

KINDS: Mapping[str, Any] = {
    "manifest": files.Manifest,
    "scene": files.SceneFile,
    "map": Map,
    "story": files.StoryFile,
    "npc": files.NpcFile,
    "land": files.LandFile,
    "survey": files.SurveyFile,
    "models": files.ModelFile,
    "assets": files.AssetsFile,
    "translation": TranslationFile,
}


def schema(kind: str) -> Schema:
    """Draft 7, which editors know best."""
    classes: dict[str, Schema] = {}
    shape = KINDS[kind]
    root = _record(shape, classes) if attrs.has(shape) else _schema(shape, classes)
    pointer = {"type": "string", "description": "This file's schema, for an editor."}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"An Everwhen {kind} file",
        **root,
        "properties": {"$schema": pointer, **root.get("properties", {})},
        "definitions": classes,
    }


def schema_files() -> dict[str, bytes]:
    return {f"{kind}.json": json.dumps(schema(kind), indent=2).encode() + b"\n" for kind in KINDS}


def _schema(shape: Any, classes: dict[str, Schema]) -> Schema:
    limit = None
    if get_origin(shape) is Annotated:
        shape, limit = get_args(shape)
    origin, args = get_origin(shape), get_args(shape)
    if origin in (Union, UnionType):
        options = [_schema(arg, classes) for arg in args if arg is not NoneType]
        return {"anyOf": options} if len(options) > 1 else options[0]
    if origin is Literal:
        return {"enum": list(args)}
    if origin is tuple:
        parts = [_schema(arg, classes) for arg in args if arg is not Ellipsis]
        uniform = args[-1] is Ellipsis
        low, high = (limit or Range(0, MAX_LIST)) if uniform else (len(args), len(args))
        items = parts[0] if uniform else parts
        return {"type": "array", "items": items, "minItems": low, "maxItems": high}
    if origin is Mapping:
        keys, values = (_schema(arg, classes) for arg in args)
        return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    if shape is str:
        return _text(limit or Range(1, MAX_TEXT))
    if shape in (int, float):
        low, high = limit or Range(-MAX_INT)
        return {"type": "integer" if shape is int else "number", "minimum": low, "maximum": high}
    if shape is bool:
        return {"type": "boolean"}
    if shape is Any:
        return {}
    name = f"{shape.__module__}.{shape.__name__}"
    if name not in classes:
        classes[name] = _record(shape, classes)
    return {"allOf": [{"$ref": f"#/definitions/{name}"}]}


def _text(limit: Range | Pattern) -> Schema:
    if isinstance(limit, Pattern):
        hint = f"Expected {limit.meaning}."
        return {"type": "string", "pattern": f"^(?:{limit.regex})$", "patternErrorMessage": hint}
    text = {"type": "string", "maxLength": limit.high, "not": {"enum": sorted(RESERVED)}}
    return text | {"pattern": r"\S"} if limit.low else text


def _record(cls: Any, classes: dict[str, Schema]) -> Schema:
    properties, required = {}, []
    for field in attrs.fields(cls):
        key = json_name(field.name)
        part = properties[key] = _schema(field.type, classes)
        if description := _description(cls, field.name):
            part["description"] = description
        if field.default is attrs.NOTHING or key in TAGS:
            required.append(key)
        elif isinstance(field.default, int | float | str) and field.default != "":
            part["default"] = field.default
    about = {"description": " ".join(cls.__doc__.split())} if cls.__doc__ else {}
    return about | {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def _description(cls: type, field: str) -> str | None:
    for owner in cls.__mro__[:-1]:
        name = f"{owner.__name__}.{field}"
        if text := MEANINGS.get(name) or _docstrings(owner.__module__).get(name):
            return text
    return MEANINGS.get(field)


@cache
def _docstrings(module: str) -> dict[str, str]:
    """Those under the fields of a module's classes, by `Class.field`."""
    found = {}
    for cls in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(cls, ast.ClassDef):
            for pair in pairwise(cls.body):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        found[f"{cls.name}.{field}"] = " ".join(text.split())
    return found
