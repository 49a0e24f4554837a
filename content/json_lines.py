"""The line of a JSON file on which a value begins."""

import json
import re

from content.invalid import Path

_GAP = re.compile(r"[\s,:]*")
_decoder = json.JSONDecoder()


class Lines:
    """For a file that parses. Each list or object on a path is walked once."""

    def __init__(self, data: bytes) -> None:
        self._text = data.decode(json.detect_encoding(data))
        self._members: dict[int, dict[str | int, tuple[int, int]]] = {}

    def of(self, path: Path) -> int | None:
        """That of the key, for a member of an object. A path is followed as far as it exists."""
        start, value = None, self._skip(0)
        for part in path:
            if part not in (members := self._walk(value)):
                break
            start, value = members[part]
        return None if start is None else self._text.count("\n", 0, start) + 1

    def _skip(self, at: int) -> int:
        gap = _GAP.match(self._text, at)
        return gap.end() if gap else at

    def _walk(self, opening: int) -> dict[str | int, tuple[int, int]]:
        """Where each member and its value begin."""
        text = self._text
        if opening not in self._members:
            members = self._members[opening] = {}
            at = self._skip(opening + 1)
            while text[opening] in "[{" and text[at] not in "]}":
                key, start = len(members), at
                if text[opening] == "{":
                    key, at = _decoder.raw_decode(text, at)
                members[key] = start, (at := self._skip(at))
                at = self._skip(_decoder.raw_decode(text, at)[1])
        return self._members[opening]
