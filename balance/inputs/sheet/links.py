"""A sheet that is named by a link: fetching it, and using the last copy when offline."""

import hashlib
import re
import time
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl, urlencode, urlsplit

from balance import __version__
from balance.inputs.files import read_bytes, refuse_over
from sims.keys import Refusal

if TYPE_CHECKING:
    import httpx

COPIES = "sheets"
"""The folder, inside an output folder, for what the links held when they were played."""
SILENCE_SECONDS = 15.0
TOTAL_SECONDS = 120.0
_MOST_REDIRECTS = 10
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")
_GOOGLE_SHEET = re.compile(r"(?:/a/[^/]+)?/spreadsheets(?:/u/\d+)?/d/(e/)?([\w-]+)(/.*)?")
_GOOGLE_FILE = re.compile(r"/file(?:/u/\d+)?/d/([\w-]+)(/.*)?")
_SIGN_IN = re.compile(rb"(?i)\b(sign|log)[ -]?(in|on)\b|servicelogin|type=.?password")
_HOW_TO_SHARE = (
    'In Google Sheets, choose Share, set General access to "Anyone with the link" as a Viewer, '
    "and copy the link again. Elsewhere, use a link that downloads the file without signing in."
)


class _Unreachable(Exception):
    """A failure that says nothing against the link, so an earlier copy may stand in."""


@dataclass(frozen=True)
class Download:
    data: bytes
    copy: str
    """Its path in the output folder."""
    note: str
    warning: str = ""


def is_link(name: str) -> bool:
    return name.strip().lower().startswith(("https://", "http://"))


def short_name(source: str) -> str:
    """A file's stem, or something like it for a link, that can be part of a folder's name."""
    if not is_link(source):
        return Path(source).stem
    return f"link-{hashlib.sha256(source.strip().partition('#')[0].encode()).hexdigest()[:10]}"


def download_address(link: str) -> str:
    """Where the file itself is, given the link that a Share button or the address bar shows."""
    parts = urlsplit(link.strip())
    query = dict(parse_qsl(parts.query))
    key = {name: query[name] for name in ("resourcekey",) if name in query}
    if parts.hostname == "docs.google.com" and (sheet := _GOOGLE_SHEET.fullmatch(parts.path)):
        is_file = query.get("output", "html") != "html" or "format" in query or "tqx" in query
        if not is_file:
            how = "pub?output=xlsx" if sheet[1] else f"export?{urlencode({'format': 'xlsx'} | key)}"
            return f"https://docs.google.com/spreadsheets/d/{sheet[1] or ''}{sheet[2]}/{how}"
    elif parts.hostname == "drive.google.com" and (file := _GOOGLE_FILE.fullmatch(parts.path)):
        wanted = {"export": "download", "id": file[1]} | key
        return f"https://drive.google.com/uc?{urlencode(wanted)}"
    elif parts.hostname in ("dropbox.com", "www.dropbox.com"):
        parts = parts._replace(query=urlencode(query | {"dl": "1"}))
    elif parts.hostname == "github.com":
        parts = parts._replace(path=re.sub(r"^(/[^/]+/[^/]+)/blob/", r"\1/raw/", parts.path))
    return parts._replace(fragment="").geturl()


class Downloads:
    """Fetches each link once. `out` is the output folder, which may hold earlier copies."""

    def __init__(
        self, out: Path | None = None, transport: "httpx.BaseTransport | None" = None
    ) -> None:
        self._out, self._transport = out, transport
        self._done: dict[str, Download] = {}

    def get(self, link: str, limit: int) -> Download:
        """Raises `Refusal`."""
        if link not in self._done:
            try:
                data = _fetch(link, limit, self._transport)
            except _Unreachable as failure:
                self._done[link] = self._last_copy(link, limit, str(failure))
            else:
                copy = f"{COPIES}/{short_name(link)}{_ending(data)}"
                note = f"Read from its link. A report keeps the copy that it played as {copy}."
                self._done[link] = Download(data, copy, note)
        return self._done[link]

    def _last_copy(self, link: str, limit: int, failure: str) -> Download:
        names = [f"{COPIES}/{short_name(link)}{ending}" for ending in (".xlsx", ".ods", ".csv")]
        copies = [self._out / name for name in names if self._out and (self._out / name).is_file()]
        if not copies:
            raise Refusal(
                f"The link cannot be reached ({failure}), and no copy was kept from an earlier "
                "run. Check the connection, or download the sheet and name that file."
            )
        path = max(copies, key=lambda one: one.stat().st_mtime)
        saved = datetime.fromtimestamp(path.stat().st_mtime).strftime("%Y-%m-%d %H:%M")
        note = f"The link cannot be reached ({failure}), so its copy of {saved} is used"
        warning = f"{link}: {note}: {path}. Any later edit is missing."
        return Download(read_bytes(path, limit), f"{COPIES}/{path.name}", f"{note}.", warning)


def _ending(data: bytes) -> str:
    if not data.startswith(b"PK\x03\x04"):
        return ".csv"
    return ".ods" if b"opendocument" in data[:200] else ".xlsx"


def _fetch(link: str, limit: int, transport: "httpx.BaseTransport | None") -> bytes:
    import httpx

    deadline = time.monotonic() + TOTAL_SECONDS
    headers = {"User-Agent": f"tabletop-balance/{__version__}", "Accept-Encoding": "identity"}
    try:
        address = httpx.URL(download_address(link))
        is_local = address.host in _THIS_COMPUTER
        with httpx.Client(
            headers=headers, timeout=SILENCE_SECONDS, transport=transport, trust_env=not is_local
        ) as client:
            for _ in range(_MOST_REDIRECTS):
                _check_address(address, is_local)
                with client.stream("GET", address) as response:
                    if response.next_request is None:
                        return _body(response, limit, deadline)
                    address = response.next_request.url
    except Refusal:
        raise
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError):
        raise Refusal("This is not a whole link. Copy it again from the browser.") from None
    except httpx.TimeoutException:
        raise _Unreachable(f"no answer for {SILENCE_SECONDS:g} seconds") from None
    except (httpx.HTTPError, ImportError) as error:  # A SOCKS proxy needs a further library.
        raise _Unreachable(str(error).rstrip(".") or type(error).__name__) from None
    raise Refusal(f"The link leads round in circles, as sign-in pages do. {_HOW_TO_SHARE}")


def _check_address(address: "httpx.URL", began_here: bool) -> None:
    """Of the link, and of each address that it leads on to."""
    if address.host == "accounts.google.com":
        raise _not_shared()
    if not address.host:
        raise ValueError
    if address.userinfo:
        raise Refusal(f"A report would show the password in this link. {_HOW_TO_SHARE}")
    is_local = address.host in _THIS_COMPUTER
    if is_local and not began_here:
        raise Refusal(
            "The link leads back to this computer. Download the sheet and name that file."
        )
    if address.scheme != "https" and not is_local:
        raise Refusal(f"{address.host} would be read unencrypted. Use a link that starts https://.")


def _not_shared() -> Refusal:
    return Refusal(f"The link asks to sign in, so the sheet is not shared. {_HOW_TO_SHARE}")


def _body(response: "httpx.Response", limit: int, deadline: float) -> bytes:
    status = response.status_code
    if status in (401, 403):
        raise _not_shared()
    if status in (408, 429) or status >= 500:
        raise _Unreachable(f"the server answered {status}")
    if status != 200:
        raise Refusal(
            f"There is no sheet at this link (the server answered {status}). Copy the whole link "
            "again, and see that the sheet is still shared."
        )
    if (promised := response.headers.get("Content-Length", "")).isdigit():
        refuse_over(int(promised), limit)
    data = bytearray()
    for piece in response.iter_bytes():
        data += piece
        refuse_over(len(data), limit)
        if time.monotonic() > deadline:
            raise _Unreachable(f"it took over {TOTAL_SECONDS:g} seconds")
    if re.match(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|meta|script)", data[:1000]):
        if _SIGN_IN.search(data[:500_000]):
            raise _not_shared()
        raise Refusal(f"The link leads to a web page, not to a CSV or XLSX file. {_HOW_TO_SHARE}")
    return bytes(data)
