"""What the report says about Fantasy Defense itself: morale, orcs, and how games end."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from sims.estimates import Share
from sims.fantasy_defense.report import metrics
from sims.fantasy_defense.report.abilities import ability_story
from sims.fantasy_defense.report.choices import second_opinion
from sims.fantasy_defense.sheet.lineup import lineup
from sims.keys import Value
from sims.story import Bars, Curves, Finding, Played, Section, Series, Story, Table
from sims.wording import about, capital, counted, listed

_RARELY = 0.05
_ENOUGH_WINS = 20
_MOST_SHADED = 2
"""More shadings than this run into one another."""
_CONTESTED = (0.15, 0.85)
"""Outside these win rates most games go one way from the start, however they are played."""

Races = Mapping[str, Played]


def story(cells: Sequence[Played], matters: float) -> Story:
    races = {cell.side: cell for cell in cells if cell.featured}
    morale = metrics.starting_morale(next(iter(races.values())).setup)
    about_abilities, ability_sections = ability_story(cells, matters)
    return Story(
        feel=[*_close_finishes(races), *_early_results(races)],
        findings=[
            *_decided_early(races, matters),
            *_idle_spells(races, matters),
            *_blanks(races, matters),
            *about_abilities,
        ],
        sections=[_morale(races), *_orcs(races), *ability_sections],
        first_chart="morale",
        easier=f"raise the starting morale (now {morale}) or weaken the orcs",
        harder=f"lower the starting morale (now {morale}) or strengthen the orcs",
    )


def _for_each(shares: Mapping[str, Share], of: str, sides: int) -> str:
    """As in "21% of wins for humans and 30% for elves"."""
    figures = [
        about(share) + ("" if place else f" of {of}") + (f" for {race}" if sides > 1 else "")
        for place, (race, share) in enumerate(shares.items())
    ]
    return listed(figures, 6)


def _close_finishes(races: Races) -> Iterator[str]:
    shares = {
        race: Share(metrics.close_wins(cell.totals).hits, cell.totals.wins)
        for race, cell in races.items()
    }
    if min(share.trials for share in shares.values()) >= _ENOUGH_WINS:
        figures = _for_each(shares, "wins", len(races))
        yield f"Close finishes, on the last quarter of morale: {figures}."
    else:
        shares = {race: metrics.close_wins(cell.totals) for race, cell in races.items()}
        figures = _for_each(shares, "games", len(races))
        yield f"Close wins, on the last quarter of morale: {figures}."


def _settled_at_halfway(races: Races) -> dict[str, Share]:
    """Only for races that both win and lose: otherwise any morale foretells the result."""
    shares = {
        race: metrics.decided_early(cell.totals)
        for race, cell in races.items()
        if _CONTESTED[0] < cell.totals.win_rate.value < _CONTESTED[1]
    }
    return {race: share for race, share in shares.items() if share.trials >= _ENOUGH_WINS}


def _early_results(races: Races) -> Iterator[str]:
    over = {race: metrics.early_losses(cell.totals) for race, cell in races.items()}
    if any(share.value >= _RARELY for share in over.values()):
        yield f"Lost before halfway: {_for_each(over, 'games', len(races))}."
    shares = _settled_at_halfway(races)
    if often := {race: share for race, share in shares.items() if share.value >= _RARELY}:
        figures = _for_each(often, "the games still going", len(races))
        yield f"Nearly decided at halfway: {figures}."
    elif shares:
        yield "Few of the games still going at halfway are clearly decided by then."


def _decided_early(races: Races, matters: float) -> Iterator[Finding]:
    shares = _settled_at_halfway(races)
    if mostly := [race for race, share in shares.items() if share.interval[0] > 0.5]:
        race = max(mostly, key=lambda race: shares[race].value)
        sentence = (
            f"Of the games that {race} are still playing at halfway, {about(shares[race])} are "
            "already nearly sure to be won, or lost."
        )
        advice = "Give a player who is behind a way back, such as morale for each kill."
        yield Finding("decided early", sentence, 2 * matters * shares[race].value, advice)


def _idle_spells(races: Races, matters: float) -> Iterator[Finding]:
    """A spell counts as idle only if it is so for every race and team that holds it.

    A side that nearly always loses may be beaten before its spell is due, and one that nearly
    always wins may never need it, so neither has a say.
    """
    cast: dict[tuple[str, str], list[Share]] = {}
    for cell in races.values():
        if not _RARELY <= cell.totals.win_rate.value <= 1 - _RARELY:
            continue
        usage = metrics.card_usage(cell.setup, cell.totals)
        cards = lineup(cell.setup).cards
        for name in sorted({each.name for each in cards if each.card.text("type") == "spell"}):
            played = usage[name]["played"]
            assert isinstance(played, Share)
            cast.setdefault(name, []).append(played)
    for (faction, spell), shares in cast.items():
        if all(share.interval[1] < _RARELY for share in shares):
            most = max(shares, key=lambda share: share.value)
            games = counted(sum(share.trials for share in shares), "game")
            how = f"cast in only {about(most)} of games" if most.hits else f"never cast in {games}"
            sentence = f"{spell} was {how}, which may be the bot's fault."
            size, advice = matters * (1 - most.value), second_opinion(spell, races.values())
            unused = {(faction, spell): advice}
            yield Finding("unused spell", sentence, size, advice, passed_over=unused)


def _blanks(races: Races, matters: float) -> Iterator[Finding]:
    """Any character can fall in place of a better one, so even a blank one measures as of use."""
    names = dict.fromkeys(
        piece.card.name
        for cell in races.values()
        for piece in lineup(cell.setup).cards
        if piece.card.text("type") == "character"
        and not (piece.card.values.get("strength") or piece.card.values.get("effect"))
    )
    if names:
        verb = "have" if len(names) > 1 else "has"
        sentence = f"{listed(names)} {verb} no strength and no ability."
        advice = f"Give {listed(names)} some strength or an ability."
        yield Finding("blank card", sentence, 2 * matters, advice)


def _morale(races: Races) -> Section:
    rounds = max(_usual_last_round(cell) for cell in races.values())
    morale = {race: _morale_series(race, cell, rounds) for race, cell in races.items()}
    lost = {
        race: [
            Share(games, cell.totals.games)
            for games in metrics.counts(cell.totals, "lost_in", rounds + 1).tolist()
        ]
        for race, cell in races.items()
    }
    lines = list(morale.values())
    falls = [Series.of(capital(race), shares[1:]) for race, shares in lost.items()]
    spread = " Shading is a race's usual range, without its best and worst quarter of games."
    spread += " Grey is where two overlap." if len(races) > 1 else ""
    luck = " The shading shows how far luck could have moved each figure."
    if len(races) > _MOST_SHADED:
        lines, falls = ([Series(one.name, one.values) for one in some] for some in (lines, falls))
        spread = luck = ""
    curves = Curves(
        "morale",
        "Morale, round by round",
        f"Lines are averages; a game that is over keeps its last morale.{spread}",
        "Morale",
        "number",
        "After round",
        range(rounds + 1),
        lines,
    )
    losses = Curves(
        "losses-by-round",
        "When games are lost",
        f"The share of all games that were lost in each round.{luck}",
        "Games lost",
        "share",
        "Round",
        range(1, rounds + 1),
        falls,
    )
    rows: list[dict[str, Value]] = [
        {
            "race": race,
            "round": after,
            "mean_morale": series.values[after],
            "lower_quartile": series.low[after],
            "upper_quartile": series.high[after],
            "games_lost": lost[race][after].value,
        }
        for race, series in morale.items()
        for after in range(rounds + 1)
    ]
    table = Table("morale", "Morale and losses by round", rows, {"games_lost": "share"})
    return Section("Morale", _worst_rounds(lost), [curves, losses], [table])


def _usual_last_round(cell: Played) -> int:
    """A rare long game should not stretch the chart."""
    ended = np.cumsum(cell.totals.tally["length"])
    return max(int(np.searchsorted(ended, 0.999 * ended[-1])), 1)


def _morale_series(race: str, cell: Played, rounds: int) -> Series:
    last = metrics.last_round(cell.totals)

    def held(values: list[float]) -> list[float]:
        """Once every game is over nothing changes; before that, what was not counted is a gap."""
        rest = values[-1] if len(values) > last else math.nan
        return (values + [rest] * rounds)[: rounds + 1]

    low, high = (metrics.morale_percentile(cell.setup, cell.totals, q) for q in (0.25, 0.75))
    mean = metrics.mean_morale(cell.setup, cell.totals)
    return Series(capital(race), held(mean), held(low), held(high))


def _worst_rounds(lost: Mapping[str, Sequence[Share]]) -> list[str]:
    clauses = []
    for race, shares in lost.items():
        games = [share.hits for share in shares]
        if any(games):
            worst = games.index(max(games))
            clauses.append(f"round {worst} for {race} ({about(shares[worst])} of games)")
    return [f"The most losses came in {listed(clauses)}." if clauses else "No game was lost."]


def _orcs(races: Races) -> Iterator[Section]:
    rows: list[dict[str, Value]] = []
    cost: dict[str, dict[str, float]] = {}
    for race, cell in races.items():
        pieces, totals = lineup(cell.setup), cell.totals
        names = pieces.orc_names
        damage = metrics.counts(totals, "orc_damage", len(names)).tolist()
        blows = metrics.counts(totals, "orc_final_blow", len(names)).tolist()
        for name, morale, last in zip(names, damage, blows, strict=True):
            cost.setdefault(name[1], {})[race] = morale / totals.games
            copies = sum(piece.name == name for piece in pieces.orcs)
            rows.append(
                {
                    "orc": name[1],
                    "against": race,
                    "copies": copies,
                    "morale_a_game": morale / totals.games,
                    "final_blow": last / totals.games,
                }
            )
    order = sorted(cost, key=lambda orc: -sum(cost[orc].values()) / len(cost[orc]))
    if not any(cost[order[0]].values()):
        return
    rows.sort(key=lambda row: order.index(str(row["orc"])))
    chart = Bars(
        "orc-damage",
        "Morale lost to each orc",
        "All of its copies together, in the average game.",
        "Morale lost in a game",
        "number",
        order,
        [Series(capital(race), [cost[orc].get(race, math.nan) for orc in order]) for race in races],
    )
    text = (
        f"In these games {order[0]} cost the most morale. An orc that comes late is met in fewer "
        "games, and can take only the morale that is left. “Final blow” is the share of all games "
        "in which it took the last."
    )
    table = Table("orcs", "Every orc", rows, {"final_blow": "share"})
    yield Section("Which orcs hurt", [text], [chart], [table])
