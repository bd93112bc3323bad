import runpy

import pytest

import blackjack
from blackjack import Answer, Error, Game, Rules, conform


def by_our_engine(case, **changes):
    game = Game(Rules(case.rules, **changes), cards=case.cards)
    view, legal = game.deal(case.stake), []
    for action in case.actions:
        legal.append(set(view.legal))
        view = game.act(action)
    return Answer(view.net, [hand.cards for hand in view.hands], view.dealer,
                  legal)


def with_a_wrong_payout(case):
    return by_our_engine(case, natural_pays="6:5").net


def test_the_example_game_passes(root):
    game = runpy.run_path(root / "docs/examples/conform/my_game.py")
    found = conform(lambda case: case.stake * game["play_round"](
        iter(case.cards), iter(case.actions)))
    assert found and found.passed == found.cases > 1000


def test_every_part_of_an_answer_is_compared():
    assert conform(by_our_engine, "casino")
    found = conform(lambda case: by_our_engine(case, surrender=True), "casino")
    assert {group.part for group in found.groups} == {"legal"}


def test_a_failure_tells_its_cause():
    found = conform(with_a_wrong_payout, "casino")
    assert not found
    [group] = found.groups
    assert "blackjack" in group.cause and group.failed == found.failed
    assert with_a_wrong_payout(group.smallest) == 1.2 * group.smallest.stake
    assert "in your game the player was paid" in repr(found)


@pytest.mark.parametrize("play, told", [
    (lambda case: 1 / 0, "zero') at test_conform.py:"),
    (lambda case: next(iter(())), "StopIteration"),
    (lambda case: None, "the net is None"),
    (lambda case: "1", "not a number of chips"),
    (lambda case: float("nan"), "the net is nan"),
    (lambda case: Answer(0, dealer=5), "your game"),
])
def test_a_game_that_gives_no_answer_fails(play, told):
    found = conform(play)
    assert found.passed == 0 and told in repr(found)


def test_skips_are_counted_and_do_not_pass_alone():
    def without(action, case):
        if action in (*case.actions, "anything"):
            raise blackjack.Skip(f"no {action}")
        return by_our_engine(case)
    found = conform(lambda case: without("split", case), "casino")
    assert found and found.skips == {"no split": found.skipped}
    assert not conform(lambda case: without("anything", case))


def test_known_differences_pass_and_others_do_not():
    with pytest.raises(Error, match="known.jsonl is not there"):
        conform(with_a_wrong_payout, "casino", known="known.jsonl")
    conform(with_a_wrong_payout, "casino", known="known.jsonl", update=True)
    found = conform(with_a_wrong_payout, "casino", known="known.jsonl")
    assert found and found.known > 0
    assert not conform(lambda case: by_our_engine(case, natural_pays="2:1"),
                       "casino", known="known.jsonl")


def test_recorded_rounds_can_be_the_cases(command):
    command("play --rules european --strategy basic --rounds 30")
    assert conform(by_our_engine, files="blackjack.db").passed == 30
    with pytest.raises(Error, match="nothing was tested"):
        conform(by_our_engine, files=[])
    with pytest.raises(Error, match="its own rules"):
        conform(by_our_engine, "casino", files="blackjack.db")
