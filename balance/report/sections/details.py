"""The reference parts of the page: length, every result, replays, what was tested, methods."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from balance.analysis.labels import setting_words, value_words
from balance.inputs.study.learning import learners_in
from balance.model import BASELINE, Sheet
from balance.report.edits import rule_name
from balance.report.focus import Focus
from balance.report.parts import (
    MOST_ROWS,
    SMALL_PRINT,
    Entry,
    Listing,
    Part,
    count_entry,
    estimate_entry,
    label_of,
)
from balance.report.sections.side_effects import metric_meanings
from sims.estimates import Mean
from sims.story import Curves, Played, Series
from sims.wording import capital, counted, listed, points

_MOST_SIDES = 4
_MOST_TURNED = 6
_ADDED = re.compile(r"^\{ add = (-?[0-9]+) \}")
_FLAGS = {"true": "on", "false": "off"}


def length_sentences(focus: Focus) -> list[str]:
    unit, minutes = focus.game.length_unit, focus.study.report.minutes_per_round
    lengths: list[str] = []
    for cell in focus.featured:
        mean = _length(cell).value
        words = f"{mean:,.1f}" + ("" if lengths else f" {unit}s")
        words += f" ({counted(round(minutes * mean), 'minute')})" if minutes else ""
        lengths.append(f"{words} for {focus.who(cell)}")
    sentence = f"The average game took {listed(lengths, 6)}."
    usual = [_percentile(cell, share) for cell in focus.featured for share in (0.1, 0.9)]
    if min(usual) < max(usual):
        sentence += f" Most took {min(usual)} to {max(usual)} {unit}s."
    if any(map(_unfinished, focus.featured)):
        sentence += " The average includes games that were stopped unfinished."
    return [sentence]


def length_part(focus: Focus) -> Part:
    unit, cells = focus.game.length_unit, focus.featured
    # Games that ran to the limit would squeeze all the others into a corner.
    last = max(_percentile(cell, 0.995 * (1 - _unfinished(cell))) for cell in cells) + 1
    series = []
    for cell in cells:
        counts = np.pad(cell.totals.tally["length"], (0, last + 1))[1 : last + 1]
        series.append(Series(capital(focus.who(cell)), (counts / cell.totals.games).tolist()))
    caption = f"The {unit} in which games ended, won or lost."
    if any(cell.totals.tally["length"][last + 1 :].any() for cell in cells):
        caption += " The longest are not drawn."
    caption += f" {capital(held)}." if (held := focus.held([focus.side])) else ""
    title, across = f"Games by their length in {unit}s", range(1, last + 1)
    chart = Curves(
        "length", title, caption, "Share of games", "share", capital(unit), across, series
    )
    return Part("How long a game lasts", length_sentences(focus), charts=[chart])


def results_part(focus: Focus) -> Part:
    cells, metrics = focus.results.cells, focus.game.metrics
    rows = [
        [
            Entry(label_of(cell)),
            Entry(str(cell.index), cell.index),
            count_entry(cell.totals.games),
            estimate_entry(cell.totals.win_rate),
            estimate_entry(_length(cell)),
            *(estimate_entry(metric.measure(cell.totals)) for metric in metrics),
        ]
        for cell in cells[:MOST_ROWS]
    ]
    columns = [
        "What was played",
        "Cell",
        "Games",
        "Win rate",
        capital(focus.game.length_unit) + "s",
    ]
    meanings = {
        "Cell": "The row's number, which balance replay takes.",
        columns[-1]: "The length of the average game.",
        **metric_meanings(focus),
    }
    columns += metric_meanings(focus)
    intro = (
        "results.xlsx and the tables folder beside this page hold every number, and the charts "
        "folder every chart."
    )
    title = "Everything that was played"
    listing = Listing(title, columns, rows, SMALL_PRINT, len(cells), meanings=meanings)
    return Part("All the results", [intro], listings=[listing])


def replay_parts(focus: Focus) -> Iterator[Part]:
    if commands := [*_notable(focus), *_turned(focus)]:
        intro = (
            "Run a command from the folder in which this study was run, to read the game move by "
            "move and check the rules by eye."
        )
        yield Part("Games worth replaying", [intro], commands=commands)


def tested(focus: Focus) -> list[str]:
    """For the first screen, which lists the overrides below these."""
    study, cells = focus.study, focus.results.cells
    sentences = [
        _sheet_sentence(BASELINE if focus.results.sheets else variant, sheet)
        for variant, sheet in study.sheets.items()
    ]
    games = counted(sum(cell.totals.games for cell in cells), "game")
    more = f", and more for each {focus.game.cards.noun}" if focus.results.impact else ""
    sentences.append(f"{games} were played{more}.")
    alike = defaultdict(list)
    for key, values in focus.values.items():
        if key != focus.side and key not in focus.game.seats and _was_chosen(focus, key):
            alike[listed(map(value_words, values), 12)].append(key)
    return sentences + [f"{_keys_words(focus, keys)}: {tried}." for tried, keys in alike.items()]


def changes_made(focus: Focus) -> dict[str, list[str]]:
    """What the study changes, for every game and in each variant, without a study's keys."""
    overrides = {} if focus.results.sheets else focus.study.overrides
    return {
        "In every game" if name == BASELINE else name: [
            _in_words(focus, name, line) for line in lines
        ]
        for name, lines in overrides.items()
        if lines
    }


def _in_words(focus: Focus, variant: str, line: str) -> str:
    """`groups.pirate.strength = { add = 3 }` is "pirate strength: +3"."""
    key, is_set, value = line.partition(" = ")
    if not is_set:
        return line
    value = _ADDED.sub(lambda found: f"{int(found[1]):+}", value)
    key = key.replace('"', "")
    words = rule_name(key) if key.startswith("rules.") else setting_words(focus.study, key, variant)
    return f"{words}: {_FLAGS.get(value, value)}"


def _keys_words(focus: Focus, keys: Sequence[str]) -> str:
    alone = {axis.name for axis in focus.game.axes if axis.one_at_a_time}
    if len(keys) > 1 and alone.issuperset(keys):
        pieces = counted(len(keys), focus.game.cards.noun)
        return f"{capital(keys[0].partition('.')[0])} of {pieces}, one at a time"
    return capital(listed((setting_words(focus.study, key) for key in keys), len(keys)))


def rulings_part(focus: Focus) -> Part:
    rules = focus.game.rules_in_force(focus.anchor.setup)
    rows = []
    for key in focus.game.rules:
        swept = focus.values.get(f"rules.{key.name}", [rules.get(key.name)])
        changed = key.name in focus.anchor.setup.rules
        value = Entry(listed(map(value_words, swept), 8), strong=changed)
        rows.append([Entry(key.name), value, Entry(key.meaning.replace("`", ""))])
    note = "Values in bold were set by the study."
    note += f" These are for {focus.who(focus.anchor)}." if focus.game.rule_scopes else ""
    listings = [
        Listing("The rules of the unchanged game", ["Rule", "Value", "Meaning"], rows, note)
    ]
    intro = "Where the rulebook is silent or unclear, these games were played as follows."
    return Part(
        "Rules and rulings",
        [intro if focus.game.rulings else "This game lists no rulings beyond its rulebook."],
        focus.game.rulings,
        listings=listings if rows else [],
    )


def methods_part(focus: Focus) -> Part:
    study = focus.study
    methods = [
        "In the files, a cell is one variant with one combination of the swept settings, a policy "
        "is a bot, and the baseline is the unchanged game. "
        "Every cell plays the same numbered deals, so a comparison counts the deals whose result "
        "changed. A point is one percentage point of win rate. An unfinished game is not a win. "
        f"The deals are those of seed {study.seed}.",
        "Intervals are 95%: Clopper-Pearson for a rate, Student's t for a mean, and Bonett and "
        "Price for a paired difference, with McNemar's exact test. Pairs, and cells with unequal "
        "numbers of games, use a normal interval. Where an interval is wide, a sentence gives "
        "the range in place of one figure.",
        "A difference is called real only if it passes Holm's correction for the number of "
        "comparisons, with comparisons and impact as two families at 2.5% each. It is too small "
        f"to matter if its whole interval is within {points(focus.matters)} of zero. Intervals "
        "are not corrected, so the largest of many effects tends to look larger than it is.",
        "Problems are ranked by their size in win rate. One with no such size, such as a rule "
        f"that changes nothing, ranks near {points(focus.matters)}. A {study.game.cards.noun} "
        "stands out when it is worth far more, or far less, than the typical one of its kind.",
    ]
    if learners_in(study):
        methods.append(
            "A bot that learns turns out a little differently with each seed. Its intervals and "
            "tests are widened for that luck of learning, which more games do not lessen. They "
            "do not cover how much worse it plays if its learning is cut short."
        )
    if study.precision:
        methods.append(
            f"Each cell stopped once its interval was within {points(study.precision)} either "
            f"way, or at {counted(study.games, 'game')}; never on the strength of a result."
        )
    notes = [
        f"{sheet.name}: {note}"
        for sheet in study.sheets.values()
        if not sheet.stand_in
        for note in sheet.notes
    ]
    return Part("Methods", methods, list(dict.fromkeys(notes)))


def _length(cell: Played) -> Mean:
    return Mean.of_histogram(cell.totals.tally["length"])


def _unfinished(cell: Played) -> float:
    return int(cell.totals.tally["unfinished"].sum()) / cell.totals.games


def _percentile(cell: Played, share: float) -> int:
    ended = np.cumsum(cell.totals.tally["length"])
    return int(np.searchsorted(ended, share * ended[-1]))


def _was_chosen(focus: Focus, key: str) -> bool:
    """An axis left at its default is not worth a line."""
    cards = focus.anchor.setup.cards
    axes = [axis for axis in focus.game.axes if axis.name == key]
    return not any(list(axis.defaults(cards)) == focus.values[key] for axis in axes)


def _sheet_sentence(variant: str, sheet: Sheet) -> str:
    totals = [
        f"{count:,} {what}" + (f" (printed: {printed})" if printed not in (None, count) else "")
        for what, count, printed in sheet.totals
    ]
    name = "The stand-in set" if sheet.stand_in else sheet.name
    name += "" if variant == BASELINE else f", for “{variant}”"
    return f"{name}: {', '.join(totals)}." if totals else f"{name}."


def _notable(focus: Focus) -> Iterator[tuple[str, str]]:
    for cell in focus.featured[:_MOST_SIDES]:
        for key, title in focus.game.notable.items():
            if key in cell.totals.notable:
                command = focus.results.replay_command(cell.index, cell.totals.notable[key][1])
                yield f"{title}, for {focus.who(cell)}", command


def _turned(focus: Focus) -> Iterator[tuple[str, str]]:
    """For each variant, or else between two bots, a deal that went the other way."""
    featured = {cell.index for cell in focus.featured}
    groups = list(focus.effects.values()) or [focus.comparisons(focus.skill, focus.ladder)]
    chosen = [
        max(
            group,
            key=lambda each: (each.b in featured or each.a in featured, abs(each.difference.value)),
        )
        for group in groups
        if group
    ]
    for each in sorted(chosen, key=lambda each: -abs(each.difference.value))[:_MOST_TURNED]:
        gained = each.gained.games >= each.lost.games
        game = (each.gained if gained else each.lost).first
        if game is not None:
            before, after = ("lost", "won") if gained else ("won", "lost")
            a, b = (focus.results.cells[place].label for place in (each.a, each.b))
            commands = (focus.results.replay_command(place, game) for place in (each.a, each.b))
            yield f"One deal, {before} ({a}) and then {after} ({b})", "\n".join(commands)
