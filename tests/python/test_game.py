import copy
import pickle
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import blackjack
from blackjack import Error, Game, Refused, Rules


def stand_out(game):
    view = game.view
    while view.legal:
        view = game.act("decline" if "decline" in view.legal else "stand")
    return view


def test_a_split_round_shows_only_what_the_player_knows():
    game = Game("casino", cards="8S 6H 8D TC 3S KH 9D 5C")
    view = game.deal(10)
    assert view.dealer == ("6H",)
    assert view.legal == ("hit", "stand", "double", "split")
    assert view.unseen == (24, 24, 24, 24, 24, 23, 24, 22, 24, 96)
    assert "TC" not in repr(view) + str(game) + repr(game)
    assert game.act("split").hand.cards == ("8S", "3S")
    assert game.act("d").hand.cards == ("8D", "9D")
    assert str(game).splitlines() == [
        "Dealer: 6H (6 showing)", "Hand 1: 8S 3S KH (21), stake 20",
        "Hand 2: 8D 9D (17), stake 10: hit, stand or double?"]
    view = game.act(0)
    assert (view.hand, view.legal, view.dealer_total) == (None, (), 21)
    assert [(hand.outcome, hand.net) for hand in view.hands] == [
        ("push", 0), ("lose", -10)]
    assert view.net == -10


def test_a_recorded_game_is_the_one_that_the_command_plays(command):
    basic = blackjack.policy("basic", "casino")
    with Game("casino", seed=7, db="ours.db", label="Ann") as game:
        for _ in range(60):
            view = game.deal(5)
            while view.legal:
                view = game.act(basic(view.observation))
    command("play --rules casino --seed 7 --strategy basic --bet 5 "
            "--rounds 60 --db theirs.db")
    ours, theirs = (
        re.sub(r",20[^,]*Z,", ",", command(f"export --format csv --db {db}"))
        for db in ("ours.db", "theirs.db"))
    assert ours == theirs
    assert command("verify --json ours.db --receipt", game.receipt)["ok"]
    with pytest.raises(Error, match="closed"):
        game.deal()


def test_an_open_round_is_resumed():
    with Game("european", cards="T 9 6", db="a.db", bankroll=50) as game:
        before = game.deal(20)
    with Game.resume("a.db") as game:
        assert (game.view, game.number) == (before, 1)
        assert game.rules == Rules("european")
        view = stand_out(game)
    assert view.balance == 50 + view.net
    assert blackjack.verify("a.db").games[0].balance == view.balance


def test_a_fair_game_is_not_resumed_without_its_key(command):
    command("keygen house.pem")
    command("play --house-key house.pem --strategy basic")
    with pytest.raises(Error) as raised:
        Game.resume("blackjack.db")
    assert raised.value.code == "needs_house_key"


def test_a_copy_has_the_same_cards_to_come_and_records_nothing():
    with Game("casino", seed=3, cards="2 6 3 5", db="a.db") as game:
        before = game.deal()
        ends = [stand_out(each) for each in
                (game.copy(), copy.copy(game), copy.deepcopy(game))]
        assert game.view == before
        assert blackjack.verify("a.db").games[0].open
        assert ends == [stand_out(game)] * 3


def test_a_search_of_reshuffled_copies_finds_the_exact_odds():
    game = Game(Rules("casino", decks=1), cards="T T 9 T")
    game.deal()
    nets = [stand_out(game.copy(reshuffle=n)).net for n in range(5000)]
    assert stand_out(game.copy()).net == -1
    assert sum(nets) / len(nets) == pytest.approx(
        game.odds().actions["stand"], abs=0.05)


@pytest.mark.parametrize("move, code", [
    (lambda game: game.act("hit"), "no_round_open"),
    (lambda game: game.deal("10"), "bad_bet"),
    (lambda game: game.deal(2), "below_min_bet"),
    (lambda game: game.deal(101), "above_balance"),
    (lambda game: game.deal(5.5), "bad_bet"),
    (lambda game: game.deal(float("nan")), "bad_bet"),
    (lambda game: game.deal(10**30), "bad_bet"),
    (lambda game: game.deal([5, 5]), "wrong_bet_count"),
    (lambda game: (game.deal(), game.deal()), "round_is_open"),
    (lambda game: (game.deal(), game.act("split")), "not_a_pair"),
    (lambda game: (game.deal(60), game.act("double")), "cannot_afford"),
])
@pytest.mark.parametrize("db", [None, "a.db"])
def test_a_refusal_has_its_code(move, code, db):
    with Game("casino", cards="T 9 6 5", bankroll=100, min_bet=5,
              db=db) as game, pytest.raises(Refused) as raised:
        move(game)
    assert raised.value.code == code
    assert pickle.loads(pickle.dumps(raised.value)).code == code


@pytest.mark.parametrize("start, message", [
    (lambda: Game("vegas", db="a.db"), "unknown preset 'vegas'"),
    (lambda: Game(Rules(deks=2), db="a.db"), "unknown rule key 'deks'"),
    (lambda: Game({"decks": 9}, db="a.db"), "decks cannot be '9'"),
    (lambda: Game(seed="", db="a.db"), "a seed is"),
    (lambda: Game(seed="\ud800", db="a.db"), "a seed is"),
    (lambda: Game(seed=1.5, db="a.db"), "seed cannot be 1.5"),
    (lambda: Game(cards="Z", db="a.db"), "'Z'"),
    (lambda: Game(bankroll=0, db="a.db"), "bankroll cannot be '0'"),
    (lambda: Game(label="\x1b", db="a.db"), "a label is"),
    (lambda: Game.resume("a.db"), "a.db"),
    (lambda: Game().act("fold"), "unknown action 'fold'"),
    (lambda: Game().odds(), "no round is open"),
    (lambda: Game().act(7), "7 is no action"),
])
def test_bad_input_is_named_and_leaves_no_file(start, message, tmp_path):
    with pytest.raises(Error, match=message):
        start()
    assert list(tmp_path.iterdir()) == []


def test_another_programs_database_is_left_alone(tmp_path):
    sqlite3.connect("a.db").execute("CREATE TABLE mine (x)").connection.close()
    before = (tmp_path / "a.db").read_bytes()
    with pytest.raises(Error, match="not a blackjack database"):
        Game(db="a.db")
    assert (tmp_path / "a.db").read_bytes() == before


def test_threads_may_share_a_recorded_game():
    def play(game):
        for _ in range(40):
            try:
                game.act("stand") if game.view.legal else game.deal()
            except Refused:
                pass  # another thread came first
    with Game(db="a.db") as game, ThreadPoolExecutor(4) as threads:
        list(threads.map(play, [game] * 4))
    assert blackjack.verify("a.db", receipt=game.receipt)


def test_rules_come_from_a_preset_a_file_or_other_rules(command, tmp_path):
    (tmp_path / "mine.toml").write_text('base = "casino"\ndecks = 2\n')
    rules = Rules(tmp_path / "mine.toml", surrender=True)
    assert str(rules) == "casino, decks=2, surrender=true"
    assert rules == Rules(Rules("casino", surrender=True), decks=2)
    assert pickle.loads(pickle.dumps(rules)) in {rules}
    for preset in blackjack.PRESETS:
        assert Rules(Rules(preset)) == command(f"rules --json {preset}")


def test_each_code_is_the_name_of_its_enumerator(root):
    headers = root / "engine/include/blackjack"
    lists = re.findall(r"\(\{(.*?)\}\)", (headers / "codes.hpp").read_text(),
                       re.S)
    for header, words in zip(["error", "refusal", "fault"], lists,
                             strict=True):
        text = re.sub("//.*", "", (headers / f"{header}.hpp").read_text())
        body = re.search(r"enum class (?:Cause|Code)[^{]*\{([^}]*)", text)
        assert re.findall(r"\w+", words) == re.findall(r"\w+", body[1])
