"""Only the page that the link opens is answered, and it can reach nothing else."""

import subprocess
import sys
import tomllib
from urllib.parse import urlsplit

import pytest

import balance
from balance.inputs.sheet.grid import MAX_ROWS
from balance.inputs.sheet.reader import MAX_TEXT_FILE, MAX_WORKBOOK_FILE
from balance.workbench.bench import Workbench
from balance.workbench.server import Server
from tests.workbench.studies import KNIGHT, SHEET, rows, small_study


@pytest.fixture
def served(serve, tmp_path):
    return serve(small_study(tmp_path))


@pytest.fixture
def empty(serve, tmp_path):
    (tmp_path / "here").mkdir()
    return serve(tmp_path / "here")


def test_a_request_needs_the_token_the_host_and_the_origin(served):
    link, client = urlsplit(served.url), served.client
    root, edit = (
        f"http://{link.netloc}",
        {"cells": [{"row": KNIGHT, "column": "name", "text": "x"}]},
    )
    assert link.hostname == "127.0.0.1" and len(link.path) > 30
    assert client.get("").status_code == 200
    for path in ("/", "/news", "/static/app.js", "/wrong/news", link.path[:-2] + "/", "/é/"):
        assert client.get(root + path).status_code == 403
    assert client.post(f"{root}/edit", json=edit).status_code == 403
    for headers in (
        {"Host": f"balance.test:{link.port}"},
        {"Host": f"localhost:{link.port}"},
        {"Origin": "http://balance.test"},
        {"Origin": f"http://127.0.0.1:{link.port + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert client.get("news", headers=headers).status_code == 403
        assert client.post("edit", json=edit, headers=headers).status_code == 403
    assert not served.news("desk")["is_edited"]
    assert client.post("edit", json=edit, headers={"Origin": root}).status_code == 200
    assert "default-src 'self'" in client.get("").headers["content-security-policy"]


def test_the_page_can_name_no_path_outside_the_folder(empty, tmp_path):
    outside = small_study(tmp_path)
    for name in ("../study.toml", str(outside), "..\\study.toml"):
        assert "There is no file" in empty.refusal("open", file=name)
    for name in ("../new", str(tmp_path / "new"), "..", "a/b", "a\\b", "C:new", "nul", ""):
        assert "Give the study a name" in empty.refusal("start", game="pig", name=name)
    assert empty.client.get("static/..%2fapp.py").status_code == 404
    assert empty.client.post("load?name=../../up.csv", content=SHEET).status_code == 200
    made = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.*")}
    assert made == {"cards.csv", "study.toml", "here/up/up.csv", "here/up/study.toml"}


def test_an_upload_has_the_limits_of_a_sheet_and_is_never_code(empty, tmp_path):
    def refusal(name, content):
        response = empty.client.post("load", params={"name": name}, content=content)
        assert response.status_code in (400, 413)
        return response.json()["error"]

    assert "not a card sheet" in refusal("bot.py", "print(1)")
    assert "not a card sheet" in refusal("study.toml", 'game = "pig"')
    assert "the limit is 5 MB" in refusal("big.csv", b"a" * (MAX_TEXT_FILE + 1))
    assert "the limit is 50 MB" in refusal("big.xlsx", bytes(MAX_WORKBOOK_FILE + 1))
    assert refusal("mine.csv", SHEET.replace("6,8", "six,8")).startswith("mine.csv, row 4")
    assert list((tmp_path / "here").iterdir()) == []


def test_no_name_in_an_upload_becomes_a_line_of_its_study(empty, tmp_path):
    table = "x\n[policies.mine]\nfile = 'bot.py'\n#"
    sheet = SHEET.replace("Captain", f'"{table}"').replace("human", f'"{table}"')
    response = empty.client.post("load", params={"name": f"{table}.csv"}, content=sheet)
    assert response.status_code == 200, response.text
    (study,) = tmp_path.rglob("study.toml")
    assert "policies" not in tomllib.loads(study.read_text("utf-8"))


def test_a_malformed_request_is_refused_and_changes_nothing(served):
    before = rows(served.news("desk"))
    for path, data in (
        ("edit", {"cells": "all"}),
        ("edit", {"cells": [{"row": KNIGHT, "column": "sheet", "text": "x"}]}),
        ("edit", {"cells": [{"row": "nobody", "column": "name", "text": "x"}]}),
        ("edit", {"cells": [{"row": KNIGHT, "column": "name", "text": 5}]}),
        ("edit", {"cells": [{"row": KNIGHT, "column": "name", "text": "x" * MAX_TEXT_FILE}]}),
        ("edit", {"add": [{"row": str(number)} for number in range(MAX_ROWS)]}),
        ("edit", {"rules": [{"name": "policies.mine.file", "text": "bot.py"}]}),
        ("choose", {"policy": "bot.py"}),
        ("ask", {"question": "tune", "policy": "greedy", "metric": "win_rate", "target": "x"}),
        ("apply", {"way": 0}),
    ):
        assert served.refusal(path, **data)
    assert served.client.post("edit", content="[1").status_code == 400
    assert rows(served.news("desk")) == before


def test_a_taken_port_and_a_study_that_is_open_are_refused(served, tmp_path):
    with pytest.raises(balance.BalanceError, match="Another workbench has"):
        Workbench(tmp_path / "study.toml")
    with pytest.raises(balance.BalanceError, match="Choose another with --port"):
        Server(served.bench, urlsplit(served.url).port)
    with pytest.raises(balance.InputError, match="There is no file"):
        balance.serve(tmp_path / "missing.toml", open=False)


def test_check_does_not_load_the_server(tmp_path):
    code = (
        "import sys, balance; balance.check(sys.argv[1]); "
        "print([name for name in sys.modules if 'workbench' in name or name == 'starlette'])"
    )
    run = subprocess.run([sys.executable, "-c", code, small_study(tmp_path)], capture_output=True)
    assert run.stdout.strip() == b"[]"
