"""Cut, flipped, zeroed, foreign and forged files."""

import zlib
from itertools import accumulate

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import spacedebris
from spacedebris import verify
from spacedebris.errors import InputError
from spacedebris.predict.comparison import compare
from spacedebris.recording.packed_frames import pack_frames


@pytest.fixture(scope="module")
def data(short_game):
    return short_game.read_bytes()


@pytest.fixture(scope="module")
def ends(data):
    """Where the header, each second and the end record end, found by a plain msgpack reader."""
    unpacker = msgpack.Unpacker()
    unpacker.feed(data)
    items = list(unpacker)
    positions = accumulate(len(msgpack.packb(item)) for item in items)
    return [at for at, item in zip(positions, items, strict=True) if isinstance(item, dict)]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("harm") / "harmed.sdrec"


def judge(scratch, data):
    scratch.write_bytes(data)
    verdict = verify(scratch)
    return verdict.status, verdict.ticks


def expected(status, ends, at):
    return ("unreadable", 0) if at < ends[0] else (status, 60 * sum(end <= at for end in ends[1:-1]))


def test_a_cut_at_any_byte(data, ends, scratch):
    for at in range(len(data)):
        assert judge(scratch, data[:at]) == expected("incomplete", ends, at), at


def test_a_flip_at_any_byte(data, ends, scratch):
    for at in range(len(data)):
        flipped = data[:at] + bytes([data[at] ^ (at % 255 + 1)]) + data[at + 1 :]
        assert judge(scratch, flipped) == expected("damaged", ends, at), at


def test_a_tail_of_zeros_from_any_byte(data, ends, scratch):
    for at in range(len(data)):
        if data[at]:
            assert judge(scratch, data[:at].ljust(len(data) + at % 2, b"\0")) == expected(
                "damaged", ends, at
            ), at


def test_bytes_after_the_end(data, scratch):
    assert judge(scratch, data + b"\0") == ("damaged", 300)


def test_a_missing_record(data, ends, scratch):
    assert judge(scratch, data[: ends[2]] + data[ends[3] :]) == ("damaged", 120)


def test_load_gives_all_that_precedes_the_harm(short_game, data, ends, scratch):
    scratch.write_bytes(data[: ends[3] + 20])
    whole, part = spacedebris.load(short_game), spacedebris.load(scratch)
    assert (part.outcome, part.harm.status, part.ticks) == (None, "incomplete", 180)
    assert np.array_equal(part.bodies, whole.bodies[whole.bodies["tick"] < 180])
    assert part.words("grid") == [word for word in whole.words("grid") if word.tick < 180]


@pytest.mark.parametrize(
    ("content", "named"),
    [(b"", "empty"), (b"a,b\n1,2\n" * 9, "not a SpaceDebris"), (b"PK\x03\x04" * 9, "unpack")],
)
def test_empty_and_foreign_files_are_named(scratch, content, named):
    scratch.write_bytes(content)
    assert named in verify(scratch).detail
    with pytest.raises(InputError, match=f"harmed.sdrec: .*{named}"):
        spacedebris.load(scratch)


def test_a_newer_format_is_named(short_game, forge):
    verdict = verify(forge(short_game, lambda records: records[0].update(format=3, seed="later")))
    assert verdict.status == "unreadable"
    assert "newer format" in verdict.detail


def test_unknown_fields_and_records_are_skipped(short_game, forge):
    def extend(records):
        for record in records:
            record["later"] = 1
        records.insert(2, {"type": "gaze", "x": [1, 2]})

    assert verify(forge(short_game, extend), deep=True).status == "verified"


@pytest.mark.parametrize("deep", [False, True])
def test_a_changed_command_diverges_at_its_tick(short_game, forge, deep):
    def change(records):
        commands = bytearray(records[3]["commands"])
        commands[17] = 2 if commands[17] & 1 else 1
        records[3]["commands"] = bytes(commands)

    verdict = verify(forge(short_game, change), deep)
    assert (verdict.status, verdict.diverged_at, verdict.ticks) == ("diverged", 137, 137)


@pytest.mark.parametrize(
    "change",
    [
        lambda records: records[0].update(seed=records[0]["seed"] + 1),
        lambda records: records[0]["settings"].update(lives=4),
        lambda records: records[2].update(digest=5),
        lambda records: records[2].update(score=5),
        lambda records: records[-1].update(outcome="lost"),
    ],
)
def test_other_forgeries_diverge(short_game, forge, change):
    assert verify(forge(short_game, change)).status == "diverged"


@pytest.mark.parametrize("speed", [0, 10**6, 2**64 - 1])
def test_a_setting_out_of_range_is_named(short_game, forge, speed):
    path = forge(short_game, lambda records: records[0]["settings"].update(ship_speed=speed))
    verdict, message = verify(path), "ship_speed must be a whole number from 60 to 900"
    assert verdict.status == "unreadable"
    assert message in verdict.detail
    with pytest.raises(InputError, match=message):
        compare(path, jobs=1)


@pytest.mark.parametrize("part", ["frames", "words", "events"])
def test_deep_compares_what_a_plain_replay_trusts(short_game, forge, part):
    path = forge(short_game, lambda records: records[3].update({part: records[1][part]}))
    assert verify(path).status == "verified"
    assert verify(path, deep=True).status == "diverged"


@pytest.mark.parametrize("part", ["frames", "words", "events"])
@pytest.mark.parametrize(
    "payload",
    [
        zlib.compress(bytes(50_000_000)),
        zlib.compress(b"\x91" * 100_000),
        b"junk",
        zlib.compress(b"\x90")[:-2],
    ],
    ids=["bomb", "nested", "junk", "cut"],
)
def test_nonsense_behind_a_good_checksum_is_damage(short_game, forge, part, payload):
    verdict = verify(forge(short_game, lambda records: records[3].update({part: payload})), deep=True)
    assert (verdict.status, verdict.ticks) == ("damaged", 120)


@pytest.mark.parametrize("place", [{"x": -1}, {"x": 1024}, {"y": 768}])
def test_a_ship_off_the_field_is_damage(short_game, forge, place):
    frames = spacedebris.load(short_game).stored_frames
    for axis, value in place.items():
        frames.bodies[axis][frames.starts[130]] = value
    path = forge(short_game, lambda records: records[3].update(frames=pack_frames(frames)[2]))
    verdict = verify(path, deep=True)
    assert (verdict.status, verdict.ticks) == ("damaged", 120)


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats()
    | st.text(max_size=5)
    | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
)


def test_no_value_in_any_field_crashes_the_reader(short_game, forge):
    @given(st.data())
    def check(choices):
        def change(records):
            record = choices.draw(st.sampled_from([*records, records[0]["settings"], records[0]["sampling"]]))
            record[choices.draw(st.sampled_from(sorted(record)))] = choices.draw(JUNK)

        verdict = verify(forge(short_game, change), deep=True)
        assert 0 <= verdict.ticks <= 300

    check()
