import pytest

from spacedebris.errors import InputError
from spacedebris.study.protocol.reading import font_file, picture_file, read_protocol

CONSENT = '[texts]\nconsent = "Yes?"\n'
DEEP = ("{" + "a." * 40 + "a = ") * 50 + "1" + "}" * 50
FAULTS = {
    "line 1 has a key of over 50 parts": "a." * 400_000 + "a = 1",
    "line 3 has a key of over 50 parts": CONSENT + "[" + '"a".' * 200_000 + "a]",
    "line 4 has over 300 digits": CONSENT + "[games]\ncount = " + "9" * 5000,
    "lives must be a whole number from 1 to 99": CONSENT + f"[games]\nrules = {{ lives = {2**64} }}",
    "title: expected text": f"title = {DEEP}\n{CONSENT}",
    "and 950 more": CONSENT + "".join(f"k{n} = 1\n" for n in range(1000)),
    "at most 50 entries": CONSENT + '[[questionnaires]]\nfile = "absent.toml"\n' * 51,
    "does not exist": CONSENT + f'[[questionnaires]]\nfile = "{"x" * 300}"',
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_protocol_far_beyond_real_ones_is_refused_with_its_cause(tmp_path, message):
    (tmp_path / "study.toml").write_text(FAULTS[message], encoding="utf-8")
    with pytest.raises(InputError, match=message):
        read_protocol(tmp_path / "study.toml")


@pytest.mark.parametrize("find", [picture_file, font_file])
@pytest.mark.parametrize("name", ["a\0.png", "x" * 300], ids=["NUL", "long"])
def test_a_name_that_no_file_can_have_is_a_missing_file(tmp_path, find, name):
    with pytest.raises(InputError, match="Copy"):
        find(tmp_path, name)
