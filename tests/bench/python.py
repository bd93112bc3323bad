"""The Python package beside its baselines, as rows of `./run bench python`.

Its argument is the `blackjack` command. A job and its baseline take turns,
and the best run of each is taken.
"""
import subprocess
import sys
import time

import gymnasium
import numpy as np
from distributed import Client

import blackjack

RUNS = 5


def best_rates(*jobs, runs=RUNS):
    """Each job gives how much it did."""
    def rate(job):
        start = time.perf_counter()
        return job() / (time.perf_counter() - start)
    return np.max([[rate(job) for job in jobs] for _ in range(runs)], axis=0)


def stepping(name, steps, **options):
    """It hits below 17. Resets take time, and are not counted as steps."""
    env = gymnasium.make(name, **options)

    def job():
        seen, _ = env.reset()
        for _ in range(steps):
            seen, _, is_over, _, _ = env.step(1 if seen[0] < 17 else 0)
            if is_over:
                seen, _ = env.reset()
        return steps
    return job


def stepping_many(tables, calls, choose):
    """Nor is a step counted that only begins an episode."""
    env = gymnasium.make_vec("blackjack/Casino-v0", tables)

    def job():
        seen, _ = env.reset()
        steps = 0
        for _ in range(calls):
            seen, _, is_over, _, _ = env.step(choose(seen))
            steps += tables - np.count_nonzero(is_over)
        return steps
    return job


def by_basic_strategy():
    basic = blackjack.policy("basic", "casino")
    space = gymnasium.make("blackjack/Casino-v0").observation_space
    choices = np.zeros([member.n for member in space], dtype=int)
    for state in blackjack.states("casino"):
        choices[state] = basic(state)
    return choices.__getitem__


def report(job, figure, target=""):
    print(f"| {job} | {figure} | {target} |", flush=True)


def bench_environments():
    theirs, one, many, by_chart = best_rates(
        stepping("Blackjack-v1", 5_000),
        stepping("blackjack/Casino-v0", 80_000),
        stepping_many(4096, 400, lambda seen: seen[0] < 17),
        stepping_many(4096, 400, by_basic_strategy()), runs=40)
    report("Gymnasium's `Blackjack-v1`", f"{theirs:,.0f} steps a second")
    for job, rate, target in [
            ("`blackjack/Casino-v0`", one, "15 times"),
            ("4,096 tables of it", many, "200 times"),
            ("those, by basic strategy", by_chart, "")]:
        report(job, f"{rate:,.0f}: {rate / theirs:.1f} times", target)


def simulating(rounds, **options):
    return lambda: blackjack.simulate("casino", rounds=rounds, seed=1,
                                      **options).rounds


def bench_simulate(command):
    rounds = 200_000_000

    def by_command():
        subprocess.run([command, "simulate", "--rules=casino", "--seed=1",
                        f"--rounds={rounds}"], check=True, capture_output=True)
        return rounds
    theirs, ours = best_rates(by_command, simulating(rounds))
    report("`simulate` from Python",
           f"{ours / theirs:.1%} of the command's speed", "95%")


def bench_cluster():
    rounds = 400_000_000

    def rate_on(workers):
        with Client(n_workers=workers, threads_per_worker=1,
                    dashboard_address=None) as client:
            simulating(10_000_000, client=client)()  # the workers import it
            return best_rates(simulating(rounds, client=client), runs=1)[0]
    alone, one, two = np.max([
        [*best_rates(simulating(rounds, threads=1), runs=1), rate_on(1),
         rate_on(2)] for _ in range(3)], axis=0)
    report("one Dask worker", f"{one / alone:.0%} of one thread's speed")
    report("two Dask workers", f"{two / one:.2f} times one", "1.7 times")


if __name__ == "__main__":
    bench_environments()
    bench_simulate(sys.argv[1])
    bench_cluster()
