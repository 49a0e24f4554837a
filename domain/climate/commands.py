"""The console's command for the calendar."""

from typing import Literal

from attrs import field, frozen

from domain.climate.definitions import SeasonName
from domain.requests import Request


@frozen
class SetSeason(Request):
    """Console: make today the middle of a season. The clock stays as it is."""

    type: Literal["setSeason"] = field(default="setSeason", kw_only=True, repr=False)
    season: SeasonName
