"""What an actor perceives and may do, in plain values and the pack's own words."""

from collections.abc import Iterable
from typing import Any

from domain import commands as do
from domain.clock.cells import CLOCK, TIME
from domain.content import Content
from domain.legal import legal_commands
from domain.people.cells import Part, part_key
from domain.people.commands import Say
from domain.space.cells import PLAYER
from domain.story.cells import CUTSCENE, DIALOGUE, task_key
from domain.story.conditions import current_step
from domain.story.dialogue import line, offered
from domain.things.cells import CLUES, carried, shop_key
from domain.world import Fact, World
from replay import vitals
from replay.agent.actions import open_actions
from replay.agent.perception import POOLS, RADIUS, Seen, Sight, perceive, pools
from replay.fields import plain_fact

_MARKS = " .~#"
"""By the kind of ground."""
_UNPERCEIVED = frozenset({"var.set", "shop.restocked", "chunk.visited"})


def legal_for(content: Content, world: World, actor_id: str | None) -> list[do.Command]:
    if actor_id is None:
        return legal_commands(content, world)
    return [*open_actions(content, world, actor_id, None).values(), Say(actor_id, "Hello.")]


def perceived(facts: Iterable[Fact], sight: Sight, actor_id: str | None) -> list[dict[str, Any]]:
    """A fact that names someone is known to those who see them, and any other to the player."""
    known = {actor_id, *(one.id for one in sight.others)}

    def is_known(fact: Fact) -> bool:
        who = fact.get("entityId")
        return fact.event not in _UNPERCEIVED and (who in known if who else actor_id is None)

    return [plain_fact(fact) for fact in facts if is_known(fact)]


def observation(content: Content, world: World, actor_id: str | None) -> dict[str, Any]:
    sight = perceive(content, world, actor_id)
    (x, y), scene = sight.actor.tile, content.scenes.get(sight.actor.scene)
    rows = [[_MARKS[kind] for kind in row] for row in sight.ground.tolist()]
    rows[RADIUS][RADIUS] = "@"
    seen = [_described(content, world, one) for one in sight.others]
    for row, column in zip(*sight.things.nonzero(), strict=True):
        assert content.land is not None
        thing = content.land.things[sight.things[row, column] - 1]
        at = [x + int(column) - RADIUS, y + int(row) - RADIUS]
        seen.append({"kind": "thing", "id": thing.id, "name": thing.name, "position": at})
    shared = {
        "time_ms": world[TIME].ms,
        "story_time": world[CLOCK].story_time,
        "scene": scene and scene.id,
        "position": [x, y],
        "facing": sight.actor.facing,
        "map": ["".join(row) for row in rows],
        "seen": seen,
    }
    if actor_id is None:
        return shared | _the_players_own(content, world)
    return shared | {"addressed": world[DIALOGUE].entity == actor_id}


def _described(content: Content, world: World, one: Seen) -> dict[str, Any]:
    kinds = content.combat.kinds if content.combat else {}
    named: Any = {"item": content.items, "monster": kinds}.get(one.kind, content.entities)
    name = "The player" if one.kind == "player" else named[one.id].name
    said = world.get(part_key(one.id), Part()).said if one.kind == "person" else ""
    found = {"kind": one.kind, "id": one.id, "name": name, "position": list(one.tile)}
    return found | {"said": said} if said else found


def _the_players_own(content: Content, world: World) -> dict[str, Any]:
    steps = ((task, current_step(world, task)) for task in content.tasks.values())
    return {
        "balance": world[CLOCK].balance,
        "moving": world[PLAYER].motion is not None,
        "in_cutscene": world.get(CUTSCENE) is not None,
        "body": vitals.summary(world, world[TIME].ms),
        "shares": dict(zip(POOLS, pools(content, world), strict=True)),
        "inventory": carried(world),
        "clues": [content.clues[id_].text for id_ in world[CLUES].known],
        "tasks": [
            {"id": t.id, "title": t.title, "step": s.text, "count": world[task_key(t.id)].count}
            for t, s in steps
            if s
        ],
        "dialogue": _conversation(content, world),
    }


def _conversation(content: Content, world: World) -> dict[str, Any] | None:
    dialogue = world[DIALOGUE]
    if (speaker := dialogue.entity) is None:
        return None
    shop = content.shops.get(speaker)
    stock = dict(world[shop_key(speaker)].items) if shop else {}
    return {
        "speaker": speaker,
        "line": line(content, world),
        "choices": [{"id": choice.id, "text": choice.text} for choice in offered(content, world)],
        "offers": [
            {"item": o.item, "buy": o.buy_seconds, "sell": o.sell_seconds, "stock": stock[o.item]}
            for o in (shop.offers if shop else ())
        ],
    }
