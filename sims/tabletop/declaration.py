"""A game file as the analyzer sees it: an ordinary `Game`. Nothing here is compiled."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from sims.cards import Card, CardSet, SheetHabits
from sims.engine import Setup, Tweak
from sims.estimates import Estimate, Mean, Share
from sims.game import Axis, Game, Learning, Metric, Policy
from sims.keys import Key, Kind, Refusal, Value
from sims.story import Story, Totals
from sims.tabletop import story
from sims.tabletop.bots.catalogue import LEARNING_GAMES, policies_for
from sims.tabletop.file.faults import Flaw
from sims.tabletop.file.script import LARGEST, Script
from sims.tabletop.file.spelling import misspellings
from sims.tabletop.parts import Column, Rule
from sims.tabletop.play.slowness import slowness
from sims.tabletop.rules import layout
from sims.tabletop.rules.layout import BLANK, COPIES, MAX_MOVES, PLAYERS, PLUS_ONE, REMOVE
from sims.tabletop.translate.program import translation_of

_NAMED = "sims.tabletop.play.named"
_YES_AND_NO = {"yes": True, "y": True, "x": True, "1": True, "no": False, "n": False, "0": False}


@dataclass(frozen=True, kw_only=True)
class FileGame(Game):
    """For the code that needs the file itself. All else asks the fields of `Game`."""

    script: Script = field(repr=False)
    path: Path

    @property
    def learner(self) -> Policy | None:
        """Advice rests on `skilled`, though `novice` learns too."""
        return next(policy for policy in self.policies if policy.name == self.default_policy)


def declared(script: Script, path: Path) -> FileGame:
    """Raises `Flaw`."""
    learning = Learning(
        f"{_NAMED}:Practice_{script.digest}",
        games=LEARNING_GAMES,
        games_per_change=1_000,
        speed=20 if isinstance(translation_of(script), Flaw) else 1_500,
        trace=0.7,
        first_reuse=16,
        reuse=8,
    )
    limit = "A game that takes more moves is stopped, and counted as unfinished."
    has_choice = len(script.players) > 1
    return FileGame(
        script=script,
        path=path,
        name=script.file,
        title=script.title,
        engine=f"{_NAMED}:Engine_{script.digest}",
        policies=policies_for(learning),
        default_policy="skilled",
        seats=("policy",) if script.team else ("policy", "opponent"),
        length_unit=layout.length_of(script)[0],
        rules=(
            *(_key(name, rule) for name, rule in script.rules.items()),
            Key(MAX_MOVES, layout.USUAL_MAX_MOVES, limit, minimum=1, maximum=100_000),
        ),
        rulings=(() if script.team else ("A tie for first place is a draw, and not a win.",)),
        axes=(_players_axis(script),) if has_choice else (),
        side=PLAYERS if has_choice else None,
        mode_of=lambda players: f"{players} players" if has_choice else "",
        cards=_card_set(script, path) if script.has_cards else CardSet(),
        check=partial(_check, script),
        doubts=lambda setup: [*misspellings(script, setup.cards), *slowness(script, setup)],
        changes=_changes(script),
        tweaks=partial(_tweaks, script),
        card_usage=_usage,
        metrics=tuple(_metrics(script)),
        story=(lambda cells, matters: Story()) if script.team else story.story,
        side_is_table_size=True,
        even_seats=not script.team,
        metrics_for=story.at_table,
        has_real_sheet=True,
        hides_zeros=True,  # Every column applies to every card, and most are 0 or off.
    )


def _key(name: str, part: Rule) -> Key:
    kinds: dict[type, Kind] = {
        bool: "flag",
        int: "whole",
        str: "choice" if part.choices else "text",
    }
    kind = kinds[type(part.default)]
    return Key(
        name,
        part.default,
        part.meaning or f"The {name.replace('_', ' ')}.",
        kind,
        part.minimum,
        part.maximum,
        tuple(part.choices),
        optional=isinstance(part, Column),
        words=_YES_AND_NO if kind == "flag" else {},
    )


def _card_set(script: Script, path: Path) -> CardSet:
    copies = Key(COPIES, 1, "How many there are.")
    return CardSet(
        columns=(copies, *(_key(name, column) for name, column in script.columns.items())),
        stand_in=path.with_name("cards.csv"),
        groups=lambda card: (card.faction,) if card.faction else (),
        habits=SheetHabits(copies=COPIES),
    )


def _players_axis(script: Script) -> Axis:
    def read(value: Value, cards: Sequence[Card]) -> Value:
        if str(value) not in map(str, script.players):
            raise Refusal(f"The game is for {script.players[0]} to {script.players[-1]} players.")
        return int(str(value))

    return Axis(
        PLAYERS,
        "The number of players.",
        read,
        defaults=lambda cards: tuple(script.players),
        phrase=lambda count: "solo players" if count == 1 else f"players at a table of {count}",
    )


def _check(script: Script, setup: Setup) -> None:
    layout.copies_in_play(script, setup)


def _changes(script: Script) -> dict[str, str]:
    whose = "" if script.team else " Only the policy's copies change."
    numbers = {name: each for name, each in script.columns.items() if type(each.default) is int}
    changes = {}
    if any(column.ability for column in script.columns.values()):
        changes[BLANK] = f"The card's ability is taken away.{whose}"
    if "strength" in numbers or any(column.ability for column in numbers.values()):
        raised = "strength" if "strength" in numbers else "ability's numbers"
        changes[PLUS_ONE] = f"1 is added to the card's {raised}.{whose}"
    if script.team:
        changes[REMOVE] = "One copy of the card is taken out of the game."
    return changes if script.has_cards else {}


def _tweaks(script: Script, setup: Setup) -> Mapping[Tweak, int]:
    tweaks: dict[Tweak, int] = {}
    for card, copies in zip(setup.cards, layout.copies_in_play(script, setup), strict=True):
        for change in _changes(script) if copies else ():
            # What the file does for a card by its name, no blank column can take away.
            if change == BLANK and card.name in _texts_in(script):
                continue
            if change == REMOVE or layout.changed_values(script, card, change):
                tweak = Tweak(card.faction, card.name, change)
                tweaks[tweak] = tweaks.get(tweak, 0) + copies
    return tweaks


@cache
def _texts_in(script: Script) -> set[object]:
    nodes = ast.walk(ast.parse(script.source))
    return {node.value for node in nodes if isinstance(node, ast.Constant)}


def _usage(setup: Setup, totals: Totals) -> Mapping[tuple[str, str], Mapping[str, Estimate]]:
    """A card counts as played when one of the policy's moves names it as its `card`."""
    if not totals.tally["played"].any():
        return {}
    return {
        (card.faction, card.name): {
            "played": Share(lost + won, totals.games),
            "win_rate_when_played": Share(won, lost + won),
        }
        for card, (lost, won) in zip(setup.cards, totals.tally["played"].tolist(), strict=True)
    }


def _metrics(script: Script) -> Iterator[Metric]:
    if not script.team:
        yield Metric(
            "first_player_win_rate",
            "Of the games with one winner, those won by the first player",
            partial(story.seat_wins, seat=0),
            words="the first player's win rate",
            fair=1 / script.players[0] if len(script.players) == 1 else None,
        )
        if len(script.players) > 1:
            meaning = "The first player's wins over a fair share, which is 1 at any table"
            yield Metric("first_player_edge", meaning, _edge, "the first player's edge", fair=1)
        yield Metric("draw_rate", "Games that end in a tie for first place", story.draws, "draws")
    if layout.score_of(script):
        yield Metric("score", "The policy's score at the end", _score, "the score")


def _edge(totals: Totals) -> Mean:
    share, seats = story.seat_wins(totals, 0), len(totals.tally["seat_wins"])
    return Mean(seats * share.hits, seats * seats * share.hits, share.trials, totals.noise)


def _score(totals: Totals) -> Mean:
    """The sum of the squares comes in two parts, since it could pass 64 bits."""
    total, high, low = totals.tally["score"].tolist()
    return Mean(total, high * LARGEST + low, totals.games, totals.noise)
