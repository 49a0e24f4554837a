"""The default game in Chinese and Japanese."""

import re

import pytest

from content.lines import lines
from domain.story.quoting import QUOTED
from tests.packs.player import CONTENT

OWN = lines(CONTENT)


@pytest.mark.parametrize("language", ["zh", "ja"])
def test_every_line_is_translated_and_quotes_the_same_variables(language):
    texts = CONTENT.translations[language]

    assert [id_ for id_ in OWN if id_ not in texts] == []
    for id_, text in texts.items():
        assert QUOTED.findall(text) == QUOTED.findall(OWN[id_]), id_
        assert not re.search("[A-Za-z]", QUOTED.sub("", text)), id_
