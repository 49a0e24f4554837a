"""What a conversation offers beside the pack's choices: a shop, lessons, a chest."""

from typing import Literal, NamedTuple

from domain.commands import Practise
from domain.content import Content
from domain.people.cells import score_key
from domain.people.lessons import lessons_offered
from domain.story.cells import DIALOGUE
from domain.story.dialogue import line, offered
from domain.world import World
from render import words
from render.frame import Conversation, Option
from render.town.belongings import open_chest
from render.ui.menus import Menus, Panel


class Reply(NamedTuple):
    text: str
    leads_to: Option | Practise | Literal["shop", "bag"]


def replies(content: Content, world: World, talk: Conversation) -> list[Reply]:
    """The pack's choices come first, but for a last one that only says goodbye."""
    rows = [Reply(option.text, option) for option in talk.options]
    speaker = world[DIALOGUE].entity
    if world[DIALOGUE].topic is not None:
        return rows
    farewell = [
        rows.pop() for last in offered(content, world)[-1:] if not (last.effects or last.opens)
    ]
    if shop := content.shops.get(speaker):
        rows.append(Reply(words.BROWSE.format(shop=shop.name), "shop"))
    if open_chest(content, world):
        rows.append(Reply(words.OPEN_CHEST, "bag"))
    for lesson in lessons_offered(content, world):
        parts = [words.LESSON.format(title=lesson.title)]
        if lesson.fee_seconds:
            parts.append(words.FEE.format(span=words.span(lesson.fee_seconds)))
        if score := world.get(score_key(speaker, lesson.id)):
            parts.append(words.BEST.format(percent=score.best))
        rows.append(Reply(words.DOT.join(parts), Practise(speaker, lesson.id)))
    return rows + farewell


def is_bare_chest(content: Content, world: World) -> bool:
    """Whether the conversation is with a chest that has nothing to say and no choices."""
    chest = open_chest(content, world)
    if chest is None or offered(content, world):
        return False
    return line(content, world) == chest.name


def open_panel(content: Content, world: World, menus: Menus) -> Panel | None:
    """A chest opens with its dialogue, and a shop is open only during its keeper's."""
    if menus.panel == "shop" and world[DIALOGUE].entity not in content.shops:
        return None
    return menus.panel or ("bag" if is_bare_chest(content, world) else None)
