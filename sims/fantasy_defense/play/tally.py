"""What the engine counts. `lineup.lineup(setup)` gives the order of the cards and orcs.

| Name | Index | Counts |
|---|---|---|
| `unfinished` | | games that passed `max_rounds` |
| `close_wins` | | games won with at most a quarter of the starting morale |
| `length` | round | games that ended in it |
| `lost_in` | round | games that were lost in it |
| `morale_lost` | round | morale lost in it, less any regained, over all games |
| `morale_spread` | round, bin | games that ended the round with that morale and went on |
| `final_morale` | bin | games that ended with that morale |
| `ended_with` | round, bin | games that ended in the round with that morale |
| `early_lead` | bin, won | games by their morale once half of the orcs were revealed, and result |
| `drawn` | name | games in which a copy reached a hand, or, for a spell, lay ready |
| `drawn_won` | name | those of them that were won |
| `played` | name | games in which a copy was deployed or cast |
| `lost` | name | games in which a copy was discarded |
| `orc_damage` | orc name | morale that it cost, over all games |
| `orc_final_blow` | orc name | games in which it took the last morale |
| `fired` | ability | games in which it did something, or a lasting one had a bearing |
| `fired_times` | ability | times that a one-off did something |
| `endless` | ability | games that were stopped as endless while it kept firing |

`lineup.ability_index(setup)` gives the order of the abilities. Lasting ones are counted only where
a sheet has written abilities.

A bin is `morale * (bins - 1) / starting morale`, rounded up, where `bins` is `morale_bins`:
the morale itself unless the game starts with more than `MOST_BINS - 1`. Only a lost game is in
bin 0. The two tables by round and bin stop at `SPREAD_ROUNDS`. Trailing zeros may be cut off.
"""

MOST_BINS = 41
SPREAD_ROUNDS = 30

NOTABLE = {
    "closest_win": "The closest win",
    "quickest_loss": "The quickest loss",
    "endless": "A game stopped by an endless combination",
}


def morale_bins(starting_morale: int) -> int:
    return min(starting_morale + 1, MOST_BINS)
