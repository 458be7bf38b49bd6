"""Plays a study's text, and reads its page."""

import html
import re
from pathlib import Path

import balance
from balance.analysis.results import Results
from balance.analysis.run import run_study
from balance.games import load_game
from balance.inputs.study.reader import study_from_mapping
from balance.play.runner import Runner

STAND_IN = load_game("fantasy-defense").cards.stand_in.read_text(encoding="utf-8")
ODD_NAME = "=<b>$x$</b> [red]"


def play(folder: Path, text: str):
    study = folder / "my study.toml"
    study.write_text(text, encoding="utf-8")
    return balance.sweep(study, out=folder / "out", quiet=True)


def results_of(folder: Path = Path(), **study) -> Results:
    with Runner(quiet=True) as runner:
        return run_study(study_from_mapping(study, folder), runner)


def words(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def first_screen(page: str) -> str:
    return words(page[page.index("<header") : page.index("</header>")])
