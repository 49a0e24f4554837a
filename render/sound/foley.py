"""The effects of one step of play: from its facts, and from what moved between its two frames."""

from collections.abc import Iterator, Sequence
from math import floor
from random import Random

from domain.combat.cells import body_key
from domain.content import Content
from domain.land.terrain import Terrain
from domain.monsters.cells import HUNTING
from domain.people.cells import PRACTICE
from domain.shapes import HOUR_SECONDS
from domain.space.cells import PLAYER, actor_key
from domain.space.sounds import VOICES, AmbientSound
from domain.world import Fact, World
from render.fight.frame import Combatant, Hit
from render.frame import Act, Figure, Frame
from render.sound.cues import Ear, Point, Shot, source
from render.sound.passing import REFUSED
from render.sound.soundscape import placed_source, sounds_of
from render.sound.surroundings import ground, middle, surroundings
from render.sound.synth import Patch

TAKES = 3

_HEARD_AS = {
    "door": "scene.entered", "locked": "portal.refused", "greet": "interaction.started",
    "choose": "choice.confirmed", "speak": "person.said", "gain": "item.gained",
    "drop": "item.dropped item.stored loot.dropped", "use": "item.used", "wear": "item.equipped",
    "trade": "item.bought item.sold guest.paid", "dishes": "table.cleared guest.served",
    "earn": "life.earned", "spend": "life.spent", "toll": "life.ran_out phase.began",
    "quest": "task.started", "progress": "step.completed", "clue": "clue.granted",
    "triumph": "task.completed practice.completed skill.learned", "failure": "practice.failed",
    "wake": "sleep.finished wait.finished player.revived player.risen", "miss": "note.missed",
    "warning": "body.warned ailment.began sleep.interrupted wait.interrupted",
    "collapse": "thing.cleared", "build": "block.placed", "craft": "item.crafted",
    "gather": "land.touched", "jump": "jump.started", "land": "jump.landed player.fell",
    "hit": "hit.landed", "hurt": "hit.taken body.hurt", "parry": "blow.parried",
    "swing": "blow.dodged", "shatter": "guard.broken poise.broken", "slain": "monster.killed",
    "death": "player.died player.fallen",
}  # fmt: skip
FACT_SOUNDS = {event: name for name, events in _HEARD_AS.items() for event in events.split()}

_STROKES = {
    **dict.fromkeys(("swing", "backswing", "thrust", "claw", "bite"), "swing"),
    **dict.fromkeys(("overhead", "heavy", "spin", "lunge", "execute"), "heavy-swing"),
    **dict.fromkeys(("dodge", "dash"), "roll"),
    "slam": "slam",
}
_BLOWS = {"critical": "critical", "executed": "critical", "guarded": "guard"}
_MODELS = {
    "tick": "clockwork", "hound": "beast", "toad": "croak", "wisp": "spirit",
    "bailiff": "clockwork", "hulk": "giant", "grandfather": "giant",
}  # fmt: skip
_SPELLS = {
    "cold-comfort": "orb", "toll": "toll", "spit": "spit", "frost-dart": "frost", "ember": "flame",
    "spiral": "spiral", "turrets": "summon", "place fire": "meteor", "place cold": "blizzard",
    "cold": "frost", "fire": "flame", "poison": "poison", "shot physical": "shot",
}  # fmt: skip
"""By a spell's id, or else by how it is cast and its element."""
_OUTRANKED = {
    "triumph": ("progress", "quest", "earn", "gain", "clue", "choose"),
    "quest": ("progress", "choose"),
    "progress": ("gain", "choose"),
    "trade": ("earn", "spend", "gain"),
    "craft": ("gain",),
    "guard": ("hurt",),
    "death": ("hurt", "warning"),
}
"""Jingles would clash, so of those that fall together only the greater is heard."""
_SILENT_REFUSALS = ("blocked", "occupied", "mid_step", "mid_action", "in_dialogue")
_BELL_HOURS = range(7, 22)
_BELL_REACH = 160


class Foley:
    def __init__(self, content: Content, world: World, before: Frame, frame: Frame, ear: Ear):
        self._content, self._world, self._ear = content, world, ear
        self._before, self._frame = before, frame
        self._sounds = sounds_of(content)
        self._monsters = frame.fight.fighters if frame.fight else ()

    def shots(self, facts: Sequence[Fact]) -> list[Shot]:
        shots = [shot for fact in facts if (shot := self._of_fact(fact))]
        if self._frame.scene is self._before.scene:
            shots += (*self._steps(), *self._acts(), *self._bell(), *self._beat())
        names = {shot.source.ours.name for shot in shots if shot.source.ours}
        hushed = {lesser for name in names for lesser in _OUTRANKED.get(name, ())}
        return [
            shot
            for shot in shots
            if shot.level > 0.01
            and (shot.source.file or not shot.source.ours or shot.source.ours.name not in hushed)
        ]

    def _shot(
        self, name: str | None, at: Point | None = None, file: str | None = None, level: float = 1
    ) -> Shot:
        take = self._frame.time_ms * 2654435761 // 4096 % TAKES
        ours = Patch("effect", name, str(take)) if name else None
        played = source(ours, file or self._sounds.effects.get(name or ""), self._content.assets)
        if at is None:
            return Shot(played, level)
        return Shot(played, level * self._ear.level(at), self._ear.pan(at))

    def _of_fact(self, fact: Fact) -> Shot | None:
        event, name, file = fact.event, FACT_SOUNDS.get(fact.event), None
        if files := self._sounds.facts:
            keys = (*(f"{event}/{value}" for _, value in fact.fields), event)
            file = next((files[key] for key in keys if key in files), None)
        if event == "land.struck":
            name = str(fact.get("verb"))
        elif event == "note.hit":
            name = f"note-{fact.get('direction')}"
        elif event == "spell.cast":
            name = self._spell(str(fact.get("spellId")))
        elif event == REFUSED and fact.get("code") not in _SILENT_REFUSALS:
            name = "locked" if fact.get("code") == "locked" else "refuse"
        if not (name or file):
            return None
        if event in ("hit.landed", "hit.taken") and (hit := self._hit(fact)):
            return self._shot(_BLOWS.get(hit.kind, name), (hit.x, hit.y), file)
        at = self._place(fact)
        elsewhere = at is None and event.partition(".")[0] in ("guest", "person")
        return None if elsewhere else self._shot(name, at, file)

    def _spell(self, id_: str) -> str:
        book = self._content.spellbook
        if (spell := book.spells.get(id_)) is None:
            return "magic"
        elements = (row.element for row in (spell, *book.cascade(spell)))
        element = next((one for one in elements if one != "physical"), "physical")
        keys = (id_, spell.cast, f"{spell.cast} {element}", element)
        return next((_SPELLS[key] for key in keys if key in _SPELLS), "magic")

    def _hit(self, fact: Fact) -> Hit | None:
        hits = self._frame.fight.hits if self._frame.fight else ()
        alike = (hit for hit in hits if hit.on_player == (fact.event == "hit.taken"))
        return min(alike, key=lambda hit: abs(hit.time_ms - fact.time_ms), default=None)

    def _place(self, fact: Fact) -> Point | None:
        x, y = fact.get("x"), fact.get("y")
        if isinstance(x, int) and isinstance(y, int) and fact.event != "chunk.visited":
            return x + 0.5, y + 0.5
        if entity := fact.get("entityId"):
            key = actor_key(str(entity))
            found = [one for one in self._frame.figures if one.key == key]
        elif fighter := fact.get("fighter") or fact.get("caster"):
            found = [
                one.figure for one in self._monsters if one.figure.key == body_key(str(fighter))
            ]
        elif fact.event == "monster.killed":
            found = [one.figure for one in self._monsters if not one.alive]
            found.sort(key=lambda one: one.act.ms if one.act else 0)
        else:
            return None
        return (found[0].x, found[0].y) if found else None

    def _crossed(self, period_ms: float, start: int = 0) -> bool:
        early, late = self._before.time_ms - start, self._frame.time_ms - start
        return early // period_ms != late // period_ms

    def _steps(self) -> Iterator[Shot]:
        frame, player = self._frame, self._frame.player
        aloft = player.act and player.act.clip in ("jump", "dodge")
        if not (player.speed and frame.player_here) or aloft:
            return
        # As the legs go: a faster gait has longer steps, and only a few more of them.
        period = 400 / max(round(player.speed), 1) ** 0.25
        if not self._before.player.speed or self._crossed(period):
            sort, kind = ground(
                frame, frame.land or Terrain(self._content, self._world, frame.scene)
            )
            file = self._sounds.grounds.get(kind) or self._sounds.grounds.get(sort)
            left = floor(frame.time_ms / period) % 2
            shot = self._shot(f"step-{sort}", file=file, level=1 - 0.2 * left)
            yield shot._replace(pan=0.06 - 0.12 * left)

    def _acts(self) -> Iterator[Shot]:
        if not (self._frame.fight and self._before.fight):
            return
        earlier = {one.figure.key: one for one in self._before.fight.fighters}
        yield from self._act(self._before.player.act, self._frame.player)
        for one in self._monsters:
            if was := earlier.get(one.figure.key):
                if _hunts(one) and not _hunts(was):
                    yield self._cry(one.figure, "call")
                if one.figure.act:
                    yield from self._act(was.figure.act, one.figure)

    def _act(self, was: Act | None, figure: Figure) -> Iterator[Shot]:
        if (act := figure.act) is None:
            return
        gone = was.ms if was and was.clip == act.clip and was.ms <= act.ms else -1
        stroke = _STROKES.get(act.clip)
        if gone < 0 and figure.key != PLAYER and (stroke or act.clip in ("roar", "spit", "cast")):
            yield self._cry(figure, "attack")
        # A whoosh takes a moment to swell.
        if stroke and gone < max(act.phases[0] - (0 if stroke == "slam" else 60), 0) <= act.ms:
            yield self._shot(stroke, (figure.x, figure.y))

    def _cry(self, figure: Figure, cry: str) -> Shot:
        voice = _MODELS.get(figure.model) or Random(figure.model).choice(VOICES)
        return self._shot(f"{voice}-{cry}", (figure.x, figure.y))

    def _bell(self) -> Iterator[Shot]:
        frame, hour = self._frame, self._frame.story_seconds // HOUR_SECONDS
        if hour - self._before.story_seconds // HOUR_SECONDS == 1 and hour % 24 in _BELL_HOURS:
            for tower in surroundings(frame.scene).towers:
                if tower.runs_when is None or tower.runs_when in frame.running:
                    level = self._ear.level(middle(tower), _BELL_REACH)
                    yield self._shot("bell", level=level)._replace(pan=self._ear.pan(middle(tower)))

    def _beat(self) -> Iterator[Shot]:
        if practice := self._world.get(PRACTICE):
            lesson = self._content.teachings[practice.teacher].lesson(practice.lesson)
            if lesson and self._crossed(lesson.beat_ms, practice.start):
                yield self._shot("beat")


def placed_shots(
    content: Content, before: Frame, frame: Frame, was: Ear, ear: Ear
) -> Iterator[Shot]:
    """Those that play on coming within range, or at intervals."""
    around = surroundings(frame.scene)
    inside = {n for n, _, _ in around.in_range(was)} if frame.scene is before.scene else set()
    for number, level, pan in around.in_range(ear):
        sound = around.placed[number]
        entered = sound.play == "once" and number not in inside
        if entered or (sound.play == "step" and _falls_due(sound, number, before, frame)):
            yield Shot(placed_source(content, sound), level, pan, "ambience")


def _falls_due(sound: AmbientSound, number: int, before: Frame, frame: Frame) -> bool:
    period = max(sound.interval + sound.variation / 2, 1) * 1000
    for turn in {before.time_ms // period, frame.time_ms // period}:
        late = Random(f"{number}/{turn}").random() * min(sound.variation * 500, period)
        if before.time_ms < turn * period + late <= frame.time_ms:
            return True
    return False


def _hunts(one: Combatant) -> bool:
    return bool(one.alive and one.mind and one.mind.state in HUNTING)
