import pytest

from spacedebris.ui.screens.tutorial import TutorialScreen


@pytest.mark.parametrize(("choice", "skipped"), [("Resume", False), ("Skip the tutorial", True)])
def test_escape_pauses_it_and_skipping_is_a_choice(desk, choice, skipped):
    def script():
        desk.tap("ESCAPE")
        yield 2
        desk.choose(choice)
        yield 9

    tutorial = TutorialScreen(desk.app)
    desk.follow(script())
    desk.frames(tutorial)
    assert tutorial.finished == skipped


def test_a_kiosk_pauses_it_but_cannot_skip_it(desk):
    def script():
        desk.tap("ESCAPE")
        yield 2
        assert [button.label for button in desk.screen.menu.buttons] == ["Resume"]
        desk.choose("Resume")
        yield 9

    tutorial = TutorialScreen(desk.app, kiosk=True)
    desk.follow(script())
    desk.frames(tutorial)
    assert not tutorial.finished
