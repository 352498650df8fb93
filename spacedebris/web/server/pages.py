"""The page that a participant gets at each point of a visit."""

import hashlib
import math
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from spacedebris.scene.field.hud import clock_text
from spacedebris.study.protocol.steps import (
    AnyStep,
    Ask,
    Break,
    Form,
    Instructions,
    Practice,
    Presentation,
    Questionnaire,
    RecordedPlay,
    Schedule,
    Tutorial,
    Wait,
)
from spacedebris.study.protocol.wording import all_wording
from spacedebris.study.visit.answers import Replies
from spacedebris.study.visit.endings import ending_of
from spacedebris.web.server.forms import items_of
from spacedebris.web.server.online_visit import OnlineVisit
from spacedebris.web.server.roster import Roster
from spacedebris.wording import GROUPED_NUMBER, filled


class Pages:
    def __init__(self, roster: Roster, files: str) -> None:
        """`files` is the address of the bundle's folder."""
        self._roster = roster
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.globals |= {"files": files}
        self._templates.filters["in_order"] = _numbers_in_order

    def render(self, template: str, status: int = 200, **values: Any) -> HTMLResponse:
        return HTMLResponse(self._templates.get_template(f"{template}.html").render(values), status)

    def notice(self, title: str, text: str, status: int = 200, **values: str) -> HTMLResponse:
        """`title` and `text` are keys of the wording."""
        page = self._outside_a_visit()
        words = page["words"]
        return self.render("notice", status, title=words[title], text=filled(words[text], **values), **page)

    def id_form(self, typed: str | None) -> HTMLResponse:
        """`typed` is an id that cannot be used."""
        page, name = self._outside_a_visit(), self._roster.protocol.online.id_parameter
        status = 200 if typed is None else 422
        return self.render("id", status, title=page["words"]["consent_title"], name=name, typed=typed, **page)

    def consent(self, changed: bool = False) -> HTMLResponse:
        schedules = self._roster.schedules
        page, shown = self._outside_a_visit(schedules), schedules[0].presentation
        return self.render(
            "consent",
            title=page["words"]["consent_title"],  # The study's own title could give away what it tests.
            shown=shown,
            terms=terms_of(shown),
            ticket=secrets.token_hex(16),
            changed=changed,
            **page,
        )

    def form(
        self, visit: OnlineVisit, step: Form, replies: Replies, problems: Mapping[str, str]
    ) -> HTMLResponse:
        page, before = self._inside(visit, step), visit.stored.form_before(step)
        words, only_form = page["words"], step.count == 1
        # As in the window, a form that is asked alone shows no heading. Its tab still needs a name.
        title = words["consent_title" if only_form else "question_title"]
        return self.render(
            "form",
            422 if problems else 200,
            title=filled(title, number=step.number, count=step.count),
            only_form=only_form,
            is_questionnaire=isinstance(step, Questionnaire),
            text=step.text if isinstance(step, Questionnaire) else "",
            items=items_of(step, replies, problems),
            back=before and visit.name_of(before),
            correction=bool(visit.stored.entries_of(step.key)),
            **page,
        )

    def stopping(self, visit: OnlineVisit, came_from: str) -> HTMLResponse:
        page = self._inside(visit, None)
        return self.render("stopping", title=page["words"]["stop_title"], came_from=came_from, **page)

    def no_place(self, visit: OnlineVisit) -> HTMLResponse:
        """They may still stop, which gives them the debriefing."""
        page = self._inside(visit, None)
        page |= {"step": "", "may_stop": visit.state == "under way"}
        words = page["words"]
        return self.render("notice", 403, title=words["welcome_title"], text=words["place_lost"], **page)

    def step(self, visit: OnlineVisit, step: AnyStep | None) -> HTMLResponse:
        if step is None or isinstance(step, Wait) or visit.state == "stopped":
            return self._ending(visit)
        if isinstance(step, Ask | Questionnaire):
            return self.form(visit, step, visit.stored.replies_to(step), {})
        page = self._inside(visit, step)
        words = page["words"]
        if isinstance(step, Instructions):
            return self.render("reading", title=step.title(words), reading=step, **page)
        score = _last_score(visit, words)
        if isinstance(step, Break):
            left = math.ceil(visit.seconds_until_open(step))
            text = filled(words["break"], time=clock_text(left))
            return self.render("break", title=words["break_title"], score=score, left=left, text=text, **page)
        match step:
            case Tutorial():
                kind, title, text = "tutorial", words["instructions_title"], words["tutorial_intro"]
            case Practice():
                kind, title = "practice", words["practice_title"]
                text = filled(words["practice"], time=clock_text(step.seconds))
            case RecordedPlay():
                kind, text = "game", words["game"]
                title = filled(words["game_title"], number=step.number, count=step.count)
        page["config"]["play"] = _play_config(visit, step, kind, title, page["key"])
        return self.render("game", title=title, score=score, text=text, **page)

    def _ending(self, visit: OnlineVisit) -> HTMLResponse:
        """Reached only when every step before it is on the disk, so it may give the panel's link."""
        ending, online, step = ending_of(visit.stored), self._roster.protocol.online, visit.step
        page = self._inside(visit, None)
        each_visit = online.finish_url if "{visit}" in online.finish_url else ""
        links = {
            "finished": online.finish_url,
            "screened out": online.screened_url,
            "between visits": each_visit,
        }
        done = step.key.visit - 1 if step else visit.stored.schedule.visits
        link = filled(links.get(ending.state, ""), visit=done, id=quote(visit.stored.participant, safe=""))
        is_due = step and ending.state == "between visits" and not visit.seconds_until_open(step)
        return self.render(
            "ending",
            title=page["words"]["welcome_title" if is_due else "thanks_title"],
            ending=ending,
            link=link,
            may_resume=visit.may_resume,
            next_visit=visit.name_of(step) if step and is_due else "",
            **page,
        )

    def _outside_a_visit(self, schedules: Sequence[Schedule] = ()) -> dict[str, Any]:
        words = all_wording(self._roster.protocol.wording)
        config = {"words": words, "key": None, "play": None, "needs": _needs(schedules)}
        return {"words": words, "config": config, "key": "", "progress": None, "may_stop": False}

    def _inside(self, visit: OnlineVisit, step: AnyStep | None) -> dict[str, Any]:
        schedule, key = visit.stored.schedule, self._roster.keys.of_visit(visit.code)
        words = all_wording(schedule.presentation.wording)
        config = {"words": words, "key": key, "play": None, "needs": _needs([schedule] if step else [])}
        page = {"words": words, "config": config, "key": key, "progress": None, "may_stop": False}
        if step:
            is_over = isinstance(step, Instructions) and step.purpose == "debriefing"
            page |= {
                "step": visit.name_of(step),
                "progress": schedule.progress_at(step),
                "may_stop": not is_over,
            }
        return page


def terms_of(shown: Presentation) -> str:
    """A fingerprint of what a consent form asks, which shows whether it changed while someone read it."""
    return hashlib.sha256(ascii((shown.consent, shown.consent_options)).encode()).hexdigest()[:16]


def _numbers_in_order(text: object) -> Markup:
    """In right-to-left text a browser would show the groups of a telephone number or a range backwards."""
    return Markup(GROUPED_NUMBER.sub(r'<bdo dir="ltr">\g<0></bdo>', str(escape(text))))


def _last_score(visit: OnlineVisit, words: Mapping[str, str]) -> str:
    """On the page that follows a game."""
    stored = visit.stored
    before = stored.schedule.steps[: stored.position()][-1:]
    kept = [stored.kept.get(step.number) for step in before if isinstance(step, RecordedPlay)]
    return filled(words["last_score"], score=kept[0].score) if kept and kept[0] else ""


def _needs(schedules: Sequence[Schedule]) -> dict[str, object]:
    """What the browser should fetch while the participant reads."""
    games = [game.settings for schedule in schedules for game in schedule.games]
    return {
        "games": sorted({each.game for each in games}),
        "sound": any(schedule.presentation.sound for schedule in schedules),
    }


def _play_config(
    visit: OnlineVisit, step: Tutorial | Practice | RecordedPlay, kind: str, title: str, key: str
) -> dict[str, object]:
    shown = visit.stored.schedule.presentation
    config: dict[str, object] = {
        "kind": kind,
        "step": visit.name_of(step),
        "caption": title if kind == "practice" else "",
        "font": f"font?key={key}" if shown.font else None,
        "setup": None,
        "hints": False,
    }
    config |= {name: getattr(shown, name) for name in ("sound", "reduce_flash", "reduce_shake")}
    if not isinstance(step, Tutorial):
        visit.stored.require_playable(step)
        setup = asdict(step.settings.setup()) | {"player": visit.stored.participant}
        del setup["sampling"]  # Only the recorder needs it.
        config |= {"setup": setup, "seconds": step.settings.seconds, "hints": step.settings.hints}
    return config
