import contextlib
import json
import shutil
import urllib.parse
import xml.dom.minidom

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium")

HOLD_VALUES = """
const held = new Promise((resolve) => (window.release = resolve));
const send = fetch;
window.fetch = async (address, options) => {
  if (address.startsWith('/api/value')) await held;
  return send(address, options);
};"""

PLACES_OF_CONTROLS = """
return [...document.querySelectorAll('button, select, summary, input')]
    .filter((each) => !each.closest('#best-line, #mistakes'))
    .map((each) => [each.offsetLeft, each.offsetTop]);"""


class Page:
    def __init__(self, browser, server, width):
        self.browser = browser
        self.server = server
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        browser.get(server.address)
        self.expect("#status", "to move", "is over")

    def all(self, selector, attribute="textContent"):
        return self.browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map((each) => each[arguments[1]])",
            selector, attribute)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def wait(self, condition):
        WebDriverWait(self.browser, 60, 0.02).until(lambda _: condition())

    def expect(self, selector, *texts):
        self.wait(lambda: any(text in each for each in self.all(selector) for text in texts))

    def stones(self, count):
        self.wait(lambda: len(self.all("#boards .stone")) == count)

    def await_values(self):
        self.expect("#status", "With perfect play", "not known")
        self.wait(lambda: "searching" not in self.all("#advice")[0])

    @contextlib.contextmanager
    def values_held(self):
        self.browser.execute_script(HOLD_VALUES)
        yield
        self.browser.execute_script("release()")

    def click(self, *cells):
        for cell in cells:
            self.browser.find_elements("css selector", "#boards button")[cell - 1].click()

    def cells(self, kind):
        return [cell for cell, kinds in enumerate(self.all("#boards button", "className"), 1)
                if kind in kinds.split()]

    def choose(self, selector, text):
        self.find(selector).send_keys(text)

    def paste(self, text):
        self.find("#bring summary").click()
        self.find("#pasted").send_keys(text)
        self.find("#paste-form button").click()


@pytest.fixture
def page(browser, explore):
    """Afterwards the page must have had no fault, and have asked no other host for anything."""
    servers = []

    def open_page(options="", width=1200):
        servers.append(explore(options))
        return Page(browser, servers[-1], width)

    browser.get_log("performance")
    yield open_page
    browser.get("about:blank")
    assert [entry for entry in browser.get_log("browser") if entry["source"] != "network"] == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    for event in events:
        if event["method"] == "Network.requestWillBeSent":
            url = event["params"]["request"]["url"]
            assert url.startswith(("data:", *(server.root + "/" for server in servers)))


@pytest.mark.parametrize("game, cells", [
    ("tic-tac-toe", [1, 5, 9]), ("connect4", [4, 4, 3]), ("gomoku", [113, 1, 114]),
    ("qubic", [1, 22, 64])])
def test_play_undo_and_the_address(page, browser, game, cells):
    shown = page(f"--game {game}", width=360)
    shown.click(*cells)
    shown.stones(3)
    placed = shown.cells("stone")
    assert placed == (sorted(cells) if game != "connect4" else [32, 38, 39])
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    shown.find("#undo").click()
    shown.stones(2)
    shown.click(7)
    shown.stones(3)
    assert len(shown.all("#tree .aside")) == 1
    browser.back()
    shown.stones(2)
    browser.refresh()
    shown.stones(2)
    shown.find("#tree > button:nth-child(4)").click()
    shown.wait(lambda: shown.cells("stone") == placed)


@pytest.mark.parametrize("width", [360, 1200])
@pytest.mark.parametrize("options, cell, stones, last", [
    ("--moves 1", 2, 2, "#mistakes"), ("--game connect4 --moves 4444443333", 5, 11, "#best-line"),
    ("--game qubic --moves 1 --time-limit 0.2", 22, 2, "#advice")])
def test_no_control_moves_when_values_come(page, browser, options, cell, stones, last, width):
    shown = page(options, width)
    shown.await_values()
    with shown.values_held():
        shown.click(cell)
        shown.stones(stones)
        before = browser.execute_script(PLACES_OF_CONTROLS)
    shown.await_values()
    shown.expect(last, " ")
    assert browser.execute_script(PLACES_OF_CONTROLS) == before


def test_a_click_that_began_before_the_values_came_counts(page, browser):
    shown = page()
    with shown.values_held():
        shown.click(5, 1)
        shown.stones(2)
        button = shown.find("#strip button:nth-child(2)")
        webdriver.ActionChains(browser).click_and_hold(button).perform()
    shown.await_values()
    webdriver.ActionChains(browser).release().perform()
    shown.stones(1)


@pytest.mark.parametrize("options", [
    "--moves 1,2", "--game connect4 --moves 44444433335 --time-limit 60",
    "--game gomoku --moves h8,a1,h13,b1,c13,c1,n5,d1,f7 --time-limit 2",
    "--game qubic --moves 1,17,2,18,64,19,60 --time-limit 2"])
def test_what_it_shows_is_what_analyze_gives(page, shell, options):
    shown = page(options)
    moves = json.loads(shell(f"noughts analyze {options} --format json").stdout)["moves"]
    shown.await_values()
    texts, labels = shown.all("#boards button"), shown.all("#boards button", "ariaLabel")
    # A time limit may cut either of them short.
    both = [move for move in moves if move["value"] and texts[move["cell"] - 1] != "?"]
    assert both if "gomoku" in options or "qubic" in options else both == moves
    for move in both:
        assert texts[move["cell"] - 1] == move["value"]
        if move["value"] != "draw" and move["plies_to_end"] and " in " in labels[move["cell"] - 1]:
            assert f"in {move['plies_to_end']} move" in labels[move["cell"] - 1]


@pytest.mark.parametrize("game, moves, mistake, keeping", [
    ("tic-tac-toe", "1 5 9 3 7 4 8", "Move 4: O at 3 turned a draw into a loss", 2),
    ("connect4", "12121262", "Move 7: X at 6 turned a win into a loss", 15),
    ("gomoku", "h8 a1 i8 a2 j8 a3 k8 a4 o1 a5", "Move 9: X at o1 turned a win into a loss", 112),
    ("qubic", "1 17 2 18 3 19 64 20", "Move 7: X at 64 turned a win into a loss", 4)])
def test_a_review_shows_where_a_game_was_thrown_away(page, game, moves, mistake, keeping):
    shown = page(f"--game {game}")
    shown.paste(moves)
    shown.expect("#mistakes li", mistake + ". The game was thrown away here.")
    assert "is over" in shown.all("#status")[0] and shown.cells("line")
    shown.browser.execute_script("[...document.querySelectorAll('#strip .mistake')].pop().click()")
    shown.wait(lambda: keeping in shown.cells("best"))


@pytest.mark.parametrize("options", [
    "--moves 1,2", "--game connect4 --moves 4455", "--game gomoku --moves h8,a1,i9,a3,i8,a5",
    "--game qubic --moves 1,7,2,10,5,39"])
def test_the_proof_answers_any_defence(page, shell, options):
    shell(f"noughts prove {options} --save p")
    shown = page("--proof p")
    stones = len(shown.all("#boards .stone"))
    assert shown.cells("answer")
    shown.find("#walks button").click()
    while True:
        shown.stones(stones + 1)
        if "is over" in shown.all("#status")[0]:
            break
        assert "Try any" in shown.all("#proof-step")[0]
        shown.click((shown.cells("zone") or shown.cells("vacant"))[0])
        stones += 2
    assert shown.all("#status") == ["The game is over: X wins."] and shown.cells("line")


def test_the_proof_of_a_draw_ends_in_pairs(page, shell):
    shell("noughts prove --size 12 -k 9 --save p")
    shown = page("--proof p")
    shown.find("#walks button:last-child").click()
    shown.expect("#proof-step", "O answers a move in a numbered pair")
    numbers = shown.all("#boards .pair")
    assert len(numbers) > 50 and all(numbers.count(number) == 2 for number in numbers)


def test_the_computer_replies_and_keys_play(page, browser):
    shown = page()
    shown.choose("#player-o", "perfect")
    shown.click(1)
    shown.stones(2)
    assert shown.cells("last") == [5]
    keys = webdriver.Keys
    webdriver.ActionChains(browser).send_keys(keys.RIGHT, keys.ENTER).perform()
    shown.wait(lambda: shown.cells("stone") == [1, 2, 3, 5])
    webdriver.ActionChains(browser).send_keys("u").perform()
    shown.stones(2)
    shown.expect("#best-line", "A line of best play")
    shown.find("#best-line button:last-child").click()
    shown.expect("#status", "The game is over: it is a draw.")


def test_another_game_a_set_up_and_taking_it_away(page, shell):
    shown = page()
    shown.find("#other-game summary").click()
    shown.find("[name=size]").clear()
    shown.find("[name=size]").send_keys("3x4")
    shown.find("[name=misere]").click()
    shown.find("#play-rules").click()
    shown.expect("#status", "With perfect play, O wins in")
    shown.find("#set-up").click()
    shown.click(1, 2, 7)
    shown.choose("#mover", "O")
    shown.find("#set-up-done").click()
    shown.expect("#status", "O to move. With perfect play")
    verdict = shown.all("#status")[0].removeprefix("O to move. ")
    assert verdict in shell(shown.all("#command")[0]).stdout
    assert shown.all("#text")[0].count("X") == 3
    picture = urllib.parse.unquote(shown.all("#svg", "href")[0].partition(",")[2])
    assert len(xml.dom.minidom.parseString(picture).getElementsByTagName("path")) == 3


def test_a_files_words_stay_text(page, tmp_path):
    name = "<img src=x onerror=alert(1)>"
    (tmp_path / "games.csv").write_text(f"player,moves\n{name},1 4 2 5 3\nb,1 2 2\nc,5 1 9\n")
    shown = page("games.csv")
    shown.expect("#mistakes", "Move 2")
    shown.find("#file").send_keys(str(tmp_path / "games.csv"))
    shown.expect("#file-state", "3 games, 1 with a problem")
    assert name in shown.all("#games option")[0] and not shown.all("img")
    assert "illegal move 3" in shown.all("#games option")[1]
    shown.find("#bring summary").click()
    shown.choose("#games", "Line 4")
    shown.stones(3)
    shown.find("#file").send_keys(str(tmp_path / "games.csv"))
    shown.stones(5)
    (tmp_path / "bad").write_bytes(b"\0\1\2" * 9)
    shown.find("#file").send_keys(str(tmp_path / "bad"))
    shown.expect("#problem", "That did not work")


def test_a_bad_address_and_a_server_that_has_gone(page, browser):
    shown = page()
    browser.get(shown.server.address + "&moves=1,1")
    shown.expect("#problem", "move 2, '1', is illegal")
    shown.server.process.terminate()
    shown.server.process.wait()
    shown.click(1)
    shown.expect("#problem", "the server has gone")
