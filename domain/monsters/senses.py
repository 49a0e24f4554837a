"""What a monster can see and hear at one pulse."""

from domain.combat.cells import DOCKET, YOU, Docket
from domain.combat.definitions import units
from domain.combat.roster import is_down, kind_of, rules_of
from domain.draft import Draft
from domain.land.edits import terrain_here
from domain.land.solidity import NO_SIGHT
from domain.monsters.definitions import Traits
from domain.shapes import Tile
from domain.space.angles import apart, bearing
from domain.space.cells import PLAYER, UNIT, Actor
from domain.space.field import ON_MAP, Field
from domain.story.cells import CUTSCENE

WAKING, SLEEPING = 26 * UNIT, 30 * UNIT
"""A monster wakes within the first of the player, and sleeps beyond the second."""
FRESH_MS = 700
"""A noise or a wound is news for so long, which is longer than a brain ever goes without a turn."""

_TOUCH = 3 * UNIT // 2
"""So near, it senses the player behind its back."""
_ALERT_SIGHT = 150
_FIELD_CELLS = SLEEPING // UNIT + 4


class Scene:
    """What all the brains that think at a pulse share."""

    __slots__ = ("_draft", "_field", "foe", "noise", "present", "quiet", "radius", "searches")

    def __init__(self, draft: Draft) -> None:
        player: Actor = draft[PLAYER]
        docket: Docket = draft[DOCKET]
        self._draft = draft
        self._field: Field | None = None
        self.foe = player.at(draft.now)
        self.radius = units(kind_of(rules_of(draft.content), YOU).radius)
        self.present = not (is_down(draft, YOU) or draft.get(CUTSCENE))
        self.quiet = draft.now - docket.stirred
        """For so long the player has neither moved nor acted."""
        noise = docket.noise
        self.noise = noise[1] if noise and draft.now - noise[0] <= FRESH_MS else None
        self.searches = 1
        """How many more brains may look for a path."""

    @property
    def foe_tile(self) -> Tile:
        return self.foe[0] // UNIT, self.foe[1] // UNIT

    @property
    def field(self) -> Field:
        if self._field is None:
            self._field = Field(terrain_here(self._draft), self.foe_tile, _FIELD_CELLS)
        return self._field

    def is_fair_game(self, mask: int) -> bool:
        """The town is a sanctuary from whatever cannot enter it."""
        scene = self._draft.content.scenes[self._draft[PLAYER].scene]
        return self.present and not (
            mask & ON_MAP and scene.land and scene.map.holds(self.foe_tile)
        )

    def sees(self, traits: Traits, at: Tile, facing: int, distance: int, *, alert: bool) -> bool:
        """One that is on the alert looks all round, and further."""
        if distance > units(traits.sight) * (_ALERT_SIGHT if alert else 100) // 100:
            return False
        if not alert and distance > _TOUCH:
            way = bearing(self.foe[0] - at[0], self.foe[1] - at[1])
            if 2 * apart(facing, way) > traits.field_of_view:
                return False
        return self.field.is_clear(at, self.foe, NO_SIGHT)

    def hears(self, traits: Traits, distance: int) -> bool:
        """As far as its ears reach or the noise carries, whichever is further."""
        return self.noise is not None and distance <= max(units(traits.hearing), self.noise)
