"""Whatever is done to an archive is caught at its line, and whatever does not matter changes nothing."""

import json
import re
from io import BytesIO
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from engine.archive import lines
from engine.archive.lines import BadArchive
from engine.archive.verifying import verify
from turnpost.cli import main

ARCHIVE = min((Path(__file__).parents[2] / "kept").glob("*/karma.jsonl")).read_bytes()
LINES = ARCHIVE.splitlines(keepends=True)


def refusal(archive):
    with pytest.raises(BadArchive) as caught:
        verify(BytesIO(archive))
    return caught.value


def line_of(text):
    return next(number for number, line in enumerate(LINES, 1) if text in line)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (rb"Keep your eyes open", rb"Keep your eyes shut", "words of event"),
        (rb'"name":"demo-ash"', rb'"name":"demo-eve"', "has been changed"),
        (rb'"title":"A', rb'"title":"The', "has been changed"),
        (rb'"whole":true', rb'"whole":false', "has been changed"),
        (rb'"version":1', rb'"version":2', "version 2"),
        (rb"Guard", rb"Baker", "does not match its hash"),
        (rb'"webp":"Ukl', rb'"webp":"Vkl', "has been changed"),
        (rb'"public_seed":"\w', rb'"public_seed":"00000000","x":"', "not a record"),
        (rb'"secret_seed":"\w+"', rb'"secret_seed":"' + b"0" * 64 + b'"', "secret seed is not"),
        (rb'\\"total\\":(\d+)', rb'\\"total\\":1\1', "counted wrongly"),
        (rb'\\"face\\":(\d+)', lambda face: rb"\"face\":%d" % (int(face[1]) % 6 + 1), "its seed gives"),
        (rb"Keep your", b"\xffeep your", "not UTF-8"),
    ],
)
def test_a_change_is_named_at_its_line(old, new, why):
    found = refusal(re.sub(old, new, ARCHIVE, count=1))
    assert found.line == ARCHIVE.count(b"\n", 0, re.search(old, ARCHIVE).start()) + 1
    assert why in str(found)


def test_a_dropped_repeated_or_moved_line_and_a_lost_tail_are_named():
    for place in (0, 1, 5, 20, 60, len(LINES) - 2):
        before, line, following, after = LINES[:place], LINES[place], LINES[place + 1], LINES[place + 2 :]
        assert refusal(b"".join([*before, following, *after])).line == place + 1
        assert refusal(b"".join([*before, following, line, *after])).line == place + 1
        assert refusal(b"".join([*before, line, line, following, *after])).line == place + 2
        assert refusal(b"".join(before)).line == place + 1
        assert refusal(b"".join([*before, line[:-9]])).line == place + 1
    assert refusal(b"".join(LINES[:-1])).line == len(LINES)
    assert refusal(ARCHIVE + ARCHIVE).line == len(LINES) + 1


def test_no_changed_byte_goes_unnoticed():
    random, start = Random(1), b"".join(LINES[:40])
    for place in random.sample(range(len(start)), 200):
        if start[place] != ord("\n"):
            changed = bytearray(ARCHIVE)
            changed[place] = random.choice([each for each in b'07az"{[,\\\0\xe9' if each != start[place]])
            assert refusal(bytes(changed)).line == start.count(b"\n", 0, place) + 1


@pytest.mark.parametrize(
    "text",
    [
        b"",
        b"\n\n",
        b"[]",
        b"null",
        b"{}",
        b"\x1f\x8b\x08",
        b'{"a":' * 100_000,
        ARCHIVE.decode().encode("utf-16"),
    ],
    ids=len,
)
def test_what_is_no_archive_is_refused_at_line_1(text):
    assert refusal(text).line == 1


def test_a_line_may_be_only_so_long(monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE", 50)
    assert "too long" in str(refusal(ARCHIVE))


def test_line_ends_a_mark_blank_lines_and_json_spacing_change_nothing():
    respaced = "\n".join(json.dumps(json.loads(line), sort_keys=True) for line in LINES).encode()
    ends = (ARCHIVE.replace(b"\n", end) for end in (b"\r\n", b"\r", b"\n \n\n"))
    for same in (*ends, b"\xef\xbb\xbf\n" + ARCHIVE, ARCHIVE.rstrip(), respaced):
        assert verify(BytesIO(same)).head.hex() == json.loads(LINES[-1])["head"]
    assert refusal(b"\n\n" + ARCHIVE.replace(b"eyes open", b"eyes shut")).line == line_of(b"eyes open") + 2


def test_the_command_exits_1_with_the_line_or_prints_each_turns_hash():
    cut = CliRunner().invoke(main, ["verify", "-"], input=b"".join(LINES[:30]))
    assert (cut.exit_code, cut.stdout) == (1, "")
    assert cut.stderr.startswith("Error: Line 31: it is missing.")
    found = json.loads(CliRunner().invoke(main, ["verify", "-", "--json", "--turns"], input=ARCHIVE).stdout)
    published = [json.loads(line)["hash"] for line in LINES if b"turn_published" in line]
    assert [each["hash"] for each in found["turn_hashes"]] == published
    assert (found["turns"], [each["undone"] for each in found["turn_hashes"]]) == (
        3,
        [False, False, True, False],
    )
    assert published[-1] in CliRunner().invoke(main, ["verify", "-"], input=ARCHIVE).stdout


def test_the_manuals_own_checker_agrees_and_is_no_rubber_stamp():
    """It shares no code with Turnpost."""
    manual = (Path(__file__).parents[3] / "docs" / "archive-format.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert names["check"](LINES) == verify(BytesIO(ARCHIVE)).dice.checked > 5
    with pytest.raises(AssertionError):
        names["check"](ARCHIVE.replace(b"eyes open", b"eyes shut").splitlines())

    rows = re.findall(r"^\| `(.+)` \| `(.+)` \| `(.+)` \| (\d+) \| ([\d, ]+) \|$", manual, re.MULTILINE)
    assert len(rows) == 4
    for actor, cause, purpose, sides, faces in rows:
        address = {"actor": actor, "cause": cause, "purpose": purpose}
        assert (
            ", ".join(str(names["face"](bytes(range(32)), address, n, int(sides))) for n in range(6)) == faces
        )
