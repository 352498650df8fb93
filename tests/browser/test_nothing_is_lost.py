import base64
import shutil

from spacedebris.recording import load
from spacedebris.study import Study
from spacedebris.study.protocol.wording import all_wording
from spacedebris.wording import filled
from tests.browser.driving import enrol, start_game, wait_until
from tests.browser.serving import REPOSITORY

WORDS = all_wording({})


def queued(page):
    return page.evaluate("localStorage.length")


def acknowledged_ticks(page):
    """A list that gains, with each acknowledgement, the number of ticks that the server has vouched for."""
    ticks, counts = {}, [0]

    def note(request):
        if "/upload" in request.url and request.response().ok:
            upload = request.post_data_json
            for number, chunk in enumerate(upload["chunks"], upload["first"]):
                ticks[number] = len(base64.b64decode(chunk["commands"]))
            counts.append(sum(ticks.values()))

    page.on("requestfinished", note)
    return counts


def begin(page, server, participant="p1"):
    """Returns once a second of the game is on the server."""
    saved = acknowledged_ticks(page)
    enrol(page, server.link(participant))
    start_game(page)
    wait_until(page, lambda: saved[-1])
    return saved


def test_play_goes_on_through_a_minute_without_the_network_and_all_of_it_arrives(serve, page, whole):
    server = serve(seconds=64)
    begin(page, server)
    page.context.set_offline(True)
    wait_until(page, lambda: queued(page) >= 30)
    page.keyboard.down("ArrowLeft")
    page.wait_for_selector(f"#status:visible:text({WORDS['offline']!r})")
    assert queued(page) >= 55
    assert load(server.recordings()[0]).outcome is None
    assert not page.is_visible("#finish")

    page.context.set_offline(False)
    assert page.get_attribute("#finish", "href") == "https://panel.example/done?id=p1"
    (path,) = server.recordings()
    commands = whole(path, 64).frames["command"]
    assert not commands[:1500].any()
    assert commands[-1]
    assert queued(page) == 0


def test_a_game_that_ended_offline_in_a_tab_since_closed_arrives_and_is_not_played_again(serve, page, whole):
    server, context = serve(seconds=4), page.context
    enrol(page, server.link("p1"))
    start_game(page)
    context.set_offline(True)
    page.wait_for_selector("#status:visible")
    page.close()
    context.set_offline(False)
    assert load(server.recordings()[0]).outcome is None

    page = context.new_page()
    page.goto(server.link("p1"))
    page.wait_for_selector("#finish")
    (path,) = server.recordings()
    whole(path, 4)


def test_a_reload_keeps_what_was_played_and_a_second_tab_takes_over_the_same_visit(serve, page, whole):
    server = serve(seconds=8)
    saved = begin(page, server)
    page.reload()
    start_game(page)
    page.keyboard.press("Escape")
    left = load(server.recordings()[0])
    assert left.ticks >= saved[1] and left.outcome is None
    assert "pause" in left.events["type"]  # That chunk was cut as the page closed.

    second = page.context.new_page()
    second.goto(server.link("p1"))
    start_game(second)
    second.wait_for_selector("#finish")
    page.bring_to_front()
    page.keyboard.press("Escape")
    page.wait_for_selector(f"#status:visible:text({WORDS['other_tab']!r})")
    assert len(Study(server.folder).visits) == 1
    assert [load(path).outcome for path in server.recordings()] == [None, None, "won"]
    whole(server.recordings()[-1], 8)


def test_someone_who_stops_in_mid_game_keeps_what_they_played(serve, page):
    server = serve(seconds=60)
    begin(page, server)
    for key in ("Escape", "ArrowDown", "Enter", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector(f"text={WORDS['stopped']}")
    wait_until(page, lambda: not queued(page))
    assert "pause" in load(server.recordings()[0]).events["type"]
    assert Study(server.folder).visits[0].state == "stopped"


def test_a_game_outlasts_lost_answers_a_kill_an_edit_and_an_upgrade(serve, page, whole, tmp_path):
    question = (
        '[[questions]]\nid = "fun"\ntype = "text"\nwhen = "after"\ntext = "Was it fun?"\noptional = true'
    )
    server = serve(seconds=8, more=question)
    release = tmp_path / "next release"
    for folder in ("spacedebris", "assets"):
        shutil.copytree(REPOSITORY / folder, release / folder)
    with (release / "spacedebris/web/static/page.js").open("a") as script:
        script.write("// changed\n")
    saved = begin(page, server)
    old_files = page.get_attribute("script[src$='page.js']", "src")

    lost = []
    page.route("**/upload?*", lambda route: (lost.append(route.fetch().status), route.abort()), times=1)
    page.keyboard.press("Escape")  # However slow the machine is, a part of the game is left for later.
    wait_until(page, lambda: lost and not queued(page))
    assert lost == [200]
    server.kill()
    (path,) = server.recordings()
    assert load(path).ticks >= saved[-1]

    protocol = server.folder / "study.toml"
    edited = protocol.read_text().replace("seconds = 8", "seconds = 20").replace("Was it fun", "Was it dull")
    protocol.write_text(edited)
    page.keyboard.press("Escape")
    server.start(release)
    page.wait_for_selector("text=Was it fun?")
    assert page.get_attribute("script[src$='page.js']", "src") != old_files
    assert server.recordings() == [path]
    whole(path, 8)

    page.fill("textarea", "Yes")
    page.context.set_offline(True)
    page.click("#next")
    page.wait_for_selector(f"#network:text({WORDS['offline']!r})")
    assert not page.is_visible("#finish")
    page.context.set_offline(False)
    page.wait_for_selector("#finish")
    (visit,) = Study(server.folder).visits
    assert [entry.value for _, entry in visit.answers()] == ["Yes"]


def test_what_a_proxy_answers_in_the_servers_place_drops_nothing(serve, page, whole):
    server = serve(seconds=2)
    answers = [{"status": 404, "body": "No such service"}, {"status": 200, "json": {"login": "needed"}}]
    page.route("**/upload?*", lambda route: route.fulfill(**answers.pop()), times=2)
    enrol(page, server.link("p1"))
    start_game(page)
    page.wait_for_selector("#finish")
    assert not answers
    whole(server.recordings()[0], 2)


def test_what_was_played_waits_in_the_browser_while_the_study_has_no_place_for_it(serve, page):
    server = serve(seconds=60)
    page.route("**/upload?*", lambda route: route.fulfill(json={"next": 0, "stop": True, "no_place": True}))
    enrol(page, server.link("p1"))
    with page.expect_navigation():
        start_game(page)
    page.wait_for_selector("#start:enabled")
    assert queued(page)
    page.unroute_all()
    page.reload()
    wait_until(page, lambda: not queued(page))
    assert load(server.recordings()[0]).ticks >= 60


def test_only_consent_uses_a_place_and_groups_stay_even_although_people_leave(serve, new_page):
    server = serve(more='places = 2\n[[groups]]\nname = "a"\n[[groups]]\nname = "b"')

    def newcomer():
        page = new_page()
        page.route("**/pyodide.asm.wasm", lambda route: route.abort())  # Nobody here needs the game.
        return page

    def groups():
        visits = Study(server.folder).visits
        return {each.participant: each.schedule.group for each in visits if each.state != "stopped"}

    reader = newcomer()
    reader.goto(server.link("reader"))
    reader.click("#decline")
    reader.wait_for_selector(f"text={WORDS['declined']}")
    assert not list(server.folder.glob("participants/*"))

    researcher = newcomer()
    researcher.goto(server.researcher)
    enrol(researcher, researcher.evaluate("document.getElementById('trial').href"))
    first, leaver = newcomer(), newcomer()
    enrol(first, server.link("first"))
    enrol(leaver, server.link("leaver"))
    assert groups()["first"] != groups()["leaver"]
    reader.goto(server.link("late"))
    assert WORDS["study_full"] in reader.inner_text("main")

    leaver.click(f"text={WORDS['stop_taking_part']}")
    leaver.click("button[name=stop]")
    leaver.wait_for_selector(f"h1:text({WORDS['thanks_title']!r})")
    enrol(newcomer(), server.link("late"))
    assert groups().keys() == {"trial-1", "first", "late"}
    assert groups()["first"] != groups()["late"]
    reader.goto(server.link("FIRST"))
    assert filled(WORDS["id_in_use"], id="FIRST") in reader.inner_text("main")
