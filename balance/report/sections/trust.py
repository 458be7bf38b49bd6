"""How far the bots can be believed: whether they agree, and what they misplay."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from balance.analysis.labels import players, setting_words
from balance.analysis.results import VARIANT, Agreement, Deals, Holds, Misplay
from balance.inputs.study.learning import learners_in
from balance.report.focus import Focus, lopsided
from balance.report.parts import (
    MOST_ROWS,
    UNCHANGED,
    Entry,
    Listing,
    Part,
    difference_entry,
    estimate_entry,
)
from balance.report.sections.side_effects import win_rate_is_fixed
from balance.report.standing import main_standing
from sims.story import Played
from sims.wording import about, capital, listed, percent, signed

_MOST_SENTENCES = 6
_MOST_ON_SCREEN = 2
_WORST_FIRST = (Holds.REVERSES, Holds.DEPENDS, Holds.UNSURE, Holds.SO_FAR, Holds.YES)
_HABITS = {
    "beginners": "make slips",
    "practised players": "follow rules of thumb",
    "skilled players": "learn from many games",
    "experts": "also think longer",
}
_HOLDS = {
    Holds.YES: "{bots} agree on {subjects}",
    Holds.REVERSES: "{bots} point opposite ways on {subjects}",
    Holds.DEPENDS: "{bots} differ on how much depends on {subjects}",
    Holds.UNSURE: "more games are needed to say whether {bots} agree on {subjects}",
}


def rule_of_thumb(focus: Focus, takes_policy: bool) -> list[str]:
    """A line for a report that rests on a bot that does not learn, if the game has a learner."""
    learner, bots = focus.game.learner, focus.study.bots
    learning = {policy.name for policy in focus.game.policies if policy.learning}
    if learner is None or learner not in focus.study.built_in:
        return []
    noun, main = focus.game.cards.noun, bots[str(focus.anchor.settings[focus.skill])]
    why = f"a simple bot, which can misjudge a {noun}"
    if main.base and main.base not in learning:
        how = (
            f"add --policy {learner.name}" if takes_policy else f'use "{learner.name}" in the study'
        )
        return [
            f"{capital(focus.players)} are {why}. Once you have made a change, check it with "
            f"{learner.players} before you print: {how}."
        ]
    if (impact := focus.study.impact) and bots[impact.policy].base not in {None, *learning}:
        return [
            f"Single {noun}s were measured by {players(focus.study, impact.policy)}, {why}. "
            f'Before you print, check with {learner.players}: set policy = "{learner.name}" under '
            "[impact]."
        ]
    return []


def who_played(focus: Focus) -> str:
    """That the players are bots, how they differ, and whom they play against."""
    built_in = {policy.name for policy in focus.study.built_in}
    levels = [players(focus.study, str(bot)) for bot in focus.bots if bot in built_in]
    said = ["Bots, not people."]
    if levels[1:]:
        each = (f"{name} ({_HABITS[name]})" if name in _HABITS else name for name in levels)
        said.append(f"Weakest first: {', '.join(each)}.")
    elif levels == [focus.players]:
        habit = _HABITS.get(focus.players, "is their level of play")
        said.append(f"“{capital(focus.players)}” {habit}.")
    if len(focus.game.seats) == 1 and main_standing(focus):
        said.append(f"Each {focus.side} plays separately, against the game.")
    return " ".join(said)


def _shortfalls(focus: Focus) -> list[tuple[Played, Played]]:
    """Each bot that learns and yet clearly wins less than a simpler one, the worst first."""

    def learns(cell: Played) -> bool:
        return bool(focus.study.bots[str(cell.settings[focus.skill])].learning(focus.game))

    built_in = {policy.name for policy in focus.study.built_in}
    cells = [cell for cell in focus.ladder if cell.settings[focus.skill] in built_in]
    shortfalls = [
        (plain.totals.win_rate.interval[0] - learner.totals.win_rate.interval[1], learner, plain)
        for plain, learner in itertools.combinations(cells, 2)
        if learns(learner) and not learns(plain)
        if learner.settings.get(focus.side) == plain.settings.get(focus.side)
    ]
    shortfalls.sort(key=lambda each: -each[0])
    return [(learner, plain) for size, learner, plain in shortfalls if size >= focus.matters]


def is_outplayed(focus: Focus) -> bool:
    """Whether the answer rests on a bot that has learned badly."""
    return any(_bot(focus, learner.index) == focus.players for learner, _ in _shortfalls(focus))


def outplayed(focus: Focus) -> list[str]:
    if not (found := _shortfalls(focus)):
        return []
    learner, plain = found[0]
    side = f" with {focus.who(learner)}" if focus.side else ""
    cure = " Let it learn from more games." if focus.study.learning_games else ""
    return [
        f"The bot for {_bot(focus, learner.index)} wins {about(learner.totals.win_rate)} of "
        f"games{side}, and that for {_bot(focus, plain.index)} {about(plain.totals.win_rate)}. It "
        f"has not learned these {focus.game.cards.noun}s well, so do not rely on its figures.{cure}"
    ]


def caution(focus: Focus) -> list[str]:
    """For the first screen."""
    sentences = [_agreement(focus)]
    if misplayed := dict.fromkeys(
        focus.card(each.weaker.tweak.card) for each in focus.results.trust.misplays
    ):
        sentences.append(f"Weaker play gets much less out of {listed(misplayed, 4)}.")
    return sentences


def parts(focus: Focus) -> Iterator[Part]:
    trust = focus.results.trust
    learning = " and of a bot's learning" if learners_in(focus.study) else ""
    intro = (
        "A win rate says as much about the player as about the game. A range covers the luck "
        f"of shuffles and dice{learning}, not a bot's blind spots, so trust a verdict most when "
        "every level of skill gives it."
    )
    points = _once_each(focus, trust.misplays)[:_MOST_SENTENCES]
    if trust.misplays_checked and not trust.misplays:
        noun = focus.game.cards.noun
        points.append(f"No {noun}'s ability was found to be worth clearly less to a weaker bot.")
    usual = {cell.index for cell in focus.ladder}
    deals = [each for each in trust.deals if usual.intersection(each.cells)]
    points += [_deal(focus, each) for each in deals[:_MOST_SENTENCES]]
    listings = [_agreements(focus), _misplays(focus), _deals(trust.deals), _bots(focus)]
    yield Part(
        "How far to trust this",
        [intro],
        points,
        listings=[listing for listing in listings if listing.rows],
    )


def _agreement(focus: Focus) -> str:
    """It names the bots, since some may have sat a question out or had no say."""
    agreements = _on_ladder(focus) or _meaningful(focus)
    if len(focus.bots) == 1:
        return f"The charts are of {focus.players} only, and other players may find otherwise."
    if not agreements:
        if len(telling := _telling_bots(focus)) == 1:
            return f"Only {telling[0]} both win and lose often, so no other bot can confirm this."
        return "Players of other skill may find otherwise."
    worst: dict[str, Agreement] = {}
    agreements = [each for each in agreements if each.key != focus.side] or agreements
    for each in sorted(agreements, key=lambda each: _WORST_FIRST.index(each.holds)):
        worst.setdefault(_subject(focus, each), each)
    alike = defaultdict(list)
    for subject, each in worst.items():
        holds = Holds.YES if each.holds is Holds.SO_FAR else each.holds
        alike[holds, listed(_counted(focus, each)), listed(_absent(focus, each))].append(subject)
    return " ".join(
        capital(_HOLDS[holds].format(bots=bots, subjects=listed(subjects, 4)))
        + (f"; {absent} did not play {'those' if subjects[1:] else 'that'}." if absent else ".")
        for (holds, bots, absent), subjects in sorted(
            alike.items(), key=lambda item: item[0][0] is Holds.UNSURE
        )[:_MOST_ON_SCREEN]
    )


def _meaningful(focus: Focus) -> list[Agreement]:
    """It is no news that every bot wins half of its games against itself."""
    return [
        each
        for each in focus.results.trust.agreements
        if not all(win_rate_is_fixed(focus, pair) for pair in each.by_policy.values())
    ]


def _counted(focus: Focus, agreement: Agreement) -> list[str]:
    return [players(focus.study, b) for b in agreement.by_policy if b not in agreement.left_out]


def _absent(focus: Focus, agreement: Agreement) -> list[str]:
    played = [players(focus.study, bot) for bot in agreement.by_policy]
    return [bot for bot in _telling_bots(focus) if bot not in played]


def _verdict(focus: Focus, agreement: Agreement) -> str:
    if agreement.holds in (Holds.YES, Holds.SO_FAR):
        return f"Holds for {listed(_counted(focus, agreement))}"
    return (
        "Too few games to say"
        if agreement.holds is Holds.UNSURE
        else capital(agreement.holds.value)
    )


def _on_ladder(focus: Focus) -> list[Agreement]:
    """Those about the game that the answer speaks of, and not a gap within some variant."""
    usual = {cell.index for cell in focus.ladder}
    return [
        each
        for each in _meaningful(focus)
        if any(usual.intersection((pair.a, pair.b)) for pair in each.by_policy.values())
    ]


def _telling_bots(focus: Focus) -> list[str]:
    cells = (cell for cell in focus.ladder if not lopsided([cell]))
    return list(dict.fromkeys(focus.phrase(cell, focus.skill) for cell in cells))


def _topic(agreement: Agreement) -> str:
    if agreement.key == VARIANT:
        return f"“{agreement.b_label}”"
    return f"{agreement.b_label} against {agreement.a_label}"


def _subject(focus: Focus, agreement: Agreement) -> str:
    """Many questions share one: the table has them apart."""
    if agreement.key == VARIANT:
        return f"“{agreement.b_label}”"
    alone = any(axis.one_at_a_time for axis in focus.game.axes if axis.name == agreement.key)
    if agreement.key == focus.side:
        is_table = focus.game.side_is_table_size
        return "the number of players" if is_table else f"how the {focus.side}s compare"
    key = agreement.key.partition(".")[0] if alone else agreement.key
    return f"the choice of {setting_words(focus.study, key)}"


def _bot(focus: Focus, cell: int) -> str:
    return focus.phrase(focus.results.cells[cell], focus.skill)


def _once_each(focus: Focus, misplays: Iterable[Misplay]) -> list[str]:
    """A sentence for each card, under the usual settings if it was misplayed there."""
    usual = {cell.index for cell in focus.ladder}
    by_card = {}
    for each in sorted(misplays, key=lambda each: each.weaker.cell in usual):
        by_card[each.weaker.tweak] = _misplay(focus, each)
    return list(by_card.values())


def _misplay(focus: Focus, each: Misplay) -> str:
    weaker, stronger = each.weaker, each.stronger
    return (
        f"{focus.card(weaker.tweak.card)} takes skill: losing its ability moves the win rate by "
        f"about {signed(stronger.difference.value)} points for {_bot(focus, stronger.cell)}, "
        f"but by {signed(weaker.difference.value)} for {_bot(focus, weaker.cell)}."
    )


def _deal(focus: Focus, deals: Deals) -> str:
    bots = listed(players(focus.study, policy) for policy in deals.policies)
    side = focus.phrase(focus.results.cells[deals.cells[0]], focus.side)
    return (
        f"The luck of the deal{f' for {side}' if side else ''}: among {bots}, all win "
        f"{about(deals.all_win)} of deals and none wins {about(deals.none_win)}."
    )


def _agreements(focus: Focus) -> Listing:
    agreements = sorted(_meaningful(focus), key=lambda a: _WORST_FIRST.index(a.holds))
    bots = [str(bot) for bot in focus.bots if any(bot in each.by_policy for each in agreements)]
    rows = [
        [
            Entry(capital(_topic(each)), note=each.context),
            *(
                difference_entry(each.by_policy[bot].difference)
                if bot in each.by_policy
                else Entry(note="not played")
                for bot in bots
            ),
            Entry(_verdict(focus, each)),
        ]
        for each in agreements[:MOST_ROWS]
    ]
    columns = ["Question", *(capital(players(focus.study, bot)) for bot in bots), "Verdict"]
    note = (
        "Each figure is the first win rate minus the second, or the variant's minus the "
        "unchanged game's, in points. A bot that nearly always loses, or wins, has no say."
    )
    return Listing("Each verdict, by skill level", columns, rows, note, len(agreements))


def _misplays(focus: Focus) -> Listing:
    misplays = focus.results.trust.misplays
    rows = [
        [
            Entry(focus.card(each.weaker.tweak.card)),
            *(
                entry
                for impact in (each.weaker, each.stronger)
                for entry in (
                    Entry(capital(focus.results.cells[impact.cell].label)),
                    difference_entry(impact.difference),
                )
            ),
        ]
        for each in misplays[:MOST_ROWS]
    ]
    columns = [capital(focus.game.cards.noun), "Weaker bot", "Points", "Stronger bot", "Points"]
    note = "The change in win rate when the ability is taken away."
    return Listing("Abilities that a weaker bot misplays", columns, rows, note, len(misplays))


def _deals(deals: Sequence[Deals]) -> Listing:
    rows = [
        [
            Entry(capital(each.label) or capital(UNCHANGED)),
            estimate_entry(each.all_win),
            Entry(percent(each.all_by_chance, 1), each.all_by_chance),
            estimate_entry(each.none_win),
            Entry(percent(each.none_by_chance, 1), each.none_by_chance),
        ]
        for each in deals[:MOST_ROWS]
    ]
    columns = ["Deals for", "Every bot wins", "By chance", "No bot wins", "By chance"]
    note = (
        "“By chance” is the share to expect if no deal were easier than another. The further "
        "above it, the more the deal decides."
    )
    return Listing("How much the deal decides", columns, rows, note, len(deals))


def _bots(focus: Focus) -> Listing:
    meanings = {policy.name: policy.meaning for policy in focus.study.built_in}
    rows = []
    for name in dict.fromkeys(
        str(bot) for s in focus.game.seats for bot in focus.values.get(s, ())
    ):
        bot = focus.study.bots[name]
        plays = meanings.get(name) or (
            f"Your own, from {bot.file}." if bot.file else f"“{bot.base}” with other numbers."
        )
        changed = [f"{key} = {value}" for key, value in {**bot.options, **bot.weights}.items()]
        stands_for = capital(players(focus.study, name))
        rows.append(
            [Entry(stands_for), Entry(name), Entry(plays.replace("`", ""), note=listed(changed))]
        )
    return Listing("The bots", ["Called here", "Name in a study", "How it plays"], rows)
