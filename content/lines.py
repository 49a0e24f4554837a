"""The text that a player can see, line by line, and its translation.

A line's id is a path made of the pack's own ids, such as `dialogue/ida/choice/boast`. Only what
has no id of its own (a variant, a lyric, a music cue, a reply without one) is numbered, from 1.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from attrs import evolve

from domain.body.definitions import Ailment, Survival
from domain.combat.definitions import Combat
from domain.content import Content
from domain.land.definitions import Land, Thing, TileKind
from domain.missiles.definitions import Spell
from domain.people.definitions import Performance, Service, Teaching
from domain.space.definitions import Entity, Scene
from domain.story.cues import Caption, Cutscene, PlayMusic
from domain.story.definitions import Interaction, Step, Task, Topic
from domain.things.affixes import with_instances
from domain.things.definitions import Item

_T = TypeVar("_T")
_Usable = TypeVar("_Usable", Thing, TileKind)
_Topic = TypeVar("_Topic", bound=Topic)

_translated: WeakKeyDictionary[Content, dict[str, Content]] = WeakKeyDictionary()


def lines(content: Content) -> dict[str, str]:
    """Every line by its id, in the pack's order."""
    found: dict[str, str] = {}
    _content(_Pen(found.setdefault), content)
    return found


def translated(content: Content, language: str) -> Content:
    """The same content in another language, for showing. A line with no translation stays as it is.

    `zh` also finds `zh-CN`, and the other way round.
    """
    kin = (tag for tag in content.translations if tag.split("-")[0] == language.split("-")[0])
    texts = content.translations.get(language) or content.translations.get(next(kin, ""))
    if not texts:
        return content
    known = _translated.setdefault(content, {})
    if language not in known:
        known[language] = _content(_Pen(texts.get), content)
    return known[language]


class _Pen(NamedTuple):
    """Rewrites the lines under one id. `write` is given each line's id and text."""

    write: Callable[[str, str], str]
    id: str = ""

    def at(self, *parts: str | int) -> "_Pen":
        path = "/".join(str(part).replace("%", "%25").replace("/", "%2F") for part in parts)
        return _Pen(self.write, f"{self.id}/{path}" if self.id else path)

    def line(self, text: str) -> str:
        return self.write(self.id, text)

    def fields(self, record: _T, *names: str, **others: Any) -> _T:
        """A record with its text fields `names` rewritten, and `others` replaced."""
        texts = {name: text for name in names if (text := getattr(record, name))}
        new = {name: self.at(name.partition("_")[0]).line(text) for name, text in texts.items()}
        return evolve(record, **new, **others)  # type: ignore[misc]

    def numbered(self, texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self.at(n).line(text) for n, text in enumerate(texts, start=1))

    def each(self, things: Mapping[str, _T], rewrite: Callable[["_Pen", _T], _T]) -> dict[str, _T]:
        return {id_: rewrite(self.at(id_), thing) for id_, thing in things.items()}


def _content(pen: _Pen, content: Content) -> Content:
    def dialogue(id_: str, interaction: Interaction) -> Interaction:
        owner = content.entities.get(id_)
        if owner and owner.chest and interaction == Interaction(text=owner.name, choices=()):
            return evolve(interaction, text=_entity(pen, owner).name)
        return _interaction(pen.at("dialogue", id_), interaction)

    spells = content.spellbook.spells
    affixes = pen.at("affix").each(content.affixes, lambda at, affix: at.fields(affix, "name"))
    return evolve(
        content,
        title=pen.at("title").line(content.title),
        scenes={id_: _scene(pen, scene) for id_, scene in content.scenes.items()},
        visitors={id_: _entity(pen, visitor) for id_, visitor in content.visitors.items()},
        interactions={id_: dialogue(id_, each) for id_, each in content.interactions.items()},
        tasks=pen.at("task").each(content.tasks, _task),
        items=with_instances({id_: _item(pen, x) for id_, x in content.items.items()}, affixes),
        affixes=affixes,
        combat=content.combat and _combat(pen, content.combat),
        clues=pen.at("clue").each(content.clues, lambda at, x: at.fields(x, "text", "source")),
        cutscenes=pen.at("cutscene").each(content.cutscenes, _cutscene),
        hints=pen.at("hint").each(content.hints, lambda at, hint: at.fields(hint, "text")),
        shops=pen.at("shop").each(content.shops, lambda at, shop: at.fields(shop, "name")),
        services=pen.at("dish").each(content.services, _service),
        performances=pen.at("piece").each(content.performances, _performance),
        survival=content.survival and _survival(pen.at("ailment"), content.survival),
        teachings=pen.at("lesson").each(content.teachings, _teaching),
        land=content.land and _land(pen, content.land),
        spellbook=evolve(content.spellbook, spells=pen.at("spell").each(spells, _spell)),
    )


def _land(pen: _Pen, land: Land) -> Land:
    def named(at: _Pen, owner: _Usable) -> _Usable:
        use = owner.interactable and at.fields(owner.interactable, "verb")
        return at.fields(owner, "name", interactable=use)

    return evolve(
        land,
        tiles=tuple(named(pen.at("tile", kind.id), kind) for kind in land.tiles),
        things=tuple(named(pen.at("thing", thing.id), thing) for thing in land.things),
        templates=tuple(pen.at("template", one.id).fields(one, "name") for one in land.templates),
    )


def _spell(pen: _Pen, spell: Spell) -> Spell:
    return pen.fields(spell, "name", "description")


def _combat(pen: _Pen, combat: Combat) -> Combat:
    return evolve(
        combat,
        actions=pen.at("action").each(
            combat.actions, lambda at, action: at.fields(action, "name", "description")
        ),
        kinds=pen.at("fighter").each(combat.kinds, lambda at, kind: at.fields(kind, "name")),
    )


def _scene(pen: _Pen, scene: Scene) -> Scene:
    return evolve(
        scene,
        name=pen.at("scene", scene.id, "name").line(scene.name),
        entities=tuple(_entity(pen, entity) for entity in scene.entities),
    )


def _entity(pen: _Pen, entity: Entity) -> Entity:
    return pen.at("entity", entity.id).fields(entity, "name")


def _item(pen: _Pen, item: Item) -> Item:
    """Items share the lines of a category and a quality, which are named by their own text."""
    return evolve(
        pen.at("item", item.id).fields(item, "name", "description", "effect_description"),
        category=pen.at("category", item.category).line(item.category),
        quality=pen.at("quality", item.quality).line(item.quality),
    )


def _spoken(pen: _Pen, source: Any) -> Any:
    return evolve(
        pen.fields(source, "text"),
        variants=source.variants and pen.at("variant").numbered(source.variants),
    )


def _topic(pen: _Pen, topic: _Topic) -> _Topic:
    replies = (
        _spoken(pen.at("reply", reply.id) if reply.id else pen.at(f"reply-{n}"), reply)
        for n, reply in enumerate(topic.replies, start=1)
    )
    spoken: _Topic = evolve(_spoken(pen, topic), replies=tuple(replies))
    return spoken


def _interaction(pen: _Pen, interaction: Interaction) -> Interaction:
    return evolve(
        _topic(pen, pen.fields(interaction, "first_text")),
        choices=tuple(
            evolve(choice, text=pen.at("choice", choice.id).line(choice.text))
            for choice in interaction.choices
        ),
        topics=pen.at("topic").each(interaction.topics, _topic),
    )


def _task(pen: _Pen, task: Task) -> Task:
    end = task.completion
    return evolve(
        pen.fields(task, "title", "description", "background"),
        steps=tuple(_step(pen.at("step", step.id), step) for step in task.steps),
        completion=end and pen.at("completion").fields(end, "description", "background"),
    )


def _step(pen: _Pen, step: Step) -> Step:
    step = pen.fields(step, "text", "description", "background")
    if not step.condition.items:
        return step
    items = (evolve(x, label=pen.at("item", x.value).line(x.label)) for x in step.condition.items)
    return evolve(step, condition=evolve(step.condition, items=tuple(items)))


def _cutscene(pen: _Pen, cutscene: Cutscene) -> Cutscene:
    cues, tunes = [], 0
    for cue in cutscene.cues:
        if isinstance(cue, Caption):
            cue = evolve(cue, text=pen.at("caption", cue.id).line(cue.text))
        elif isinstance(cue, PlayMusic) and cue.title:
            tunes += 1
            cue = evolve(cue, title=pen.at("music", tunes).line(cue.title))
        cues.append(cue)
    return evolve(cutscene, cues=tuple(cues))


def _service(pen: _Pen, service: Service) -> Service:
    return evolve(service, menu=tuple(pen.at(x.id).fields(x, "name") for x in service.menu))


def _performance(pen: _Pen, performance: Performance) -> Performance:
    pieces = (
        evolve(pen.at(x.id).fields(x, "title"), lines=pen.at(x.id, "line").numbered(x.lines))
        for x in performance.pieces
    )
    return evolve(performance, pieces=tuple(pieces))


def _teaching(pen: _Pen, teaching: Teaching) -> Teaching:
    lessons = (pen.at(lesson.id).fields(lesson, "title") for lesson in teaching.lessons)
    return evolve(teaching, lessons=tuple(lessons))


def _survival(pen: _Pen, survival: Survival) -> Survival:
    statuses = {id_: _ailment(pen.at(id_), status) for id_, status in survival.statuses.items()}
    return evolve(survival, statuses=statuses, diseases=pen.each(survival.diseases, _ailment))


def _ailment(pen: _Pen, ailment: Ailment) -> Ailment:
    stages = (pen.at("stage", n).fields(x, "name") for n, x in enumerate(ailment.stages, start=1))
    return pen.fields(ailment, "name", "advice", stages=tuple(stages))
