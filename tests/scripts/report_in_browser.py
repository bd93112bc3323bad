"""Opens reports from file:// in headless Chromium. It needs `blackjack`."""
import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

ROOT = pathlib.Path(__file__).resolve().parents[2]
FAIR = ROOT / "tests/cases/fair/game.jsonl"
EVENTS = [json.loads(line) for line in FAIR.read_text("utf-8").splitlines()]
SPLIT = "play --rules casino --cards '8 6 8 T 3 T T 7' --actions pds --bet 5"
ATTACK = "</script><img src=x onerror=document.title='run'><!--\x1b&amp;"


def receipt(seq, signed_at=None):
    signature = f":{EVENTS[signed_at - 1]['signature']}" if signed_at else ""
    return f"{seq}:{EVENTS[seq - 1]['seal']}{signature}"


def start_browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless disable-gpu disable-quic no-first-run disable-sync"
                 " disable-background-networking disable-component-update"
                 " disable-dev-shm-usage window-size=1200,900").split():
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it will not start as root else
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                            options=options)


class Report(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.folder = pathlib.Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def tearDown(self):
        # A request that the page's policy blocked would be logged too.
        self.assertEqual(self.browser.get_log("browser"), [])

    def blackjack(self, arguments, status=0, given="", **variables):
        run = subprocess.run(
            "blackjack " + arguments, shell=True, cwd=self.folder, input=given,
            capture_output=True, encoding="utf-8", env=os.environ | variables)
        self.assertEqual(run.returncode, status, run.stderr)
        return run.stdout

    def until(self, condition):
        return WebDriverWait(self.browser, 60, 0.02).until(
            lambda _: condition())

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.all(selector)[0].text

    def state(self, selector):
        return self.all(selector)[0].get_attribute("class").split()[-1]

    def open(self, page):
        """Gives the state of the page's own verdict."""
        file = self.folder / "report.html"
        file.write_text(page, "utf-8")
        self.browser.get(file.as_uri())
        self.until(lambda: self.all("#checks li"))
        return self.state("#own-verdict")

    def edited(self, page, old, new):
        self.assertIn(old, page)
        return self.open(page.replace(old, new, 1))

    def hands(self):
        return [" ".join(card.get_attribute("aria-label") for card in
                         hand.find_elements(By.CSS_SELECTOR, ".card"))
                for hand in self.all(".current .hand")]

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def paste(self, text):
        self.browser.execute_script(
            "document.getElementById('receipt-verdict').textContent = '';"
            "const field = document.getElementById('receipt');"
            "field.value = arguments[0];"
            "field.dispatchEvent(new Event('input'))", text)
        self.until(lambda: self.text("#receipt-verdict"))
        return self.state("#receipt-verdict")

    def download(self):
        self.browser.execute_cdp_cmd(
            "Browser.setDownloadBehavior",
            {"behavior": "allow", "downloadPath": str(self.folder)})
        link = self.all("#download")[0]
        link.click()
        file = self.folder / link.get_attribute("download")
        self.until(lambda: file.exists() and file.stat().st_size)
        return file

    def test_a_sound_fair_round(self):
        self.assertEqual(
            self.open(self.blackjack(f"report {FAIR} --round 3")), "good")
        self.assertEqual(self.hands(), ["J♣ 6♥", "3♦ 6♣ 7♥ 3♠ 9♥"])
        self.assertEqual(self.paste(f" {receipt(30, 30).upper()}\n"), "good")
        self.assertEqual(self.paste(f"Receipt: {receipt(31)}\nbye"), "good")
        self.assertEqual(self.paste(receipt(30, 31)), "bad")
        self.assertEqual(self.paste("30:" + "0" * 64), "bad")
        self.assertEqual(self.paste(receipt(75, 75)), "unknown")
        self.assertEqual(self.paste(receipt(30, 30)[:-1]), "unknown")
        self.assertIn("\nVerified.", self.blackjack(
            f"verify {self.download()} --house {EVENTS[0]['house']}"))

    def test_an_undisclosed_shoe_is_not_called_proved(self):
        self.assertEqual(
            self.open(self.blackjack(f"report {FAIR}")), "unknown")
        self.assertIn("Shoe 4 is not disclosed", self.text("#checks"))
        self.assertIn("not yet proved", self.text("#maker"))

    def test_any_edit_of_the_page_is_found(self):
        page = self.blackjack(f"report {FAIR} --round 3")
        self.assertEqual(self.edited(page, '"7H"', '"7S"'), "bad")
        self.assertIn("7♠", self.hands()[1])
        self.assertEqual(self.paste(receipt(30)), "bad")
        signature = f',"signature":"{EVENTS[29]["signature"]}"'
        for old, new, finding in [
                (">7♥<", ">2♥<", "text of round 3"),
                (">-5<", ">+5<", "text of round 3"),
                ('<li data-seq="27"', '<li data-seq="26"', "text of round 3"),
                (">03a1", ">13a1", "heading"),
                ('<code data-fact="house">03', "<code>13", "has been changed"),
                ("Player loses 5", "Player wins 5", "has been changed"),
                ('"secret":"38', '"secret":"39', "does not disclose"),
                ('"lucky 7"', '"lucky 8"', "another card"),
                (signature, "", "not signed"),
                (f',"seal":"{EVENTS[30]["seal"]}"', "", "lost its seal"),
                ('{"seq":4,', '{"seq":4,,', "cannot be read")]:
            with self.subTest(old):
                self.assertEqual(self.edited(page, old, new), "bad")
                self.assertIn(finding, self.text("#checks"))

    def test_a_late_round_of_a_long_fair_game(self):
        self.blackjack(
            f"import {ROOT}/tests/fixtures/format-2/fair-long.jsonl")
        whole = self.blackjack("report")
        self.assertIn('"refill"', whole)
        self.assertEqual(self.open(whole), "good")
        page = self.blackjack("report --round 58")
        self.assertNotIn('"round":30,', page)
        self.assertEqual(self.open(page), "good")
        self.assertEqual(self.download().read_text(),
                         self.blackjack("export --round 58"))

    def test_cards_drawn_by_the_move_are_not_called_checked(self):
        moves = ROOT / "tests/cases/moves"
        for part in ("", "--round 2", "--round 24"):
            page = self.blackjack(f"report {moves}/casino.jsonl {part}")
            self.assertEqual(self.open(page), "unknown")
            self.assertEqual(self.all("#checks .bad"), [])
            self.assertIn("cards and the player's signatures are not checked",
                          self.text("#checks"))
            self.assertIn("Verified", self.blackjack(
                f"verify {self.download()}"))
        self.assertEqual(self.edited(page, '"secret":"', '"secret":"0'), "bad")
        for log in moves.glob("false/*.jsonl"):
            self.assertEqual(
                self.open(self.blackjack(f"report {log}", 1)), "unknown")
            self.assertIn("Not verified", self.text("#maker"))

    def test_a_seeded_round_is_held_to_its_receipt_and_its_excerpt(self):
        self.blackjack(SPLIT)
        kept = json.loads(self.blackjack("games --json"))["games"][0]
        page = self.blackjack("report --round 1")
        self.assertEqual(self.open(page), "unknown")
        self.assertEqual(len(self.all("#checks .good")), 4)
        self.assertEqual(self.paste(kept["receipt"]), "good")
        self.assertEqual(self.edited(page, '"card":"3S"', '"card":"4S"'),
                         "bad")
        before, _, after = page.rpartition('"card":"3S"')
        self.assertEqual(self.open(f'{before}"card":"4S"{after}'), "bad")
        self.assertIn("excerpt on offer is not", self.text("#checks"))

    def test_a_seeded_game_without_its_seed_is_held_to_its_seals(self):
        self.blackjack(SPLIT + " --seed 1")
        kept = json.loads(self.blackjack("games --json"))["games"][0]
        self.blackjack("play --resume --actions ''")
        page = self.blackjack("report")
        self.assertEqual(self.open(page), "unknown")
        self.assertIn("Every seal matches", self.text("#checks"))
        self.assertIn("the seed is secret", self.text("#checks"))
        self.assertEqual(self.paste(kept["receipt"]), "good")
        self.assertEqual(self.edited(page, '"card":"3S"', '"card":"4S"'),
                         "bad")

    def test_a_browser_may_want_its_algorithm_as_an_object(self):
        strict = """<body><script>
            const real = crypto.subtle.importKey.bind(crypto.subtle);
            crypto.subtle.importKey = async (form, key, how, ...rest) => {
              if (!how.name) throw new DOMException("", "SyntaxError");
              return real(form, key, how, ...rest);
            }</script>"""
        page = self.blackjack(f"report {FAIR} --round 3")
        self.assertEqual(self.edited(page, "<body>", strict), "good")

    def test_buttons_and_keys_step_through_a_game(self):
        self.blackjack(SPLIT)
        self.blackjack("play --resume --strategy dealer")
        self.assertEqual(
            self.open(self.blackjack("report --all-cards")), "good")
        self.assertEqual(self.hands(), ["6♠ 10♠ 7♠", "8♠ 3♠ 10♥", "8♥ 10♦"])
        self.all("#first")[0].click()
        self.press(*[Keys.RIGHT] * 5)
        self.assertEqual(self.hands(), ["6♠ face down", "8♠ 8♥"])
        self.all("#forward")[0].click()
        self.assertEqual(self.hands(), ["6♠ face down", "8♠", "8♥"])
        self.press(Keys.LEFT, Keys.PAGE_DOWN)
        self.assertIn("Round 2", self.text(".round.current h3"))

    def test_every_recorded_log_is_drawn_and_found_sound(self):
        logs = sorted((ROOT / "tests/cases/tables").glob("*boxes*.jsonl"))
        logs += sorted((ROOT / "tests/fixtures/format-1").glob("*.jsonl"))
        self.assertGreater(len(logs), 4)
        for log in logs:
            with self.subTest(log.name):
                self.open(self.blackjack(f"report {log} --all-cards"))
                self.assertEqual(self.all("#checks .bad"), [])
                self.assertIn("as the seed gives it", self.text("#checks"))

    def test_a_fault_stands_beside_what_was_expected(self):
        log = FAIR.read_text("utf-8").replace('"net":500', '"net":400', 1)
        self.assertEqual(
            self.open(self.blackjack("report -", 1, given=log)), "bad")
        self.assertIn('"net":400', self.text(".faults"))
        self.assertIn('"net":500', self.text(".faults"))

    def test_a_seed_and_a_label_stay_text(self):
        self.blackjack('play --seed "$SEED" --strategy dealer', SEED=ATTACK)
        plain = ATTACK.replace("\x1b", r"\x1b")
        self.blackjack("keygen house.pem")
        self.blackjack(
            'play --json --house-key house.pem --rounds 1 --label "$LABEL"',
            given=json.dumps({"client_seed": plain}) + "\nstand\n",
            LABEL=plain)
        for game, verdict in ((1, "good"), (2, "unknown")):
            page = self.blackjack(f"report --game {game} --all-cards")
            self.assertEqual(self.open(page), verdict)
            self.assertEqual(self.all("img"), [])
            self.assertNotEqual(self.browser.title, "run")
            self.assertIn(plain, self.text("body"))

    def test_it_says_what_a_browser_cannot_check(self):
        page = self.blackjack(f"report {FAIR} --round 3")
        for lack, finding in [
                ("Object.defineProperty(crypto, 'subtle', {})",
                 "no cryptography"),
                ("crypto.subtle.importKey = async () => "
                 "{ throw new DOMException('', 'NotSupportedError') }",
                 "no Ed25519"),
                ("crypto.subtle.verify = async () => { throw new Error() }",
                 "no Ed25519"),
                ("crypto.subtle.verify = async () => false", "no Ed25519")]:
            self.assertEqual(self.edited(
                page, "<body>", f"<body><script>{lack}</script>"), "unknown")
            self.assertIn(finding, self.text("#checks"))

    def test_it_fits_a_phone_and_prints_every_round(self):
        self.blackjack("play --rules casino --set boxes=7 --strategy basic "
                       "--rounds 3")
        self.open(self.blackjack("report"))
        emulate = self.browser.execute_cdp_cmd
        self.addCleanup(emulate, "Emulation.clearDeviceMetricsOverride", {})
        self.addCleanup(emulate, "Emulation.setEmulatedMedia", {"media": ""})
        emulate("Emulation.setDeviceMetricsOverride", {
            "width": 320, "height": 640, "deviceScaleFactor": 1,
            "mobile": True})
        self.assertEqual(self.browser.execute_script(
            "return document.documentElement.scrollWidth"), 320)
        emulate("Emulation.setEmulatedMedia", {"media": "print"})
        self.assertEqual([felt.is_displayed() for felt in self.all(".felt")],
                         [True] * 3)


if __name__ == "__main__":
    unittest.main()
