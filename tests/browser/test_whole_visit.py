from itertools import groupby

from spacedebris import dots
from spacedebris.play.pacing import TICK
from spacedebris.play.tutorial import LESSONS, Tutorial
from spacedebris.recording import verify
from spacedebris.recording.puzzles import load_puzzles
from spacedebris.scene.dots.sitting import KEYS
from spacedebris.sim import command
from spacedebris.study import Study
from spacedebris.study.protocol.wording import all_wording
from tests.browser.driving import enrol, set_frames, show_frames, start_game, wait_until
from tests.browser.serving import REPOSITORY
from tests.play.test_tutorial import pupil

AXE = REPOSITORY / ".ci/web/node_modules/axe-core/axe.min.js"
WORDS = all_wording({})
PROTOCOL = """
[texts]
consent = "We record <b>how</b> you play."
instructions = "Fly and fire."
thanks = "That was all."
[consent]
options = [{ id = "share", text = "My data may be published." }]
[practice]
tutorial = true
seconds = 1
[games]
count = 2
seconds = 3
break_seconds = 1
adaptive = true
wingman = true
[online]
finish_url = "https://panel.example/done?id={id}"
[styles]
bold = "Bold"
careful = "Careful"
[[questions]]
id = "age"
type = "number"
when = "before"
text = "How old are you?"
min = 0
max = 120
[[questions]]
id = "style"
type = "styles"
when = "before"
text = "How do you play?"
[[questions]]
id = "hand"
type = "choice"
when = "before"
text = "Which hand do you write with?"
choices = ["Left", "Right"]
[[questions]]
id = "effort"
type = "scale"
when = "after"
text = "How hard did you try?"
min = 0
max = 100
[[questions]]
id = "plan"
type = "text"
when = "after"
text = "Did you have a plan?"
[[questionnaires]]
id = "flow"
when = "after-block"
text = "In these games…"
min = 1
max = 5
items = [{ id = "f1", text = "Time flew." }, { id = "f2", text = "My mind wandered.", reverse = true }]
"""


def check_with_axe(page):
    page.wait_for_load_state()
    page.evaluate(AXE.read_text(encoding="utf-8"))
    violations = page.evaluate("axe.run()")["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def fill_in(page, text, *keys):
    """Checks the page that says `text`, and works it with the keyboard alone."""
    page.wait_for_selector(f"text={text}")
    check_with_axe(page)
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def follow_the_lessons(page):
    """Presses the keys that pass the lessons here, each for as many ticks."""
    twin, steer, moves = Tutorial(), pupil(0), []
    while not twin.finished:
        dx, dy, fire = steer(twin)
        twin.tick(command(dx, dy, fire))
        keys = {"ArrowLeft": dx < 0, "ArrowRight": dx > 0, "KeyW": dy < 0, "KeyS": dy > 0, "Space": fire}
        moves.append({key for key, down in keys.items() if down})
    show_frames(page, 0, TICK / 2)  # Half a tick keeps rounding from moving a tick to the next frame.
    held = set()
    for keys, run in groupby(moves):
        for key in held ^ keys:
            (page.keyboard.down if key in keys else page.keyboard.up)(key)
        fives, rest = divmod(len(list(run)), 5)
        show_frames(page, *[5 * TICK] * fives, rest * TICK)
        held = keys


def test_a_whole_visit_by_keyboard_alone_on_pages_that_pass_axe(serve, new_page, whole):
    server, page = serve(PROTOCOL), new_page()
    set_frames(page, "steadyFrames()")  # so that a busy machine passes the check of its speed
    page.goto(server.address)
    fill_in(page, WORDS["type_id"], "p", "1", "Enter")
    page.wait_for_selector("#agree:enabled")
    fill_in(page, "We record <b>how</b> you play.", "Tab", "Space", "Tab", "Enter")
    fill_in(page, "How old are you?", "Tab", "x", "Enter")
    page.wait_for_selector(".problem:visible")
    fill_in(page, "How old are you?", "Control+a", "3", "0", "Enter")
    fill_in(page, "How do you play?", "Tab", "Tab", "Space", "Enter")
    fill_in(page, "Which hand", "Tab", "ArrowDown", "Enter")
    fill_in(page, "Fly and fire.", "Tab", "Enter")

    page.wait_for_selector("#start:enabled")
    check_with_axe(page)
    page.evaluate("framesByHand()")
    start_game(page)
    check_with_axe(page)
    follow_the_lessons(page)
    page.wait_for_selector(f"h1:text({WORDS['practice_title']!r})")
    start_game(page)
    for number in (1, 2):
        page.wait_for_selector(f"h1:text('Game {number} of 2')")
        start_game(page)
        page.keyboard.down("Space")
        page.wait_for_selector("#next")
        page.keyboard.up("Space")
        if number == 1:
            page.wait_for_selector("#next:enabled")
            fill_in(page, WORDS["break_title"], "Tab", "Enter")

    fill_in(page, "Time flew.", "Tab", "Space", "Tab", "ArrowRight", "Enter")
    fill_in(page, "How hard did you try?", "Tab", "End", "Tab", "Enter")
    fill_in(page, "Did you have a plan?", "Tab", "N", "o", "Tab", "Enter")
    assert page.get_attribute("#finish", "href") == "https://panel.example/done?id=p1"
    check_with_axe(page)

    (visit,) = Study(server.folder).visits
    answers = {question.id: entry.value for question, entry in visit.answers()}
    assert answers == {
        "age": 30,
        "style": ("careful",),
        "hand": "Right",
        "flow.f1": 1,
        "flow.f2": 2,
        "effort": 100,
        "plan": "No",
    }
    assert visit.state == "finished"
    assert tuple(lesson.name for lesson in LESSONS) in [entry.value for entry in visit.entries]
    games = [whole(path, 3) for path in server.recordings()]
    assert [(game.header.adaptive, game.header.wingman) for game in games] == [(True, "model")] * 2
    assert all("shot" in game.events["type"] for game in games)

    stranger = new_page()
    for address in (server.link("p1"), server.link("?!"), server.address + "visit?key=0", server.researcher):
        stranger.goto(address)
        check_with_axe(stranger)
    assert len(Study(server.folder).visits) == 1


def test_dot_master_by_keys_and_pointer_is_recorded_as_it_was_played(serve, page):
    server = serve(seconds=3, games='game = "dots"')
    set_frames(page, "framesByHand()")
    enrol(page, server.link("p1"))
    page.click(f"text={WORDS['stop_taking_part']}")
    check_with_axe(page)
    page.click(f"text={WORDS['stop_no']}")
    start_game(page)
    show_frames(page, 0)
    (path,) = server.recordings()
    twin, actions = dots.DotsGame(load_puzzles(path).header.seed), []
    while not twin.solved:
        actions.append(dots.best_action(twin.board, twin.goal))
        twin.play(actions[-1])
        page.keyboard.press(f"Key{KEYS[actions[-1]][0]}")
    show_frames(page, 1, 0.6)
    page.mouse.click(424, 220)  # New goal
    page.keyboard.press("Escape")
    show_frames(page, *[1] * 10)  # The clock stands while the game is paused.
    wait_until(page, lambda: len(load_puzzles(path).entries) == len(actions) + 2)
    page.wait_for_timeout(2000)  # The server refuses a game that ends before its time is up.
    page.keyboard.press("Enter")
    show_frames(page, 1, 1)
    page.wait_for_selector("#finish")

    played = load_puzzles(path)
    assert (verify(path).status, played.outcome, played.score) == ("verified", "won", 1)
    assert [move.action for move in played.moves] == actions
    assert [entry.event for entry in played.entries[len(actions) :]] == ["skip", "pause", "resume"]
