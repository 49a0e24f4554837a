"""Carrying out what was typed or confirmed in a prompt."""

from domain.errors import EverwhenError
from render import words
from render.ui.menus import Prompt
from replay.moment import Cursor
from replay.playhead import Playhead
from replay.search import find


def answer(playhead: Playhead, prompt: Prompt) -> bool:
    """Says whether it is done. If not, the prompt says why."""
    timeline, text = playhead.timeline, prompt.text.strip()
    try:
        match prompt.kind:
            case "bookmark":
                timeline.bookmark(text, playhead.cursor.seq)
                playhead.say("bookmarked", text)
            case "rename" if text != prompt.subject:
                timeline.rename_branch(prompt.subject, text)
            case "delete":
                timeline.delete_branch(prompt.subject)
            case "find":
                _find(playhead, text)
    except EverwhenError as error:
        prompt.problem = str(error)
        return False
    return True


def _find(playhead: Playhead, condition: str) -> None:
    """The next event at which it holds; failing that, the first."""
    timeline, after = playhead.timeline, playhead.cursor.seq + 1
    event = find(timeline, condition, after) if after <= timeline.seq else None
    event = event or find(timeline, condition)
    if event is None:
        raise EverwhenError(words.NEVER_HOLDS)
    playhead.seek(Cursor(event.seq))
