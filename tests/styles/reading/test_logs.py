import gzip
import tracemalloc
from itertools import product

import pytest

from spacedebris.errors import InputError
from spacedebris.styles import LoggedSession, read_games, read_log
from spacedebris.styles.reading import formats
from spacedebris.styles.terms.log_terms import LogTerms

CLEAN = "session,player,time_ms,word\ng1,José,0,fire\ng1,José,1500.5,left\ng2,007,20,fire\n"
EXPECTED = [("g1", "José", ["fire", "left"], [0, 1500.5]), ("g2", "007", ["fire"], [20])]
SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac lines": CLEAN.replace("\n", "\r").encode(),
    "decimal comma": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "title": f"Our log, May\n,,,\n{CLEAN}".encode(),
    "spaces and blank rows": CLEAN.replace(",", " , ").replace("\n", "\n\n,,,\n").encode(),
    "capitals": CLEAN.replace("session,player,time_ms", "Session,PLAYER,Time (ms)")
    .replace("fire", "Fire")
    .encode(),
    "joined files": CLEAN.replace("g2", "session,player,time_ms,word\ng2").encode(),
    "player given once": CLEAN.replace("José,1500", ",1500").encode(),
    "rows out of order": "\n".join([CLEAN.splitlines()[0], *CLEAN.splitlines()[:0:-1]]).encode(),
}


def contents(path, encoding=None):
    return [
        (own.session, own.player, own.words, own.times_ms.tolist())
        for own in read_log(path, encoding=encoding)
    ]


@pytest.mark.parametrize("form", SAVED)
def test_a_log_reads_the_same_however_it_was_saved(tmp_path, form):
    (tmp_path / "log.csv").write_bytes(SAVED[form])
    (tmp_path / "log.csv.gz").write_bytes(gzip.compress(SAVED[form]))
    encoding = "cp1252" if form in ("windows", "bom", "utf-16 with tabs") else None
    assert contents(tmp_path / "log.csv", encoding) == contents(tmp_path / "log.csv.gz", encoding) == EXPECTED


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no header row"),
        (b"Spiel;Zug\n1;fire\n", "'Spiel' and 'Zug'.*--columns"),
        (b"session,word\n", "no rows"),
        (b"session,word\n1,\n", "has no words.*nothing under 'word'"),
        (b"session,word,word\n1,a,b\n", "two columns"),
        (b"session,word\n1,a\n,b\n", "line 3: its session is empty"),
        (b"session,word\n1,a,b\n", "line 2: it has more cells"),
        (b'session,word\n1,"a\n1,b\n', "line 2: .*quotation"),
        (b"session,word,time_ms\n1,a,soon\n", "line 2: the time_ms 'soon'"),
        (b"session,word,time_ms\n1,a,inf\n", "line 2: the time_ms 'inf'"),
        (b"session,word,time_ms\n1,a,5\n1,b,\n", "line 3: its time_ms is empty"),
        (b"session;word;time_ms\n1;a;500\n1;b;1.500\n", "line 3: .*thousands or decimals"),
        (b"PK\x03\x04" + bytes(200), "workbook"),
    ],
)
def test_a_bad_log_is_refused_with_its_cause(tmp_path, data, message):
    (tmp_path / "log.csv").write_bytes(data)
    with pytest.raises(InputError, match=f"log.csv.*{message}"):
        read_log(tmp_path / "log.csv")


def test_a_cut_or_swelling_gzip_file_is_refused(tmp_path, monkeypatch):
    path = tmp_path / "log.csv.gz"
    path.write_bytes(gzip.compress(CLEAN.encode())[:-10])
    with pytest.raises(InputError, match="not a whole gzip"):
        read_log(path)
    path.write_bytes(gzip.compress(CLEAN.encode() * 100))
    monkeypatch.setattr(formats, "MAX_BYTES", 1000)
    with pytest.raises(InputError, match="Split it"):
        read_log(path)


@pytest.mark.parametrize(("name", "encoding"), [("Weiß", "cp1252"), ("Dvořák", "cp1250"), ("田中", "cp932")])
def test_a_legacy_encoding_is_asked_for_and_not_guessed(tmp_path, name, encoding):
    (path := tmp_path / "log.csv").write_bytes(f"session,player,word\n1,ann,a\n2,{name},a\n".encode(encoding))
    with pytest.raises(InputError, match=r"line 3 \('2,.*--encoding"):
        read_log(path)
    assert read_log(path, encoding=encoding)[1].player == name
    with pytest.raises(InputError, match="not a text encoding"):
        read_log(path, encoding="zip")


def test_bytes_that_are_utf_8_by_chance_need_an_encoding_for_that_file(tmp_path):
    (path := tmp_path / "log.csv").write_bytes(("session,player,word\n" + "1,陆茂,a\n" * 3).encode("gbk"))
    with pytest.raises(InputError, match=r'valid both as gbk and as UTF-8.*"log\.csv=gbk"'):
        read_log(path, encoding="gbk")
    assert read_log(path, encoding="log.csv=gbk")[0].player == "陆茂"


def test_a_legacy_encoding_leaves_a_utf_8_file_beside_it_alone(tmp_path):
    for name, player, encoding in (("a", "José", "utf-8"), ("b", "Weiß", "cp1252")):
        (tmp_path / f"{name}.csv").write_text("player,word\n" + f"{player},a\n" * 3, encoding)
    assert {game.player for game in read_games(tmp_path, encoding="cp1252").games} == {"José", "Weiß"}


def test_an_encoding_can_be_stated_for_each_file(tmp_path):
    for name, player, encoding in (
        ("a", "José", "utf-8"),
        ("b, c", "Weiß", "cp1252"),
        ("D", "田中", "cp932"),
    ):
        (tmp_path / f"{name}.csv").write_text("player,word\n" + f"{player},a\n" * 3, encoding)
    corpus = read_games(tmp_path, encoding="b, c.csv=cp1252, logs/D.csv=cp932")
    assert {game.player for game in corpus.games} == {"José", "Weiß", "田中"}


def test_rows_with_no_word_are_counted_and_may_name_the_player(tmp_path):
    (path := tmp_path / "log.csv").write_text("session,player,word\n1,ann,\n1,,a\n1,,b\n1,,a\n", "utf-8")
    corpus = read_games(path)
    assert [(game.player, game.length) for game in corpus.games] == [("ann", 3)]
    assert "no word: 1 row" in corpus.notes[0]


def test_a_small_log_takes_little_memory(tmp_path):
    (path := tmp_path / "log.csv").write_text(CLEAN, "utf-8")
    read_log(path)
    tracemalloc.start()
    read_log(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_words_past_the_cap_are_still_counted():
    words = ["".join(letters) for letters in product("abcdefghijklm", repeat=4)][:17_000]
    terms = LogTerms([LoggedSession("a", words), LoggedSession("b", words[:16_500])])
    assert terms.uncapped("words", 16_384, 16_384) == ("words", 17_000, 16_500)
    assert terms.uncapped("sequences", 0, 0) == ("sequences", 16_999 + 16_998, 16_499 + 16_498)
