"""How far the story has come."""

from attrs import frozen

from domain.world import Refused

DIALOGUE = "dialogue"
CUTSCENE = "cutscene"
UPCOMING = "upcoming"
MUSIC = "music"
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
    value: bool | int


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
    called: bool = False
    """A cutscene opened it, so the speaker need not be in reach."""

    def closed(self) -> "Dialogue":
        return Dialogue(self.revision + 1, self.seed)

    def require_revision(self, revision: int | None) -> None:
        if revision not in (None, self.revision):
            raise Refused("stale_revision", f"The conversation is at revision {self.revision}.")


@frozen
class Progress:
    """A task's finished step ids, and the matches and collected values of its current step."""

    active: bool
    done: tuple[str, ...] = ()
    count: int = 0
    seen: tuple[str, ...] = ()


@frozen
class Playing:
    """The cutscene under way, and the index of its next cue."""

    id: str
    start: int
    cue: int = 0


@frozen
class Upcoming:
    """The cutscenes that wait their turn."""

    ids: tuple[str, ...]


@frozen
class Music:
    title: str
    since: int
