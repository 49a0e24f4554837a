"""How far the story has come."""

from attrs import frozen

DIALOGUE = "dialogue"
VAR_PREFIX = "var/"
TASK_PREFIX = "task/"


def var_key(name: str) -> str:
    return VAR_PREFIX + name


def task_key(task_id: str) -> str:
    return TASK_PREFIX + task_id


def greeted_key(entity_id: str) -> str:
    return f"greeted/{entity_id}"


@frozen
class Var:
    value: bool


@frozen
class Greeted:
    """When the player first addressed an entity."""

    at: int


@frozen
class Dialogue:
    """The open conversation, if `entity` is set. The line is held by its place in the pack."""

    revision: int
    seed: int | None = None
    entity: str | None = None
    topic: str | None = None
    reply: int | None = None
    variant: int | None = None
    first: bool = False


@frozen
class Progress:
    """A task's finished step ids, and the matches and collected values of its current step."""

    active: bool
    done: tuple[str, ...] = ()
    count: int = 0
    seen: tuple[str, ...] = ()
