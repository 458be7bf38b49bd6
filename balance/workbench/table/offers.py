"""What can be played and watched with the page's present cards and rules."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from balance.analysis.labels import describe, phrase, tweak_name
from balance.analysis.run import Analysis
from balance.model import BASELINE, Bot, Match, Study
from balance.play.jobs import Job
from balance.play.players import engine_for
from balance.workbench.desk import Desk
from balance.workbench.table.deal import check_steppable
from sims.engine import Setup
from sims.keys import Refusal
from sims.stepping import Opening
from sims.wording import capital


def match_of(study: Study, setup: Setup, bots: tuple[Bot, ...] = ()) -> Match:
    return replace(study.cells[0].match, setup=setup, bots=bots)


def sides(study: Study) -> dict[str, Setup]:
    """By the side's name, which is blank in a game without sides."""
    game, first = study.game, study.cells[0].match.setup
    engine = engine_for(match_of(study, first))
    check_steppable(engine, game)
    found = {str(c.settings.get(game.side or "", "")): c.match.setup for c in study.cells}
    for side in engine.sides() if game.side and hasattr(engine, "sides") else ():
        setup = replace(first, settings={**first.settings, game.side or "": side})
        with suppress(Refusal):
            game.check(setup)
            found.setdefault(str(side), setup)
    return found


def side_words(study: Study, setup: Setup) -> str:
    side = study.game.side
    return capital(phrase(study, side, setup.settings[side])) if side else study.game.title


def openings(study: Study, setup: Setup) -> Sequence[Opening]:
    engine = engine_for(match_of(study, setup))
    return engine.openings() if hasattr(engine, "openings") else ()


def play_offers(desk: Desk) -> dict[str, Any]:
    study = desk.study

    def usual(seat: str, chosen: str) -> str:
        """An opponent that the study sweeps, so that the game can join its playtests."""
        swept = desk.saved_study.sweep.get(seat, ())
        return (
            chosen
            if seat == study.game.seats[0] or chosen in swept or not swept
            else str(swept[-1])
        )

    return {
        "sides": [
            {
                "name": name,
                "words": side_words(study, setup),
                "openings": [
                    {**asdict(replace(each, copies={})), "copies": list(each.copies.items())}
                    for each in openings(study, setup)
                ],
            }
            for name, setup in sides(study).items()
        ],
        "bots": list(study.bots),
        "seats": list(map(usual, study.game.seats, desk.bots)),
    }


def checked_hands(offered: Sequence[Opening], held: Sequence[Any]) -> list[list[str]]:
    """Raises `Refusal`."""
    if len(held) > len(offered) or not all(isinstance(names, list) for names in held):
        raise Refusal("These cards cannot be chosen in this game.")
    for opening, names in zip(offered, held, strict=False):
        if len(names) > opening.most:
            raise Refusal(f"{opening.title}: choose at most {opening.most}, which is the draw.")
        for name, count in Counter(map(str, names)).items():
            if count > opening.copies.get(name, 0):
                raise Refusal(f'{opening.title}: the deck does not have {count} of "{name[:60]}".')
    return [list(map(str, names)) for names in held]


def playtest_settings(study: Study, match: Match) -> dict[str, Any]:
    """Those of the sweep's cell that plays this match; or else as much as can be said."""
    game = study.game
    rivals = {seat: bot.name for seat, bot in zip(game.seats[1:], match.bots[1:], strict=True)}
    for cell in study.cells:
        alike = cell.match.setup == match.setup and rivals.items() <= cell.settings.items()
        if cell.variant == BASELINE and alike:
            return {key: value for key, value in cell.settings.items() if key != game.seats[0]}
    return {**({game.side: match.setup.settings[game.side]} if game.side else {}), **rivals}


def swept_jobs(study: Study) -> dict[str, Job]:
    """Each run of games in the study's sweep, those for impact too, by its title."""
    found: dict[str, Job] = {}
    titles = [
        f"Cell {index}: {describe(study, cell.settings, cell.variant) or BASELINE}"
        for index, cell in enumerate(study.cells)
    ]
    for job in Analysis(study).plan.jobs:
        cell = int(job.label.split()[1])  # As in "cell 3 with remove:CARD".
        changes = "".join(f", with {tweak_name(tweak)}" for tweak in job.match.setup.tweaks)
        found.setdefault(titles[cell] + changes, job)
    return found
