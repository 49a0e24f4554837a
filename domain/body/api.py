"""What other systems may ask of the player's body, and do to it. Amounts are 256ths of a point.

Without a body, or once it is dead, what would change it does nothing.
"""

from domain.body.ailments import afflict as afflict
from domain.body.ailments import cure as cure
from domain.body.cells import BODY, DEATH, HEALTH_KEYS, POINT, Body
from domain.body.gauges import level, put
from domain.body.language import LEGS, Part
from domain.body.living import die, is_alive, set_posture, wake
from domain.body.vitals import health as health
from domain.content import Content
from domain.draft import Cells, Draft

_WHOLE = Body()


def has_body(content: Content) -> bool:
    return content.survival is not None


def is_dead(cells: Cells) -> bool:
    return cells.get(DEATH) is not None


def legs(content: Content, cells: Cells) -> int:
    """Per cent of full speed."""
    return int(cells.get(BODY, _WHOLE).legs) if content.survival else 100


def arms(content: Content, cells: Cells) -> int:
    """Per cent of full strength."""
    return int(cells.get(BODY, _WHOLE).arms) if content.survival else 100


def hurt(draft: Draft, part: Part | None, amount: int, cause: str) -> None:
    """What one part cannot take, or all of it if none is named, is shared among them."""
    rules = draft.content.survival
    if rules is None or amount <= 0 or not is_alive(draft):
        return
    left = {name: level(draft, key) for name, key in HEALTH_KEYS.items()}
    rest = amount
    if part:
        taken = min(left[part], rest)
        left[part], rest = left[part] - taken, rest - taken
    for done, name in enumerate(sorted(left, key=left.__getitem__)):
        taken = min(left[name], rest // (len(left) - done))
        left[name], rest = left[name] - taken, rest - taken
    for name, value in left.items():
        put(draft, HEALTH_KEYS[name], value)
    draft.report("body.hurt", part=part or "", amount=amount, cause=cause)
    wake(draft, "hurt")
    set_posture(draft, "")
    if not any(left.values()):
        die(draft, cause)
    elif part and amount * 100 >= rules.health.trauma * rules.health.points * POINT:
        afflict(draft, "trauma", part)


def fall(draft: Draft, blocks: int) -> None:
    if rules := draft.content.survival:
        for leg in LEGS:
            hurt(draft, leg, (blocks - rules.health.safe_fall) * rules.health.fall * POINT, "fall")


def heal(draft: Draft, part: Part | None, amount: int) -> None:
    """If no part is named, the worst hurt come first."""
    rules = draft.content.survival
    if rules is None or amount <= 0 or not is_alive(draft):
        return
    keys = [HEALTH_KEYS[part]] if part else list(HEALTH_KEYS.values())
    values = sorted(level(draft, key) for key in keys)
    # The level to which the amount would fill the lowest parts, were it water.
    line = min((amount + sum(values[:count])) // count for count in range(1, len(values) + 1))
    for key in keys:
        put(draft, key, max(level(draft, key), min(line, rules.health.points * POINT)))
