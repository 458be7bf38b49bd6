"""`skilled` and `expert`: a planner that tries rounds out in the engine, and a learned judge.

Nothing here knows what any card does. From the top down:

    policy      plays a plan, and plans again after a surprise
    planner     improves a line, one change at a time, until its budget is spent
    changes     the ways to change a line
    trying      plays a line out on an imagined deal, and judges where it ends
    completion  what a line leaves unsaid: making up shortfalls, and placing idle cards
    probes      what each card does at each wall, found by playing it there
    playing     taking actions, and answering the questions that abilities ask
    offers      whether to take up a `you may`
    prices      what each card is worth in each place, by the network's slope
    inputs      a position, as the network reads it; `factors` says what inputs share
    practice    the self-play that the network learns from
"""
