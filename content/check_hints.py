"""Checks on hints."""

from typing import get_args

from attrs import fields

from content.check_story import check_condition
from content.problems import Spots
from domain.commands import Command
from domain.content import Content


def check_hints(content: Content, spots: Spots) -> None:
    types = [fields(command).type.default for command in get_args(Command)]
    for id_, hint in content.hints.items():
        spot = spots["hint", id_]
        check_condition(spot.at("when"), hint.when, content)
        check_condition(spot.at("ahead"), hint.ahead, content)
        for index, name in enumerate(hint.until):
            spot.at("until", index).refers("command", name, types)
