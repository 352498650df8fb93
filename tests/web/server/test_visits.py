import shutil
from collections import Counter

import pytest

from spacedebris.study import Study
from spacedebris.study.appointment import Appointment
from spacedebris.study.pilot import Pilot
from spacedebris.study.results.cohort import StudyCohort

GROUPS = '[[groups]]\nname = "a"\n[[groups]]\nname = "b"\n'
ONLINE = """
[online]
id_parameter = "PANEL_ID"
finish_url = "https://panel.example/done?code=A&id={id}"
screened_url = "https://panel.example/screened"
"""
QUESTIONS = """
[[questions]]
id = "age"
type = "number"
text = "How old are you?"
min = 0
max = 120
expect = { min = 18 }
otherwise = "stop"
[[questions]]
id = "pets"
type = "choice"
multiple = true
text = "Which pets?"
choices = ["Cat", "Dog", "Fish"]
[[questionnaires]]
id = "mood"
when = "before"
text = "Just now"
min = 1
max = 5
items = [{ id = "calm", text = "Calm" }, { id = "tense", text = "Tense", reverse = true }]
"""
HOUR, DAY = 3600, 86400


def answers(server):
    return {question.id: entry.value for question, entry in server.visit("p1").answers()}


def test_opening_a_link_or_declining_stores_nothing_and_uses_no_place(serve):
    server = serve("[online]\nplaces = 1")
    before = set(server.folder.rglob("*"))
    page = server.browser().open("/?participant=p1")
    assert "May we record your games?" in page.text
    assert "Nothing about you has been stored" in page.submit(consent="no").text
    assert set(server.folder.rglob("*")) == before
    assert not page.http.cookies
    assert "start" in server.enrol("p2").by_id


def test_a_whole_visit_is_stored_as_it_was_answered(serve):
    server = serve(ONLINE + QUESTIONS + '[consent]\noptions = [{ id = "share", text = "Share" }]')
    page = server.browser().open("/?PANEL_ID=p1&STUDY_ID=7").submit(consent="yes", option=["share", "other"])
    page.submit(q1="\uff12\uff15", **{"q1-ms": "1200"}).submit(q1=["3", "1"]).submit(q1="2", q2="5")
    assert "panel.example" not in page.response.text
    assert page.play().by_id["finish"]["href"] == "https://panel.example/done?code=A&id=p1"
    assert answers(server) == {"age": 25, "pets": ("Cat", "Fish"), "mood.calm": 2, "mood.tense": 5}
    visit = server.visit("p1")
    assert (visit.consent.options, visit.entries[0].response_ms, visit.state) == (
        ("share",),
        1200,
        "finished",
    )


def test_a_wrong_answer_is_explained_beside_what_was_typed(serve):
    server = serve(QUESTIONS + '[wording]\nnumber_too_high = "Höchstens {max}."\nlanguage = "de"')
    page = server.enrol("p1").submit(q1="250")
    assert (page.status, page.by_id["q1"]["value"], page.by_id["q1"]["aria-invalid"]) == (422, "250", "true")
    assert "Höchstens 120." in page.text
    assert ("html", {"lang": "de"}) in page.tags
    assert page.submit(q1="25").submit(q1="9").status == 422
    assert page.submit(q1="1").submit(q1="4").status == 422
    assert [each["value"] for _, each in page.tags if "checked" in each] == ["4"]
    assert answers(server) == {"age": 25, "pets": ("Cat",)}


def test_going_back_corrects_an_answer_and_a_stale_tab_does_not(serve):
    server = serve(QUESTIONS)
    page = server.enrol("p1").submit(q1="25")
    stale = page.another_tab()
    page.submit(q1="1")
    assert "Just now" in stale.submit(q1="3").text
    assert answers(server)["pets"] == ("Cat",)
    assert "Just now" in page.follow("back").submit(q1="2").text
    assert answers(server)["pets"] == ("Dog",)


def test_someone_who_is_screened_out_gets_that_link_and_frees_their_place(serve):
    server = serve(ONLINE + "places = 1" + QUESTIONS)
    page = server.enrol("p1")
    assert server.browser().open("/?participant=p2").status == 403
    assert page.submit(q1="17").by_id["finish"]["href"] == "https://panel.example/screened"
    assert "How old" in server.enrol("p2").text


def test_someone_who_stops_is_debriefed_and_gets_no_completion_link(serve):
    server = serve(ONLINE, serve.protocol.replace("[practice]", 'debriefing = "It was a test."\n[practice]'))
    page = server.enrol("p1")
    page.open(page.url + "&stop=1").submit(stop="1")
    assert "It was a test." in page.text
    assert "finish" not in page.by_id
    assert "after all" not in page.text
    page.submit(resume="1")
    assert server.visit("p1").state == "stopped"


def test_a_game_a_break_and_a_round_of_practice_cannot_be_skipped_or_repeated(serve):
    protocol = serve.protocol.replace("seconds = 0", "seconds = 12").replace("count = 1", "count = 2")
    server = serve("break_seconds = 100", protocol)
    page = server.enrol("p1")
    twin = page.another_tab()
    assert page.another_tab().submit(ticks="99999").status == 422
    server.clock.ahead += 12
    page.submit(ticks="360"), twin.submit(ticks="360")
    assert twin.config["play"]["kind"] == "practice"
    assert page.submit(ticks="360").submit().config["play"]["kind"] == "game"
    assert "countdown" in page.play().submit().by_id
    server.clock.ahead += 100
    assert "Game 2 of 2" in page.submit().text
    assert not server.visit("p1").entries_of("flagged")


def test_the_link_resumes_in_the_same_browser_even_after_a_restart(serve):
    server = serve(QUESTIONS)
    page = server.enrol("p1").submit(q1="25")
    server.restart()
    assert "Which pets?" in page.open("/?participant=P1").text


def test_consent_that_is_sent_twice_or_from_two_tabs_makes_one_participant(serve):
    server = serve()
    page = server.browser().open("/?participant=p1")
    tab, stranger = page.another_tab(), server.browser().open(page.url)
    ticket = next(each["value"] for _, each in page.tags if each.get("name") == "ticket")
    unheard = server.browser().open(page.url).submit(consent="yes", ticket=ticket)
    server.restart()
    assert page.submit(consent="yes").url == tab.submit(consent="yes").url == unheard.url
    assert stranger.submit(consent="yes").status == 409
    assert len(Study(server.folder).visits) == 1


def test_a_finished_id_makes_no_second_participant(serve):
    server = serve(ONLINE)
    page = server.enrol("p1").play()
    assert "finish" in page.open("/?PANEL_ID=p1").by_id
    stranger = server.browser().open("/?PANEL_ID=P1")
    assert stranger.status == 409
    assert "panel.example" not in stranger.response.text


def test_groups_fill_evenly_although_one_of_them_keeps_dropping_out(serve):
    server = serve("[online]\nplaces = 6\n" + GROUPS)
    dropouts = 4
    for number in range(10):
        page = server.enrol(f"p{number}")
        if dropouts and server.visit(f"p{number}").schedule.group == "b":
            dropouts -= 1
            server.clock.ahead += HOUR
        else:
            page.play()
    finished = [visit.schedule.group for visit in Study(server.folder).visits if visit.state == "finished"]
    assert Counter(finished) == {"a": 3, "b": 3}
    assert server.browser().open("/?participant=late").status == 403


def test_the_last_place_goes_to_one_person_and_a_heartbeat_keeps_it(serve):
    server = serve("[online]\nplaces = 1")
    first, second = (server.browser().open(f"/?participant={name}") for name in ("p1", "p2"))
    first.submit(consent="yes")
    assert second.submit(consent="yes").status == 403
    for _ in range(2):
        server.clock.ahead += HOUR / 3
        first.post("heartbeat", None)
    assert second.reload().status == 403
    server.clock.ahead += HOUR
    assert second.reload().status == 200


def test_someone_whose_place_was_given_away_waits_until_another_is_free(serve):
    server = serve("[online]\nplaces = 1")
    away = server.enrol("p1").start()
    chunks, step = away.chunks(), away.config["play"]["step"]
    away.upload(chunks[:2])
    server.clock.ahead += HOUR
    server.enrol("p2").play()
    for _ in range(2):
        assert away.upload(chunks[2:], 2).json()["no_place"]
        assert away.post("start", {"step": step}).status_code == 403
        assert "filled up while you were away" in away.another_tab().text
        assert "came back when the study was full" in server.monitor().text
        assert [visit.person for visit in server.roster.place_holders()] == ["p2"]
        server.restart()
    server.write(serve.protocol + "[online]\nplaces = 2")
    assert away.upload(chunks[2:], 2).json()["finished"]
    assert server.visit("p1").state == "finished"
    assert "came back" not in server.monitor().text


def test_two_who_come_back_do_not_share_the_last_place(serve):
    server, pages = serve("[online]\nplaces = 1" + QUESTIONS), []
    for name in ("p1", "p2"):
        pages.append(server.enrol(name))
        server.clock.ahead += HOUR
    assert [page.submit(q1="25").status for page in pages] == [200, 403]
    assert not server.visit("p2").entries


def test_someone_who_stopped_can_go_on_only_while_there_is_a_place(serve):
    server = serve("[online]\nplaces = 1")
    page = server.enrol("p1")
    page.open(page.url + "&stop=1").submit(stop="1")
    other = server.enrol("p2")
    assert page.another_tab().submit(resume="1").status == 403
    other.open(other.url + "&stop=1").submit(stop="1")
    assert "start" in page.submit(resume="1").by_id


def test_only_a_series_of_forms_is_numbered(serve):
    server = serve(QUESTIONS.replace('when = "before"', 'when = "after"'))
    page = server.enrol("p1")
    assert "Question 1 of 2" in page.text
    page.submit(q1="25").submit(q1="1").play()
    assert "Just now" in page.text and "Question" not in page.text


def test_the_researchers_rows_keep_their_order(serve):
    server = serve()
    pages = [server.enrol(name) for name in ("first", "second")]
    for page in pages:
        page.reload()
        text = server.monitor().text
        assert text.index("first") < text.index("second")


def test_the_researchers_trials_take_no_place_and_are_not_analysed(serve):
    server = serve("[online]\nplaces = 1")
    server.monitor().follow("trial").submit(consent="yes").play()
    server.enrol("p1").play()
    assert "start" in server.monitor().follow("trial").submit(consent="yes").by_id
    assert [visit.participant for visit in StudyCohort(Study(server.folder)).visits] == ["p1"]
    assert server.browser().open("/?participant=p2&trial=guess").status == 404


def test_a_visit_in_the_lab_is_noticed_while_the_server_runs(serve):
    server = serve()
    with Appointment(Study(server.folder), "lab1", "novice") as appointment:
        appointment.conduct(Pilot(appointment))
    assert server.browser().open("/?participant=lab1").status == 409
    assert "lab1 (pilot)" in server.monitor().text


def test_what_the_researcher_does_to_a_visit_in_mid_game_is_kept(serve):
    server = serve("[online]\nplaces = 1")
    page, study = server.enrol("p1").start(), Study(server.folder)
    study.rename(study.visits[0].code, "p9").add("excluded", "A test")
    assert page.upload(page.chunks()).json()["finished"]
    visit = server.visit("p9")
    assert ([entry.number for entry in visit.entries], visit.exclusions) == ([1, 2, 3], {0: "A test"})
    assert server.browser().open("/?participant=p2").status == 200


def test_an_edit_reaches_newcomers_only(serve):
    server = serve()
    playing, reading = server.enrol("p1").start(), server.browser().open("/?participant=p2")
    server.write(serve.protocol.replace("games?", "games and keys?").replace("seconds = 6", "seconds = 3"))
    assert "changed while you were reading" in reading.submit(consent="yes").text
    assert not Study(server.folder).visits_of("p2")
    assert reading.submit(consent="yes").config["play"]["seconds"] == 3
    server.restart()
    assert playing.upload(playing.chunks()).json()["finished"]
    assert server.visit("p1").kept[1].ticks == 360
    assert "The protocol has changed" in server.monitor().text


def test_a_mistake_in_an_edit_stops_nobody_and_is_shown_to_the_researcher(serve):
    server = serve()
    server.write(serve.protocol + "secnds = 3")
    assert server.enrol("p1").config["play"]["seconds"] == 6
    assert "secnds" in server.monitor().text


def test_an_upgrade_with_other_rules_keeps_the_game_for_the_release_that_began_it(serve, monkeypatch):
    server = serve()
    page = server.enrol("p1").start()
    chunks = page.chunks()
    page.upload(chunks[:2])
    with monkeypatch.context() as patch:
        patch.setattr("spacedebris.study.protocol.steps.RULES_VERSION", 99)
        server.restart()
        assert page.upload(chunks[2:], 2).status_code == page.another_tab().status == 503
        assert "The visit of p1 cannot go on" in server.monitor().text
    server.restart()
    assert page.upload(chunks[2:], 2).json()["finished"]


def test_links_outlast_a_move_of_the_folder(serve, tmp_path):
    server = serve(QUESTIONS)
    page = server.enrol("p1").submit(q1="25")
    server.folder = shutil.move(server.folder, tmp_path / "moved")
    server.restart()
    assert "Which pets?" in page.reload().text


@pytest.mark.parametrize(("placeholder", "link"), [("", None), ("&part={visit}", "id=p1&part=1")])
def test_the_next_visit_opens_on_its_day(serve, placeholder, link):
    server = serve("[visits]\ncount = 2\ndays_apart = 7" + ONLINE.replace("{id}", "{id}" + placeholder))
    page = server.enrol("p1").play()
    assert page.by_id["finish"]["href"].endswith(link) if link else "finish" not in page.by_id
    assert "next visit" in page.submit(step="1").text
    server.clock.ahead += 7 * DAY
    assert "finish" in page.reload().submit(step=page.by_id["next"]["value"]).play().by_id
    assert sorted(server.visit("p1").kept) == [1, 2]


def test_the_first_link_still_opens_a_renamed_visit_in_its_own_browser(serve):
    server = serve()
    page = server.enrol("typo")
    Study(server.folder).rename(server.visit("typo").code, "p1")
    server.restart()
    assert "start" in page.open("/?participant=typo").by_id
    assert "agree" in server.browser().open("/?participant=typo").by_id


def test_a_pasted_nul_is_not_stored(serve):
    server = serve('[[questions]]\nid = "say"\ntype = "text"\ntext = "Well?"')
    server.enrol("p1").submit(q1="a\0b")
    assert [entry.value for _, entry in server.visit("p1").answers()] == ["ab"]
