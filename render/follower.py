"""A viewer keeping up with a save that another process plays."""

from replay.moment import Cursor
from replay.playhead import Playhead

POLL_MS = 100
MOST_BEHIND_MS = 1000
"""What the writer adds is played at its own pace, unless there is more than this."""
ON_AIR_MS = 3000


class Follower:
    def __init__(self, playhead: Playhead) -> None:
        self._playhead = playhead
        self._now = self._poll_at = self._quiet_at = 0
        self._led_to: Cursor | None = None
        """Where following last left the playhead. If it is elsewhere, the viewer has moved it."""
        self._held_at: Cursor | None = None

    @property
    def following(self) -> bool:
        """Whether the viewer is at the end, or only as far behind as smoothness asks."""
        playhead = self._playhead
        if not playhead.timeline.readonly or playhead.playing or playhead.rewinding:
            return False
        at_end = playhead.cursor.seq == playhead.timeline.seq and playhead.cursor != self._held_at
        return at_end or playhead.cursor == self._led_to

    @property
    def on_air(self) -> bool:
        """Whether it follows a branch that is growing."""
        return self.following and self._now < self._quiet_at

    def hold(self) -> None:
        """Stay here, and let the writer go on."""
        self._held_at, self._led_to = self._playhead.cursor, None

    def resume(self) -> None:
        self._held_at = None

    def tick(self, ms: int) -> bool:
        """Says whether the save was read again."""
        playhead, timeline = self._playhead, self._playhead.timeline
        if not timeline.readonly:
            return False
        self._now += ms
        following, due = self.following, self._now >= self._poll_at
        with playhead.reading():
            if due:
                self._poll_at = self._now + POLL_MS
                self._poll(following)
            if following and playhead.cursor.seq < timeline.seq:
                behind = timeline.event().time_ms - playhead.moment.time_ms
                far = behind > MOST_BEHIND_MS
                playhead.seek(None if far else timeline.moved(playhead.cursor, max(ms, 1)))
        self._led_to = playhead.cursor if following else None
        if playhead.cursor != self._held_at:
            self._held_at = None
        return due

    def _poll(self, following: bool) -> None:
        playhead, timeline = self._playhead, self._playhead.timeline
        before, played = timeline.line(), timeline.store.tree.current
        if not timeline.refresh():
            return
        after, playing = timeline.line(), timeline.store.tree.current
        if following and before.id == played.id != playing.id:
            playhead.go(str(playing.name), Cursor(playing.head))
            playhead.say("switched", str(playing.name))
        elif after.id != before.id:
            playhead.switch(str(after.name))
            playhead.say("deleted", str(before.name))
        elif after.name != before.name:
            playhead.say("renamed", str(after.name))
        if timeline.line().id == playing.id and playing.head != played.head:
            self._quiet_at = self._now + ON_AIR_MS
