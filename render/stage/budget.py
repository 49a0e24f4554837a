"""How much building one frame may do."""

import math
import time


class Budget:
    """It counts this thread's own time, so that a busy machine does not starve the work."""

    def __init__(self, seconds: float = math.inf) -> None:
        self.patient = seconds == math.inf
        """The picture must be complete, however long that takes."""
        self.wanting = False
        """Something that the picture needs had to be left out."""
        self._end = time.thread_time() + seconds

    @property
    def left(self) -> bool:
        """Whether there is time for what later frames will need."""
        return self.patient or time.thread_time() < self._end

    def allows(self) -> bool:
        """Whether there is time for what this frame needs. If not, the next frame gets more."""
        self.wanting |= not self.left
        return not self.wanting
