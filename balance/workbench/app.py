"""Every address that the page uses."""

import mimetypes
from collections.abc import Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from balance.games import game_names
from balance.inputs.sheet.reader import MAX_WORKBOOK_FILE
from balance.inputs.values import MAX_PROSE, tidy
from balance.model import BASELINE, MAX_GAMES
from balance.workbench import abilities, questions, starting
from balance.workbench.bench import Workbench
from balance.workbench.desk import CHOICES
from balance.workbench.editing import edited
from balance.workbench.figures import EDIT
from balance.workbench.reading import rule_keys
from balance.workbench.table.routes import routes as table_routes
from balance.workbench.web import Sent, json_response, post, upload
from sims.keys import Refusal

STATIC = Path(__file__).parent / "static"
_NEWS_SECONDS = 25
_REPORT_POLICY = (
    "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; "
    "script-src 'unsafe-inline'; img-src data:; font-src data:"
)
"""A report holds its own script. In a sandbox, that is no part of the workbench."""


def application(bench: Workbench, token: str) -> Starlette:
    # Windows' registry may call these plain text, and a browser would then refuse them.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")

    async def news(request: Request) -> Response:
        after = request.query_params.get("after", "")
        stamp = int(after) if after.isdecimal() and len(after) < 18 else 0
        return json_response(await bench.feed.after(stamp, _NEWS_SECONDS))

    routes: list[BaseRoute] = [
        Route("/", lambda request: FileResponse(STATIC / "index.html")),
        Route("/news", news),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/table", routes=table_routes(bench)),
        *_starting(bench),
        *_editing(bench),
        *_asking(bench),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])


def _command(bench: Workbench, path: str, act: Callable[[Sent], object]) -> Route:
    """Its answer is the news that it made, so that the page is up to date when it goes on."""

    def handle(sent: Sent) -> Any:
        stamp = bench.feed.since(0)["stamp"]
        act(sent)
        return {"news": bench.feed.since(stamp)}

    return post(path, handle)


def _starting(bench: Workbench) -> list[BaseRoute]:
    def start(sent: Sent) -> None:
        game = sent.choice("game", game_names())
        bench.open(starting.new_study(bench.folder, sent.text("name"), game))

    def open_file(sent: Sent) -> None:
        bench.open(bench.folder / sent.choice("file", starting.files_in(bench.folder)))

    def load(request: Request, data: bytes) -> Any:
        bench.open(starting.uploaded(bench.folder, request.query_params.get("name", ""), data))
        return {"news": bench.feed.since(0)}

    return [
        post("/offers", lambda sent: starting.offers(bench.folder)),
        _command(bench, "/start", start),
        _command(bench, "/open", open_file),
        upload("/load", load, MAX_WORKBOOK_FILE),
    ]


def _editing(bench: Workbench) -> list[BaseRoute]:
    def edit(sent: Sent) -> None:
        desk = bench.desk
        desk.edit(lambda version: edited(desk.game, version, desk.saved, sent))

    def choose(sent: Sent) -> None:
        desk = bench.desk
        bots = [sent.choice(seat, desk.saved_study.bots) for seat in desk.game.seats]
        desk.choose(bots, sent.choice("against", ["", *(pin.name for pin in desk.draft.pins)]))

    def pin(sent: Sent) -> None:
        name = tidy(sent.text("name"))[:80] or f"Version {len(bench.desk.draft.pins) + 1}"
        bench.desk.pin(name, bench.live.in_brief(EDIT))

    def restore(sent: Sent) -> None:
        desk = bench.desk
        versions = {"": desk.saved} | {pin.name: pin.version for pin in desk.draft.pins}
        desk.edit(lambda _: versions[sent.choice("name", versions)])

    def typed(sent: Sent) -> str:
        if len(text := sent.text("text")) > MAX_PROSE:
            raise Refusal(f"This has {len(text):,} characters, and the limit is {MAX_PROSE:,}.")
        return text

    def try_text(sent: Sent) -> Any:
        desk = bench.desk
        if sent.text("rule"):
            place: dict[str, Any] = {"rule": sent.choice("rule", rule_keys(desk.game))}
        else:
            row = sent.text("row")
            place = {"row": row, "cells": desk.draft.version.rows.get(row, {})}
        return abilities.tried(desk.saved_study, desk.good, desk.bots, place, typed(sent))

    def complete(sent: Sent) -> Any:
        return abilities.completions(bench.desk.game, bench.desk.good, typed(sent))

    commands: dict[str, Callable[[Sent], object]] = {
        "/edit": edit,
        "/undo": lambda sent: bench.desk.undo(),
        "/redo": lambda sent: bench.desk.redo(),
        "/choose": choose,
        "/pin": pin,
        "/unpin": lambda sent: bench.desk.unpin(sent.text("name")),
        "/unrecord": lambda sent: bench.desk.remove_playtest(sent.whole("place", 0, MAX_GAMES)),
        "/restore": restore,
        "/save": lambda sent: bench.desk.save(bench.hold, bench.live.in_brief(BASELINE)),
        "/resolve": lambda sent: bench.desk.resolve(sent.choice("choice", CHOICES)),
        "/dismiss": lambda sent: bench.desk.dismiss(),
    }
    return [
        *(_command(bench, path, act) for path, act in commands.items()),
        post("/try", try_text),
        post("/complete", complete),
    ]


def _asking(bench: Workbench) -> list[BaseRoute]:
    tasks: dict[str, Callable[[Sent], questions.Task]] = {
        "worth": lambda sent: questions.worth(bench.desk, sent),
        "tune": lambda sent: questions.tuning(bench.desk, sent, bench.tuned),
        "report": lambda sent: questions.report(bench.desk, sent),
    }

    def ask(sent: Sent) -> None:
        kind = sent.choice("question", tasks)
        with bench.desk.lock:
            bench.questions.ask(kind, tasks[kind](sent), bench.desk.edition)

    def apply(sent: Sent) -> None:
        if not bench.tuned.ways:
            raise Refusal("There is no answer to apply.")
        way = sent.whole("way", 0, len(bench.tuned.ways) - 1)
        bench.desk.edit(lambda _: bench.tuned.applied(bench.desk, way))

    def report(request: Request) -> Response:
        answer = (bench.feed.since(0)["topics"].get("report") or {}).get("answer")
        if not answer or not Path(answer["path"]).is_file():
            return PlainTextResponse("No report has been written yet.", 404)
        return FileResponse(answer["path"], headers={"Content-Security-Policy": _REPORT_POLICY})

    return [
        _command(bench, "/ask", ask),
        _command(bench, "/cancel", lambda s: bench.questions.cancel(s.choice("question", tasks))),
        _command(bench, "/apply", apply),
        Route("/report", report),
    ]
