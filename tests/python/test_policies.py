import pytest

import blackjack
from blackjack import Error


@pytest.mark.parametrize("rules", blackjack.PRESETS)
def test_a_chart_as_a_function_has_the_value_that_odds_gives(rules, command):
    found = blackjack.evaluate(blackjack.policy("basic", rules), rules)
    report = command(f"odds --json --rules {rules} --strategy basic")
    assert found.ev == pytest.approx(report["ev"], abs=1e-12)
    assert found.best_ev == pytest.approx(report["best_ev"], abs=1e-12)
    assert found == blackjack.evaluate("basic", rules)


def test_one_mistake_has_all_the_regret():
    basic = blackjack.policy("basic", "casino")
    choices = {state: basic(state) for state in blackjack.states("casino")}
    eleven = blackjack.Observation(11, 6, 0, 1, 1, 0, 0, 0, 0, 0)
    choices[eleven] = "stand"
    worst, *rest = blackjack.regrets(choices, "casino")
    assert (worst.state, worst.chosen, worst.best) == (
        eleven, "stand", "double")
    assert worst.actions["double"] == pytest.approx(
        blackjack.odds("7 4", "6", "casino").actions["double"], abs=0.01)
    assert worst.per_round == pytest.approx(
        blackjack.evaluate("basic", "casino").ev
        - blackjack.evaluate(choices, "casino").ev, rel=0.01)
    assert sum(each.per_round for each in rest) < worst.per_round / 100


def test_a_state_that_the_policy_never_meets_has_its_regret_too():
    found = blackjack.regrets(lambda state: "stand", "casino")
    assert {each.state for each in found} == set(blackjack.states("casino"))
    assert any(each.visits == 0 and each.regret > 0.1 for each in found)


def test_a_policy_does_not_guess_outside_its_rules():
    basic = blackjack.policy(blackjack.chart("casino"), "casino")
    for call in [lambda: basic((5, 10, 0)), lambda: basic(None),
                 lambda: blackjack.evaluate(basic, {"base": "casino",
                                                    "surrender": True})]:
        with pytest.raises(Error, match="for one hand under casino"):
            call()
    with pytest.raises(Error, match="has no action for Observation"):
        blackjack.evaluate({(12, 2, 0): 1}, "classic")


def test_an_illegal_choice_counts_as_standing_and_no_choice_is_an_error():
    assert blackjack.evaluate(lambda state: "split", "classic") == \
        blackjack.evaluate(lambda state: 0, "classic")
    for choice in (None, 7, 1.0, "fold"):
        with pytest.raises(Error, match="is no action"):
            blackjack.evaluate(lambda state: choice, "classic")
