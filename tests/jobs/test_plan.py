"""Plans are made from calendars and records alone, with no database."""

from dataclasses import replace

import pytest
from growth.gazette import volumes_of
from loader.test_calendar import settled, stories_on

from coburst import InputError, __version__
from coburst.cypher.streams import Stream
from coburst.jobs.plan import Earlier, StreamState, plan_analysis, plan_decipher
from coburst.loader.calendar import Calendar

RECIPE, NONE = 1, stories_on([])


@pytest.fixture(autouse=True)
def small_volumes():
    with volumes_of(200):
        yield


def analysed(name, days=range(400)):
    calendar = settled(Calendar.empty().changed(stories_on(days), NONE))
    return StreamState(Stream(name, name, state="ready", version=__version__), calendar)


def grown(before, days, **changes):
    return StreamState(
        replace(before.stream, **changes), before.calendar.changed(stories_on(days, 9000), NONE)
    )


def next_steps(source=None, recipe=RECIPE, afresh=False, run=(), **changes):
    """After two volumes of 200 days have been deciphered."""
    states = analysed("zh"), analysed("en")
    first = plan_decipher(states, 2, RECIPE, Earlier())
    record = first.record | {"version": __version__, "revisions": [0, 0]}
    earlier = Earlier(None if run is None else record | dict(run), first.volumes, **changes)
    plan = plan_decipher((source or states[0], states[1]), 2, recipe, earlier, afresh)
    return [(step.action, step.stream, step.part, step.why) for step in plan.steps()]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({}, "nothing is out of date, so all is looked at again"),
        ({"run": None}, "the pair has not been deciphered"),
        ({"afresh": True}, "--afresh was given"),
        ({"recipe": 2}, "the settings or the lexicon have changed"),
        ({"is_undermined": True}, "a correction that it learned from has been taken back"),
        ({"run": {"version": "0.0"}}, "another version of coburst deciphered it"),
    ],
)
def test_what_makes_every_volume_due(changes, why):
    assert next_steps(**changes) == [("decipher", "zh", "volume", why)] * 2


def test_a_new_day_is_deciphered_alone_once_its_interrupted_load_is_finished():
    decipher = ("decipher", "zh", "recent days", "only a few days' stories have changed")
    assert next_steps(grown(analysed("zh"), [400])) == [decipher]
    assert next_steps(grown(analysed("zh"), [400], state="loading")) == [
        ("analyse", "zh", "recent days", "its stories have changed"),
        decipher,
    ]


def test_a_correction_is_applied_without_deciphering_unless_stories_have_changed_too():
    run = {"corrected": ["term"]}
    assert next_steps(run=run) == [("correct", "zh", "results", "only corrections have changed")]
    assert next_steps(grown(analysed("zh"), [400], revision=1), run=run)[0][2] == "recent days"


def test_days_that_are_all_sealed_are_not_deciphered_again():
    state = grown(analysed("zh"), [400])
    seals = {"source": state.calendar.table.filter(day=400).select("day", sealed="digest")}
    assert next_steps(state, seals=seals) == [("correct", "zh", "results", "its new days are all sealed")]


def test_day_by_day_only_a_few_weeks_are_read_until_half_a_volume_is_new():
    state, parts = analysed("zh"), []
    for day in range(400, 501):
        calendar = state.calendar.changed(stories_on([day], 9000 + day), NONE)
        analysis = plan_analysis(StreamState(replace(state.stream, state="loading"), calendar))
        parts += [(span.volume is None, calendar.within(span.read).stories) for span in analysis.spans]
        state = replace(state, calendar=analysis.calendar_after)
    assert all(is_recent and stories <= 16 for is_recent, stories in parts[:100])
    assert not parts[100][0] and not state.calendar.unsettled.size


def test_many_new_days_make_only_their_volume_due():
    steps = next_steps(grown(analysed("zh"), range(400, 440)))
    assert [step[:3] for step in steps] == [("analyse", "zh", "volume"), ("decipher", "zh", "volume")]


def test_other_settings_settle_the_recent_days_first():
    steps = next_steps(grown(analysed("zh"), [400]), recipe=2)
    assert [step[0] for step in steps] == ["analyse", "decipher", "decipher"]


def test_streams_of_different_years_have_no_plan():
    with pytest.raises(InputError, match="share no dates: 'zh' runs from 1972-03-11 to 1972-03-12"):
        next_steps(analysed("zh", [800, 801]))
