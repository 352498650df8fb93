import pytest

from spacedebris.study import Study
from spacedebris.study.protocol.wording import all_wording
from tests.browser.driving import enrol

WORDS = all_wording({})
QUESTIONNAIRE = """
[[questionnaires]]
id = "mood"
when = "before"
min = 1
max = 5
items = [{ id = "calm", text = "Calm" }, { id = "tense", text = "Tense" }]
"""
QUESTIONS = """
[[questions]]
id = "plan"
type = "text"
text = "Your plan?"
[[questions]]
id = "effort"
type = "scale"
text = "Your effort?"
min = 0
max = 100
"""
MINUTE = 60_000
# Lets a test add time to the page's clock, which begins anew with each page.
CLOCK = """{
  const now = performance.now.bind(performance);
  window.ahead = 0;
  performance.now = () => now() + ahead;
}"""


@pytest.fixture
def page(new_page):
    page = new_page(viewport={"width": 1200, "height": 700})
    page.route("**/pyodide.asm.wasm", lambda route: route.abort())  # Nobody here needs the game.
    page.add_init_script(CLOCK)
    return page


def follow(page, text):
    with page.expect_navigation():
        page.get_by_text(text, exact=True).click()


def test_a_questionnaire_is_a_table_only_where_it_fits(serve, page):
    enrol(page, serve(more=QUESTIONNAIRE).link("p1"))
    for width, is_table in ((1200, True), (700, False), (320, False)):
        page.set_viewport_size({"width": width, "height": 700})
        statement, point = (page.locator(each).first.bounding_box() for each in ("legend", ".option"))
        assert (point["x"] >= statement["x"] + statement["width"]) == is_table
        assert page.is_visible(".column-labels") == is_table
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_unsent_answers_outlast_a_reload_and_going_back_but_not_the_visit(serve, page):
    server = serve(more=QUESTIONS + QUESTIONNAIRE)
    enrol(page, server.link("p1"))
    page.fill("textarea", "To hide")
    page.reload()
    follow(page, WORDS["next"])
    page.press("input[type=range]", "End")
    follow(page, WORDS["back"])
    follow(page, WORDS["stop_taking_part"])
    follow(page, WORDS["stop_no"])
    assert page.input_value("textarea") == "To hide"
    follow(page, WORDS["next"])
    assert page.inner_text(".slider-value") == "100"
    follow(page, WORDS["next"])
    assert page.evaluate("sessionStorage.length") == 0

    page.check("[name=q2][value='4']")
    page.reload()
    assert page.is_checked("[name=q2][value='4']")
    follow(page, WORDS["stop_taking_part"])
    follow(page, WORDS["stop_yes"])
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0
    (visit,) = Study(server.folder).visits
    assert [entry.value for _, entry in visit.answers()] == ["To hide", 100]


def test_a_response_time_counts_only_the_time_for_which_its_form_was_shown(serve, page):
    server = serve(more=QUESTIONNAIRE)
    enrol(page, server.link("p1"))

    def wait(minutes):
        page.evaluate(f"ahead += {minutes * MINUTE}")

    wait(10)
    page.check("[name=q1][value='2']")
    wait(10)
    follow(page, WORDS["stop_taking_part"])
    wait(100)
    follow(page, WORDS["stop_no"])
    wait(10)
    page.reload()
    wait(10)
    page.click("#next")
    page.wait_for_selector(".problem:visible")
    page.wait_for_load_state()
    wait(10)
    page.check("[name=q2][value='3']")
    follow(page, WORDS["next"])
    (visit,) = Study(server.folder).visits
    times = [entry.response_ms / MINUTE for _, entry in visit.answers()]
    assert times == pytest.approx([10, 50], abs=2)


def test_scales_and_telephone_numbers_run_from_left_to_right_in_any_language(serve, page):
    hebrew = "\u05e9\u05dc\u05d5\u05dd +972 3 123 4567"
    enrol(page, serve(more=QUESTIONNAIRE.replace("Calm", hebrew)).link("p1"))
    lefts = page.evaluate("""() => {
      const [range, text] = [new Range(), document.querySelector("legend").lastChild.firstChild];
      return [...text.data].map((_, at) => {
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().x;
      });
    }""")
    assert len(lefts) == 15 and lefts == sorted(lefts)
    first, last = (page.locator(f"[name=q1][value='{point}']").bounding_box()["x"] for point in (1, 5))
    assert first < last
    assert first == page.locator("[name=q2][value='1']").bounding_box()["x"]


def test_a_click_as_a_page_appears_presses_nothing(serve, page):
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    enrol(page, serve(more=QUESTIONNAIRE).link("p1"))
    page.click(".option", force=True)
    assert not page.query_selector(":checked")


def test_the_researchers_page_keeps_up_by_itself_and_says_when_it_cannot(serve, page, new_page):
    server, researcher = serve(more=QUESTIONNAIRE), new_page()
    researcher.clock.install()
    researcher.goto(server.researcher)
    researcher.focus("#trial")

    def wait_for(selector):
        for _ in range(600):
            researcher.clock.run_for(5000)
            researcher.wait_for_timeout(100)
            if researcher.is_visible(selector):
                return
        pytest.fail(f"{selector} never appeared")

    enrol(page, server.link("p1"))
    wait_for("th:has-text('p1')")
    server.kill()
    wait_for("#stale")
    server.start()
    enrol(page, server.link("p2"))
    wait_for("th:has-text('p2')")
    assert not researcher.is_visible("#stale")
    assert researcher.evaluate("document.activeElement.id") == "trial"
