"""From a parse tree to an ability, refusing what cannot be played or could mean two things."""
