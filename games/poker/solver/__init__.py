"""Solving a betting round by counterfactual regret, offline and at the table alike.

- `spots` has the state of the betting, and `trees` the ways in which a round may go on from one.
- `groups` sorts hands into those that are played alike, with `hole_cards` for Hold'em.
- `regrets` finds a strategy for each group, in `payoffs` of chips or of places.
- `book` holds what `make_book` has solved ahead of time.
"""

import numpy  # noqa: F401  The limit reaches only libraries that are loaded.
from threadpoolctl import threadpool_limits

# The matrices are small, so more threads would only waste the cores that the tables need.
threadpool_limits(1, "blas")
