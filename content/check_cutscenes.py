"""Checks on cutscenes."""

from graphlib import CycleError, TopologicalSorter

from content.check_story import check_effects, check_quotes
from content.invalid import quote
from content.problems import Spot, Spots
from domain.content import Content
from domain.story import cues
from domain.story.definitions import PlayCutscene


def check_cutscenes(content: Content, spots: Spots) -> None:
    plays: dict[str, list[str]] = {}
    for id_, cutscene in content.cutscenes.items():
        spot, earliest = spots["cutscene", id_], 0
        if cutscene.dialogue and spot.at("dialogue").refers(
            "interaction", cutscene.dialogue, content.interactions
        ):
            speaker = content.entities.get(cutscene.dialogue)
            spot.at("dialogue").require(not (speaker and speaker.portal), "a portal cannot speak")
        for index, cue in enumerate(cutscene.cues):
            at = spot.at("cues", index)
            in_order = earliest <= cue.at <= cutscene.ms
            at.at("at").require(
                in_order, f"cues go in order, so this is {earliest} to {cutscene.ms}"
            )
            earliest = cue.at if in_order else earliest
            _check_cue(at, cue, content)
        captions = [c.id if isinstance(c, cues.Caption) else n for n, c in enumerate(cutscene.cues)]
        spot.at("cues").distinct("caption id", captions)
        effects = (
            e for cue in cutscene.cues if isinstance(cue, cues.RunEffects) for e in cue.effects
        )
        plays[id_] = [effect.cutscene for effect in effects if isinstance(effect, PlayCutscene)]
    try:
        TopologicalSorter(plays).prepare()
    except CycleError as error:
        ring = error.args[1][::-1]
        spots["cutscene", ring[0]].fault(
            f"these would play each other for ever: {' → '.join(map(quote, ring[:10]))}"
        )


def _check_cue(spot: Spot, cue: cues.Cue, content: Content) -> None:
    if isinstance(cue, cues.RunEffects):
        check_effects(spot.at("effects"), cue.effects, content)
    elif isinstance(cue, cues.Caption):
        check_quotes(spot.at("text"), cue.text, content)
        if cue.speaker:
            spot.at("speaker").refers("entity", cue.speaker, content.entities)
    elif isinstance(cue, cues.Shot):
        spot.require(not (cue.tile and cue.entity), 'a shot looks at a "tile" or an "entity"')
        if cue.entity:
            spot.at("entity").refers("entity", cue.entity, content.entities)
        if cue.scene and spot.at("scene").refers("scene", cue.scene, content.scenes):
            on_map = cue.tile and content.scenes[cue.scene].map.holds(cue.tile)
            spot.require(on_map, 'a shot of another scene needs a "tile" of its map')
