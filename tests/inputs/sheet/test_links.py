"""Links are served from loopback. Other hosts exist only as text, or in a mock transport."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

import balance
from balance.inputs.sheet import links, reader
from balance.inputs.sheet.links import Downloads, download_address
from balance.inputs.sheet.reader import read_sheet
from balance.inputs.study.reader import read_study
from balance.search.studies import Source
from tests.inputs.samples import (
    CLEAN,
    GAME,
    as_bytes,
    clean_rows,
    meaning,
    refusals,
    sheet_of,
    workbook_of,
)

EXPECTED = meaning(sheet_of(CLEAN))
GOOGLE = "https://docs.google.com/spreadsheets"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/silent":
            self.server.closing.wait()
            return
        status, headers, body = self.server.pages.get(self.path, (404, {}, b""))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.pages, server.asked = {"/cards": (200, {}, CLEAN.encode())}, []
        server.link, server.closing = f"http://127.0.0.1:{server.server_port}", threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.closing.set()
        server.shutdown()


def study_of(folder, link, rest=""):
    path = folder / "study.toml"
    path.write_text(f'game = "fantasy-defense"\nsheet = "{link}"\n{rest}', encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "body", [CLEAN.encode(), as_bytes(workbook_of(Cards=clean_rows()))], ids=["csv", "xlsx"]
)
def test_a_link_is_followed_and_read(server, body):
    server.pages |= {"/share": (307, {"Location": "/file"}, b""), "/file": (200, {}, body)}
    sheet = read_sheet(f"{server.link}/share", GAME)
    assert (meaning(sheet), list(sheet.copies.values())) == (EXPECTED, [body])
    assert len(balance.check(f"{server.link}/share").cards) == len(EXPECTED)


def test_a_link_is_fetched_once_for_all_variants_and_stays_a_link_in_a_written_study(
    server, tmp_path
):
    link = f"{server.link}/cards"
    source = Source(read_study(study_of(tmp_path, link, f'[variants.same]\nsheet = "{link}"')))
    assert server.asked == ["/cards"]
    assert source.moved(source.baseline(["greedy"]), tmp_path / "out")["sheet"] == link


def test_the_copy_that_was_played_is_kept_and_stands_in_when_the_server_is_down(server, tmp_path):
    study = study_of(tmp_path, f"{server.link}/cards", 'games = 20\n[sweep]\npolicy = ["greedy"]')
    online = balance.sweep(study, out=tmp_path / "out", threads=1)
    (copy,) = (online.out / "sheets").iterdir()
    assert copy.read_bytes() == CLEAN.encode()
    server.pages["/cards"] = 503, {}, b""
    offline = balance.sweep(study, out=tmp_path / "out", threads=1)
    assert offline.cells.equals(online.cells)
    assert "cannot be reached (the server answered 503), so its copy of 20" in offline.warnings[0]
    assert "cannot be reached" in offline.report.read_text(encoding="utf-8")
    server.pages["/cards"] = 403, {}, b""
    assert "not shared" in refusals(read_study, study, out=online.out)[0]


@pytest.mark.parametrize(
    ("page", "told"),
    [
        ((401, {}, b""), "Anyone with the link"),
        ((200, {}, b"\n<!doctype html><title>Sign in</title>"), "asks to sign in"),
        ((200, {}, b"<html><body>Our cards</body></html>"), "leads to a web page"),
        ((404, {}, b""), "answered 404"),
        ((500, {}, b""), "no copy was kept"),
        ((302, {"Location": "/page"}, b""), "round in circles"),
        ((200, {"Content-Length": "5000"}, CLEAN.encode()), "cannot be reached"),
        ((200, {"Content-Length": "3000000"}, b""), "too large"),
        ((200, {}, b"a" * 1_000_001), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_link_that_gives_no_sheet_says_why(server, monkeypatch, page, told):
    monkeypatch.setattr(reader, "MAX_WORKBOOK_FILE", 1_000_000)
    server.pages["/page"] = page
    assert told in refusals(read_sheet, f"{server.link}/page", GAME)[0]


def test_a_silent_or_slow_server_is_given_up_on(server, monkeypatch):
    monkeypatch.setattr(links, "TOTAL_SECONDS", -1)
    assert "it took over" in refusals(read_sheet, f"{server.link}/cards", GAME)[0]
    monkeypatch.setattr(links, "SILENCE_SECONDS", 0.05)
    assert "no answer for 0.05 seconds" in refusals(read_sheet, f"{server.link}/silent", GAME)[0]


@pytest.mark.parametrize(
    ("link", "address"),
    [
        (f"{GOOGLE}/d/1a-B_c/edit?usp=sharing", f"{GOOGLE}/d/1a-B_c/export?format=xlsx"),
        (f"{GOOGLE}/u/1/d/1a/edit?gid=7#gid=7", f"{GOOGLE}/d/1a/export?format=xlsx"),
        (f" {GOOGLE}/d/1a?resourcekey=0-k ", f"{GOOGLE}/d/1a/export?format=xlsx&resourcekey=0-k"),
        (f"{GOOGLE}/d/e/2PACX/pubhtml", f"{GOOGLE}/d/e/2PACX/pub?output=xlsx"),
        (f"{GOOGLE}/d/e/2PACX/pub?gid=3&output=csv", None),
        (f"{GOOGLE}/d/1a/export?format=csv&gid=3", None),
        (
            "https://drive.google.com/file/d/9z/view?usp=drive_link",
            "https://drive.google.com/uc?export=download&id=9z",
        ),
        (
            "https://www.dropbox.com/s/a.csv?rlkey=k&dl=0",
            "https://www.dropbox.com/s/a.csv?rlkey=k&dl=1",
        ),
        ("https://github.com/a/b/blob/main/c.csv", "https://github.com/a/b/raw/main/c.csv"),
        ("https://cards.example/spreadsheets/d/1a/edit", None),
    ],
)
def test_a_share_link_becomes_the_address_of_its_file(link, address):
    assert download_address(link) == (address or link)


@pytest.mark.parametrize(
    ("link", "leads_to", "told"),
    [
        (f"{GOOGLE}/d/1a/edit", "https://accounts.google.com/ServiceLogin", "Anyone with the link"),
        ("https://cards.example/a", "http://cards.example/a", "unencrypted"),
        ("https://cards.example/a", "https://localhost/a", "back to this computer"),
        ("http://cards.example/a", None, "unencrypted"),
        ("https://kim:secret@cards.example/a", None, "password"),
        ("https://", None, "not a whole link"),
        ("https://[cards", None, "not a whole link"),
    ],
)
def test_an_address_that_is_refused_is_never_asked(link, leads_to, told):
    asked = []

    def answer(request):
        asked.append(request)
        return httpx.Response(302, headers={"Location": leads_to})

    downloads = Downloads(transport=httpx.MockTransport(answer))
    assert told in refusals(read_sheet, link, GAME, downloads=downloads)[0]
    assert len(asked) == bool(leads_to)


def test_with_no_connection_the_copy_is_used(tmp_path):
    def offline(request):
        raise httpx.ConnectError("No route to host")

    link = f"{GOOGLE}/d/1a/edit"
    (tmp_path / "sheets").mkdir()
    (tmp_path / "sheets" / f"{links.short_name(link)}.csv").write_text(CLEAN, encoding="utf-8")
    sheet = read_sheet(link, GAME, downloads=Downloads(tmp_path, httpx.MockTransport(offline)))
    assert meaning(sheet) == EXPECTED
    assert "(No route to host), so its copy" in sheet.warnings[0]
