"""`verify`, and `read`."""
import io
import pathlib
import sqlite3

import pandas
import pytest

import blackjack
from blackjack import Damage, Error

UNSEEN = [f"unseen_{rank}" for rank in ["A", *range(2, 11)]]


@pytest.fixture
def db(command):
    command("play --rules casino --set boxes=2 --seed 1 --strategy basic "
            "--bet 5 --rounds 200")
    command("play --rules duel --seed 2 --strategy dealer --rounds 20")
    return "blackjack.db"


def tamper(db, statement):
    connection = sqlite3.connect(db)
    triggers = connection.execute("SELECT name, sql FROM sqlite_schema "
                                  "WHERE type = 'trigger'").fetchall()
    connection.executescript(";".join([
        *(f"DROP TRIGGER {name}" for name, _ in triggers), statement,
        *(sql for _, sql in triggers)]))
    connection.close()


@pytest.mark.parametrize("table", ["rounds", "hands", "decisions"])
def test_a_frame_has_all_that_export_writes(table, db, command):
    grade = " --grade" if table == "decisions" else ""
    theirs = pandas.read_csv(
        io.StringIO(command(f"export --game all --table {table}{grade}")),
        parse_dates=["time"], dtype={"up": str})
    ours = getattr(blackjack.read(db, grade=True), table)
    flags = {column: int for column in ours.select_dtypes(bool)}
    pandas.testing.assert_frame_equal(ours.astype(flags)[theirs.columns],
                                      theirs, check_dtype=False)


def test_a_decision_has_what_the_player_knew():
    basic = blackjack.policy("basic", "casino")
    rules = blackjack.Rules("casino", decks=1)
    views = []
    with blackjack.Game(rules, seed=5, db="a.db") as game:
        for _ in range(150):
            view = game.deal()
            while view.legal:
                views.append(view)
                view = game.act(basic(view.observation))
    decisions = blackjack.read("a.db").decisions
    assert decisions[["player", "dealer", "legal"]].values.tolist() == [
        [" ".join(each) for each in (view.hand.cards, view.dealer, view.legal)]
        for view in views]
    assert decisions[UNSEEN].values.tolist() == [
        list(view.unseen) for view in views]


def test_a_log_reads_as_its_game_does(db, command):
    pathlib.Path("game.jsonl").write_text(command("export --game 1"))
    from_log = blackjack.read("game.jsonl")
    assert not from_log.unsealed
    assert from_log.hands.equals(blackjack.read(db, game=1).hands)


def test_every_released_file_is_verified_and_read(root, command):
    files = [file for pattern in ("*/*.db", "*/*.jsonl")
             for file in (root / "tests/fixtures").glob(pattern)]
    assert len(files) > 10
    for file in files + list((root / "tests/cases/moves").glob("*.jsonl")):
        report = blackjack.verify(file)
        assert report
        theirs = command("verify --json", file)["games"]
        assert [game.receipt for game in report.games] == [
            game["receipt"] for game in theirs]
        rounds = blackjack.read(file).rounds.groupby(["game", "round"])
        assert len(rounds) == sum(game.rounds for game in report.games)


@pytest.mark.parametrize("statement", [
    "UPDATE events SET net = 5000 WHERE round = 7 AND net IS NOT NULL",
    "DELETE FROM events WHERE game = 1 AND round = 200",
    "DELETE FROM events WHERE game = 1",
])
def test_damage_is_raised_unless_it_is_to_be_skipped(statement, db):
    whole = blackjack.read(db)
    tamper(db, statement)
    report = blackjack.verify(db)
    assert not report
    with pytest.raises(Damage) as raised:
        blackjack.read(db)
    assert raised.value.code in {fault.code for fault in report.faults}
    rest = blackjack.read(db, skip_damage=True)
    assert str(rest.damage[0]) == str(raised.value)
    assert 0 < len(rest.rounds) < len(whole.rounds)
    assert rest.rounds.net.max() < 50


def test_after_damage_the_rest_of_the_shoe_has_no_unseen_cards(db):
    tamper(db, "UPDATE events SET net = 1 WHERE round = 2 AND net IS NOT NULL")
    decisions = blackjack.read(db, game=1, skip_damage=True).decisions
    known = decisions.groupby("round").unseen_A.count() > 0
    assert known[1] and not known[3] and known[200]


def test_a_false_house_is_caught(root):
    for log in (root / "tests/cases/moves/false").iterdir():
        assert not blackjack.verify(log)
        with pytest.raises(Damage):
            blackjack.read(log)
    fair = root / "tests/cases/moves/casino.jsonl"
    assert blackjack.verify(fair, house="ab" * 32).faults[0].code == \
        "other_house"


def test_a_game_with_no_round_gives_empty_frames():
    blackjack.Game(db="a.db").close()
    assert blackjack.read("a.db", grade=True, against=blackjack.chart(
        "casino")).decisions.advised.notna().all()
    decisions = blackjack.read("a.db", grade=True, against="perfect").decisions
    assert decisions.empty and {"legal", "ev_hit"} <= set(decisions)


@pytest.mark.parametrize("call", [blackjack.verify, blackjack.read])
def test_a_file_that_is_no_record_is_named(call, db):
    pathlib.Path("notes.txt").write_text("hello")
    for arguments, code in [({"file": "notes.txt"}, "not_a_log"),
                            ({"file": "nowhere.db"}, "other"),
                            ({"file": db, "game": 9}, "no_such_game")]:
        with pytest.raises(Error) as raised:
            call(**arguments)
        assert (type(raised.value), raised.value.code) == (Error, code)
