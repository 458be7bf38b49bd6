"""The Play and Watch tabs: any game that can be stepped, drawn from its `sims.stepping.Board`."""
