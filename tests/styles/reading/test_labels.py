import pytest

from spacedebris.errors import InputError
from spacedebris.styles import read_games, read_labels


@pytest.fixture
def read(tmp_path):
    games = [("a", "007"), ("b", "007"), ("c", "Zoë")]
    rows = [f"{session},{player},{session}{turn},{turn}" for session, player in games for turn in "123"]
    (tmp_path / "log.csv").write_text("\n".join(["session,player,word,time_ms", *rows]), encoding="utf-8")

    def labels(text, encoding="utf-8", **options):
        corpus = read_games(tmp_path / "log.csv")
        (tmp_path / "labels.csv").write_text(text, encoding=encoding)
        corpus.notes.clear()
        given = None if encoding == "utf-8" else "cp1252"
        return read_labels(tmp_path / "labels.csv", corpus, encoding=given, **options), corpus.notes

    return labels


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("player,style\n007,bold\n007,calm\nZoë,calm\n", "utf-8"),
        ("player,style\n007,bold;calm\nZoë,calm\nnobody,\n", "utf-8-sig"),
        ("player,style\n'007,bold,calm\nZoë,calm\n", "cp1252"),
        ('Answers\n\n Player ; Style \n007;"Calm, BOLD"\n;\nZOË ; calm\n', "utf-16"),
        ("session,style\na,bold|calm\nb,calm|bold\nc,calm\n", "utf-8"),
    ],
)
def test_ways_of_writing_the_same_labels(read, text, encoding):
    assert read(text, encoding) == (
        {"labels": {"a": ["bold", "calm"], "b": ["bold", "calm"], "c": ["calm"]}},
        [],
    )


def test_raters_are_kept_apart_and_a_session_wins_over_its_player(read):
    sets, _ = read("rater,player,session,style\nr1,007,,bold\nr1,007,b,calm\nr2,,c,bold\n")
    assert sets == {"r1": {"a": ["bold"], "b": ["calm"]}, "r2": {"c": ["bold"]}}


def test_an_id_that_lost_its_zeros_is_explained_and_not_guessed(read):
    sets, (note,) = read("player,style\n7,bold\nZoë,calm\n")
    assert sets == {"labels": {"c": ["calm"]}}
    assert "'7' is probably '007'" in note
    with pytest.raises(InputError, match="leading zeros"):
        read("player,style\n7,bold\n")


def test_raters_are_found_under_usual_headers_and_asked_for_under_others(read):
    rows = "007,A,bold\n007,B,calm\nZoë,A,calm\nZoë,B,calm\n"
    sets, (note,) = read(f"Participant ID,Rater Name,Play style\n{rows}")
    assert (sets["a"]["a"], sets["b"]["a"]) == (["bold"], ["calm"])
    assert "rater from 'Rater Name'" in note
    with pytest.raises(InputError, match="--columns rater=Wer"):
        read(f"player,Wer,style\n{rows}")
    assert read(f"player,Wer,style\n{rows}", columns="rater=Wer")[0] == sets
