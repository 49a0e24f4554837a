"""Conditions, effects, dialogue and tasks, as a pack defines them."""

from collections.abc import Collection, Mapping
from functools import cached_property
from typing import Annotated, Literal

from attrs import field, frozen

from domain.body.language import BodyEffect, HasAilment, VitalIs
from domain.climate.definitions import InSeason, WeatherIs
from domain.combat.language import LearnSkill, SpawnMonster
from domain.shapes import DAY_SECONDS, NOT_EMPTY, Range, Tile, TimeOfDay
from domain.story.facts import TaskEvent
from domain.things.definitions import Stack

ROOT_TOPIC = "root"

_Quantity = Annotated[int, Range(1, 99)]
_Variants = Annotated[tuple[str, ...], NOT_EMPTY]


@frozen(kw_only=True)
class VarIs:
    var: str
    equals: bool | int | None = None
    at_least: int | None = None
    at_most: int | None = None

    def problem(self) -> str | None:
        ranged = (self.at_least, self.at_most) != (None, None)
        return (
            'give either "equals", or "atLeast" or "atMost"'
            if ranged == (self.equals is not None)
            else None
        )


@frozen(kw_only=True)
class VarsAlike:
    var: str
    same_as: str
    """Another variable."""


@frozen(kw_only=True)
class TaskAt:
    """Holds while the task is active and this is its first unfinished step."""

    task: str
    step: str


@frozen(kw_only=True)
class TaskDone:
    finished: str
    """A task."""


@frozen(kw_only=True)
class HasItem:
    """What is worn counts too."""

    item: str
    quantity: Annotated[int, Range(1)] = 1


@frozen(kw_only=True)
class HasClue:
    clue: str


@frozen(kw_only=True)
class HasLife:
    life_at_least: int


@frozen(kw_only=True)
class During:
    """From one time of day up to another, over midnight if need be."""

    from_: TimeOfDay
    until: TimeOfDay


Test = (
    VarIs
    | VarsAlike
    | TaskAt
    | TaskDone
    | HasItem
    | HasClue
    | HasLife
    | During
    | HasAilment
    | VitalIs
    | InSeason
    | WeatherIs
)


@frozen(kw_only=True)
class Not:
    not_: Test


@frozen(kw_only=True)
class AnyOf:
    any: Annotated[tuple[Test | Not, ...], NOT_EMPTY]


@frozen(kw_only=True)
class AllOf:
    all: Annotated[tuple[Test | Not | AnyOf, ...], NOT_EMPTY]


Condition = Test | Not | AnyOf | AllOf


@frozen(kw_only=True)
class SetVar:
    op: Literal["set"] = "set"
    var: str
    value: bool | int


@frozen(kw_only=True)
class AddVar:
    op: Literal["add"] = "add"
    var: str
    amount: int


@frozen(kw_only=True)
class SetSecret:
    """Sets a number from 1 to `sides`. It depends on the game's seed and the name alone."""

    op: Literal["set_secret"] = "set_secret"
    var: str
    sides: Annotated[int, Range(2, 100)]


@frozen(kw_only=True)
class Transport:
    """Takes the player to an anchor, from wherever they are."""

    op: Literal["transport"] = "transport"
    scene: str
    anchor: str


@frozen(kw_only=True)
class PlayCutscene:
    op: Literal["play_cutscene"] = "play_cutscene"
    cutscene: str


@frozen(kw_only=True)
class PayTime:
    op: Literal["pay_time"] = "pay_time"
    seconds: Annotated[int, Range(0)]


@frozen(kw_only=True)
class EarnTime:
    op: Literal["earn_time"] = "earn_time"
    seconds: Annotated[int, Range(0)]


@frozen(kw_only=True)
class GiveItem:
    op: Literal["give_item"] = "give_item"
    item: str
    quantity: _Quantity


@frozen(kw_only=True)
class TakeItem:
    op: Literal["take_item"] = "take_item"
    item: str
    quantity: _Quantity


@frozen(kw_only=True)
class PickupItem:
    op: Literal["pickup_item"] = "pickup_item"
    item: str
    quantity: _Quantity


@frozen(kw_only=True)
class GrantClue:
    op: Literal["grant_clue"] = "grant_clue"
    clue: str


@frozen(kw_only=True)
class Travel:
    op: Literal["travel"] = "travel"


@frozen(kw_only=True)
class MoveEntity:
    op: Literal["move_entity"] = "move_entity"
    entity: str
    path: Annotated[tuple[Tile, ...], Range(1, 10_000)]
    via: str | None = None
    arrival: str | None = None


@frozen(kw_only=True)
class Sleep:
    op: Literal["sleep"] = "sleep"
    select_hours: Literal[True] | None = None
    seconds: Annotated[int, Range(1, DAY_SECONDS)] | None = None
    next_day_at: Annotated[int, Range(0, DAY_SECONDS - 1)] | None = None


Reward = (
    SetVar
    | AddVar
    | SetSecret
    | Transport
    | PayTime
    | EarnTime
    | GiveItem
    | GrantClue
    | PlayCutscene
    | BodyEffect
    | LearnSkill
    | SpawnMonster
)
"""The effects that can be given where nothing may be refused."""

Effect = Reward | TakeItem | PickupItem | Travel | MoveEntity | Sleep


@frozen(kw_only=True)
class Reply:
    id: str | None = None
    """Names its lines for translation. Left out, its place in the list does."""
    when: Condition
    text: str
    variants: _Variants | None = None


@frozen(kw_only=True)
class Topic:
    text: str
    variants: _Variants | None = None
    replies: tuple[Reply, ...] = ()


@frozen(kw_only=True)
class Choice:
    id: str
    text: str
    effects: tuple[Effect, ...]
    when: Condition | None = None
    topic: str | None = None
    opens: str | None = None
    then: str | None = None

    @property
    def sleep(self) -> Sleep | None:
        return next((effect for effect in self.effects if isinstance(effect, Sleep)), None)

    @property
    def needs_hours(self) -> bool:
        return self.sleep is not None and bool(self.sleep.select_hours)


@frozen(kw_only=True)
class Interaction(Topic):
    """An entity's dialogue. It is its own top-level topic."""

    choices: tuple[Choice, ...]
    first_text: str | None = None
    topics: Mapping[str, Topic] = field(factory=dict)


@frozen(kw_only=True)
class Collectible:
    value: str
    label: str


@frozen(kw_only=True)
class StepCondition:
    event: TaskEvent
    count: Annotated[int, Range(1, 1000)]
    where: Mapping[str, str] = field(factory=dict)
    collect: str | None = None
    items: tuple[Collectible, ...] | None = None


@frozen(kw_only=True)
class Step:
    id: str
    text: str
    condition: StepCondition
    background: str | None = None
    description: str | None = None
    marker: Literal["!", "?"] | None = None
    takes: tuple[Stack, ...] = ()
    """The step cannot finish without these, and finishing it takes them."""
    rewards: tuple[Reward, ...] = ()


@frozen(kw_only=True)
class Completion:
    background: str
    description: str


@frozen(kw_only=True)
class Task:
    id: str
    title: str
    description: str
    steps: Annotated[tuple[Step, ...], NOT_EMPTY]
    trigger: VarIs | None = None
    background: str | None = None
    completion: Completion | None = None
    rewards: tuple[Reward, ...] = ()

    @cached_property
    def step_ids(self) -> Collection[str]:
        return dict.fromkeys(step.id for step in self.steps)
