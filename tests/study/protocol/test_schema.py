import re

import pytest

from spacedebris.errors import InputError
from spacedebris.study import Study, init_study
from spacedebris.study.disclosure import stored_fields
from spacedebris.study.protocol.orders import Assignment
from spacedebris.study.protocol.schedule import plan
from spacedebris.study.protocol.steps import Practice


def games(protocol, *order):
    return plan(protocol, Assignment("", order) if order else None).games


def test_the_template_is_the_papers_experiment(tmp_path):
    init_study(tmp_path / "new")
    protocol = Study(tmp_path / "new").protocol()
    assert [step.seconds for step in plan(protocol).steps if isinstance(step, Practice)] == [270]
    assert [game.settings.setup().rules.seconds for game in games(protocol)] == [180] * 5
    assert {question.type for question in protocol.questions} == {"styles", "choice", "scale", "text"}


def test_the_templates_conditions_work_once_uncommented(tmp_path):
    path = init_study(tmp_path)
    text = re.sub(r"(?m)^# (\[\[|\w+ = )", r"\1", path.read_text(encoding="utf-8"))
    path.write_text(text, encoding="utf-8")
    played = games(Study(tmp_path).protocol(), "assisted", "standard")
    expected = [("assisted", 5, True)] * 5 + [("standard", 3, False)] * 5
    assert [
        (game.condition, game.settings.setup().rules.lives, game.settings.setup().adaptive) for game in played
    ] == expected


def test_init_never_overwrites(lab):
    before = lab.files()
    with pytest.raises(InputError, match="already exists"):
        init_study(lab.folder)
    assert lab.files() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("break_seconds", "brake_seconds", r"games\.brake_seconds: unknown key.*nearest.*'break_seconds'"),
        ("[games]", "[game]", r"game: unknown key.*nearest.*'games'"),
        ("count = 2", 'count = 2\ngrid = "9x9"', r"games\.grid: .*belongs under \[sampling\]"),
        ("count = 2", 'count = "two"', r"games\.count: expected a whole number, found 'two'"),
        ("count = 2", "count = true", r"games\.count: expected a whole number, found true"),
        ("count = 2", "count = 2.5", r"games\.count: expected a whole number, found 2\.5"),
        ("count = 2", "count = 0", r"games\.count: expected at least 1, found 0"),
        ("count = 2", "count = 101", r"games\.count: expected at most 100, found 101"),
        ("count = 2", 'seeds = "sam"', r"games\.seeds: expected 'same' or 'per-participant', found 'sam'"),
        ('id = "fun"', f'id = "{"x" * 41}"', r"\.id: expected at most 40 characters, found 41"),
        (
            'tactical = "Steers asteroids"\ndefensive = "Dodges"',
            "",
            "styles: expected at least 2 entries, found 1",
        ),
        ("false", '"maybe"', r"practice\.tutorial: expected true or false, found 'maybe'"),
        ("[styles]", '[wording]\nagre = "Ja"\n[styles]', r"wording: unknown key 'agre'.*'agree'"),
        ("count = 2", "rules = { livs = 2 }", r"games\.rules: unknown key 'livs'.*'lives'"),
        ("count = 2", "rules = { lives = 0 }", r"games\.rules: lives must be a whole number from 1"),
        ('"scale"', '"scael"', r"questions\[3\]\.type: expected 'styles'.*found 'scael'.*'scale'"),
        ('"scale"', '"scale"\nmax = 9999', r"questions\[3\]: expected 2 to 1001 points"),
        ('id = "fun"', 'id = "Hand"', "question id 'hand' appears 2 times"),
        ('choices = ["Left", "Right"]', "", r"questions\[2\]: expected two or more choices"),
        ('consent = "May we record your games?"', "", r"texts\.consent: .*missing. Add it under \[texts\]"),
        ("[texts]", "[wording]", r"texts\.consent: this key is missing"),
        ('"May we record your games?"', '" "', r"texts\.consent: expected some text"),
        ("[styles]", '[conditions]\nname = "a"\n[styles]', r"\[\[conditions\]\]"),
        ("[styles]", '[sampling]\ngrid = "big"\n[styles]', r"sampling\.grid: .*11x8"),
        ("[styles]", "[sampling]\ninterval = 0\n[styles]", r"sampling: the interval must be"),
        ('"Short"', "“Short”", r"(?s)line 2.*straight quotes"),
        ('"Short"', "Short", r"(?s)line 2.*in \"quotes\""),
        ('"Short"', r'"C:\Users\me"', "backslash"),
        ('title = "Short"', 'title\xa0= "Short"', "special space"),
        ("title", "```toml\ntitle", "Remove this line"),
        ("false", "False", "small letters"),
        ("seconds = 1", "seconds = 4,5", "one number"),
        ("count = 2", "count = 2\ncount = 3", "only once"),
        ('"Short"', "[" * 5000, "nested too deeply"),
        ('"Short"', '"' + "x" * 1_000_000 + '"', "too large"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_mistake_is_explained(lab, old, new, message):
    lab.edit(old, new)
    with pytest.raises(InputError, match=message) as raised:
        lab.study.protocol()
    assert str(lab.toml) in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_it_reads_the_same_however_it_was_saved_or_typed(lab, encoding, newline):
    lab.edit('"Goodbye."', '"""Grüße\n再见"""')
    clean = lab.study.protocol()
    assert clean.texts.thanks == "Grüße\n再见"
    lab.edit("[games]\ncount = 2", '# A remark\n[Games]\n  COUNT="2"')
    lab.edit('"scale"', '"Scale "')
    lab.toml.write_text(lab.toml.read_text(encoding="utf-8"), encoding=encoding, newline=newline)
    assert lab.study.protocol().digest == clean.digest


def test_a_legacy_encoding_is_not_guessed(lab):
    lab.toml.write_bytes(lab.toml.read_bytes().replace(b"Short", "Étude".encode("cp1252")))
    with pytest.raises(InputError, match="line 2 is not in UTF-8"):
        lab.study.protocol()


def test_notepads_txt_ending_is_named(lab):
    lab.toml.rename(lab.folder / "study.toml.txt")
    with pytest.raises(InputError, match=r"remove the \.txt"):
        Study(lab.folder)


def test_seeds_are_shared_or_personal(lab):
    def seeds():
        return [game.settings.setup().seed for game in games(lab.study.protocol())]

    assert seeds() == seeds()
    assert len(set(seeds())) == 2
    lab.edit("count = 2", 'count = 2\nseeds = "per-participant"')
    assert not set(seeds()) & set(seeds())


def test_the_list_for_ethics_has_every_question_and_header_field(lab):
    listed = {name for _, fields in stored_fields(lab.study.protocol()) for name in fields}
    assert {"style", "hand", "fun", "comments", "player", "started", "device", "rater"} <= listed


def test_the_list_for_ethics_does_not_shuffle_a_questionnaire(tmp_path):
    init_study(tmp_path, "flow")
    answers = dict(stored_fields(Study(tmp_path).protocol()))["as answers"]
    items = [name for name in answers if name.startswith("flow.")]
    assert items == ["flow.check", *(f"flow.f{number}" for number in range(1, 9))]
