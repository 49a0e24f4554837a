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
EVENT = "Event {seq:,}"
EARLIER = "Earlier  ·  {heading}"
BOOKMARK = "Bookmark"
LIVE = "Live"
FOLLOWING = "following the player"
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
    "damaged": ("The save is damaged", "Here {detail}. `everwhen recover` copies what is intact."),
    "deleted": ("Branch deleted", "{detail} was deleted while you watched it."),
    "renamed": ("Branch renamed", "This branch is now called {detail}."),
    "current": ("You are on this branch", "Switch to another to delete {detail}."),
    "bookmarked": ("Bookmarked", "{detail}"),
    "unchanged": ("No earlier change", "Nothing changed {detail} before this."),
    "echoes": ("Echoes on", "The players of other branches walk beside you."),
    "no_echoes": ("Echoes off", ""),
}
PROMPTS: Mapping[str, tuple[str, str, str, str]] = {
    "bookmark": ("Bookmark", "It marks this event on the timeline.", "A name", "Add"),
    "rename": ("Rename branch", "It is now called {subject}.", "A name", "Rename"),
    "delete": (
        "Delete branch",
        "The events and bookmarks that only {subject} has will be gone for good.",
        "",
        "Delete",
    ),
    "find": (
        "Find",
        "Goes to the next event at which a condition holds, as `everwhen find` reads it.",
        '{"cell": "clock", "field": "balance", "below": 3600}',
        "Find",
    ),
}
"""The title, what it does, the hint in its text field if it has one, and its button."""
NEVER_HOLDS = "That holds at no event of this branch."

YOU = "You"
CELLS = "Cells"
SEARCH_HINT = "Search  ·  /"
COMMAND, REFUSAL, EVENT_FACTS, CHANGES = "Command", "Refused", "Facts", "Changes"
ADDED_REMOVED = ("added", "removed")
NO_CELL = "It does not exist at this moment."
NO_DIFFERENCE = "Nothing differs."
PORTAL_NOTE = "A portal is part of the pack, with no cell."
SINCE_PIN = "Compared with {branch}, event {seq:,}"
CLICK_A_FIELD = "Click a field to go to its last change"
BLAME_TIP = "Click to go to its last change"
WAS = "Was {value}"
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
    ("lanes", 0): "Lanes  ·  L",
    ("inspector", 0): "Inspector  ·  I",
    ("echoes", 0): "Echoes  ·  G",
    ("zoom", -1): "Zoom out  ·  U",
    ("zoom", 1): "Zoom in  ·  O",
    ("fit", 0): "Show all  ·  0",
    ("cells", 0): "All cells",
    ("pin", 0): "Compare with this moment  ·  P",
    ("find", 0): "Find  ·  F",
    ("rename", 0): "Rename  ·  F2",
    ("delete", 0): "Delete  ·  Del",
}

HINTS: Mapping[str, tuple[tuple[str, str], ...]] = {
    "live": (("H", "help"), ("R", "rewind"), ("J", "journal"), ("E", "talk"), ("WASD", "walk")),
    "talking": (("H", "help"), ("R", "rewind"), ("Enter", "choose")),
    "past": (("H", "help"), ("End", "back to now"), ("Space", "play"), ("WASD", "branch here")),
    "replay": (("H", "help"), ("Space", "play"), ("R", "rewind"), ("Tab", "next branch")),
}

RECENTRE = ("C", "reset camera")

HELP_TITLES = ("Playing", "Debugger")
_Page = Mapping[str, tuple[tuple[str, str], ...]]
_PLAYING: _Page = {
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
        ("B", "List, rename, delete branches"),
    ),
}
_DEBUGGER: _Page = {
    "Looking": (
        ("Click", "Inspect anything in the world"),
        ("I", "Inspector"),
        ("/", "Search the cells"),
        ("P", "Compare with this moment"),
        ("Ctrl WASD", "Orbit (or right drag)"),
        ("+Shift", "Pan (or middle drag)"),
        ("Ctrl - =", "Zoom (or the wheel)"),
        ("C", "Reset the camera"),
    ),
    "Lanes": (
        ("L", "A lane for each branch"),
        ("U O", "Zoom out, in (or the wheel)"),
        ("; '", "Pan (or drag the ruler)"),
        ("0", "Show all"),
        ("M", "Add a bookmark"),
        ("F", "Find an event"),
        ("G", "Echoes of other branches"),
    ),
}
HELP = (_PLAYING, _DEBUGGER)
HELP_FEET = (
    "Act in the past to start a branch. The old future is always kept.",
    "Click a field to go to the event that last changed it, and again for the one before.",
)


def day_and_time(story_seconds: float) -> str:
    day, seconds = divmod(int(story_seconds), DAY_SECONDS)
    return DAY_AND_TIME.format(day=day + 1, hour=seconds // 3600, minute=seconds // 60 % 60)


def countdown(seconds: int) -> str:
    """Such as `4d 23h 05m 00s`: its width seldom changes as it runs."""
    parts = _parts(abs(seconds))
    (first, unit), *rest = parts if parts[0][0] else parts[1:]
    sign = "-" if seconds < 0 else ""
    return " ".join((f"{sign}{first}{unit}", *(f"{count:02}{unit}" for count, unit in rest)))


def stopwatch(ms: int) -> str:
    """Such as `1:02:03.450`."""
    return f"{ms // 3_600_000}:{ms // 60_000 % 60:02}:{ms % 60_000 / 1000:06.3f}"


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
