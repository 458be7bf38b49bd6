"""A designer's folder, as `balance init --game new` writes it."""

import pytest

import balance


class Folder:
    def __init__(self, path):
        self.path, self.game, self.study = path, path / "game.py", path / "study.toml"

    def edit(self, old, new):
        """Change the game file, and give the number of the line where the change starts."""
        source = self.game.read_text("utf-8")
        assert source.count(old) == 1
        self.game.write_text(source.replace(old, new), "utf-8")
        return source[: source.index(old)].count("\n") + 1

    def ask(self, text):
        self.study.write_text(f'game = "game.py"\n{text}\n', "utf-8")
        return self.study


@pytest.fixture
def mine(tmp_path):
    balance.init(tmp_path / "mine", game="new")
    return Folder(tmp_path / "mine")
