"""These tests need Chromium, Playwright and npm, so pytest runs them only when asked: see .ci/browser."""

from urllib.parse import urlsplit

import pytest

from spacedebris.recording import load, verify
from tests.browser.driving import PATIENCE, chromium
from tests.browser.serving import Server

PROTOCOL = """
title = "A study"
[texts]
consent = "We record how you play."
instructions = ""
thanks = "That was all."
[practice]
tutorial = false
seconds = 0
[games]
count = 1
seconds = {seconds}
break_seconds = 0
{games}
[online]
finish_url = "https://panel.example/done?id={{id}}"
{more}
"""


@pytest.fixture(scope="session")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def serve(tmp_path):
    """Serves a protocol. By default that has one game and nothing else, with `more` after its [online]."""
    servers = []

    def start(protocol=None, *, seconds=3, games="rules = { lives = 99 }", more=""):
        protocol = protocol or PROTOCOL.format(seconds=seconds, games=games, more=more)
        servers.append(Server(tmp_path / f"study-{len(servers)}", protocol))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture
def new_page(browser):
    """A page in a browser of its own. No script may fail, nor ask or try to ask for another origin."""
    contexts, failures, origins = [], [], set()

    def note_origin(request):
        if not request.url.startswith(("blob:", "data:")):
            origins.add(urlsplit(request.url)[:2])

    def note_refusal(message):
        if "Content Security Policy" in message.text:
            failures.append(message.text)

    def open_one(**options):
        # A small window leaves more of the processor to the game.
        context = browser.new_context(**{"viewport": {"width": 512, "height": 384}} | options)
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda error: failures.append(error.error))
        context.on("request", note_origin)
        context.on("console", note_refusal)
        contexts.append(context)
        return context.new_page()

    yield open_one
    for context in contexts:
        context.close()
    assert not failures
    assert len(origins) == 1


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def whole():
    """Loads a game of the shooter, which must have been played to its end and replay exactly."""

    def check(path, seconds):
        assert verify(path).status == "verified"
        game = load(path)
        assert (game.outcome, game.ticks) == ("won", 60 * seconds)
        return game

    return check
