"""Many rounds by a strategy, here or on a Dask cluster."""
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping, Sized

from . import _native
from ._arguments import Seed, seed_text, thread_count, whole, whole_chips
from ._cluster import Client, play_all
from ._games import SimulatedGame
from ._progress import OnProgress, Progress, shown
from .errors import Error
from .rules import RulesLike
from .strategies import Strategy, rules_for, strategy_file, strategy_name
from .totals import Simulation, simulation_of


def simulate(rules: RulesLike | None = None, strategy: Strategy = "basic", *,
             rounds: float = 1_000_000, seed: Seed | None = None,
             bet: float | None = None, box: int | None = None,
             bankroll: float | None = None, trip: int | None = None,
             threads: int | None = None, client: Client | None = None,
             progress: Progress = None) -> Simulation:
    """Plays a strategy and records nothing, as `blackjack simulate` does.

    The rules are by default a plan's own, casino for a count, or classic.
    With a Dask `client` the shoes are spread over its cluster. The totals
    depend on the seed alone, and never on threads or workers.
    """
    return sweep([rules_for(strategy, rules)], [strategy], rounds=rounds,
                 seed=seed, bet=bet, box=box, bankroll=bankroll, trip=trip,
                 threads=threads, client=client, progress=progress)[0]


def sweep(rules: RulesLike | Iterable[RulesLike] | None = None,
          strategies: Strategy | Iterable[Strategy] = "basic", *,
          rounds: float = 1_000_000, seed: Seed | None = None,
          bet: float | None = None, box: int | None = None,
          bankroll: float | None = None, trip: int | None = None,
          threads: int | None = None, client: Client | None = None,
          progress: Progress = None) -> list[Simulation]:
    """`simulate` for each set of rules, and within that for each strategy.

    All have the same seed.
    """
    tables = [rules] if rules is None \
        or isinstance(rules, str | os.PathLike | Mapping) else rules
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    if trip is not None and bankroll is None:
        raise Error("trip gives the risk of losing a bankroll in so many "
                    "rounds: add bankroll")
    if client is not None and threads is not None:
        raise Error("a cluster has its own threads: give client or threads")
    pairs = [(rules_for(strategy, given), strategy)
             for given, strategy in itertools.product(tables, strategies)]
    funds = (whole_chips("bankroll", bankroll, _native.LARGEST_BANKROLL),
             whole("trip", trip))
    flat_bet = whole_chips("bet", bet, _native.LARGEST_BET)
    seed = seed_text(seed)
    games: list[SimulatedGame] = []

    def make_ready(on_progress: OnProgress | None) -> Iterator[SimulatedGame]:
        for own_rules, strategy in pairs:
            with strategy_file(strategy) as name:
                player = _native.Player(
                    name, own_rules._native, flat_bet,
                    whole("box", box, int(own_rules["boxes"])), on_progress)
            games.append(SimulatedGame(own_rules, seed, player,
                                       whole("rounds", rounds)))
            games[-1].setup()  # so that bad input is refused here
            yield games[-1]

    with shown(progress) as on_progress:
        ready = make_ready(on_progress if len(pairs) == 1 else None)
        if client is not None:
            totals = play_all(ready, len(pairs), client, on_progress)
        else:
            totals = [game.play(game.rounds, threads=thread_count(threads),
                                on_progress=_part(on_progress, done, pairs))
                      for done, game in enumerate(ready)]
    return [simulation_of(sums.json(game.setup(), game.player, *funds),
                          game.rules, strategy_name(strategy))
            for game, sums, (_, strategy) in zip(games, totals, pairs)]


def _part(on_progress: OnProgress | None, done: int,
          of: Sized) -> OnProgress | None:
    if on_progress is None:
        return None
    return lambda doing, share: on_progress(doing, (done + share) / len(of))
