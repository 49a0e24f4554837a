"""What a player could ever get to, by a generous reckoning.

Whatever was once possible is taken to stay so: time, life and the order of acts do not count. So
what is out of reach here is out of reach in every game, and not the other way round.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import combinations

from content.goals import ALWAYS, Goal, Rules
from content.spans import Span, contradict, spans_of
from domain.combat.definitions import TIERS, listed
from domain.combat.language import LearnSkill, SpawnMonster
from domain.content import Content
from domain.land.definitions import Thing, TileKind
from domain.shapes import Tile, seconds_of
from domain.space.definitions import Entity, Scene
from domain.space.grid import DIRECTION_NAMES, around
from domain.story import definitions as story
from domain.story.cues import RunEffects

OUTSIDE: Goal = ("outside",)
_MOST_CELLS_WALKED = 256 * 256
"""A larger scene is taken to be one open floor."""


class Reach:
    def __init__(self, content: Content) -> None:
        self._content = content
        self._rules = Rules()
        self._conditions: set[Goal] = set()
        self._tests: list[tuple[Goal, str, list[Span]]] = []
        self._writes: dict[str, dict[tuple[str, int], Goal]] = {}
        self._values: dict[tuple[str, str], set[str]] = {}
        self._picked = {
            id_
            for id_, interaction in content.interactions.items()
            for choice in interaction.choices
            if any(isinstance(effect, story.PickupItem) for effect in choice.effects)
        }
        self._add_places()
        self._add_dialogue()
        self._add_things()
        self._add_land()
        self._add_people()
        self._add_cutscenes()
        self._add_body()
        self._add_fights()
        self._add_tasks()
        self._add_variables()
        self._reached = self._rules.solve()

    def __contains__(self, goal: Goal) -> bool:
        return goal in self._reached

    def may_hold(self, condition: story.Condition | None) -> bool:
        return condition is None or ("holds", condition) in self

    def _fact(self, cause: Goal, event: str, **fields: str) -> None:
        for size in range(len(fields) + 1):
            for some in combinations(fields.items(), size):
                self._rules.add(("fact", event, frozenset(some)), cause)
        for name, value in fields.items():
            self._values.setdefault((event, name), set()).add(value)

    def _floor(self, scene: Scene, tile: Tile) -> Goal:
        walked = scene.map.width * scene.map.height <= _MOST_CELLS_WALKED
        return "floor", scene.id, self._content.ways.region(scene, tile) if walked else 0

    def _floors(self, scene: Scene, tiles: Iterable[Tile]) -> list[Goal]:
        return [self._floor(scene, tile) for tile in tiles if scene.map.is_floor(tile)]

    def _arrive(self, scene_id: str, anchor: str, *needs: Goal) -> None:
        scene = self._content.scenes[scene_id]
        self._rules.add(("scene", scene_id), *needs)
        self._rules.add(self._floor(scene, scene.anchors[anchor]), *needs)

    def _add_places(self) -> None:
        content = self._content
        self._arrive(content.start.scene, content.start.anchor)
        for direction in DIRECTION_NAMES.values():
            self._fact(ALWAYS, "movement.completed", direction=direction)
        self._fact(ALWAYS, "wait.finished")
        for id_, entity in content.entities.items():
            scene, near = content.home[id_], ("near", id_)
            self._rules.add(near, *self._approaches(scene, entity), count=1)
            if entity.seat:
                self._fact(near, "interaction.started", entityId=id_)
            if id_ in self._picked:
                beside = self._floors(scene, scene.map.exits(entity.position))
                self._rules.add(("beside", id_), *beside, count=1)
                for floor in (self._floor(scene, entity.position), *beside):
                    self._rules.add(floor, ("beside", id_), ("picked", id_))

    def _approaches(self, scene: Scene, entity: Entity) -> list[Goal]:
        if entity.portal:
            return self._floors(scene, (to for x in entity.tiles for to in scene.map.exits(x)))
        if not entity.movable:
            return self._floors(scene, around(entity, entity.position))
        stops = self._content.routines.get(entity.id, ())
        travels = any(stop.scene != scene.id or stop.dine for stop in stops)
        return [ALWAYS if travels else ("scene", scene.id)]

    def _add_dialogue(self) -> None:
        for id_, interaction in self._content.interactions.items():
            talk, portal = ("topic", id_, None), self._content.entities[id_].portal
            self._rules.add(talk, ("near", id_))
            if not portal:
                self._fact(talk, "interaction.started", entityId=id_)
            for topic in (interaction, *interaction.topics.values()):
                for reply in topic.replies:
                    self._condition(reply.when)
            for choice in interaction.choices:
                chosen = "choice", id_, choice.id
                costs = (("item", item) for item in costs_of(choice))
                self._rules.add(
                    chosen, ("topic", id_, choice.topic), self._condition(choice.when), *costs
                )
                self._effects(chosen, choice.effects, id_)
                if portal:
                    self._arrive(portal.scene, portal.anchor, chosen)
                    self._fact(chosen, "scene.entered", sceneId=portal.scene)
                elif choice.opens:
                    self._rules.add(("topic", id_, choice.opens), chosen)
                else:
                    self._fact(chosen, "choice.confirmed", entityId=id_, choiceId=choice.id)
                if choice.then:
                    self._rules.add(("topic", id_, choice.then), chosen)

    def _effects(self, cause: Goal, effects: Sequence[story.Effect], owner: str = "") -> None:
        for effect in effects:
            match effect:
                case story.SetVar():
                    self._write(cause, effect.var, "set", effect.value)
                case story.AddVar():
                    self._write(cause, effect.var, "add", effect.amount)
                case story.SetSecret():
                    for value in range(1, effect.sides + 1):
                        self._write(cause, effect.var, "set", value)
                case story.Transport():
                    self._arrive(effect.scene, effect.anchor, cause)
                    self._fact(cause, "scene.entered", sceneId=effect.scene)
                case story.GiveItem():
                    self._rules.add(("item", effect.item), cause)
                case story.PickupItem():
                    self._rules.add(("item", effect.item), cause)
                    self._rules.add(("picked", owner), cause)
                case story.GrantClue():
                    self._rules.add(("clue", effect.clue), cause)
                    self._fact(cause, "clue.granted", clueId=effect.clue)
                case story.PlayCutscene():
                    self._rules.add(("cutscene", effect.cutscene), cause)
                case story.MoveEntity(via=str()):
                    self._rules.add(("near", effect.entity), cause)
                case LearnSkill():
                    self._rules.add(("skill", effect.skill), cause)
                    self._fact(cause, "skill.learned", skillId=effect.skill)
                case SpawnMonster():
                    self._rules.add(("monster", effect.monster), cause)
                case story.Sleep():
                    self._fact(cause, "sleep.finished")

    def _write(self, cause: Goal, var: str, op: str, value: int) -> None:
        self._rules.add(
            self._writes.setdefault(var, {}).setdefault((op, value), (op, var, value)), cause
        )

    def _add_things(self) -> None:
        content = self._content
        for starter in content.starters:
            self._rules.add(("item", starter.item))
        for id_, item in content.items.items():
            self._effects(("item", id_), content.effects_of(item))
            if item.initially_owned:
                self._rules.add(("item", id_))
            for event, can in (
                ("item.gained", True),
                ("item.used", content.can_use_up(item)),
                ("item.equipped", item.wear),
                ("item.stored", item.stack_limit),
            ):
                if can:
                    self._fact(("item", id_), event, itemId=id_)
        for id_, entity in content.entities.items():
            for stack in entity.chest.items if entity.chest else ():
                self._rules.add(("item", stack.item), ("topic", id_, None))
        for id_, shop in content.shops.items():
            for offer in shop.offers:
                talk, sold = ("topic", id_, None), ("sold", id_, offer.item)
                bought = talk if offer.stock else sold
                self._rules.add(sold, talk, ("item", offer.item))
                self._rules.add(("item", offer.item), bought)
                self._fact(bought, "item.bought", entityId=id_, itemId=offer.item)
                self._fact(sold, "item.sold", entityId=id_, itemId=offer.item)

    def _add_land(self) -> None:
        """Whatever the land's file defines is taken to be out there."""
        land = self._content.land
        scene = next((scene for scene in self._content.scenes.values() if scene.land), None)
        if land is None:
            return
        for recipe in land.recipes:
            made = "made", recipe.id
            self._rules.add(made, *(("item", stack.item) for stack in recipe.takes))
            self._rules.add(("item", recipe.gives.item), made)
            self._fact(made, "item.crafted", itemId=recipe.gives.item)
        if scene is None:
            return
        for floor in dict.fromkeys(self._floors(scene, scene.map.rim)):
            self._rules.add(OUTSIDE, floor)
            self._rules.add(floor, OUTSIDE)
        for kind in land.tiles:
            self._effects(OUTSIDE, kind.on_enter)
            self._add_uses(OUTSIDE, kind, "ground.dug", tileId=kind.id)
        for thing in land.things:
            there: Goal = ("built", thing.id) if thing.block else ("scene", scene.id)
            if thing.block:
                self._rules.add(there, OUTSIDE, ("item", thing.block.item))
                self._fact(there, "block.placed", thingId=thing.id)
            self._add_uses(there, thing, "thing.cleared", thingId=thing.id)

    def _add_uses(self, there: Goal, owner: Thing | TileKind, worked: str, **field: str) -> None:
        self._effects(there, owner.on_step)
        if owner.interactable:
            self._effects(there, owner.interactable.effects)
            self._fact(there, "land.touched", **field)
        if owner.life:
            self._fact(there, worked, **field)
            for stack in owner.life.drops:
                self._rules.add(("item", stack.item), there)

    def _add_people(self) -> None:
        content = self._content
        for table, waiter in content.waiter_of.items():
            tavern = "scene", content.home[table].id
            self._fact(tavern, "table.cleared", entityId=table, waiterId=waiter)
            self._rules.add(("near", waiter), tavern)
        for id_, performance in content.performances.items():
            for piece in performance.pieces:
                self._fact(("near", id_), "performance.heard", entityId=id_, pieceId=piece.id)
        for id_, teaching in content.teachings.items():
            for lesson in teaching.lessons:
                taken = "lesson", id_, lesson.id
                self._rules.add(taken, ("topic", id_, None), self._condition(lesson.when))
                self._effects(taken, lesson.rewards)
                for event in ("practice.completed", "practice.failed"):
                    self._fact(taken, event, entityId=id_, lessonId=lesson.id)

    def _add_body(self) -> None:
        if rules := self._content.survival:
            self._fact(ALWAYS, "sleep.finished")
            for id_ in rules.ailments:
                for event in ("ailment.began", "ailment.ended"):
                    self._fact(ALWAYS, event, ailmentId=id_)

    def _add_fights(self) -> None:
        combat = self._content.combat
        if combat is None:
            return
        for skill in listed(combat.kinds[combat.player].skills):
            self._rules.add(("skill", skill))
        for id_ in combat.actions:
            self._fact(("skill", id_), "skill.used", skillId=id_)
        for habitat in combat.habitats:
            self._rules.add(("monster", habitat.monster))
        for row in combat.placements.values():
            self._rules.add(("monster", row.monster), ("scene", row.scene))
        for id_ in combat.monsters:
            met = "monster", id_
            for event in ("hit.taken", "blow.dodged", "blow.parried"):
                self._fact(met, event, monsterId=id_)
            for rank in TIERS:
                self._fact(met, "monster.killed", monsterId=id_, rank=rank)
            for means in (*combat.actions, *self._content.spellbook.missiles, "guard"):
                self._fact(met, "hit.landed", monsterId=id_, by=means)
            for loot in combat.loot.get(id_, ()):
                self._rules.add(("item", loot.item), met)
            for phase in combat.phases.get(id_, ()):
                self._fact(met, "phase.began", monsterId=id_)
                for other in listed(phase.summons):
                    self._rules.add(("monster", other), met)

    def _add_cutscenes(self) -> None:
        self._effects(ALWAYS, self._content.clock.on_life_out)
        for id_, cutscene in self._content.cutscenes.items():
            played = "cutscene", id_
            if cutscene.opening:
                self._rules.add(played)
            if cutscene.dialogue:
                self._rules.add(("topic", cutscene.dialogue, None), played)
            self._fact(played, "cutscene.finished", cutsceneId=id_)
            for cue in cutscene.cues:
                self._effects(played, cue.effects if isinstance(cue, RunEffects) else ())

    def _add_tasks(self) -> None:
        """After every fact is known."""
        tasks = self._content.tasks
        for id_, task in tasks.items():
            self._effects(("finished", id_), task.rewards)
            for step in task.steps:
                self._effects(("done", id_, step.id), step.rewards)
        for id_, task in tasks.items():
            before = self._condition(task.trigger)
            for step in task.steps:
                current, counted = ("step", id_, step.id), ("counted", id_, step.id)
                self._rules.add(current, before)
                count = step.condition.count if step.condition.collect else 1
                self._rules.add(counted, *self._facts(step.condition), count=count)
                before = "done", id_, step.id
                self._rules.add(before, current, counted, *(("item", x.item) for x in step.takes))
            self._rules.add(("finished", id_), before)

    def _facts(self, condition: story.StepCondition) -> list[Goal]:
        event, field, where = condition.event, condition.collect, frozenset(condition.where.items())
        if field is None:
            return [("fact", event, where)]
        values: Collection[str] = [item.value for item in condition.items or ()]
        values = values or self._values.get((event, field), ())
        return [("fact", event, where | {(field, value)}) for value in values]

    def _condition(self, condition: story.Condition | None) -> Goal:
        goal = "holds", condition
        if goal in self._conditions:
            return goal
        self._conditions.add(goal)
        match condition:
            case story.VarIs(var=var) | story.Not(not_=story.VarIs(var=var)):
                self._tests.append((goal, var, spans_of(condition)))
            case story.TaskAt():
                self._rules.add(goal, ("step", condition.task, condition.step))
            case story.TaskDone():
                self._rules.add(goal, ("finished", condition.finished))
            case story.HasItem():
                self._rules.add(goal, ("item", condition.item))
            case story.HasClue():
                self._rules.add(goal, ("clue", condition.clue))
            case story.AnyOf():
                self._rules.add(goal, *map(self._condition, condition.any), count=1)
            case story.AllOf():
                if not contradict(condition.all):
                    self._rules.add(goal, *map(self._condition, condition.all))
            case story.During() if seconds_of(condition.from_) == seconds_of(condition.until):
                pass
            case _:
                self._rules.add(goal)
        return goal

    def _add_variables(self) -> None:
        """After every test and write is known."""
        for var, value in self._content.vars.items():
            self._write(ALWAYS, var, "set", value)
        for goal, var, spans in self._tests:
            writes = self._writes[var]
            bases = [value for op, value in writes if op == "set"]
            least, most = min(bases), max(bases)
            helps = (
                write
                for (op, value), write in writes.items()
                for low, high in spans
                if (low <= value <= high if op == "set" else
                    (value > 0 and least < low) or (value < 0 and most > high))
            )  # fmt: skip
            self._rules.add(goal, *helps, count=1)


def costs_of(choice: story.Choice) -> Iterator[str]:
    """The items that a choice takes, and has not first given."""
    given = set()
    for effect in choice.effects:
        if isinstance(effect, story.GiveItem | story.PickupItem):
            given.add(effect.item)
        elif isinstance(effect, story.TakeItem) and effect.item not in given:
            yield effect.item
