"""When deadlines fall. In 2027 Berlin's clocks go forward on 28 March, and back on 31 October."""

from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stateroom.engine import Malformed
from stateroom.engine.library import convert
from stateroom.engine.schedule import Schedule

BERLIN = "Europe/Berlin"


def at(moment):
    return datetime.fromisoformat(f"2027-{moment}").timestamp()


@pytest.mark.parametrize("first", [None, "2027-01-01T18:00"])
@pytest.mark.parametrize(
    ("opens", "closes"), [("03-27T18:00+01", "03-28T18:00+02"), ("10-30T18:00+02", "10-31T18:00+01")]
)
def test_a_daily_deadline_keeps_its_hour_when_the_clocks_change(first, opens, closes):
    assert Schedule(first=first, zone=BERLIN).deadline(at(opens)) == at(closes)


def test_a_turn_of_some_hours_has_them_all_when_the_clocks_change():
    schedule = Schedule(24, "hours", zone=BERLIN)
    assert schedule.deadline(at("03-27T18:00+01")) == at("03-28T19:00+02")
    assert schedule.deadline(at("10-30T18:00+02")) == at("10-31T17:00+01")


def test_an_hour_that_is_skipped_or_repeated_gives_one_deadline():
    schedule = Schedule(first="2027-01-01T02:30", zone=BERLIN)
    for moments in (
        ["03-27T02:30+01", "03-28T03:30+02", "03-29T02:30+02"],
        ["10-30T02:30+02", "10-31T02:30+02", "11-01T02:30+01"],
    ):
        assert [schedule.deadline(at(each)) for each in moments[:-1]] == list(map(at, moments[1:]))


def test_a_turn_that_opens_just_before_a_date_runs_on_to_the_next_unless_it_is_the_first():
    fridays = Schedule(7, first="2027-01-01T18:00")
    assert fridays.deadline(at("01-05T05:00Z")) == at("01-08T18:00Z")
    assert fridays.deadline(at("01-05T07:00Z")) == at("01-15T18:00Z")
    assert fridays.deadline(at("01-08T17:00Z"), is_first=True) == at("01-08T18:00Z")


def test_no_deadline_comes_before_the_first():
    assert Schedule(first="2027-06-01T09:00").deadline(at("01-01T00:00Z")) == at("06-01T09:00Z")


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.sampled_from([0.01, 0.5, 1, 6]),
    st.sampled_from(["hours", "days"]),
    st.sampled_from([None, "2027-01-01T02:30"]),
    st.sampled_from(["03-28T01:00Z", "10-31T01:00Z"]),
    st.integers(-7200, 7200),
)
def test_round_a_change_of_the_clocks_every_turn_has_some_time(every, unit, first, change, seconds):
    schedule, now = Schedule(every, unit, first, BERLIN), at(change) + seconds
    assert 0 < schedule.deadline(now) - now <= 1.5 * schedule.period.total_seconds() + 3600


@pytest.mark.parametrize(
    "fields",
    [
        {"zone": "Mars/Olympus"},
        {"first": "2027-02-30T10:00"},
        {"first": "soon"},
        {"every": 0},
        {"unit": "years"},
    ],
)
def test_a_schedule_that_makes_no_sense_is_refused(fields):
    with pytest.raises(Malformed):
        convert(fields, Schedule)
