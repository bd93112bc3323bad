"""Each call gives what the command gives."""
import dataclasses
import pathlib

import pandas
import pytest

import blackjack
from blackjack import Error, Rules


def test_odds(command):
    odds = blackjack.odds(["8", "8"], "T", "casino", seen="5 5 4")
    report = command("odds --json --rules casino --hand 8,8 --dealer T "
                     "--seen 5,5,4")
    assert odds == blackjack.Odds(**report)
    assert blackjack.odds([8, 8], 10, "casino", seen={5: 2, "4": 1}) == odds
    assert blackjack.odds("T 3", "4", strategy="dealer").chosen == "hit"
    assert blackjack.round_value("european", seen="5", strategy="basic") == \
        command("odds --json --rules european --seen 5 --strategy basic")["ev"]


def test_a_games_odds_count_the_cards_that_have_gone():
    game = blackjack.Game("casino", cards="A 5 K 5  T T 6 9")
    game.deal()
    game.deal()
    assert game.odds() == blackjack.odds("T 6", "T", "casino", seen="A 5 K 5")


def test_chart(command):
    chart = blackjack.chart("casino")
    assert chart.rows == command("chart --json --rules casino")["chart"]
    assert "soft 18  S   Ds  Ds  Ds  Ds  S   S   H   H   H" in str(chart)
    pathlib.Path("mine.csv").write_text(chart.csv)
    assert blackjack.chart("casino", strategy="mine.csv") == chart
    assert blackjack.simulate("casino", chart, seed=1).net == \
        blackjack.simulate(Rules("casino", decks=6.0), seed=1).net
    assert blackjack.chart("casino", count=4).rows == \
        command("chart --json --count 4")["chart"]


def assert_same_figures(simulation, report):
    figures = dataclasses.asdict(simulation)
    for sums in [report, *report["by_count"]]:
        sums["net"] /= 100
        sums["staked"] /= 100
    for key in report.keys() & figures.keys():
        theirs = report[key]
        if isinstance(theirs, list):
            theirs = tuple(float("inf") if each is None else each
                           for each in theirs)
        assert figures[key] == theirs, key


def test_simulate(command, root):
    plan = root / "docs/examples/hi-lo.toml"
    simulation = blackjack.simulate(
        Rules("casino", boxes=3), plan, rounds=2e5, seed=1, box=2,
        bankroll=500, trip=100)
    assert_same_figures(simulation, command(
        "simulate --json --rules casino --set boxes=3 --rounds 200000 --box 2 "
        "--seed 1 --bankroll 500 --trip 100 --strategy", plan))
    assert simulation.trip_risk > 0
    assert blackjack.simulate("casino", rounds=10, bet=25).staked == 250


def test_a_plan_is_the_commands_and_serves_as_a_strategy(command):
    plan = blackjack.plan(count="ko", min_bet=5, bankroll=5000, indices=4,
                          seed=2, rounds=100_000, true_count="Running")
    report = command("plan --json --count ko --min-bet 5 --bankroll 5000 "
                     "--indices 4 --seed 2 --rounds 100000 "
                     "--true-count Running")
    assert (plan.toml, plan.message) == (report["toml"], report["message"])
    assert plan.bets == {each["count"]: each["bet"] / 100
                         for each in report["bets"]}
    assert len(plan.indices) == 4
    assert_same_figures(plan.trial, report)
    assert plan.trial == blackjack.simulate(
        "casino", plan, seed=2, rounds=100_000, bankroll=5000, trip=5000)


def test_a_sweep_tries_each_strategy_under_each_set_of_rules():
    found = blackjack.sweep(["classic", "casino"], ["dealer", "basic"],
                            rounds=1000)
    assert found == [
        blackjack.simulate(rules, strategy, rounds=1000, seed=found[0].seed)
        for rules in ["classic", "casino"] for strategy in ["dealer", "basic"]]
    assert pandas.DataFrame(found).groupby("rules").rounds.sum().to_dict() == {
        "casino": 2000, "classic": 2000}


@pytest.mark.parametrize("call, message", [
    (lambda: blackjack.odds("T", "5"), "at least two cards"),
    (lambda: blackjack.chart(count=1, strategy="basic"), "counts no cards"),
    (lambda: blackjack.chart(count=0.5), "count cannot be 0.5"),
    (lambda: blackjack.simulate(rounds=0), "rounds cannot be '0'"),
    (lambda: blackjack.simulate(rounds=1.5), "rounds cannot be '1.5'"),
    (lambda: blackjack.simulate(threads=-1), "threads cannot be '-1'"),
    (lambda: blackjack.simulate(box=2), "box cannot be '2'"),
    (lambda: blackjack.simulate(bet=5), "betting"),
    (lambda: blackjack.simulate(trip=5), "add bankroll"),
    (lambda: blackjack.simulate(strategy="best"), "unknown strategy 'best'"),
    (lambda: blackjack.simulate(strategy=print), "is no strategy"),
    (lambda: blackjack.plan("duel"), "against a dealer"),
    (lambda: blackjack.plan(risk=5, bankroll=100), "give a chance"),
    (lambda: blackjack.plan(risk=float("nan"), bankroll=100), "give a chance"),
    (lambda: blackjack.plan(true_count="up"), "true_count cannot be 'up'"),
])
def test_bad_input_is_named(call, message):
    with pytest.raises(Error, match=message):
        call()


def test_a_plan_is_played_under_its_own_rules():
    rules = blackjack.Rules("casino", decks=2)
    plan = blackjack.plan(rules, rounds=1e4)
    assert blackjack.simulate(strategy=plan, rounds=10).rules == str(rules)
    assert [each.rules for each in blackjack.sweep(
        strategies=[plan, "basic"], rounds=10)] == [str(rules), "classic"]
    assert blackjack.chart(count=3) == blackjack.chart("casino", count=3)


def test_too_few_bets_give_no_risk():
    def risk(rounds):
        return blackjack.simulate("casino", rounds=rounds,
                                  bankroll=100).risk_of_ruin
    assert risk(1999) is None and risk(2000) is not None
