"""What the engine counts.

| Tally | Index | Counts |
|---|---|---|
| `unfinished` | | games that passed `max_turns` |
| `length` | turn | games that ended in it |
| `endings` | starting seat, winning seat, way | finished games |
| `masters` | seat 0's starting master, seat 1's, winner | games; the last winner is nobody |
| `final_blow` | ability, way | games that it ended; a Recruit counts as its master |
| `acted` | tile, won | games in which seat 0's tile acted, itself or through a Recruit |
| `behind` | stage, gap, came back | finished games of up to `NOTED_TURNS` turns |

The player who is behind needs more tokens than the other, by the gap. Wider gaps count as
`WIDEST_GAP`. A stage is a share of the game's turns, rounded down.
"""

STAGES = ("a quarter of the way through", "halfway through", "three quarters of the way through")
HALFWAY = 1
WIDEST_GAP = 5
NOTED_TURNS = 1024

NOTABLE = {
    "quickest_loss": "The quickest loss",
    "biggest_comeback": "The biggest comeback",
    "longest_game": "The longest game",
}
