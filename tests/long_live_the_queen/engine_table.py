"""The compiled engine, one step at a time, behind the reference's interface."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from numba import int64, void

from sims.engine import Setup, Tweak
from sims.kernel import entry, new, type_of
from sims.long_live_the_queen.rules import actions
from sims.long_live_the_queen.rules import phases as rules
from sims.long_live_the_queen.rules import records as state
from sims.long_live_the_queen.rules.actions import EXCHANGE, PASS
from sims.long_live_the_queen.rules.build import build_hidden, build_rules
from sims.long_live_the_queen.rules.packing import ASIDE, count, has, read_tile
from sims.long_live_the_queen.rules.records import NOBODY, Hidden, Rules, View
from sims.long_live_the_queen.sheet.tiles import (
    COLOURS,
    FACTION,
    NAMES,
    NUMBERS,
    POSITIONS,
    PRINTED,
    WAYS,
)
from tests.long_live_the_queen.reference import Action, Decision

KINDS = {
    actions.CHOOSE_MASTER: "setup",
    actions.HEAD_START: "bonus",
    actions.REMOVE: "remove",
    actions.GAIN: "gain",
    actions.STEAL: "steal",
    actions.GIVE: "give",
    actions.TAKE: "take",
    actions.TURN_DOWN: "flip",
    actions.SWAP_OWN: "swap_own",
    actions.SWAP_THEIRS: "swap_theirs",
    actions.REPOSITION: "reposition",
}
_GAME, _HIDDEN = type_of(View), type_of(Hidden)


@entry(void(_GAME, _HIDDEN, int64))
def set_up(game, hidden, starter):
    rules.set_up(game, hidden, starter)


@entry(void(_GAME, _HIDDEN, type_of(Rules), int64))
def step(game, hidden, packed, action):
    rules.step(game, hidden, packed, action)


@entry(void(_GAME, _HIDDEN))
def fill_view(game, hidden):
    state.fill_view(game, hidden)


def setup_of(
    house_rules: Mapping[str, Any] | None = None,
    changes: Mapping[str, Mapping[str, Any]] | None = None,
    impact: Sequence[tuple[str, str]] = (),
    forced: Sequence[Mapping[str, Any]] = ({}, {}),
) -> Setup:
    """What a study with these settings hands the engine."""
    cards = tuple(card.changed(**(changes or {}).get(card.name, {})) for card in PRINTED.values())
    settings = {f"layout.{name}": at for name, at in forced[0].get("layout", {}).items()}
    for key, limits in zip(("master", "opponent_master"), forced, strict=True):
        settings[key] = limits.get("master", "any")
    tweaks = tuple(Tweak(FACTION, name, change) for name, change in impact)
    return Setup(cards, house_rules or {}, settings, tweaks)


def action_name(phase: int, action: int) -> Action:
    if actions.is_about_tokens(phase):
        return ("token", COLOURS[action])
    if phase == actions.TURN_DOWN:
        return ("flip", action)
    if action == PASS:
        return ("pass",) if phase == actions.REPOSITION else ("stop",)
    return ("swap", action) if action < EXCHANGE else ("exchange", action - EXCHANGE)


def members(bits: int) -> list[int]:
    return [member for member in range(actions.ACTIONS) if has(bits, member)]


def snapshot_of(game: View, tiles: Sequence[int], packed: Rules) -> dict[str, Any]:
    def flags(read):
        return tuple(tuple(bool(has(read(game, s), at)) for at in POSITIONS) for s in (0, 1))

    def colours(pile):
        return tuple(int(count(pile, colour)) for colour in range(3))

    winner = None if game["winner"] == NOBODY else int(game["winner"])
    ending = "unfinished" if winner is None else WAYS[game["way"]]
    return {
        "turn": int(game["turn"]),
        "rows": tuple(tuple(NAMES.get(read_tile(row, at)) for at in POSITIONS) for row in tiles),
        "face_up": flags(state.face_up),
        "seen": flags(state.seen),
        "masters": tuple(NAMES.get(read_tile(row, ASIDE)) for row in tiles),
        "master_seen": tuple(bool(has(state.seen(game, seat), ASIDE)) for seat in (0, 1)),
        "tokens": tuple(map(colours, game["tokens"])),
        "supply": colours(state.supply(game, packed)),
        "winner": winner,
        "ending": ending if game["phase"] == actions.OVER else None,
    }


class EngineTable:
    def __init__(self, setup: Setup, starter: int = 0, dice: Iterable[int] = ()) -> None:
        self.rules, self.hidden, self.game = build_rules(setup), build_hidden(setup), new(View)
        self.dice = iter(dice)
        set_up(self.game, self.hidden, starter)

    @classmethod
    def like_reference(cls, rules, changes, starter, dice) -> "EngineTable":
        """With each seat's tiles changed apart, which a study cannot ask for."""
        table = cls(setup_of(rules), starter, dice)
        for seat, changed in enumerate(changes):
            blanks = [(name, "blank") for name, change in changed.items() if change.get("blank")]
            packed = build_rules(setup_of(rules, changed, blanks))
            for column in ("initiative", "token", "amount", "ability"):
                table.rules[column][seat] = packed[column][0]
        return table

    @property
    def decision(self) -> Decision | None:
        if self.game["phase"] == actions.OVER:
            return None
        kind = KINDS[self.game["phase"]]
        options = () if kind == "setup" else tuple(self._options())
        return Decision(int(self.game["seat"]), kind, options)

    def act(self, action: Action) -> None:
        if action[0] == "setup":
            self._lay_out(*action[1:])
        else:
            self._choose(self._options()[action])
        while (phase := self.game["phase"]) in (actions.ROLL, actions.ACT):
            step(
                self.game,
                self.hidden,
                self.rules,
                next(self.dice) if phase == actions.ROLL else PASS,
            )

    def snapshot(self) -> dict[str, Any]:
        return snapshot_of(self.game, self.hidden["tiles"], self.rules)

    def view_record(self, seat: int) -> View:
        view = self.game.copy()
        view["seat"] = seat
        fill_view(view, self.hidden)
        return view

    def view(self, seat: int) -> dict[str, Any]:
        view = self.view_record(seat)
        tiles = [view["own_tiles"], view["their_tiles"]]
        return snapshot_of(view, tiles[::-1] if seat else tiles, self.rules)

    def _options(self) -> dict[Action, int]:
        return {action_name(self.game["phase"], each): each for each in members(self.game["legal"])}

    def _choose(self, action: int) -> None:
        assert has(self.game["legal"], action)
        step(self.game, self.hidden, self.rules, action)

    def _lay_out(self, master: str, names: Sequence[str]) -> None:
        seat = self.game["seat"]
        self._choose(NUMBERS[master])
        while self.game["phase"] == actions.PLACE:
            wanted = NAMES[self.game["tile"]]
            self._choose(next(at for at in members(self.game["legal"]) if names[at - 2] == wanted))
        assert self.snapshot()["rows"][seat] == tuple(names)
