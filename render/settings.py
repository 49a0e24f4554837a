"""What the window remembers between games. A file that cannot be used never stops one."""

import json
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from render.words import LANGUAGES


def remembered_language(offered: tuple[str, ...] = LANGUAGES) -> str:
    try:
        language = json.loads(_path().read_bytes())["language"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        language = None
    return str(language) if language in offered else LANGUAGES[0]


def remember_language(language: str) -> None:
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        _path().write_text(json.dumps({"language": language}) + "\n", "utf-8")


def _path() -> Path:
    usual = user_config_path("everwhen", appauthor=False) / "settings.json"
    return Path(os.environ.get("EVERWHEN_SETTINGS") or usual)
