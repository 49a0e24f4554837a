"""Cutscenes: timelines of cues that run in world time. Skipping one is letting that time pass."""

from attrs import evolve

from domain.body.cells import DEATH
from domain.climate.weather import set_weather
from domain.clock.cells import CLOCK
from domain.clock.pace import WAITING, story_now
from domain.clock.rules import add_story_time
from domain.content import Content
from domain.draft import Draft
from domain.people.cells import CHORE, PRACTICE
from domain.shapes import DAY_SECONDS, seconds_of
from domain.space.cells import PLAYER, SEATED, STEERING, actor_key
from domain.space.grid import reach_tiles
from domain.story import cues
from domain.story.cells import CUTSCENE, DIALOGUE, MUSIC, UPCOMING, Music, Playing, Upcoming
from domain.story.dialogue import open_dialogue
from domain.story.effects import give_rewards
from domain.story.tasks import announce


def next_cue_at(content: Content, playing: Playing) -> int:
    scene = content.cutscenes[playing.id]
    return playing.start + (
        scene.cues[playing.cue].at if playing.cue < len(scene.cues) else scene.ms
    )


def run_cutscenes(draft: Draft) -> bool:
    """Do the next thing that is due, and say whether there was one."""
    playing: Playing | None = draft.get(CUTSCENE)
    if playing is None:
        return _start(draft)
    if next_cue_at(draft.content, playing) > draft.now:
        return False
    scene = draft.content.cutscenes[playing.id]
    if playing.cue < len(scene.cues):
        draft[CUTSCENE] = evolve(playing, cue=playing.cue + 1)
        _run_cue(draft, scene.cues[playing.cue])
    else:
        del draft[CUTSCENE]
        announce(draft, "cutscene.finished", cutsceneId=scene.id)
        _hand_over(draft, scene.dialogue)
    return True


def _start(draft: Draft) -> bool:
    upcoming: Upcoming | None = draft.get(UPCOMING)
    if upcoming is None or draft.get(WAITING) or draft.get(PRACTICE) or draft.get(CHORE):
        return False
    first, *rest = upcoming.ids
    draft[UPCOMING] = Upcoming(tuple(rest)) if rest else None
    draft[CUTSCENE] = Playing(first, draft.now)
    draft[PLAYER] = evolve(draft[PLAYER], motion=None)
    del draft[STEERING]
    if draft[DIALOGUE].entity is not None:
        draft[DIALOGUE] = draft[DIALOGUE].closed()
    draft.report("cutscene.started", cutsceneId=first)
    return True


def _run_cue(draft: Draft, cue: cues.Cue) -> None:
    """The other cues change only the picture, which reads them from the pack."""
    match cue:
        case cues.SetTime():
            set_time_of_day(draft, seconds_of(cue.time))
        case cues.SetWeather():
            set_weather(draft, cue.weather)
        case cues.PlayMusic():
            draft[MUSIC] = None if cue.title is None else Music(cue.title, draft.now)
        case cues.RunEffects():
            give_rewards(draft, cue.effects)


def set_time_of_day(draft: Draft, second: int) -> None:
    """Forwards, at no cost in life."""
    add_story_time(draft, (second - story_now(draft.content, draft)) % DAY_SECONDS)
    draft.report("time.set", storyTime=draft[CLOCK].story_time)


def _hand_over(draft: Draft, entity_id: str | None) -> None:
    """The speaker calls from wherever they are, if that is in the player's scene."""
    if entity_id is None or draft.get(SEATED) or not reach_tiles(draft.content, draft, entity_id):
        return
    if draft[actor_key(entity_id)].scene == draft[PLAYER].scene and not draft.get(DEATH):
        open_dialogue(draft, entity_id, called=True)
