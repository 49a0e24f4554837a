"""What the body's effects do, and whether its conditions hold."""

from domain.body import language as say
from domain.body.api import afflict, cure, heal, hurt
from domain.body.cells import FULL, POINT, TENTH, WARMTH_KEYS, WETNESS, need_key
from domain.body.gauges import level, put
from domain.body.living import is_alive, set_posture
from domain.chance import draw
from domain.draft import Draft
from domain.space.cells import SEATED


def affect(draft: Draft, effect: say.BodyEffect) -> None:
    rules = draft.content.survival
    if rules is None or not is_alive(draft):
        return
    match effect:
        case say.Eat():
            _top_up(draft, need_key("food"), effect.amount)
        case say.Drink():
            _top_up(draft, need_key("water"), effect.amount)
        case say.Refresh():
            _top_up(draft, need_key("energy"), effect.amount)
        case say.Soak():
            _top_up(draft, WETNESS, effect.amount)
        case say.Warm():
            for key in WARMTH_KEYS.values():
                now = level(draft, key)
                low, high = sorted((now, rules.warmth.normal * TENTH))
                put(draft, key, max(low, min(high, now + effect.tenths * TENTH)))
        case say.Repose():
            set_posture(draft, "" if draft.get(SEATED) else "rest")
        case say.Hurt():
            hurt(draft, effect.part, effect.points * POINT, effect.cause)
        case say.Heal():
            heal(draft, effect.part, effect.points * POINT)
        case say.Afflict():
            if effect.chance == 100 or draw(draft, "body", 100) < effect.chance:
                afflict(draft, effect.ailment, effect.part)
        case say.Cure():
            cure(draft, effect.ailment)


def _top_up(draft: Draft, key: str, per_cent: int) -> None:
    put(draft, key, max(0, min(FULL, level(draft, key) + per_cent * FULL // 100)))
