"""Which of the pack's hints is on show. It may depend on rewinds, so it is not in the world."""

from domain.content import Content
from domain.story.cells import CUTSCENE, DIALOGUE
from domain.story.conditions import holds
from domain.story.hints import Hint
from render.body.mourning import death_at
from replay.history import History
from replay.moment import Moment

_MOST_EVENTS = 60
"""More than these between two looks is a jump through time, and not something that was done."""
_FOR_READING = ("journal", "map")


class Coach:
    def __init__(self, history: History) -> None:
        self._history = history
        self._obeyed: set[str] = set()
        self._shown: tuple[Hint, int] | None = None
        """With the event at which it was last looked at."""

    def hint(self, content: Content, moment: Moment) -> Hint | None:
        """The first that applies, and that has not been obeyed since the window opened."""
        self._heed(moment)
        hints = (hint for hint in content.hints.values() if hint.id not in self._obeyed)
        hint = next((hint for hint in hints if self._applies(content, moment, hint)), None)
        self._shown = (hint, moment.seq) if hint else None
        return hint

    def notice(self, panel: str | None) -> None:
        """Opening a panel obeys a hint that only points at it."""
        if self._shown and panel in _FOR_READING and self._shown[0].keys == (panel,):
            self._obeyed.add(self._shown[0].id)

    def _heed(self, moment: Moment) -> None:
        if self._shown is None:
            return
        hint, seq = self._shown
        if hint.until and moment.seq - seq <= _MOST_EVENTS:
            events = map(self._history.event, range(seq + 1, moment.seq + 1))
            if any(event.ok and event.command["type"] in hint.until for event in events):
                self._obeyed.add(hint.id)

    def _applies(self, content: Content, moment: Moment, hint: Hint) -> bool:
        world, history = moment.cells, self._history
        if CUTSCENE in world or death_at(moment) or not holds(content, world, hint.when):
            return False
        if hint.in_dialogue == ("never" if world[DIALOGUE].entity else "only"):
            return False
        if hint.branched and len(history.branches()) < 2:
            return False
        if hint.ahead is None:
            return True
        end = history.at()
        alike = end.content is moment.content
        return alike and moment.seq < end.seq and holds(content, end.cells, hint.ahead)
