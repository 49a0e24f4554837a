"""What may be chosen for a new game, and the commands that bring it about."""

from typing import NamedTuple

from domain.climate.definitions import SEASONS
from domain.commands import Command
from domain.content import Content
from domain.errors import EverwhenError
from domain.reduce import first_world, reduce
from domain.world import World
from events.commands import CommandError, parse_command
from replay.tip import check_seed


class Wishes(NamedTuple):
    """What is left out is as the pack has it."""

    seed: int = 0
    season: str | None = None
    template: str | None = None

    def commands(self) -> list[Command]:
        if self.season is not None and self.season not in SEASONS:
            raise CommandError(f"A season is one of {', '.join(SEASONS)}, not {self.season!r}.")
        asked = [{"type": "setTemplate", "template": self.template}] * (self.template is not None)
        asked += [{"type": "setSeason", "season": self.season}] * (self.season is not None)
        return list(map(parse_command, asked))

    def world(self, content: Content) -> World:
        """With no save. It raises if the pack cannot grant them."""
        check_seed(self.seed)
        world = first_world(content, self.seed)
        for command in self.commands():
            outcome = reduce(content, world, command)
            if outcome.refusal:
                raise EverwhenError(outcome.refusal.message)
            world = outcome.world
        return world
