"""Trains a small agent at `casino`, and plots its exact value as it learns.

    python train.py [PLOT.png]
"""
import sys
import time
from collections.abc import Iterator
from typing import Any

import gymnasium
import numpy as np
from matplotlib.figure import Figure

import blackjack

TABLES = 4096
STEPS_IN_A_LESSON = 250
MOST_LESSONS = 40
GOAL = 0.005  # of the stake, short of basic strategy


class Agent:
    """It keeps the mean reward of each action in each observation."""

    def __init__(self, space: Any, actions: int) -> None:
        self.sizes = [int(member.n) for member in space]
        self.tries = np.zeros((np.prod(self.sizes), actions))
        self.rewards = np.zeros_like(self.tries)
        self.choices = np.zeros(len(self.tries), dtype=int)

    def row(self, seen: Any) -> Any:
        return np.ravel_multi_index(seen, self.sizes)

    def __call__(self, seen: blackjack.Observation) -> int:
        return int(self.choices[self.row(seen)])

    def note(self, rows: Any, actions: Any, rewards: Any) -> None:
        np.add.at(self.tries, (rows, actions), 1)
        np.add.at(self.rewards, (rows, actions), rewards)

    def learn(self) -> None:
        means = self.rewards / self.tries.clip(1)
        self.choices = np.where(self.tries > 0, means, -np.inf).argmax(1)
        self.tries *= 0.8  # what it saw while it played worse is to fade
        self.rewards *= 0.8


def lessons() -> Iterator[tuple[Agent, int]]:
    """After each, the agent and how many rounds it has played.

    Once in a round it tries any legal action, and then plays on as best it
    knows. The round's reward is noted for that action.
    """
    env: Any = gymnasium.make_vec("blackjack/Casino-v0", TABLES)
    agent = Agent(env.single_observation_space, len(env.action_names))
    random = np.random.default_rng(1)
    seen, info = env.reset(seed=1)
    tried_in, tried = np.zeros((2, TABLES), dtype=int)
    has_tried, over = np.zeros((2, TABLES), dtype=bool)
    rounds = 0
    for _ in range(MOST_LESSONS):
        for _ in range(STEPS_IN_A_LESSON):
            rows = agent.row(seen)
            tries = ~has_tried & ~over & (random.random(TABLES) < 0.7)
            mask = info["action_mask"][tries]
            tried[tries] = (mask * (1 + random.random(mask.shape))).argmax(1)
            tried_in[tries] = rows[tries]
            has_tried |= tries

            actions = np.where(tries, tried, agent.choices[rows])
            seen, rewards, over, _, info = env.step(actions)
            noted = over & has_tried
            agent.note(tried_in[noted], tried[noted], rewards[noted])
            has_tried &= ~over
            rounds += int(over.sum())
        agent.learn()
        yield agent, rounds


def plot(values: dict[int, float], basic: float, file: str) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot([rounds / 1e6 for rounds in values],
              [100 * value for value in values.values()], "o-", label="agent")
    axes.axhline(100 * basic, color="black", label="basic strategy")
    axes.axhspan(100 * (basic - GOAL), 100 * basic, color="green", alpha=0.15,
                 label=f"within {GOAL:.1%} of it")
    axes.set(xlabel="rounds played (millions)", xlim=0,
             ylabel="exact value of a round (% of the stake)")
    axes.legend(loc="lower right")
    figure.savefig(file, dpi=110)


def main(file: str = "training.png") -> None:
    start = time.monotonic()
    basic = blackjack.evaluate("basic", "casino").ev
    values = {}
    for agent, rounds in lessons():
        values[rounds] = blackjack.evaluate(agent, "casino").ev
        print(f"{rounds:>11,} rounds: {values[rounds]:+.3%}")
        if basic - values[rounds] < GOAL / 2:
            break
    print(f"After {time.monotonic() - start:.0f} s it is "
          f"{basic - values[rounds]:.3%} short of basic's {basic:+.3%}. "
          "Its costliest mistakes:")
    for mistake in blackjack.regrets(agent, "casino")[:3]:
        state = mistake.state
        print(f"  {'soft' if state.soft else 'hard'} {state.total} against "
              f"{'A' if state.dealer == 1 else state.dealer}: "
              f"{mistake.chosen}, not {mistake.best} "
              f"({mistake.per_round:.3%})")
    plot(values, basic, file)


if __name__ == "__main__":
    main(*sys.argv[1:])
