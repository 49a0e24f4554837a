"""A fighter's fall, what it leaves behind, and the player's getting up again."""

from attrs import evolve

from domain.chance import draw
from domain.combat.cells import (
    FRAY,
    UNTRIED,
    YOU,
    Fighter,
    Fray,
    body_key,
    fighter_key,
    monster_kind,
    wounds_key,
)
from domain.combat.loadout import has_body
from domain.combat.roster import rules_of, schedule
from domain.combat.shoving import stand_still
from domain.draft import Draft
from domain.missiles.ailments import cure
from domain.monsters.cells import brain_key
from domain.monsters.dens import vacate
from domain.space.cells import STEERING, Actor
from domain.story.tasks import announce
from domain.things.holdings import lay_down
from domain.things.minting import mint

CORPSE_MS = 3000
_STREAM = "drops"


def fall(draft: Draft, id_: str) -> None:
    combat = rules_of(draft.content)
    stand_still(draft, id_)
    cure(draft, id_)
    rank = draft.get(fighter_key(id_), UNTRIED).rank
    draft[fighter_key(id_)] = Fighter(rank)
    if id_ != YOU:
        fray: Fray = draft[FRAY]
        living = tuple(other for other in fray.living if other != id_)
        draft[FRAY] = evolve(fray, living=living, fallen=(*fray.fallen, id_))
        schedule(draft, draft.now + CORPSE_MS, id_)
        vacate(draft, draft[brain_key(id_)].den, slain=True)
        announce(draft, "monster.killed", monsterId=monster_kind(id_), rank=rank)
        _drop_loot(draft, id_, rolls=1 if rank == combat.kinds[monster_kind(id_)].rank else 2)
    elif not has_body(draft.content, YOU):
        del draft[STEERING]
        draft.report("player.fallen")
        if combat.revive_seconds:
            schedule(draft, draft.now + combat.revive_seconds * 1000, YOU)


def get_up(draft: Draft) -> None:
    del draft[wounds_key(YOU)], draft[fighter_key(YOU)]
    draft.report("player.risen")


def _drop_loot(draft: Draft, id_: str, rolls: int) -> None:
    actor: Actor = draft[body_key(id_)]
    for loot in rules_of(draft.content).loot.get(monster_kind(id_), ()) * rolls:
        spread = (loot.most or loot.least) - loot.least + 1
        extra, luck = divmod(draw(draft, _STREAM, spread * 100), 100)
        if luck < loot.chance:
            for item, count in mint(draft, loot.item, loot.least + extra):
                lay_down(draft, actor.scene, actor.tile, item.id, count)
            draft.report("loot.dropped", itemId=loot.item, quantity=loot.least + extra)
