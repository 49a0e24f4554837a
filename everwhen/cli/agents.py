"""The JSON Lines mode, in which a program in any language plays."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Option, Typer

from domain.errors import EverwhenError
from everwhen.cli import options as o
from everwhen.cli.output import dumps, event_json, say
from everwhen.cli.playing import script_lines

if TYPE_CHECKING:
    from everwhen.game import Game

app = Typer()

_QUESTIONS = ("observe", "legal")


@app.command()
def agent(
    save: o.Save,
    actor: Annotated[
        str | None, Option("--as", metavar="ID", help="Play this townsperson, not the player.")
    ] = None,
    branch: o.Branch = None,
) -> None:
    """Answer each JSON line on stdin with one on stdout: observe, legal, or a command."""
    from content.invalid import Invalid
    from content.json_text import parse_json
    from events.commands import CommandError
    from replay.agent.casting import wait_for_part

    with o.opened(save, branch, write=True) as game:
        for command in wait_for_part(game.content, lambda: game.world, actor) if actor else ():
            game.execute(command)
        for place, line in script_lines("-"):
            try:
                answer = _answer(game, actor, parse_json(line))
            except (Invalid, CommandError, _NotAllowed) as error:
                cause = str(error).replace("at line 1, ", "at ")
                answer = {"ok": False, "code": "malformed", "error": f"{place}: {cause}"}
            say(dumps(answer), flush=True)
        if actor:
            game.execute({"type": "leavePart", "actor": actor})


class _NotAllowed(EverwhenError):
    pass


def _answer(game: "Game", actor: str | None, request: Any) -> dict[str, Any]:
    from domain.commands import Advance, ConsoleCommand
    from domain.people.commands import PartCommand, Say, Step
    from events.commands import command_json, parse_command
    from replay.agent.perception import perceive
    from replay.agent.report import legal_for, observation, perceived

    content, here = game.content, {"ok": True, "seq": game.seq}
    if isinstance(request, dict) and request.get("type") in _QUESTIONS and len(request) > 1:
        raise _NotAllowed(f"{request['type']} takes no key but type")
    if request == {"type": "observe"}:
        return here | {"observation": observation(content, game.world, actor)}
    if request == {"type": "legal"}:
        return here | {"legal": list(map(command_json, legal_for(content, game.world, actor)))}
    if actor and isinstance(request, dict) and request.get("type") in ("step", "say"):
        request = {"actor": actor, **request}
    command = parse_command(request)
    if actor is None and isinstance(command, ConsoleCommand | PartCommand):
        raise _NotAllowed(f"{command.type} is not among the player's own commands")
    is_theirs = isinstance(command, Step | Say) and command.actor == actor
    if actor and not (is_theirs or isinstance(command, Advance)):
        raise _NotAllowed(f"{actor} can only step, say and advance")
    event = game.execute(command)
    facts = perceived(event.facts, perceive(content, game.world, actor), actor)
    return event_json(event) | {
        "facts": facts,
        "observation": observation(content, game.world, actor),
    }
