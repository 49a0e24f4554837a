"""The console's controls: running a line, its history, and completion."""

import shlex
from itertools import takewhile

from domain.content import Content
from render import words
from render.town.grammar import USAGE, Mistyped, names, parse
from render.ui.menus import Action, Console, Menus
from replay.playhead import Playhead

_MOST_LINES = 200
_MOST_NAMES = 30


def do(playhead: Playhead, menus: Menus, action: Action) -> bool:
    """Says whether the action was the console's."""
    console = menus.console
    match action:
        case Action("cancel"):
            menus.panel = None
        case Action("submit"):
            line, console.text, console.recalled = console.text.strip(), "", 0
            if line:
                console.history = [*(old for old in console.history if old != line), line]
                _run(playhead, console, line)
        case Action("recall", way):
            console.recalled = max(0, min(console.recalled + way, len(console.history)))
            console.text = console.history[-console.recalled] if console.recalled else ""
        case Action("complete"):
            _complete(playhead.moment.content, console)
        case _:
            return False
    del console.log[:-_MOST_LINES]
    return True


def _run(playhead: Playhead, console: Console, line: str) -> None:
    moment = playhead.moment
    try:
        command = parse(moment.content, moment.cells, line)
    except Mistyped as error:
        console.log.append((line, str(error), True))
        return
    if command is None:
        console.log += [(usage, words.CONSOLE_HELP[name], False) for name, usage in USAGE.items()]
    elif refusal := playhead.attempt(command):
        console.log.append((line, words.refusal(moment.content, refusal), True))
    elif playhead.moment.seq == moment.seq:
        reason = words.REMARKS["readonly"][1] if playhead.timeline.readonly else words.REFUSED
        console.log.append((line, reason, True))
    else:
        console.log.append((line, words.CONSOLE["done"].format(seq=playhead.moment.seq), False))


def _complete(content: Content, console: Console) -> None:
    """As far as all the names that fit agree. If there are several, they are listed."""
    head, space, start = console.text.rpartition(" ")
    fitting = [name for name in names(content, head.split())[1] if name.startswith(start)]
    if len(fitting) == 1:
        name = shlex.quote(fitting[0]) if " " in fitting[0] else fitting[0]
        console.text = f"{head}{space}{name} "
    elif fitting:
        shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*fitting, strict=False))
        console.text = head + space + "".join(letters[0] for letters in shared)
        more = ["…"] * (len(fitting) > _MOST_NAMES)
        console.log.append((console.text, "  ".join(fitting[:_MOST_NAMES] + more), False))
