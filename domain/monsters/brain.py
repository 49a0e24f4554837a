"""The ten states of a monster's mind, and what takes it from one to another."""

from domain.chance import number
from domain.clock.cells import SEED
from domain.combat.aiming import ahead
from domain.combat.cells import UNHURT, Fighter, Wounds, wounds_key
from domain.combat.definitions import Kind, units
from domain.combat.loadout import health_of
from domain.combat.roster import rules_of
from domain.combat.timing import pace_in_a_fight
from domain.draft import Draft
from domain.monsters import tactics
from domain.monsters.cells import HUNTING, Brain, brain_key
from domain.monsters.legs import Legs, Push
from domain.monsters.senses import FRESH_MS, SLEEPING, WAKING, Scene
from domain.shapes import Tile
from domain.space.angles import length
from domain.space.cells import UNIT, centre

DOZE_MS, GIVE_UP_MS = 20_000, 120_000
"""When the player has not stirred for so long, the calm go to sleep; then, so do all the rest."""
FLIGHT_MS, ERRAND_MS = 3000, 12_000

_STROLL, _PROWL, _FULL = 35, 55, 100
"""Paces, in per cent of its speed."""
_CALM = ("sleep", "idle", "wander")
_ARRIVED = UNIT
_JOSTLED = UNIT // 8
_FAR_OFF = 7 * UNIT
"""Further from its foe than this, a monster thinks half as often."""


class Mind:
    """One turn of one brain. Its fields are written back at the end, if any has changed."""

    def __init__(
        self, draft: Draft, scene: Scene, id_: str, kind: Kind, fighter: Fighter, push: Push
    ) -> None:
        self.combat = combat = rules_of(draft.content)
        self.brain: Brain = draft[brain_key(id_)]
        self.draft, self.scene, self.kind, self.fighter = draft, scene, kind, fighter
        self.traits, self.phases = combat.traits[kind.id], combat.phases.get(kind.id, ())
        self.legs = Legs(draft, scene, id_, kind, brain := self.brain, push)
        self.state: str = brain.state
        self.since: int = brain.since
        self.goal: Tile | None = brain.goal
        self.lost, self.phase, self.fled = brain.lost, brain.phase, brain.fled
        self.distance = self.legs.distance_to(scene.foe)

    def think(self) -> bool:
        """Says whether it is awake."""
        legs, was = self.legs, self.brain
        wounds: Wounds = self.draft.get(wounds_key(legs.id), UNHURT)
        hurt = bool(wounds.marks) and self.draft.now - wounds.marks[-1].ms <= FRESH_MS
        if self._is_drowsy(hurt):
            self._enter("sleep")
            legs.push = 0, 0, False
            legs.wait()
        elif self.phase < len(self.phases) and tactics.next_phase(legs, self.phases, self.phase):
            self.phase += 1
        else:
            speed = self.phases[self.phase - 1].speed if self.phase else 100
            legs.speed = legs.speed * speed * pace_in_a_fight(self.draft, legs.id) // 100**2
            self._sense(hurt)
            _DOINGS[self.state](self)
        if self.fighter.hold and self.state != "strafe":
            tactics.hold_guard(self.draft, legs.id, None)
        now = self.state, self.since, self.goal, self.lost, legs.path, legs.searched, self.phase
        if now != (was.state, was.since, was.goal, was.lost, was.path, was.searched, was.phase):
            self.draft[brain_key(legs.id)] = Brain(was.home, *now, self.fled, was.den)
        return self.state != "sleep"

    def _enter(self, state: str, goal: Tile | None = None) -> None:
        if state != self.state:
            self.state, self.since = state, self.draft.now
        self.goal = goal
        if state in _CALM or state == "return":
            self.lost = None

    def _roll(self, count: int, when: int) -> int:
        return number(self.draft[SEED].value, self.legs.id, when, count)

    def _has_lasted(self, ms: int) -> bool:
        return self.draft.now - self.since >= ms

    def _is_drowsy(self, hurt: bool) -> bool:
        if self.distance > (WAKING if self.state == "sleep" and not hurt else SLEEPING):
            return True
        return self.scene.quiet > (DOZE_MS if self.state in _CALM and not hurt else GIVE_UP_MS)

    def _sense(self, hurt: bool) -> None:
        legs, scene, traits, state = self.legs, self.scene, self.traits, self.state
        from_home = legs.distance_to(centre(self.brain.home))
        if from_home > units(traits.leash) or (
            state == "return" and 2 * from_home > units(traits.leash)
        ):
            self._enter("return")
        elif not scene.is_fair_game(legs.mask):
            if state not in (*_CALM, "return"):
                self._enter("return")
        elif state == "flee":
            pass
        elif scene.sees(
            traits, legs.at, legs.actor.facing, self.distance, alert=state not in _CALM
        ):
            self._engage()
        elif hurt or (state in HUNTING and self.lost is None):
            self._enter("chase", scene.foe_tile)
            self.lost = self.draft.now
        elif state != "chase" and scene.hears(traits, self.distance):
            self._enter("investigate", scene.foe_tile)
        if self.state == "sleep":
            self._enter("idle")

    def _engage(self) -> None:
        draft, legs, traits = self.draft, self.legs, self.traits
        self.lost = None
        if traits.flees and not self.fled:
            left, most = health_of(draft.content, draft, legs.id, draft.now)
            if left * 100 <= most * traits.flees:
                self.fled = True
                self._enter("flee")
                return
        phase, deed = self.phases[self.phase - 1] if self.phase else None, self.fighter.deed
        rest = traits.rest if phase is None or phase.rest is None else phase.rest
        # Without a little unevenness, a pack would strike as one.
        rest += self._roll(rest // 2 + 1, deed.start) if deed else 0
        # One that is jostled mostly finds room first, since an attack roots it.
        jostled = length(*legs.push[:2]) > _JOSTLED and self._roll(4, draft.now)
        if jostled or not tactics.is_rested(self.combat, self.fighter, rest, draft.now):
            self._enter("strafe")
        elif tactics.attack(legs, self.kind, phase, self.fighter, self.distance):
            self._enter("attack")
        else:
            self._enter("chase")

    def _idle(self) -> None:
        self.legs.wait()
        if self.traits.wander and self._has_lasted(1500 + self._roll(3000, self.since)):
            self._enter("wander", self._spot_near(self.brain.home, units(self.traits.wander)))

    def _spot_near(self, tile: Tile, reach: int) -> Tile:
        distance, heading = divmod(self._roll((reach + 1) * 360, self.draft.now), 360)
        x, y = ahead(centre(tile), heading, distance)
        return x // UNIT, y // UNIT

    def _walk(self, tile: Tile | None, pace: int, patience: int, turns: int = 2) -> bool:
        """False once it is there, or has had enough."""
        if (
            tile is None
            or self._has_lasted(patience)
            or self.legs.distance_to(centre(tile)) <= _ARRIVED
        ):
            self.legs.wait()
            return False
        self.legs.go(centre(tile), pace, turns=turns)
        return True

    def _wander(self) -> None:
        if not self._walk(self.goal, _STROLL, ERRAND_MS // 2, turns=3):
            self._enter("idle")

    def _investigate(self) -> None:
        if not self._walk(self.goal, _PROWL, ERRAND_MS):
            self._enter("search", self.goal)

    def _chase(self) -> None:
        legs = self.legs
        if self.lost is None:
            short = units(self.kind.radius) + self.scene.radius + UNIT // 8
            legs.go(self.scene.foe, _FULL, short=short, turns=1 + (self.distance > _FAR_OFF))
        elif not self._walk(self.goal, _FULL, self.lost - self.since + self.traits.memory, turns=1):
            self._enter("search", self.goal)

    def _attack(self) -> None:
        self.legs.path = ()

    def _strafe(self) -> None:
        """Round its foe, at the distance that it likes."""
        legs, way = self.legs, 1 - 2 * self._roll(2, self.since)
        facing, liked = legs.bearing_of(self.scene.foe), units(self.traits.distance)
        if tactics.sidestep(legs, self.kind, self.distance, way):
            return
        if self.kind.guard:
            tactics.hold_guard(self.draft, legs.id, facing)
        stride, legs.path = legs.stride(_PROWL), ()
        close = units(self.kind.radius) + self.scene.radius + UNIT // 2
        nearer = max(-stride, min(stride, self.distance - max(liked, close)))
        aside = ahead((0, 0), facing + 90 * way, stride - abs(nearer) if liked else 0)
        legs.step(*ahead(aside, facing, nearer), facing)

    def _search(self) -> None:
        if self._has_lasted(self.traits.memory):
            self._enter("return")
        elif not self._walk(self.goal, _PROWL, self.traits.memory):
            self.goal = self._spot_near(self.goal or self.brain.home, 3 * UNIT)

    def _flee(self) -> None:
        legs = self.legs
        away, legs.path = legs.bearing_of(self.scene.foe) + 180, ()
        legs.step(*ahead((0, 0), away, legs.stride(_FULL)), away % 360)
        if self._has_lasted(FLIGHT_MS):
            self._enter("search", self.scene.foe_tile)

    def _return(self) -> None:
        """At home it is whole again, so nothing is won by luring it out and running."""
        if not self._walk(self.brain.home, _FULL, 10 * ERRAND_MS):
            del self.draft[wounds_key(self.legs.id)]
            self.phase, self.fled = 0, False
            self._enter("idle")


_DOINGS = {
    "idle": Mind._idle,
    "wander": Mind._wander,
    "investigate": Mind._investigate,
    "chase": Mind._chase,
    "attack": Mind._attack,
    "strafe": Mind._strafe,
    "search": Mind._search,
    "flee": Mind._flee,
    "return": Mind._return,
}
