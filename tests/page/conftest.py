import json
import os
import shutil
import signal
import subprocess
import urllib.error
import urllib.parse
import urllib.request

import pytest


@pytest.fixture(scope="session")
def browser():
    webdriver = pytest.importorskip("selenium.webdriver")
    if not shutil.which("chromedriver"):
        pytest.skip("needs Chromium")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                 "disable-background-networking", "disable-component-update"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    with webdriver.Chrome(options=options, service=service) as driver:
        yield driver


class Explorer:
    def __init__(self, process):
        self.process = process
        self.address = process.stdout.readline().strip()
        self.root, _, self.token = self.address.partition("/?token=")
        self.port = int(self.root.rpartition(":")[2])

    def fetch(self, path, body=None, headers=None):
        request = urllib.request.Request(self.root + path, body, headers or {})
        try:
            return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
        except urllib.error.HTTPError as refusal:
            return refusal

    def ask(self, name, body=None, **params):
        query = urllib.parse.urlencode({"token": self.token, **params})
        with self.fetch(f"/api/{name}?{query}", body, {"Content-Type": "text/plain"}) as answer:
            return answer.status, json.load(answer)


@pytest.fixture
def explore(build, tmp_path):
    """Starts a server. Afterwards Ctrl-C must end it at once, with exit 0."""
    processes = []

    def start(options="", **keywords):
        words = options.split() + ([] if keywords else ["--no-open"])
        processes.append(subprocess.Popen([build / "noughts", "explore", *words], cwd=tmp_path,
                                          stdout=subprocess.PIPE, text=True, **keywords))
        return Explorer(processes[-1])

    yield start
    for process in processes:
        process.send_signal(signal.SIGINT)
    assert [process.wait(10) for process in processes] == [0] * len(processes)
