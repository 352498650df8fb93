"""What each address does. All lie in one folder and all links are relative, so any sub-path works.

A handler gets a request whose body has been read, and runs in a thread, where it may wait for the disk.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from starlette.requests import Request
from starlette.responses import FileResponse, RedirectResponse, Response

from spacedebris.errors import InputError
from spacedebris.study.protocol.ids import checked_id
from spacedebris.study.protocol.reading import font_file, picture_file
from spacedebris.study.protocol.steps import Form, Instructions, RecordedPlay
from spacedebris.study.protocol.wording import all_wording
from spacedebris.study.visit.answers import refusal
from spacedebris.web.server.forms import Fields, answer_in, replies_in
from spacedebris.web.server.keys import same
from spacedebris.web.server.limits import MOST_FIELDS, Refusal
from spacedebris.web.server.monitor import overview
from spacedebris.web.server.online_visit import OnlineVisit
from spacedebris.web.server.pages import Pages, terms_of
from spacedebris.web.server.roster import Roster
from spacedebris.web.server.uploads import Receipt, Start, Upload

T = TypeVar("T")

COOKIE = "spacedebris"  # holds the keys of the visits that this browser has opened
COOKIE_KEYS, COOKIE_DAYS = 20, 365
UPLOADS_A_SECOND = 200  # With more players than this, pages are asked to send several seconds at once.
LONGEST_WAIT = 5  # seconds
FONT_TYPES = (".ttf", ".otf", ".ttc")

_UNFILLED = re.compile(r"\{.*\}|%\w+%|\[.*\]")  # a panel's placeholder, as in a link that was pasted


class Routes:
    def __init__(self, roster: Roster, pages: Pages) -> None:
        self._roster, self._pages = roster, pages

    def link(self, request: Request, body: bytes) -> Response:
        """The study's link, and its consent form. Nothing is stored until that comes back with a yes."""
        roster, pages, fields = self._roster, self._pages, _fields(body)
        roster.read_protocol_again()
        roster.find_arrivals_and_departures()
        query = {name.casefold(): value for name, value in request.query_params.items()}
        typed = query.get(roster.protocol.online.id_parameter.casefold()) or query.get("participant")
        if not typed or _UNFILLED.fullmatch(typed):
            return pages.id_form(None)
        try:
            participant = checked_id(typed)
        except InputError:
            return pages.id_form(typed[:100])
        if (trial := "trial" in query) and not same(query["trial"], roster.keys.trial):
            raise Refusal(404, "that is not the link for trials")
        ticket = fields.get("ticket", "")
        code = roster.keys.visit_code(ticket, participant) if len(ticket) >= 32 else ""
        for visit in roster.visits_of(participant):
            if visit.code == code or visit.code in map(roster.keys.visit_opened_by, _keys_in(request)):
                return self._to(visit)
        if fields.get("consent") == "no":
            return pages.notice("thanks_title", "declined")
        agreed = bool(code) and fields.get("consent") == "yes"
        changed = agreed and fields.get("terms") != terms_of(roster.schedules[0].presentation)
        if (
            agreed
            and not changed
            and (new := roster.enrol(participant, code, fields.getlist("option"), trial))
        ):
            return self._to(new)
        if roster.is_taken(participant):
            return pages.notice("consent_title", "id_in_use", 409, id=participant)
        if roster.is_full() and not trial:
            return pages.notice("thanks_title", "study_full", 403)
        return pages.consent(changed)

    def page(self, request: Request, body: bytes) -> Response:
        """The visit's next step, or an earlier form to which the participant has gone back."""
        asked_for = request.query_params.get("step", "")
        with self._visit(request) as visit:
            visit.refresh()
            if "stop" in request.query_params and visit.state == "under way":
                return self._pages.stopping(visit, asked_for)
            if visit.needs_a_place:
                return self._pages.no_place(visit)
            response = self._pages.step(visit, visit.open_step(asked_for) or visit.step)
        key = request.query_params["key"]
        keys = [*(each for each in _keys_in(request) if each != key), key][-COOKIE_KEYS:]
        secure = request.headers.get("x-forwarded-proto", request.url.scheme) == "https"
        # With no path, a cookie belongs to the page's folder, whatever a proxy calls that.
        response.set_cookie(
            COOKIE, ".".join(keys), COOKIE_DAYS * 86400, path=None, secure=secure, httponly=True
        )
        return response

    def submit(self, request: Request, body: bytes) -> Response:
        """Completes a step. A page that is out of date changes nothing, and leads to the present one."""
        fields = _fields(body)
        with self._visit(request) as visit:
            step = None if "stop" in fields else visit.open_step(fields.get("step", ""))
            if step and visit.needs_a_place:
                return self._pages.no_place(visit)
            if isinstance(step, Form):
                return self._take_replies(visit, step, fields)
            if step and not isinstance(step, RecordedPlay) and visit.seconds_until_open(step) <= 1:
                visit.complete(step, answer_in(fields, step))
            elif "stop" in fields and visit.state == "under way":
                visit.add_event("stopped")
            elif "resume" in fields and visit.may_resume and not self._roster.resume(visit):
                return self._pages.no_place(visit)
            return self._to(visit)

    def start(self, request: Request, body: bytes) -> Response:
        with self._visit(request) as visit:
            if visit.needs_a_place:
                raise Refusal(403, "the study has filled up")
            return _json({"attempt": visit.start(_decoded(body, Start))})

    def upload(self, request: Request, body: bytes) -> Response:
        with self._visit(request) as visit:
            upload = _decoded(body, Upload)
            if visit.needs_a_place:
                return _json(Receipt(upload.first, 0, finished=False, stop=True, no_place=True))
            next_chunk, finished, stop = visit.receive(upload)
        wait = min(max(self._roster.players / UPLOADS_A_SECOND, 1), LONGEST_WAIT)
        return _json(Receipt(next_chunk, wait, finished, stop))

    def heartbeat(self, request: Request, body: bytes) -> Response:
        self._roster.opened_by(request.query_params.get("key", ""))
        return Response(status_code=204)

    def picture(self, request: Request, body: bytes) -> Response:
        """Only that of the page which the participant has reached."""
        with self._visit(request) as visit:
            step = visit.open_step(request.query_params.get("step", ""))
        if not isinstance(step, Instructions) or not step.picture:
            raise Refusal(404, "this page has no picture")
        return FileResponse(picture_file(self._roster.study.folder, step.picture))

    def font(self, request: Request, body: bytes) -> Response:
        with self._visit(request) as visit:
            name = visit.stored.schedule.presentation.font
        if not name.lower().endswith(FONT_TYPES):
            raise Refusal(404, "this study has no font of its own")
        kept = {"cache-control": "private, max-age=86400"}
        return FileResponse(font_file(self._roster.study.folder, name), headers=kept)

    def researcher(self, request: Request, body: bytes) -> Response:
        if not same(request.query_params.get("key", ""), self._roster.keys.researcher):
            raise Refusal(404, "that is not the researcher's link")
        return self._pages.render("monitor", **overview(self._roster))

    def _take_replies(self, visit: OnlineVisit, step: Form, fields: Fields) -> Response:
        stored, replies = visit.stored, replies_in(fields, step)
        earlier, after = stored.replies_to(step), stored.form_after(step)
        if earlier and "correction" not in fields:  # It was sent twice, or from a second tab.
            return self._to(visit)
        words = all_wording(stored.schedule.presentation.wording)
        reasons = {each.id: refusal(each, replies[each.id].value, words) for each in step.questions}
        if any(reasons.values()):
            return self._pages.form(visit, step, replies, reasons)
        if stored.is_changed_by(replies, step):
            visit.complete(step, replies)
        return self._to(visit, f"&step={visit.name_of(after)}" if after else "")

    @contextmanager
    def _visit(self, request: Request) -> Iterator[OnlineVisit]:
        visit = self._roster.opened_by(request.query_params.get("key", ""))
        with visit.lock:
            visit.require_present()
            yield visit

    def _to(self, visit: OnlineVisit, more: str = "") -> Response:
        return RedirectResponse(f"visit?key={self._roster.keys.of_visit(visit.code)}{more}", 303)


def _keys_in(request: Request) -> list[str]:
    return re.findall(r"v[0-9a-f]{42}", request.cookies.get(COOKIE, ""))


def _fields(body: bytes) -> Fields:
    try:
        return Fields(parse_qsl(body.decode(), keep_blank_values=True, max_num_fields=MOST_FIELDS))
    except ValueError:
        raise Refusal(400, "that is not one of this study's forms") from None


def _decoded(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refusal(400, f"the request is not valid: {error}") from None


def _json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
