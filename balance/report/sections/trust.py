"""How far the bots can be believed: whether they agree, what they misplay, whom they resemble."""

from collections.abc import Iterable, Iterator, Sequence

from balance.analysis.labels import key_words, players
from balance.analysis.results import VARIANT, Agreement, Deals, Holds, Misplay, PlaytestFit
from balance.report.focus import Focus, lopsided
from balance.report.parts import MOST_ROWS, Entry, Listing, Part, difference_entry, estimate_entry
from sims.wording import about, capital, counted, listed, percent, signed

_MOST_SENTENCES = 6
_WORST_FIRST = (Holds.REVERSES, Holds.DEPENDS, Holds.UNSURE, Holds.YES)
_HOLDS = {
    Holds.YES: "The skill levels agree on {}.",
    Holds.REVERSES: "The skill levels point opposite ways on {}.",
    Holds.DEPENDS: "How much depends on {} changes with skill.",
    Holds.UNSURE: "More games are needed to say whether the levels agree on {}.",
}


def caution(focus: Focus) -> list[str]:
    """For the first screen."""
    sentences = ["These games were played by bots, not people.", _agreement(focus)]
    if misplayed := dict.fromkeys(
        focus.card(each.weaker.tweak.card) for each in focus.results.trust.misplays
    ):
        sentences.append(f"Weaker play gets much less out of {listed(misplayed, 4)}.")
    return sentences


def parts(focus: Focus) -> Iterator[Part]:
    trust = focus.results.trust
    intro = (
        "A win rate says as much about the player as about the game. An interval covers the luck "
        "of shuffles and dice, not a bot's blind spots, so trust a verdict most when every level "
        "of skill gives it."
    )
    points = [_playtest(focus, fit) for fit in trust.playtests]
    points += _once_each(focus, trust.misplays)[:_MOST_SENTENCES]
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
    agreements = _on_ladder(focus) or focus.results.trust.agreements
    if len(focus.bots) == 1:
        whom = focus.phrase(focus.anchor, focus.skill)
        return f"Only one skill level was tried ({whom}), so other players may find otherwise."
    if not agreements:
        if len(telling := _telling_bots(focus)) == 1:
            return f"Only {telling[0]} both win and lose often, so no other level can confirm this."
        return "Several skill levels were tried, but no verdict could be checked across them."
    worst: dict[str, Holds] = {}
    for each in sorted(agreements, key=lambda each: _WORST_FIRST.index(each.holds)):
        worst.setdefault(_subject(focus, each), each.holds)
    if set(worst.values()) == {Holds.UNSURE}:
        return "There are too few games to say whether the skill levels agree."
    return " ".join(
        words.format(listed(subjects, 4))
        for holds, words in _HOLDS.items()
        if (subjects := [subject for subject in worst if worst[subject] is holds])
    )


def _on_ladder(focus: Focus) -> list[Agreement]:
    """Those about the game that the answer speaks of, and not a gap within some variant."""
    usual = {cell.index for cell in focus.ladder}
    return [
        each
        for each in focus.results.trust.agreements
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
    return f"the choice of {key_words(agreement.key.partition('.')[0] if alone else agreement.key)}"


def _bot(focus: Focus, cell: int) -> str:
    return focus.phrase(focus.results.cells[cell], focus.skill)


def _playtest(focus: Focus, fit: PlaytestFit) -> str:
    low, high = fit.rate.interval
    fitting = list(dict.fromkeys(_bot(focus, cell) for cell in fit.fitting))
    verdict = f"That fits the bots for {listed(fitting)}." if fitting else "No bot tried fits that."
    return (
        f"Your playtesters{f' ({fit.label})' if fit.label else ''} won {fit.rate.hits:,} of "
        f"{counted(fit.rate.trials, 'game')}, so their true rate is likely between "
        f"{percent(low)} and {percent(high)}. {verdict}"
    )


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
    agreements = sorted(focus.results.trust.agreements, key=lambda a: _WORST_FIRST.index(a.holds))
    bots = [str(bot) for bot in focus.bots if any(bot in each.by_policy for each in agreements)]
    rows = [
        [
            Entry(capital(_topic(each)), note=each.context),
            *(
                difference_entry(each.by_policy[bot].difference if bot in each.by_policy else None)
                for bot in bots
            ),
            Entry(capital(each.holds.value)),
        ]
        for each in agreements[:MOST_ROWS]
    ]
    columns = ["Question", *(capital(players(focus.study, bot)) for bot in bots), "Verdict"]
    note = "In points of win rate. A bot that nearly always loses, or wins, has no say."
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
            Entry(capital(each.label) or "Baseline"),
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
