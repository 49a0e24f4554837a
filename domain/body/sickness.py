"""Catching diseases, which pass between the townsfolk and the player by nearness."""

from collections.abc import Iterator

from domain.body.cells import BODY, SICKNESS, Bout, Sickness
from domain.body.definitions import Contagion, Survival
from domain.chance import number
from domain.climate.weather import season_now
from domain.clock.cells import SEED
from domain.clock.pace import story_now
from domain.content import Content
from domain.draft import Cells, Draft
from domain.shapes import DAY_SECONDS, HOUR_SECONDS
from domain.space.cells import PLAYER, Actor, actor_key
from domain.space.grid import distance

THE_PLAYER = ""

_NOBODY = Sickness()


def ill_townsfolk(content: Content, cells: Cells) -> list[Bout]:
    story = story_now(content, cells)
    return [bout for bout in cells.get(SICKNESS, _NOBODY).bouts if bout.ill_until > story]


def make_immune(draft: Draft, rules: Survival, disease: str) -> None:
    if contagion := rules.contagions.get(disease):
        story = story_now(draft.content, draft)
        _note(draft, Bout(THE_PLAYER, disease, 0, story + contagion.immune_seconds))


def _note(draft: Draft, bout: Bout) -> None:
    bouts = draft.get(SICKNESS, _NOBODY).bouts
    others = (x for x in bouts if (x.who, x.disease) != (bout.who, bout.disease))
    draft[SICKNESS] = Sickness((*others, bout))


def is_immune(cells: Cells, who: str, disease: str) -> bool:
    """Townsfolk who have it now count too."""
    bouts = cells.get(SICKNESS, _NOBODY).bouts
    return any(bout.who == who and bout.disease == disease for bout in bouts)


def spread(draft: Draft, rules: Survival, seconds: int) -> list[str]:
    """Play out the story seconds just gone, with everyone where they are now.

    Gives the diseases that the player has caught.
    """
    story = story_now(draft.content, draft)
    if bouts := draft.get(SICKNESS, _NOBODY).bouts:
        kept = tuple(bout for bout in bouts if bout.immune_until > story)
        draft[SICKNESS] = Sickness(kept) if kept else None
    carriers = [(bout.who, bout.disease) for bout in ill_townsfolk(draft.content, draft)]
    carriers += [(THE_PLAYER, case.id) for case in draft[BODY].cases]
    caught = []
    for disease, contagion in rules.contagions.items():
        sources = [who for who, carried in carriers if carried == disease]
        for who in _victims(draft, disease, contagion, sources, seconds):
            if is_immune(draft, who, disease):
                continue
            if who == THE_PLAYER:
                caught.append(disease)
                continue
            until = story + sum(stage.seconds for stage in rules.diseases[disease].stages)
            _note(draft, Bout(who, disease, until, until + contagion.immune_seconds))
            draft.report("sickness.spread", entityId=who, ailmentId=disease)
    return caught


def _victims(
    draft: Draft, disease: str, contagion: Contagion, sources: list[str], seconds: int
) -> Iterator[str]:
    """The millisecond stands in for a stream's counter, so that a miss writes nothing."""
    content = draft.content

    def roll(about: str, count: int) -> int:
        return number(draft[SEED].value, f"sickness/{disease}/{about}", draft.now, count)

    if contagion.outbreaks and content.townsfolk:
        chance = contagion.outbreaks.get(season_now(content, draft), 0)
        if chance and roll("outbreak", 100 * DAY_SECONDS) < chance * seconds:
            yield list(content.townsfolk)[roll("first", len(content.townsfolk))]
    if not sources:
        return
    people: dict[str, Actor] = {id_: draft[actor_key(id_)] for id_ in content.townsfolk}
    people[THE_PLAYER] = draft[PLAYER]
    carriers = [people.pop(who) for who in sources]
    for who, actor in people.items():
        near = any(
            actor.scene == other.scene and distance(actor.tile, other.tile) <= contagion.reach
            for other in carriers
        )
        if (
            near
            and actor.scene
            and roll(f"to/{who}", 100 * HOUR_SECONDS) < contagion.chance * seconds
        ):
            yield who
