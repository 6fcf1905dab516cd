import base64
import json
import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
pytestmark = pytest.mark.skipif(not shutil.which("chromedriver"), reason="needs Chromium")

CUT_OFF = """return [...document.querySelectorAll('.board, .scroll')]
    .filter((each) => each.scrollWidth > each.clientWidth).length"""


@pytest.fixture
def page(browser, shell, tmp_path):
    """Opens a game's page. Afterwards it must have logged nothing, and fetched only itself."""
    address = (tmp_path / "page.html").as_uri()

    def open_page(options="", width=1200):
        shell(f"noughts report {options} --out page.html")
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        browser.get("about:blank")
        browser.get_log("performance")
        browser.get(address)
        return lambda selector: browser.find_elements("css selector", selector)

    yield open_page
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    assert {event["params"]["request"]["url"] for event in events
            if event["method"] == "Network.requestWillBeSent"} - {"data:,"} == {address}


def texts(elements):
    return [" ".join(element.text.split()) for element in elements]


def test_it_opens_with_the_answer(page):
    find = page()
    assert texts(find("#answer dt + dd")) == ["5,478", "255,168", "A draw"]
    assert texts(find(".odds p")) == ["X wins 58.49% draw 12.70% O wins 28.81%", "draw 100%"]
    assert texts(find("#command")) == ["noughts report --size 3x3 -k 3 --out page.html"]
    assert len(find(".chart")) == 5
    assert len(find(".heat figure")) == 8


def test_clicks_play_a_game(page):
    find = page()
    cells = find("#explorer .board button")
    cells[0].click()
    assert texts(cells) == ["X"] + ["X wins"] * 3 + ["draw"] + ["X wins"] * 4
    for cell in (3, 1, 4, 2):
        cells[cell].click()
    assert texts(find("[role=status]")) == ["The game is over: X wins."]
    assert find("#explorer .line") == cells[:3]
    cells[8].click()
    assert cells[8].text == "" and cells[8].value_of_css_property("box-shadow") != "none"
    find("#undo")[0].click()
    assert texts(cells[2:3] + cells[8:]) == ["X wins", "O wins"]


def test_a_stone_falls(page):
    find = page("--gravity")
    assert texts(find("#answer dt + dd")) == ["694", "1,310", "A draw"]
    cells = find("#explorer .board button")
    for cell in (6, 3, 7, 4, 8):
        assert texts(cells[cell:cell + 1]) != [""]
        cells[cell].click()
    assert find("#explorer .line") == cells[6:]


@pytest.mark.parametrize("options", ["--size 2x2x3 -k 3", "--shape XX/X.", "--wrap",
                                     "--size 3x4 -k 2 --exact"])
def test_other_rules_fit_a_phone(page, browser, options):
    find = page(options, width=360)
    find("#explorer .board button")[0].click()
    assert texts(find("#explorer .board button"))[0] == "X"
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360


def test_large_counts_stay_exact(page, browser, shell):
    find = page("--size 3x7 -k 4")
    last = json.loads(shell("noughts census --size 3x7 -k 4 --format json").stdout)["plies"][-1]
    assert int(last["games_x"]) > 2**53
    chart = find("#games .chart")[0]
    browser.execute_script("arguments[0].scrollIntoView()", chart)
    webdriver.ActionChains(browser).move_to_element_with_offset(
        chart, chart.size["width"] // 2 - 10, 0).perform()
    assert f"X wins {int(last['games_x']):,}" in texts(find("#games .tip"))[0]
    assert "log scale" in find("#positions")[0].text
    assert not find("#explorer")[0].is_displayed()
    assert "up to 12 cells" in find("main > .left-out")[0].text

    link = find(".csv")[0].get_attribute("href")
    assert base64.b64decode(link.split(",")[1]).decode() == shell(
        "noughts solve --size 3x7 -k 4 --format csv").stdout


@pytest.mark.parametrize("game", ["--size 1", "--size 1x12 -k 3", "--size 3x4 -k 3 --misere",
                                  "--size 1x20 -k 2", "--size 4x5 -k 4"])
def test_it_fits_a_phone(page, browser, game):
    find = page(game, width=360)
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert len(find(".chart .marker")) >= 6
    assert browser.execute_script(CUT_OFF) == 0
    assert browser.execute_script(
        "return getComputedStyle(document.querySelector('td'), '::before').content") == '"outcome"'


@pytest.mark.parametrize("game", ["--size 2x9 -k 3", "--size 1x20 -k 3"])
@pytest.mark.parametrize("media", ["screen", "print"])
def test_wide_boards_are_whole(page, browser, game, media):
    find = page(game, width=700)
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media})
    right = max(cell.rect["x"] + cell.rect["width"] for cell in find("#openings .board > *"))
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
    assert right <= 700


def test_random_play_is_exact_and_lines_are_named_by_their_cells(page):
    find = page("--size 3x4 -k 3")
    assert "row, cells 10 to 12" in " ".join(texts(find(".heat figcaption")))
    find = page()
    # 1,440 games of 5 moves, among the 9 * 8 * 7 * 6 * 5 ways to start.
    assert "2/21" in texts(find("[aria-label='Random play, by length'] tbody tr"))[0]


def test_keys_play_a_game(page, browser):
    find = page()
    cells = find("#explorer .board button")
    cells[0].click()
    keys = webdriver.Keys
    webdriver.ActionChains(browser).send_keys(keys.DOWN, keys.RIGHT, keys.ENTER).perform()
    assert cells[4].text == "O" and browser.switch_to.active_element == cells[4]
    find("#restart")[0].send_keys(keys.ENTER)
    assert browser.switch_to.active_element == cells[4]


def test_keys_read_a_chart_and_a_resize_keeps_the_place(page, browser):
    find = page()
    assert "arrow keys" in find(".keys")[0].text
    browser.execute_script("arguments[0].focus(); arguments[0].scrollIntoView()", find(".chart")[0])
    webdriver.ActionChains(browser).send_keys(*[webdriver.Keys.RIGHT] * 6).perform()
    browser.execute_script("dispatchEvent(new Event('resize'))")
    assert browser.switch_to.active_element == find(".chart")[0]
    assert texts(find("#positions .tip")) == ["ply: 5 in progress 1,140 X wins 120 all 1,260"]
    assert browser.execute_script(
        "return document.querySelector('.tip').getBoundingClientRect().top") >= 0


def test_escape_closes_a_tooltip(page, browser):
    find = page()
    browser.execute_script("arguments[0].focus()", find(".chart")[0])
    webdriver.ActionChains(browser).send_keys(webdriver.Keys.RIGHT).perform()
    assert find("#positions .tip")[0].is_displayed()
    webdriver.ActionChains(browser).send_keys(webdriver.Keys.ESCAPE).perform()
    assert not find("#positions .tip")[0].is_displayed()


def test_under_gravity_one_click_on_an_empty_cell_is_one_move(page, browser):
    find = page("--gravity")
    cells = find("#explorer .board button")
    browser.execute_script("arguments[0].scrollIntoView()", find("#explorer")[0])
    webdriver.ActionChains(browser).double_click(cells[0]).perform()
    cells[6].click()
    assert len(find("#explorer .stone")) == 1
    assert "each column" in find("#openings")[0].text
    assert "cell" not in find("#explorer")[0].text + cells[0].get_attribute("aria-label")


def test_layers_have_labels(page):
    find = page("--size 2x2x3 -k 3")
    for part in "#explorer", "#openings":
        assert texts(find(part + " .layer")) == ["Layer 1", "Layer 2"]


def test_boards_and_bars_show_in_forced_colours(page, browser):
    find = page()
    forced = [{"name": "forced-colors", "value": "active"}]
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": forced})
    drawn = find("#openings .board > div, #explorer .board button, .heat div > *, .odds i")
    borders = {each.value_of_css_property("border-top-width") for each in drawn}
    bars = {each.value_of_css_property("background-color") for each in find(".odds i")}
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": []})
    assert borders == {"1px"} and len(bars) == 3


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler")
@pytest.mark.parametrize("width", [700, 1200, 1900])
def test_it_prints_to_its_end(page, browser, shell, tmp_path, width):
    page("--size 3x4 -k 3", width=width)
    printed = browser.execute_cdp_cmd("Page.printToPDF", {})["data"]
    (tmp_path / "page.pdf").write_bytes(base64.b64decode(printed))
    text = " ".join(shell("pdftotext page.pdf -").stdout.split())
    assert "Games by the line that ends them" in text and "noughts report --size 3x4" in text


def test_the_charts_figures_are_in_csv_that_a_spreadsheet_reads(page):
    find = page()
    files = [base64.b64decode(link.get_attribute("href").split(",")[1]).decode()
             for link in find(".csv")]
    assert "moves to the end,positions,X wins,O wins\n1,2358,1498,860\n" in "".join(files)
    assert "X wins,626,91,131184,0.584920634920635,737,1260\n" in files[1]
    assert "/" not in "".join(files)
