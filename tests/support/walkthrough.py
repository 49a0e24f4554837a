"""The quest of the remaining-time pack, as commands."""

from tests.support.play import DIRECTIONS

# The walk, where `*` ends in a portal; whom to address; and what to choose.
QUEST = [
    ("D6*", "low-deck.door-tag-317", ["record_tag"]),
    ("R3", "ash", ["ask_door_tag", "record_ash"]),
    ("L3 U3* R3 U2 R11 U1", "unit-404.old-record", ["record_index"]),
    ("L5 U8 R2 U3", "n07", ["verify_identity"]),
    ("L9 D17*", "low-deck.door-tag-317", ["pickup_tag"]),
    ("U3* U16", "unit-404.cabinet", ["store_tag"]),
]
TO_BED = ("L11 D8", "unit-404.bed", [])


def commands_of(leg, step_ms):
    walk, target, choices = leg
    commands = []
    for run in walk.split():
        dx, dy = DIRECTIONS[run[0]]
        step = [{"type": "move", "dx": dx, "dy": dy}, {"type": "advance", "ms": step_ms}]
        commands += step * int(run[1:].rstrip("*"))
        if run.endswith("*"):
            commands.pop()
    commands.append({"type": "interact", "target": target})
    return commands + [{"type": "choose", "choice": choice} for choice in choices]
