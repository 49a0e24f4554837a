"""Numbers in a line of dialogue or a caption: `{var:NAME}` stands for that variable's value."""

import re

from domain.draft import Cells
from domain.story.cells import var_key

QUOTED = re.compile(r"\{var:([^{}]+)\}")


def filled(text: str, cells: Cells) -> str:
    """A name that is no variable's, as a translation may have, is left as it is."""

    def value(found: re.Match[str]) -> str:
        var = cells.get(var_key(found[1]))
        return str(int(var.value)) if var else found[0]

    return QUOTED.sub(value, text)
