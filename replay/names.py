"""Names that users give to branches and bookmarks."""

from collections.abc import Mapping

from domain.errors import EverwhenError

MAX_NAME = 100


def check_name(noun: str, name: str, taken: Mapping[str, str]) -> None:
    """`taken` says what each name in use is the name of."""
    if not isinstance(name, str) or not name.strip() or len(name) > MAX_NAME:
        raise EverwhenError(f"A {noun}'s name is 1 to {MAX_NAME} characters of text.")
    if not name.isprintable() or name != name.strip():
        raise EverwhenError(
            f"The name {name!r} has a control character, or a space at its start or end."
        )
    if noun == "bookmark" and (name.removeprefix("-").isdecimal() or ":" in name):
        raise EverwhenError(f"A bookmark called {name!r} could be taken for N or BRANCH:N.")
    if name in taken:
        raise EverwhenError(f"There is already a {taken[name]} called {name!r}.")
