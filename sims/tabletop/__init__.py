"""What a game in one plain Python file imports. `docs/adding-a-game.md` describes it all."""

from sims.tabletop.parts import Choice, Column, Move, Number, Pile, Rule

__all__ = ["Choice", "Column", "Move", "Number", "Pile", "Rule"]
