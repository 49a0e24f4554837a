"""What the window remembers between games. A file that cannot be used never stops one."""

import json
import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_config_path

from render.stage.quality import PRESETS, Quality
from render.words import LANGUAGES


def remembered_language(offered: tuple[str, ...] = LANGUAGES) -> str:
    language = _read().get("language")
    return str(language) if language in offered else LANGUAGES[0]


def remember_language(language: str) -> None:
    _remember("language", language)


def remembered_quality() -> Quality | None:
    quality = _read().get("quality")
    return next((name for name in PRESETS if name == quality), None)


def remember_quality(quality: Quality) -> None:
    _remember("quality", quality)


def remembered_shake() -> float:
    """How much blows shake the camera, from 0 to 1."""
    shake = _read().get("shake")
    return shake if isinstance(shake, int | float) and 0 <= shake <= 1 else 1


def _read() -> dict[str, object]:
    try:
        settings = json.loads(_path().read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return settings if isinstance(settings, dict) else {}


def _remember(key: str, value: str) -> None:
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        _path().write_text(json.dumps(_read() | {key: value}) + "\n", "utf-8")


def _path() -> Path:
    usual = user_config_path("everwhen", appauthor=False) / "settings.json"
    return Path(os.environ.get("EVERWHEN_SETTINGS") or usual)
