"""The type of every cell, by the part of its key before the first slash.

A new field needs a default, which never changes: it is left out of the stored bytes.
"""

from domain.body.cells import Body, Death, Gauge, Heartbeat, Sickness
from domain.climate.cells import Calendar
from domain.clock.cells import CLOCK, Clock, Draws, Seed, Time, Weather
from domain.combat.cells import Docket, Fighter, Fray, Skills, Wounds
from domain.land.cells import Chunk, Country, Edits, Labour
from domain.missiles.cells import Ailing, Ailment, Airspace, Fate, Volley
from domain.monsters.cells import Brain, Haunts
from domain.people.cells import Chore, Cover, Part, Plan, Practice, Score, Till
from domain.space.cells import PLAYER, Actor, Roster, Route, Seated, Stance, Steering
from domain.story.cells import DIALOGUE, Dialogue, Greeted, Music, Playing, Progress, Upcoming, Var
from domain.things.cells import Clues, Ground, Inventory, Slots, Stock

RULES_VERSION = 1
"""Raise this whenever the same commands would give other cells, facts or refusals."""

CENTRAL_CELLS = (PLAYER, CLOCK, DIALOGUE)
"""However busy the world, `blame` has an index of each of their fields."""

CELL_TYPES: dict[str, type] = {
    "actor": Actor,
    "ailing": Ailing,
    "ailment": Ailment,
    "airspace": Airspace,
    "body": Body,
    "brain": Brain,
    "calendar": Calendar,
    "chore": Chore,
    "chunk": Chunk,
    "clock": Clock,
    "clues": Clues,
    "country": Country,
    "cover": Cover,
    "cutscene": Playing,
    "death": Death,
    "dialogue": Dialogue,
    "docket": Docket,
    "draws": Draws,
    "edits": Edits,
    "fate": Fate,
    "fighter": Fighter,
    "fray": Fray,
    "gauge": Gauge,
    "greeted": Greeted,
    "ground": Ground,
    "haunts": Haunts,
    "heartbeat": Heartbeat,
    "inventory": Inventory,
    "labour": Labour,
    "litter": Ground,
    "music": Music,
    "part": Part,
    "plan": Plan,
    "practice": Practice,
    "roamers": Roster,
    "route": Route,
    "score": Score,
    "seated": Seated,
    "seed": Seed,
    "shop": Stock,
    "sickness": Sickness,
    "skills": Skills,
    "slots": Slots,
    "stance": Stance,
    "steering": Steering,
    "task": Progress,
    "till": Till,
    "time": Time,
    "upcoming": Upcoming,
    "var": Var,
    "volley": Volley,
    "weather": Weather,
    "wounds": Wounds,
}
