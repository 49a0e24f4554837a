import random

from events.event import Event
from storage.blobs import Unpacker
from storage.chapter import Chapter, OpenChapter


def test_any_beginning_of_a_long_chapter_unpacks_to_its_events():
    chance = random.Random(1)
    events = [
        Event(seq, seq, 1, seq, b"[]", ((b'"key"', chance.randbytes(size).hex().encode()),))
        for seq, size in enumerate([*chance.choices([0, 9, 700, 5000], k=120), 200_000, 1])
    ]
    written = OpenChapter(0, events[0], b"", b"")
    rows = [written.append(event, None) for event in events]

    for count in range(1, len(rows) + 1):
        read = Chapter(0, 0, b"", b"")
        assert read.load(rows[:count], Unpacker())
        assert read.event(count - 1) == written.event(count - 1) == events[count - 1]
