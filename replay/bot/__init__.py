"""A bot that plays: it follows the quests, explores, trades, rests, and blunders now and then."""

from collections.abc import Callable

from domain.body.api import is_dead
from domain.clock.cells import CLOCK
from domain.content import Content
from domain.story.cells import CUTSCENE, task_key
from domain.story.conditions import current_step, holds
from domain.story.definitions import Condition, HasLife, Task
from domain.world import World
from replay.bot import fighting, surviving
from replay.bot.deeds import work_at
from replay.bot.mind import Mind
from replay.bot.mind import Plan as Plan
from replay.bot.needs import meet
from replay.bot.pastimes import come_to_rest, pastime

_PATIENCE = 3
"""How many other things the bot does after getting nowhere with a quest."""
_MOST_ERRANDS = 10
"""For one aim, counting those that only clear the way for it."""


class Bot:
    """`look` gives the game as it is now. Run each command before asking for the next.

    Other commands may be run in between: the bot loses its way, and then finds it again.
    """

    def __init__(self, look: Callable[[], tuple[Content, World]], seed: int | str) -> None:
        self._me = Mind(look, seed)

    def commands(self) -> Plan:
        """Endless. A fight breaks into any plan, and a death ends it."""
        while True:
            plan = self._live()
            while not is_dead(self._me.world):
                if fighting.is_beset(self._me):
                    yield from fighting.do_battle(self._me)
                if not is_dead(self._me.world):
                    yield next(plan)
            yield from surviving.come_back(self._me)

    def _live(self) -> Plan:
        me = self._me
        while True:
            yield from come_to_rest(me)
            yield from self._stay_alive()
            me.in_earnest = False
            for errand in surviving.errands(me):
                yield from self._errand(errand, lambda: False)
            stuck = True
            if task := self._next_task():
                before = me.world[task_key(task.id)]
                yield from self._pursue(task)
                stuck = me.world[task_key(task.id)] == before
            me.in_earnest = False
            for _ in range(_PATIENCE if stuck else me.random.randrange(2)):
                yield from self._errand(pastime(me), lambda: False)
                yield me.pause(200, 900)

    def _next_task(self) -> Task | None:
        """Mostly one under way, and otherwise one that has yet to start."""
        me, world = self._me, self._me.world
        tasks = me.content.tasks.values()
        open_ = [task for task in tasks if current_step(world, task)]
        if not open_ or me.random.random() < 0.1:
            open_ += [task for task in tasks if not world[task_key(task.id)].active]
        return me.random.choice(open_) if open_ else None

    def _pursue(self, task: Task) -> Plan:
        me, key = self._me, task_key(task.id)
        before, step = me.world[key], current_step(me.world, task)
        yield from self._strive(
            lambda: work_at(me, step, before.seen) if step else meet(me, task.trigger),
            lambda: me.world[key] != before,
        )

    def _stay_alive(self) -> Plan:
        me = self._me
        enough = HasLife(life_at_least=me.content.clock.initial_balance_seconds // 2)
        for _ in range(_MOST_ERRANDS):
            before = me.world[CLOCK].balance
            if not me.is_mortal or holds(me.content, me.world, enough):
                return
            yield from self._strive(lambda: meet(me, enough), lambda: False)
            if me.world[CLOCK].balance <= before:
                return

    def _strive(self, attempt: Callable[[], Plan], done: Callable[[], bool]) -> Plan:
        """Make an attempt. If something is lacking for it, see to that, and attempt it again."""
        me, lacking = self._me, list[Condition]()
        me.in_earnest = True
        for _ in range(_MOST_ERRANDS):
            yield from self._errand(meet(me, lacking[-1]) if lacking else attempt(), done)
            if done() or me.lacks in lacking or not (me.lacks or lacking):
                return
            if me.lacks:
                lacking.append(me.lacks)
            else:
                lacking.pop()

    def _errand(self, plan: Plan, done: Callable[[], bool]) -> Plan:
        """Follow a plan from rest, until it is needless or a cutscene breaks in."""
        yield from come_to_rest(self._me)
        self._me.lacks = None
        if done():
            return
        for command in plan:
            yield command
            if done() or self._me.world.get(CUTSCENE):
                return
