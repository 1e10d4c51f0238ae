"""Many simple guesses at what comes next. For any one opponent, most of them are wrong.

They guess at both players' throws, because an opponent may be answering what it expects of us. A
guess needn't say how, because the forecasters learn by what rotation it tends to miss.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field

from games.rps.expert.circle import POINTS, ROUNDING, best_answer, commonest
from games.rps.state import Sign

LONGEST_RUN = 10
TALLIED_RUNS = 3
RECALLED_RUNS = 4
TALLY_MEMORIES = (1, 0.9)
HUNCH_MEMORY = 0.97
HEAD_START = 1.4
"""The extra weight of the simplest guesses, since a short match can't prove any others."""
PLACES = {sign: place for place, sign in enumerate(Sign)}


@dataclass(slots=True)
class Tally:
    """The mix of signs that each player threw in some situation."""

    mine: complex = 0j
    theirs: complex = 0j

    def add(self, mine: complex, theirs: complex, memory: float = 1) -> None:
        self.mine = self.mine * memory + mine
        self.theirs = self.theirs * memory + theirs

    def guesses(self, origin: complex = 1) -> tuple[complex, ...]:
        mine = self.mine * origin
        return commonest(self.theirs * origin), commonest(mine), best_answer(mine)


@dataclass(slots=True)
class Run:
    """Some rounds in a row, and what followed whenever they came up."""

    tally: Tally = field(default_factory=Tally)
    latest: tuple[complex, complex] | None = None
    longer: dict[int, "Run"] = field(default_factory=dict)
    """The longer runs, keyed by the round that came before this run."""


class Precedents:
    """Guesses that what followed rounds like the last few will follow them again."""

    def __init__(self) -> None:
        self.all_runs = Run()
        self.recent: deque[int] = deque(maxlen=LONGEST_RUN)
        self.runs = [Run() for _ in range(LONGEST_RUN)]
        """The runs that end with the last round, shortest first."""
        self.origin = 1 + 0j

    def see(self, mine: complex, theirs: complex, kind: int, origin: complex = 1) -> None:
        """Rounds of one `kind` count as alike. What follows is measured from `origin`."""
        followed = mine / self.origin, theirs / self.origin
        for run in self.runs:
            run.latest = followed
        for run in self.runs[:TALLIED_RUNS]:
            run.tally.add(*followed)
        self.origin = origin
        self.recent.appendleft(kind)
        self.runs = [Run() for _ in range(LONGEST_RUN - len(self.recent))]
        run = self.all_runs
        for length, earlier in enumerate(self.recent):
            if earlier not in run.longer:
                run.longer[earlier] = Run()
            run = run.longer[earlier]
            self.runs.insert(length, run)

    def guesses(self) -> list[complex]:
        guesses: list[complex] = []
        mine = theirs = 0j
        for length, run in enumerate(self.runs, 1):
            mine, theirs = run.latest or (mine, theirs)
            if length <= TALLIED_RUNS:
                guesses += run.tally.guesses(self.origin)
            if length <= RECALLED_RUNS or length == LONGEST_RUN:
                guesses += mine * self.origin, theirs * self.origin
        return guesses


class Hunch:
    """Pools common human habits, so that it can make a guess within a few rounds.

    A habit is a sign that keeps coming up, or a step that keeps being taken from the last sign.
    """

    def __init__(self) -> None:
        self.mixes: defaultdict[str, complex] = defaultdict(complex)
        self.origins: dict[str, complex] = {"favourite": 1}

    def see(self, mine: complex, theirs: complex, result: int) -> None:
        for habit, origin in self.origins.items():
            self.mixes[habit] = self.mixes[habit] * HUNCH_MEMORY + theirs / origin
        self.origins = {"favourite": 1, "own": theirs, "mine": mine, f"after {result}": theirs}

    def guess(self) -> complex:
        mixes = [self.mixes[habit] * origin for habit, origin in self.origins.items()]
        pooled = sum(mix * abs(mix) for mix in mixes)
        return pooled / abs(pooled) if abs(pooled) > ROUNDING else 0j


class Guessers:
    def __init__(self) -> None:
        self.last = self.before = (0j, 0j)
        self.their_place = 0
        self.hunch = Hunch()
        self.tallies = {memory: Tally() for memory in TALLY_MEMORIES}
        self.precedents = [Precedents() for _ in range(4)]

    def see(self, my_sign: Sign, their_sign: Sign) -> None:
        mine, theirs = POINTS[my_sign], POINTS[their_sign]
        my_place, their_place = PLACES[my_sign], PLACES[their_sign]
        result, their_step = (my_place - their_place) % 3, (their_place - self.their_place) % 3
        by_mine, by_theirs, by_both, by_change = self.precedents
        by_mine.see(mine, theirs, my_place)
        by_theirs.see(mine, theirs, their_place)
        by_both.see(mine, theirs, 3 * my_place + their_place)
        by_change.see(mine, theirs, 3 * result + their_step, origin=theirs)
        self.hunch.see(mine, theirs, result)
        for memory, tally in self.tallies.items():
            tally.add(mine, theirs, memory)
        self.before, self.last, self.their_place = self.last, (mine, theirs), their_place

    def guesses(self) -> list[complex]:
        """The guesses, always in the same order, with the hunch first. Zero means no guess."""
        mine, theirs = self.last
        plainest = self.hunch.guess(), POINTS[Sign.ROCK], mine, theirs
        guesses = [HEAD_START * guess for guess in plainest]
        guesses += *self.before, mine * theirs
        # Mirror images, for habits that go round the circle the other way.
        guesses += mine.conjugate(), theirs.conjugate(), (mine * theirs).conjugate()
        for tally in self.tallies.values():
            guesses += tally.guesses()
        for precedents in self.precedents:
            guesses += precedents.guesses()
        return guesses
