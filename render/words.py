"""Every word that the engine itself puts on screen. The rest is the pack's."""

from collections.abc import Mapping

from domain.shapes import DAY_SECONDS

LIFE_LEFT = "life left"
DAY_AND_TIME = "Day {day}  ·  {hour:02}:{minute:02}"
UNITS = ("d", "h", "m", "s")
PROGRESS = "{text}  ({count}/{goal})"
QUANTITY = "{name} × {count}"
PAGE = "{page} / {pages}"
SPEED = "{speed:g}×"
LEAVE = "Leave"
TALK_KEY = "E"
LEAVE_KEY = "Esc"

PAUSED = "Paused"
STILL = "Time stands still"
PAST = "The past"
REPLAY = "Replay"
REWINDING = "Rewinding"
AGO = "{span} ago"
THE_END = "the end"
EVENT_OF = "Event {seq:,} of {head:,}"
FORK = "{branch} parts from this branch here"
BRANCHES = "Branches"
BRANCH_ORIGIN = "from {parent}, event {fork:,}"
CANNOT_SAVE = "Time has stopped until the game can be saved"
NO_FONT = (
    "No installed font has {count} of this game's characters. On Debian or Ubuntu: "
    "sudo apt-get install {package}"
)
NO_FONT_TITLE = "Some text cannot be shown"

REMARKS: Mapping[str, tuple[str, str]] = {
    "branched": ("A new branch begins", "The old future is kept on {detail}. Tab switches."),
    "switched": ("Branch", "You are now on {detail}."),
    "refused": ("Nothing changes", "{detail}"),
    "readonly": ("Replay", "This save is open for viewing only."),
    "fault": ("Something went wrong", "{detail}"),
}
FACTS: Mapping[str, str] = {
    "life.ran_out": "Life ran out",
    "task.completed": "Task complete",
    "step.completed": "Step done",
    "task.started": "New task",
    "life.spent": "Life spent",
    "life.earned": "Life earned",
    "clue.granted": "New clue",
    "item.gained": "Received",
    "item.lost": "Handed over",
    "sleep.finished": "Slept",
    "wait.finished": "Waited",
    "scene.entered": "Entered",
    "portal.refused": "The way is closed",
}
REFUSED = "Not now"

SLEEP = "Sleep"
WAIT = "Wait"
HOURS = ("1 hour", "{hours} hours")
UNTIL = "until {time}"
COSTS = "costs {span} of life"
CANCEL = "Cancel"

JOURNAL_TABS = ("Tasks", "Clues", "Items")
JOURNAL_EMPTY = ("Nothing to do.", "You have learned nothing yet.", "Your pockets are empty.")
FINISHED = "{title}  ·  complete"

TIPS: Mapping[tuple[str, int], str] = {
    ("mark", -1): "Previous mark  ·  [",
    ("mark", 1): "Next mark  ·  ]",
    ("step", -1): "One event back  ·  ,",
    ("step", 1): "One event on  ·  .",
    ("reverse", 0): "Play backwards  ·  V",
    ("pause", 0): "Play or pause  ·  Space",
    ("speed", -1): "Play the past slower  ·  -",
    ("speed", 1): "Play the past faster  ·  =",
    ("branches", 0): "Branches  ·  B",
}

HINTS: Mapping[str, tuple[tuple[str, str], ...]] = {
    "live": (("H", "help"), ("R", "rewind"), ("J", "journal"), ("E", "talk"), ("WASD", "walk")),
    "talking": (("H", "help"), ("R", "rewind"), ("Enter", "choose")),
    "past": (("H", "help"), ("End", "back to now"), ("Space", "play"), ("WASD", "branch here")),
    "replay": (("H", "help"), ("Space", "play"), ("R", "rewind"), ("Tab", "next branch")),
}

HELP_TITLE = "Keys"
HELP: Mapping[str, tuple[tuple[str, str], ...]] = {
    "The world": (
        ("WASD", "Walk (or the arrows)"),
        ("Shift", "Sprint"),
        ("E", "Talk, or look closer"),
        ("1-9", "Choose (or arrows, Enter)"),
        ("Esc", "Leave, or close a panel"),
        ("Z", "Wait some hours"),
        ("J", "Journal (or T)"),
        ("1 2", "Items, clues"),
        ("Ctrl+Q", "Quit; all is saved"),
    ),
    "Time": (
        ("R", "Hold to rewind"),
        ("Space", "Pause, or play"),
        ("V", "Play backwards"),
        (", .", "One event back, on"),
        ("[ ]", "Previous, next mark"),
        ("- =", "Slower, faster"),
        ("Home End", "The start, now"),
        ("Tab", "Next branch"),
        ("B", "All branches"),
    ),
}
HELP_FOOT = "Act in the past to start a branch. The old future is always kept."


def day_and_time(story_seconds: float) -> str:
    day, seconds = divmod(int(story_seconds), DAY_SECONDS)
    return DAY_AND_TIME.format(day=day + 1, hour=seconds // 3600, minute=seconds // 60 % 60)


def countdown(seconds: int) -> str:
    """Such as `4d 23h 05m 00s`: its width seldom changes as it runs."""
    parts = _parts(abs(seconds))
    (first, unit), *rest = parts if parts[0][0] else parts[1:]
    sign = "-" if seconds < 0 else ""
    return " ".join((f"{sign}{first}{unit}", *(f"{count:02}{unit}" for count, unit in rest)))


def span(seconds: int) -> str:
    """Such as `2h 5s`."""
    return " ".join(f"{count}{unit}" for count, unit in _parts(seconds) if count) or f"0{UNITS[-1]}"


def progress(text: str, count: int, goal: int) -> str:
    return PROGRESS.format(text=text, count=count, goal=goal) if goal > 1 else text


def quantity(name: str, count: int) -> str:
    return QUANTITY.format(name=name, count=count) if count > 1 else name


def _parts(seconds: int) -> list[tuple[int, str]]:
    counts = (seconds // DAY_SECONDS, seconds // 3600 % 24, seconds // 60 % 60, seconds % 60)
    return list(zip(counts, UNITS, strict=True))
