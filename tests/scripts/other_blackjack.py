"""Blackjack written apart from the engine, for `conform` to test.

    other_blackjack.py [BUG...] [all-parts] [skips-splits] | --bugs

It answers only `net`, unless asked for all parts. `--bugs` lists the bugs
that can be planted in it, each with rules under which it can show.
"""
import json
import sys

CASINO = "--rules casino"
SURRENDER = "--rules casino --set surrender=true"
ACES = "--rules casino --set resplit_aces=true --set hit_split_aces=true"
EUROPEAN = "--rules european --set surrender=true --set early_surrender=ten"
ORIGINAL = "--rules european --set original_bets_only=true"
CHARLIE = "--rules casino --set charlie=6"
DUEL = "--rules duel"
BUGS = {
    "only-one-ace-is-lowered": "",
    "two-aces-are-never-soft": "",
    "a-fourth-ace-counts-nothing": "",
    "an-ace-after-four-cards-is-one": "",
    "a-queen-counts-eleven-as-a-third-card": "",
    "the-dealer-stands-on-soft-16": "",
    "the-dealer-hits-soft-17": "",
    "the-dealer-hits-soft-17-of-four-cards": "",
    "the-dealer-stops-at-seven-cards": "",
    "the-dealer-draws-on-when-behind": "",
    "the-dealer-pushes-with-22": "",
    "the-dealer-wins-ties-at-17": "",
    "two-busts-push": "",
    "seven-cards-win": "",
    "a-drawn-21-pushes-a-natural": "",
    "the-player-cannot-hit-21": "",
    "the-dealer-stands-on-soft-17-of-three-cards": "--set hit_soft_17=true",
    "a-natural-is-rounded-to-chips": CASINO,
    "a-natural-needs-a-court-card": CASINO,
    "a-suited-natural-pays-double": CASINO,
    "two-naturals-win": CASINO,
    "the-dealer-peeks-only-under-an-ace": CASINO,
    "insurance-pays-even-money": CASINO,
    "insurance-is-free-with-a-natural": CASINO,
    "insurance-follows-the-doubled-stake": CASINO,
    "insurance-pays-on-any-21": CASINO,
    "a-doubled-bust-loses-one-stake": CASINO,
    "hard-20-cannot-double": CASINO,
    "a-split-hand-doubles-for-nothing": CASINO,
    "the-last-of-four-hands-cannot-double": CASINO,
    "a-split-21-is-a-natural": CASINO,
    "only-equal-ranks-split": CASINO,
    "three-hands-at-most": CASINO,
    "five-cards-win-double": CASINO,
    "a-soft-double-wins-one-stake": CASINO,
    "the-dealer-rests-if-the-last-hand-busts": CASINO,
    "the-dealer-rests-if-the-last-two-bust": CASINO,
    "the-dealer-rests-if-the-first-three-bust": CASINO,
    "three-sevens-pay-double": CASINO,
    "large-stakes-overflow": CASINO,
    "six-to-five-pays-three-to-two": CASINO + " --set natural_pays=6:5",
    "surrender-is-rounded-to-chips": SURRENDER,
    "surrender-forgets-the-insurance": SURRENDER,
    "no-surrender-of-a-pair": SURRENDER,
    "split-aces-cannot-double": ACES,
    "every-surrender-is-early": EUROPEAN,
    "a-natural-spares-doubles": EUROPEAN,
    "a-natural-takes-each-split-stake": ORIGINAL,
    "a-split-hand-is-no-charlie": CHARLIE,
    "standing-is-final": DUEL,
    "two-busts-lose": DUEL,
    "two-card-21-wins-at-once": DUEL,
}


def has(quirk):
    return quirk in sys.argv


def by_bug(results, otherwise=None):
    """What the planted bugs among these give."""
    planted = [result for bug, result in results.items() if has(bug)]
    return next(filter(None, planted), otherwise)


def points(card):
    return "A23456789".find(card[0]) + 1 or 10


def count(cards):
    """The total, and whether it is soft."""
    aces = [place for place, card in enumerate(cards) if card[0] == "A"]
    hard = sum(map(points, cards))
    if has("only-one-ace-is-lowered") and len(aces) > 1:
        return hard + 10 * (len(aces) - 1), False
    if has("a-fourth-ace-counts-nothing") and len(aces) > 3:
        hard -= 1
    if has("a-queen-counts-eleven-as-a-third-card") and len(cards) > 2:
        hard += cards[2][0] == "Q"
    soft = bool(aces) and hard <= 11
    if has("two-aces-are-never-soft") and len(aces) > 1:
        soft = False
    if has("an-ace-after-four-cards-is-one") and aces and aces[0] > 3:
        soft = False
    return hard + 10 * soft, soft


def total(cards):
    return count(cards)[0]


class Hand:
    def __init__(self, cards):
        self.cards = cards
        self.doubled = self.surrendered = self.stood = False


class Round:
    def __init__(self, case):
        self.rules, self.stake = case["rules"], case["stake"]
        self.shoe, self.actions = iter(case["cards"]), iter(case["actions"])
        self.hands, self.dealer, self.legal = [Hand([])], [], []
        self.insured = False

    def choose(self, legal):
        self.legal.append(legal)
        action = next(self.actions, "nothing")
        if action not in legal:
            raise ValueError(f"cannot do {action}")
        return action

    def is_natural(self, cards):
        if has("a-natural-needs-a-court-card") and "T" in "".join(cards):
            return False
        return len(cards) == 2 and total(cards) == 21

    def has_natural(self, hand):
        alone = len(self.hands) == 1 or has("a-split-21-is-a-natural")
        return alone and self.is_natural(hand.cards)

    def is_charlie(self, hand):
        enough = 7 if has("seven-cards-win") else self.rules["charlie"]
        if has("a-split-hand-is-no-charlie") and len(self.hands) > 1:
            return False
        return 0 < enough <= len(hand.cards) and total(hand.cards) <= 21

    def surrender_is_early(self):
        early = self.rules["early_surrender"]
        return early == "all" or (early == "ten" and self.dealer[0][0] != "A")

    def may_double(self, hand):
        split, value = len(self.hands) > 1, total(hand.cards)
        barred = {
            "hard-20-cannot-double": count(hand.cards) == (20, False),
            "the-last-of-four-hands-cannot-double": hand in self.hands[3:],
            "split-aces-cannot-double": split and hand.cards[0][0] == "A"}
        if by_bug(barred):
            return False
        totals = {"any": range(22), "none": (), "9-11": (9, 10, 11),
                  "10-11": (10, 11)}[self.rules["double"]]
        return value in totals and (
            not split or self.rules["double_after_split"])

    def choices(self, hand):
        rules, cards, hands = self.rules, hand.cards, len(self.hands)
        stops = rules["stand_on_21"] or has("the-player-cannot-hit-21")
        if (hand.doubled or hand.surrendered or hand.stood
                or total(cards) >= (21 if stops else 22)
                or self.is_charlie(hand)):
            return []
        split_ace = hands > 1 and cards[0][0] == "A"
        draws = not split_ace or rules["hit_split_aces"]
        legal = ["hit", "stand"] if draws else ["stand"]
        if len(cards) > 2:
            return legal
        if draws and self.may_double(hand):
            legal.append("double")
        kind = (lambda card: card[0]) if has("only-equal-ranks-split") \
            else points
        pair = kind(cards[0]) == kind(cards[1])
        most = 3 if has("three-hands-at-most") else rules["max_hands"]
        if pair and hands < most and (not split_ace or rules["resplit_aces"]):
            legal.append("split")
        if (hands == 1 and (rules["surrender"] or self.surrender_is_early())
                and not (has("no-surrender-of-a-pair") and pair)):
            legal.append("surrender")
        return [] if legal == ["stand"] else legal

    def play_hand(self, hand):
        while True:
            if len(hand.cards) == 1:
                hand.cards.append(next(self.shoe))
            if not self.choices(hand):
                return
            action = self.choose(self.choices(hand))
            hand.stood = action == "stand"
            hand.doubled = action == "double"
            hand.surrendered = action == "surrender"
            if action in ("hit", "double"):
                hand.cards.append(next(self.shoe))
            if action == "split":
                place = self.hands.index(hand) + 1
                self.hands.insert(place, Hand([hand.cards.pop()]))

    def dealer_draws(self):
        (value, soft), cards = count(self.dealer), len(self.dealer)
        best = max(total(hand.cards) for hand in self.hands)
        if by_bug({"the-dealer-stands-on-soft-16": soft and value == 16,
                   "the-dealer-stops-at-seven-cards": cards == 7,
                   "the-dealer-stands-on-soft-17-of-three-cards":
                       value == 17 and cards == 3}):
            return False
        on_soft_17 = self.rules["hit_soft_17"] or by_bug({
            "the-dealer-hits-soft-17": True,
            "the-dealer-hits-soft-17-of-four-cards": cards == 4})
        if has("the-dealer-draws-on-when-behind") and value < best <= 21:
            return True
        return value < self.rules["stand_on"] or (
            value == 17 and soft and bool(on_soft_17))

    def is_live(self, hand):
        is_bust = total(hand.cards) > 21 and not has("two-busts-push")
        return not (is_bust or hand.surrendered or self.is_charlie(hand)
                    or (self.has_natural(hand)
                        and not has("a-drawn-21-pushes-a-natural")))

    def bets_are_spared(self):
        more = len(self.hands) > 1 or self.hands[0].doubled
        return more and self.rules["original_bets_only"]

    def needs_second_card(self):
        if any(map(self.is_live, self.hands)):
            return True
        first = self.hands[0]
        return points(self.dealer[0]) in (1, 10) and (
            self.insured or self.has_natural(first) or self.bets_are_spared()
            or any(map(self.is_charlie, self.hands))
            or (first.surrendered and not self.surrender_is_early()))

    def play_against_dealer(self):
        first = self.hands[0]
        for cards in (first.cards, self.dealer, first.cards):
            cards.append(next(self.shoe))
        if self.rules["hole_card"]:
            self.dealer.append(next(self.shoe))
        ace_is_up = self.dealer[0][0] == "A"
        if self.rules["insurance"] and ace_is_up:
            self.insured = self.choose(["insure", "decline"]) == "insure"
        peeks = ace_is_up or not has("the-dealer-peeks-only-under-an-ace")
        if not (peeks and self.is_natural(self.dealer)
                or self.has_natural(first)):
            for hand in self.hands:
                self.play_hand(hand)
        if len(self.dealer) == 1 and self.needs_second_card():
            self.dealer.append(next(self.shoe))
        watched = by_bug({
            "the-dealer-rests-if-the-last-hand-busts": self.hands[-1:],
            "the-dealer-rests-if-the-last-two-bust": self.hands[-2:],
            "the-dealer-rests-if-the-first-three-bust": self.hands[:3],
        }, self.hands)
        while any(map(self.is_live, watched)) and self.dealer_draws():
            self.dealer.append(next(self.shoe))
        return sum(map(self.net_of, self.hands)) + self.insurance_net()

    def natural_winnings(self, cards):
        pays = self.rules["natural_pays"]
        if has("six-to-five-pays-three-to-two"):
            pays = "3:2"
        if (has("a-suited-natural-pays-double")
                and cards[0][1] == cards[1][1]):
            pays = "2:1"
        wins, to = map(int, pays.split(":"))
        winnings = self.stake * wins // to
        return winnings // 100 * 100 \
            if has("a-natural-is-rounded-to-chips") else winnings

    def net_of(self, hand):
        stake = self.stake * (2 if hand.doubled else 1)
        if has("a-split-hand-doubles-for-nothing") and len(self.hands) > 1:
            stake = self.stake
        beaten = self.is_natural(self.dealer)
        if self.has_natural(hand):
            ties = beaten and not has("two-naturals-win") or (
                has("a-drawn-21-pushes-a-natural")
                and total(self.dealer) == 21)
            return 0 if ties else self.natural_winnings(hand.cards)
        if hand.surrendered and (not beaten or self.surrender_is_early()
                                 or has("every-surrender-is-early")):
            unit = 100 if has("surrender-is-rounded-to-chips") else 1
            return -(stake // 2 // unit * unit)
        if beaten and self.bets_are_spared():
            pays = hand is self.hands[0] \
                or has("a-natural-takes-each-split-stake")
            return -self.stake if pays else 0
        if total(hand.cards) > 21:
            if has("two-busts-push") and total(self.dealer) > 21:
                return 0
            one = has("a-doubled-bust-loses-one-stake")
            return -self.stake if one else -stake
        if beaten:
            return -self.stake if has("a-natural-spares-doubles") else -stake
        if self.is_charlie(hand) or self.showdown(hand) > 0:
            if has("a-soft-double-wins-one-stake") and count(hand.cards)[1]:
                return self.stake
            ranks = "".join(card[0] for card in hand.cards)
            bonus = by_bug({"five-cards-win-double": len(ranks) == 5,
                            "three-sevens-pay-double": ranks == "777"})
            return 2 * stake if bonus else stake
        return stake * self.showdown(hand)

    def showdown(self, hand):
        own, other = total(hand.cards), total(self.dealer)
        if has("the-dealer-pushes-with-22") and other == 22:
            return 0
        if has("the-dealer-wins-ties-at-17") and own == other == 17:
            return -1
        return 1 if other > 21 else (own > other) - (own < other)

    def insurance_net(self):
        first = self.hands[0]
        if not self.insured or (has("surrender-forgets-the-insurance")
                                and first.surrendered):
            return 0
        bet = self.stake // 2
        if has("insurance-follows-the-doubled-stake") and first.doubled:
            bet *= 2
        if self.is_natural(self.dealer) or (
                has("insurance-pays-on-any-21")
                and total(self.dealer) == 21):
            return bet if has("insurance-pays-even-money") else 2 * bet
        free = has("insurance-is-free-with-a-natural")
        return 0 if free and self.has_natural(first) else -bet

    def play_against_rival(self):
        hand = self.hands[0]
        hand.cards = [next(self.shoe), next(self.shoe)]
        self.dealer = [next(self.shoe), next(self.shoe)]
        if has("two-card-21-wins-at-once") and total(hand.cards) == 21:
            return self.stake
        while total(hand.cards) <= 21 and total(self.dealer) <= 21:
            if not (has("standing-is-final") and hand.stood):
                hand.stood = self.choose(["hit", "stand"]) == "stand"
            if not hand.stood:
                hand.cards.append(next(self.shoe))
            if self.dealer_draws():
                self.dealer.append(next(self.shoe))
            elif hand.stood:
                break
        if total(hand.cards) <= 21:
            return self.stake * self.showdown(hand)
        both = total(self.dealer) > 21 and not has("two-busts-lose")
        return 0 if both else -self.stake


def answer(case):
    if has("skips-splits") and "split" in case["actions"]:
        return {"skip": "it has no splits"}
    played = Round(case)
    is_duel = case["rules"]["opponent"] == "rival"
    try:
        net = played.play_against_rival() if is_duel \
            else played.play_against_dealer()
    except ValueError as error:
        return {"error": str(error)}
    if has("large-stakes-overflow"):
        net = (net + 2**26) % 2**27 - 2**26
    if not has("all-parts"):
        return {"net": net}
    return {"net": net, "dealer": played.dealer, "legal": played.legal,
            "player": [hand.cards for hand in played.hands]}


if has("--bugs"):
    print("\n".join(f"{bug} {rules}" for bug, rules in BUGS.items()))
else:
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
