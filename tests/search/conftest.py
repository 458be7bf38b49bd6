import pytest

from tests.search.scales import SHEET


@pytest.fixture(autouse=True)
def _install_scales(tmp_path_factory, monkeypatch):
    record = tmp_path_factory.getbasetemp() / "scales" / "scales-1.dist-info"
    record.mkdir(parents=True, exist_ok=True)
    (record / "METADATA").write_text("Name: scales\nVersion: 1\n", encoding="utf-8")
    point = "[balance.games]\nscales = tests.search.scales:GAME\n"
    (record / "entry_points.txt").write_text(point, encoding="utf-8")
    monkeypatch.syspath_prepend(record.parent)


@pytest.fixture
def study(tmp_path, monkeypatch):
    """Writes a study of Scales, with its sheet, in a folder below the working one."""
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "mine"
    folder.mkdir()
    (folder / "cards.csv").write_text(SHEET, encoding="utf-8")

    def write(text, head='game = "scales"\nsheet = "cards.csv"\ngames = 5000\n'):
        (folder / "study.toml").write_text(head + text, encoding="utf-8")
        return folder / "study.toml"

    return write
