"""What the player has learned, and which of it is in the six slots."""

from domain.combat.cells import SKILLS, Skills
from domain.combat.commands import AssignSkill, Learn
from domain.combat.definitions import SKILL_KINDS, Combat, listed
from domain.combat.language import SKILL_SLOTS, LearnSkill
from domain.combat.roster import rules_of
from domain.content import Content
from domain.draft import Cells, Draft, Refused
from domain.story.tasks import announce


def require_combat(draft: Draft) -> Combat:
    if draft.content.combat is None:
        raise Refused("no_combat", "There is no fighting in this game.")
    return draft.content.combat


def skills_of(content: Content, cells: Cells) -> Skills:
    skills: Skills | None = cells.get(SKILLS)
    if skills:
        return skills
    combat = rules_of(content)
    first = listed(combat.kinds[combat.player].skills)
    known = tuple((id_, combat.actions[id_].level) for id_ in first)
    return Skills(known, (*first, *[""] * SKILL_SLOTS)[:SKILL_SLOTS])


def _with_slot(slots: tuple[str, ...], slot: int, skill: str) -> tuple[str, ...]:
    """A skill that is in another slot changes places with what was in this one."""
    was = slots[slot - 1]
    return tuple(
        skill if number == slot else was if skill and held == skill else held
        for number, held in enumerate(slots, 1)
    )


def learn_skill(draft: Draft, effect: LearnSkill) -> None:
    skills, skill = skills_of(draft.content, draft), effect.skill
    levels, slots, slot = dict(skills.known), skills.slots, effect.slot
    had = levels.get(skill, 0)
    if slot is None and not had and "" in slots:
        slot = slots.index("") + 1
    levels[skill] = max(had, effect.level)
    draft[SKILLS] = Skills(tuple(levels.items()), _with_slot(slots, slot, skill) if slot else slots)
    if effect.level > had:
        announce(draft, "skill.learned", skillId=skill, level=effect.level)


def learn(draft: Draft, command: Learn) -> None:
    action = require_combat(draft).actions.get(command.skill)
    if action is None or action.kind not in SKILL_KINDS:
        raise Refused("unknown_skill", f"There is no skill {command.skill!r}.")
    learn_skill(draft, LearnSkill(skill=command.skill, level=command.level))


def assign_skill(draft: Draft, command: AssignSkill) -> None:
    require_combat(draft)
    skills = skills_of(draft.content, draft)
    if command.skill is not None and command.skill not in dict(skills.known):
        raise Refused("unknown_skill", f"You know no skill {command.skill!r}.")
    draft[SKILLS] = Skills(
        skills.known, _with_slot(skills.slots, command.slot, command.skill or "")
    )
