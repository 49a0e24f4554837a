from itertools import pairwise
from statistics import mean

from attrs import evolve

from domain import commands as do
from domain.climate.definitions import InSeason, WeatherIs
from domain.climate.nature import natural
from domain.climate.weather import indoors, outdoors, season_now
from domain.shapes import DAY_SECONDS, HOUR_SECONDS
from domain.space.cells import UNIT
from domain.story.conditions import holds
from tests.support.bodies import shipped
from tests.support.packs import tick_clock
from tests.support.play import play

ROOM = "##### #@..# #...# #...# #####"


def game():
    return play(ROOM, climate=shipped("climate"), clock=tick_clock(10, 60))


def middle_days(season, step=HOUR_SECONDS, years=8):
    rules = game().content.climate
    starts = ((12 * year + 3 * season + 1) * DAY_SECONDS for year in range(years))
    return [natural(rules, 1, day + s) for day in starts for s in range(0, DAY_SECONDS, step)]


def test_summer_has_rain_and_winter_has_snow_that_lies():
    summer, winter = middle_days(1), middle_days(3)

    assert 190 < mean(air.temperature for air in summer) < 240
    assert 0.08 < mean(air.rain > 150 for air in summer) < 0.3
    assert not any(air.snow or air.snow_cover for air in summer)
    assert 0.2 < mean(air.snow > 150 for air in winter) < 0.5
    assert min(air.snow_cover for air in winter) > 500
    assert (
        mean(x.temperature for x in summer[16::24])
        > mean(x.temperature for x in summer[4::24]) + 50
    )


def test_it_never_jumps_and_the_ground_dries_after_rain():
    day = middle_days(2, step=10, years=1)

    assert max(abs(x - y) for a, b in pairwise(day) for x, y in zip(a, b, strict=True)) <= 9
    assert all(air.cloud > 700 for air in day if air.rain > 300)
    assert {(bool(air.rain), air.wetness > 300) for air in day} >= {(1, 1), (0, 1), (0, 0)}


def test_the_weather_depends_on_the_seed_and_the_date_alone():
    rules = game().content.climate
    dates = range(0, 10**12, 10**11 + 7)
    forwards = [natural(rules, 5, date) for date in dates]

    assert [natural(evolve(rules), 5, date) for date in reversed(dates)] == forwards[::-1]
    assert [natural(rules, 6, date) for date in dates] != forwards


def test_the_forecast_comes_true():
    now = game().do(do.SetWeather("snow"))
    forecasts = [outdoors(now.content, now.world, ahead=n * 1200) for n in (1, 2)]

    assert forecasts == [outdoors(now.content, now.do(do.Advance(200_000)).world) for _ in (1, 2)]


def test_set_weather_holds_for_a_while_and_then_gives_way():
    left, changed = (
        game().do(do.Advance(30_000)),
        game().do(do.SetWeather("snow"), do.Advance(30_000)),
    )
    assert outdoors(changed.content, changed.world)[-3:] == (1000, 0, 1000)
    assert holds(changed.content, changed.world, WeatherIs(weather="snow"))

    first, second = (outdoors(x.content, x.do(do.Advance(330_000)).world) for x in (left, changed))
    assert first == second


def test_set_season_moves_the_year_and_not_the_clock():
    now = game().do(do.AdvanceStoryTime(5 * DAY_SECONDS))
    clock = now.clock

    assert season_now(now.content, now.do(do.SetSeason("autumn")).world) == "autumn"
    assert now.clock == clock
    now.do(do.AdvanceStoryTime(2 * DAY_SECONDS))
    assert holds(now.content, now.world, InSeason(season="winter"))
    assert play(ROOM).refusal(do.SetSeason("winter")) == "no_climate"


def test_it_is_colder_higher_up_and_mild_indoors():
    now = game().do(do.SetSeason("winter"))
    low, high = (outdoors(now.content, now.world, metres * UNIT) for metres in (0, 50))

    assert low.temperature - high.temperature == 100
    assert low.temperature < 0 and indoors(now.content.climate, low).temperature > 150
