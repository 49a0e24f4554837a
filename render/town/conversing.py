"""The controls of a conversation."""

from domain.commands import Choose, CloseDialogue
from render.frame import Conversation, Option
from render.town.talk import Reply, replies
from render.ui.menus import Action, Menus
from replay.playhead import Playhead

_SLEEP_HOURS = 8


def do_in_talk(
    playhead: Playhead, menus: Menus, talk: Conversation, action: Action, over: Action | None
) -> None:
    """`over` is what the mouse points at. The row after the last reply leaves."""
    offered = replies(playhead.moment.content, playhead.moment.cells, talk)
    reading, rows = menus.reading(talk.revision), len(offered) + 1

    def choose(index: int) -> None:
        _choose(playhead, menus, talk, offered[index] if index < len(offered) else None)

    if action.name == "wheel":
        in_list = reading.pages == 1 or (over is not None and over.name == "choose")
        action = Action("leaf" if in_list else "across", action.value)
    match action:
        case Action("down", way):
            reading.selected, reading.pointed = (reading.selected + way) % rows, True
        case Action("leaf", way):
            reading.selected = max(0, min(reading.selected + way, rows - 1))
            reading.pointed = True
        case Action("across", way):
            reading.page += way
        case Action("confirm") if reading.page < reading.pages - 1 and not reading.pointed:
            reading.page += 1
        case Action("confirm"):
            choose(reading.selected)
        case Action("choose", index):
            choose(index)
        case Action("pick", index) if index < len(offered):
            choose(index)
        case Action("close"):
            playhead.act(CloseDialogue())


def _choose(playhead: Playhead, menus: Menus, talk: Conversation, reply: Reply | None) -> None:
    match reply.leads_to if reply else CloseDialogue():
        case Option(id_, _, needs_hours) if needs_hours:
            menus.ask_hours(id_, _SLEEP_HOURS)
        case Option(id_):
            playhead.act(Choose(id_, talk.revision))
        case "shop" | "bag" as panel:
            menus.selling, menus.quantity = False, 1
            menus.toggle(panel)
        case command:
            playhead.act(command)
