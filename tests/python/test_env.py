import copy
import random
import subprocess
import warnings

import numpy as np
import pytest

import blackjack
from blackjack import Error, Refused

gymnasium = pytest.importorskip("gymnasium")
CASINO = "blackjack/Casino-v0"
EVERYTHING = {"keep_shoe": True, "observe_unseen": True, "bets": [2, 5, 10],
              "decks": 1, "penetration": 95, "surrender": True}
VARIANTS = [{}, EVERYTHING, {"boxes": 3, "charlie": 5}, {"rules": "duel"}]


def any_legal(info, chance):
    return chance.choice(np.flatnonzero(info["action_mask"]))


@pytest.mark.parametrize("name, options", [
    *((f"blackjack/{preset.title()}-v0", {}) for preset in blackjack.PRESETS),
    (CASINO, EVERYTHING), (CASINO, {"render_mode": "ansi"})])
def test_it_passes_gymnasiums_check_without_a_warning(name, options):
    from gymnasium.utils.env_checker import check_env
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, **options))


@pytest.mark.parametrize("keep_shoe", [False, True])
def test_its_episodes_are_the_rounds_that_simulate_plays(keep_shoe):
    env = gymnasium.make(CASINO, keep_shoe=keep_shoe, strict=True)
    basic = blackjack.policy("basic", "casino")
    net = 0
    for episode in range(20_000):
        seen, _ = env.reset(seed=None if episode else 9)
        over = False
        while not over:
            seen, reward, over, _, _ = env.step(basic(seen))
            net += reward
    rules = blackjack.Rules("casino", penetration=75 if keep_shoe else 0)
    assert net == blackjack.simulate(rules, rounds=20_000, seed=9).net


@pytest.mark.parametrize("options", VARIANTS)
def test_any_episode_is_the_game_that_it_gives(options):
    env, chance = gymnasium.make(CASINO, **options), random.Random(1)
    env.reset(seed=1)
    for _ in range(300):
        (seen, info), over = env.reset(), False
        while not over:
            assert seen in env.observation_space
            view = env.game().view
            if view.legal:
                assert view.observation in (seen, *seen[:1])
                assert sorted(view.legal) == sorted(
                    np.array(env.action_names)[env.action_masks()])
            seen, reward, over, _, info = env.step(any_legal(info, chance))
            assert not info["illegal"]
        assert seen in env.observation_space
        assert env.game().view.net == reward


@pytest.mark.parametrize("options", VARIANTS)
def test_the_vector_environment_is_so_many_single_ones(options):
    from gymnasium.utils.env_checker import data_equivalence
    ours, theirs = (gymnasium.make_vec(CASINO, 9, mode, **options)
                    for mode in (None, "sync"))
    assert type(ours).__name__ == "BlackjackVectorEnv"
    assert ours.observation_space == theirs.observation_space

    def plain(item):
        return tuple(map(plain, item)) if isinstance(item, tuple) else item
    results = ours.reset(seed=4), theirs.reset(seed=4)
    ours.action_space.seed(1)
    for _ in range(500):
        assert data_equivalence(*map(plain, results), exact=True)
        actions = ours.action_space.sample()
        results = ours.step(actions), theirs.step(actions)


@pytest.mark.parametrize("changes", [
    {"surrender": True, "resplit_aces": True},
    {"rules": "european", "decks": 1, "split_by": "rank", "charlie": 5},
    {"rules": "duel"}])
def test_any_policy_earns_its_exact_value_and_visits_as_is_said(changes):
    env = gymnasium.make_vec(CASINO, 2000, **changes)
    sizes = [member.n for member in env.single_observation_space]
    table = np.random.default_rng(1).integers(0, 6, sizes)
    visits = np.zeros(sizes)
    # Each table counts so many whole episodes, so that short ones do not win.
    episodes, left, nets = 1000, np.full(2000, 1000), []
    (seen, _), over = env.reset(seed=1), np.zeros(2000, bool)
    while left.any():
        np.add.at(visits, seen, ~over & (left > 0))
        seen, rewards, over, _, _ = env.step(table[seen])
        nets.append(rewards[over & (left > 0)])
        left -= over & (left > 0)
    nets = np.concatenate(nets)
    assert len(nets) == 2000 * episodes
    assert nets.mean() == pytest.approx(
        blackjack.evaluate(table.__getitem__, env.rules).ev,
        abs=4 * nets.std() / len(nets) ** 0.5)
    for each in blackjack.regrets(table.__getitem__, env.rules):
        expected = each.visits * len(nets)
        assert visits[each.state] == pytest.approx(
            expected, abs=5 * expected ** 0.5 + 0.03 * expected + 3)


def test_a_game_to_search_in_knows_nothing_of_the_cards_to_come():
    env = gymnasium.make(CASINO)
    env.reset(seed=2)
    ends = [env.game().act("double") for _ in range(100)]
    assert len({view.dealer[1] for view in ends}) > 20
    assert len({view.hands[0].cards[2] for view in ends}) > 20


def test_a_deep_copy_has_the_same_future_and_leaves_it_to_the_original():
    def play_on(env):
        return [env.step(actions)[1].tolist()
                for actions in [[3] * 200, [1] * 200, [0] * 200] * 5]
    tables = gymnasium.make_vec(CASINO, 200, keep_shoe=True)
    tables.reset(seed=1)
    tables.step([3] * 200)
    assert play_on(copy.deepcopy(tables)) == play_on(tables)

    env = gymnasium.make(CASINO)
    env.reset(seed=2)
    hits = ["hit", np.True_, np.array([1]), np.int8(1)]
    assert [copy.deepcopy(env).step(hit)[:3] for hit in hits] == \
        [env.step(1)[:3]] * 4


def test_a_bet_is_chosen_on_the_cards_that_are_left():
    env = gymnasium.make(CASINO, **EVERYTHING)
    (_, unseen), info = env.reset(seed=1)
    assert unseen.tolist() == [4] * 9 + [16]
    assert info["action_mask"].tolist() == [0] * 7 + [1] * 3
    (_, unseen), *_ = env.step(env.action_names.index("bet 5"))
    assert env.game().view.hands[0].stake == 5 and unseen.sum() == 49
    assert env.reset()[0][1].sum() < 49


def test_an_illegal_action_stands_unless_the_environment_is_strict():
    lax, strict = (gymnasium.make(CASINO, strict=each)
                   for each in (False, True))
    assert lax.reset(seed=2)[0] == strict.reset(seed=2)[0]
    with pytest.raises(Refused, match="cannot surrender"):
        strict.step(4)
    *result, info = lax.step(4)
    assert info["illegal"] and result == list(strict.step(0)[:4])

    tables = gymnasium.make_vec(CASINO, 3, strict=True)
    tables.reset(seed=1)
    with pytest.raises(Refused, match="at table 1"):
        tables.step([0, 4, 0])
    assert tables.step([0, 0, 0])[2][0]


def test_misuse_is_named():
    env, tables = gymnasium.make(CASINO), gymnasium.make_vec(CASINO, 2)
    for call, message in [
            (lambda: env.step(0), "call reset"),
            (lambda: tables.step([0, 0]), "call reset"),
            (lambda: env.record("a.db"), "call reset"),
            (lambda: env.reset(options={"bet": 1}), "no options"),
            (lambda: (env.reset(seed=1), env.step(7)), "no action 7"),
            (lambda: env.step(np.float32(1.9)), "is no action"),
            (lambda: (env.step(0), env.step(0)), "episode is over"),
            (lambda: (tables.reset(), tables.step([0, -1])), "no action -1"),
            (lambda: tables.step([0.5, 1]), "whole numbers"),
            (lambda: tables.record("a.db", 2), "no table 2"),
            (lambda: tables.step([0]), "takes 2"),
            (lambda: tables.reset(seed=[1]), "one seed, or 2"),
            (lambda: gymnasium.make(CASINO, deks=2), "unknown rule key"),
            (lambda: gymnasium.make(CASINO, penetration=50), "keep_shoe"),
            (lambda: gymnasium.make(CASINO, bets=[0]), "bet"),
            (lambda: gymnasium.make(CASINO, rules="duel", bets=[2]), "bet")]:
        with pytest.raises(Error, match=message):
            call()


def test_it_renders_as_text(capsys):
    env = gymnasium.make(CASINO, render_mode="ansi")
    seen, _ = env.reset(seed=2)
    assert f"{seen.total}), stake 1: hit, stand" in env.render()
    gymnasium.make(CASINO, render_mode="human").reset(seed=2)
    assert capsys.readouterr().out == env.render() + "\n\n"


def test_an_episode_is_recorded_with_its_shoe(command):
    env = gymnasium.make_vec(CASINO, 5, keep_shoe=True)
    env.reset(seed=1)
    nets = []
    while len(nets) < 6:
        _, rewards, over, _, _ = env.step([1] * 5)
        nets += [rewards[3]] if over[3] else []
    assert env.record("a.db", 3) == 1
    assert command("verify --json a.db")["ok"]
    assert blackjack.read("a.db").rounds.net.tolist() == nets


def test_the_inspector_opens_a_recorded_episode(programs, tmp_path):
    env = gymnasium.make(CASINO)
    env.reset(seed=1)
    env.step(0)
    env.record("a.db")
    subprocess.run(["xvfb-run", "-a", programs / "blackjack-inspector",
                    "a.db", "--screenshot", "a.png"], check=True)
    assert (tmp_path / "a.png").stat().st_size > 20_000
