"""What holds for every line, and for the word lists."""

from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.readings.lines import TUNING, lines_in
from benchmarks.readings.marks import marks_for
from engine.reading.prose import read_npc_prose, read_prose
from engine.reading.prose.text.lexicon import lexicon

LINES = list(lines_in(TUNING, "practice-*"))
WORDS = [word for each in LINES[::4] for word in each.text.split(" ")]
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=25).map(" ".join)


def test_the_practice_lines_are_still_read_rightly():
    """It fails when a change to the moves or the evidence calls for the weights to be fitted again."""
    marks = marks_for(LINES)
    assert marks.first / marks.lines > 0.9
    assert marks.sure_and_right / marks.sure > 0.97


def test_every_reading_reads_as_itself():
    for line in LINES[::3]:
        reader = (line.state, line.actor.member, line.actor.id)
        for action in filter(None, (each.action for each in read_prose(*reader, line.text).readings)):
            again = read_prose(*reader, action)
            assert (again.readings[0].action, again.sure) == (action, True)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(LINES), TEXTS)
def test_any_text_gets_one_to_three_readings_with_marks_inside_it(line, text):
    found = read_prose(line.state, line.actor.member, line.actor.id, text)
    assert 1 <= len({each.action for each in found.readings}) == len(found.readings) <= 3
    assert all(0 <= start < end <= len(text) for each in found.readings for start, end in each.marks)
    assert all(line.state.characters[key].is_npc for key in read_npc_prose(line.state, text))


def test_the_word_lists_name_only_senses_that_there_are():
    senses = lexicon().senses
    named = {name for each in senses.values() for name in (each.is_a, *each.does, *each.has) if name}
    assert named - senses.keys() == set()
    assert sum(map(len, lexicon().groups.values())) == len(senses)
