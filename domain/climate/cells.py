"""All that is stored of the climate, besides the `weather` cell. The rest is derived."""

from attrs import frozen

CALENDAR = "calendar"


@frozen
class Calendar:
    """The seconds by which the console has moved the year on. Absent until it has."""

    shift: int = 0
