"""The ASGI application: which handler each address has, and what all requests and responses share."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from spacedebris.errors import InputError
from spacedebris.study import Study
from spacedebris.web.runtime import Bundle
from spacedebris.web.server.limits import LARGEST_REQUEST, SLOWEST_REQUEST, Refusal
from spacedebris.web.server.online_visit import Clock
from spacedebris.web.server.pages import Pages
from spacedebris.web.server.roster import Roster
from spacedebris.web.server.routes import Routes
from spacedebris.web.server.upkeep import running_upkeep

Handler = Callable[[Request, bytes], Response]

HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
    "img-src 'self' data: blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "referrer-policy": "no-referrer",  # A visit's address is its secret.
    "x-content-type-options": "nosniff",
    "x-robots-tag": "noindex",
}
_WORDS_FOR_STATUS = {404: "link_unknown", 410: "link_unknown", 429: "server_trouble", 503: "server_trouble"}


def create_app(study: Study | str | os.PathLike[str], bundle: Bundle, clock: Clock = time.time) -> Starlette:
    """A study or its folder, with the pages' files from `bundle`. `app.state.roster` has its visits."""
    roster = Roster(study if isinstance(study, Study) else Study(study), clock)
    pages = Pages(roster, f"files/{bundle.version}")
    routes = Routes(roster, pages)

    def refused(request: Request, refusal: Refusal) -> Response:
        if "text/html" in request.headers.get("accept", ""):
            text = _WORDS_FOR_STATUS.get(refusal.status, "request_refused")
            response: Response = pages.notice("problem_title", text, refusal.status)
        else:
            response = JSONResponse({"error": refusal.reason}, refusal.status)
        return _with_headers(response)

    def route(
        path: str, handler: Handler, method: str, turn: AbstractAsyncContextManager[None] | None = None
    ) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                body = await _body_of(request) if method == "POST" else b""
                async with turn or nullcontext():
                    return _with_headers(await run_in_threadpool(handler, request, body))
            except Refusal as refusal:
                return refused(request, refusal)
            except InputError as error:
                roster.report(str(error))
            except OSError as error:
                remedy = "Free some space or make the folder writable. Browsers will send their data again."
                roster.report(f"Cannot save in {roster.study.folder}: {error.strerror}. {remedy}")
            return refused(request, Refusal(503, "the server cannot go on with this just now"))

        return Route(path, endpoint, methods=[method])

    async def file(request: Request) -> Response:
        found = bundle.files.get(request.path_params["name"])
        if not found or request.path_params["version"] != bundle.version:
            raise HTTPException(404)
        headers = {"cache-control": "public, max-age=31536000, immutable", "vary": "accept-encoding"}
        data = found.data
        if found.gzipped and "gzip" in request.headers.get("accept-encoding", ""):
            data, headers["content-encoding"] = found.gzipped, "gzip"
        return _with_headers(Response(data, headers=headers, media_type=found.media_type))

    async def unknown(request: Request, error: Exception) -> Response:
        return refused(request, Refusal(404, "there is nothing at this address"))

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        with running_upkeep(roster):
            yield

    # Newcomers and the researcher wait their turn here, so that a crowd cannot take up every thread.
    newcomers, researchers = asyncio.Lock(), asyncio.Lock()
    app = Starlette(
        routes=[
            route("/upload", routes.upload, "POST"),
            route("/heartbeat", routes.heartbeat, "POST"),
            route("/start", routes.start, "POST"),
            route("/visit", routes.page, "GET"),
            route("/visit", routes.submit, "POST"),
            route("/picture", routes.picture, "GET"),
            route("/font", routes.font, "GET"),
            route("/", routes.link, "GET", newcomers),
            route("/", routes.link, "POST", newcomers),
            route("/researcher", routes.researcher, "GET", researchers),
            Route("/files/{version}/{name:path}", file),
        ],
        exception_handlers={404: unknown},
        lifespan=lifespan,
    )
    app.router.redirect_slashes = False  # It would name the address behind the proxy.
    app.state.roster = roster
    return app


async def _body_of(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(SLOWEST_REQUEST):
            async for part in request.stream():
                body += part
                if len(body) > LARGEST_REQUEST:
                    raise Refusal(413, f"a request may have at most {LARGEST_REQUEST:,} bytes")
    except (TimeoutError, ClientDisconnect):
        raise Refusal(408, "the request did not arrive whole") from None
    return bytes(body)


def _with_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
