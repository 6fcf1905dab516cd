import concurrent.futures
import json
import os
import re
import socket
import time
from pathlib import Path

import pytest


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def send(server, head):
    connection = socket.create_connection(("127.0.0.1", server.port))
    connection.sendall(f"{head}\r\nHost: 127.0.0.1:{server.port}\r\n\r\n".encode())
    return connection


def status_of(connection):
    return int(connection.makefile().readline().split()[1])


def is_idle(server):
    def ticks():
        return Path(f"/proc/{server.process.pid}/stat").read_text().split()[13:15]

    before = ticks()
    time.sleep(0.3)
    return ticks() == before


@pytest.mark.parametrize("rules, moves", [
    ("", ""), ("", "14253"), ("--game connect4", "44444433335"), ("--size 2x3x3 -k 3", "5"),
    ("--size 4x5 -k 4 --misere", "1,2"), ("--size 3x4 -k 3 --maker-breaker", "a1")])
def test_analyze_gives_what_the_command_does(explore, shell, rules, moves):
    expected = json.loads(shell(f"noughts analyze {rules} --moves '{moves}' --format json").stdout)
    assert explore(rules).ask("analyze", moves=moves) == (200, expected)


def test_a_request_may_give_other_rules_and_a_set_up(explore):
    server = explore("--moves 5")
    assert server.ask("analyze")[1]["board"] == ".../.X./..."
    assert server.ask("analyze", size="3x4", k="3", misere="1")[1]["value"] == "O wins"
    set_up = {"board": "OO./.../...", "to-move": "o", "moves": "3"}
    assert server.ask("analyze", **set_up)[1]["status"] == "O wins"


def test_it_needs_its_token_and_its_host(explore):
    server = explore()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{32}", server.address)
    for path in ["/", "/script.js", "/api/analyze", "/api/analyze?token=", "/?once=",
                 f"/?token={server.token[:-1]}", f"/?token={server.token}0", "/elsewhere"]:
        assert server.fetch(path).status == 403, path
    page = f"/?token={server.token}"
    for host in ["example.com", f"example.com:{server.port}", "127.0.0.1:1", ""]:
        assert server.fetch(page, headers={"Host": host}).status == 403
    policy = server.fetch(page).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    listening = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines()
                 if line.split()[1].endswith(f":{server.port:04X}") and line.split()[3] == "0A"]
    assert listening == [f"0100007F:{server.port:04X}"]


def test_it_reads_no_file_that_a_request_names(explore, tmp_path):
    (tmp_path / "mine").write_text("1 2 3\n")
    server = explore()
    assert server.fetch(f"/mine?token={server.token}").status == 404
    for name in ["lines", "table", "proof", "board"]:
        assert server.ask("analyze", **{name: "mine"})[0] == 400
    assert "expected random" in server.ask("move", player="proof:mine")[1]["error"]
    assert "error" in server.ask("games", b"mine")[1]


@pytest.mark.parametrize("params, cause", [
    ({"moves": "1,1"}, "move 2, '1', is illegal"), ({"board": "XXX/XXX/..."}, "too many X"),
    ({"size": "99"}, "20"), ({"misere": "0"}, "give 1"), ({"move": "1"}, "no parameter 'move'")])
def test_a_bad_position_gets_its_cause(explore, params, cause):
    status, answer = explore().ask("analyze", **params)
    assert status == 400 and cause in answer["error"]


def test_requests_have_limits_of_size(explore):
    server = explore()
    assert server.ask("games", b"1 2\n" * (1 << 20) + b"1") == (
        413, {"error": "a request may have at most 4M"})
    assert "more than 2,000 games" in server.ask("games", b"1 2\n" * 2001)[1]["error"]
    assert server.ask("analyze", moves="1" * 9000)[0] == 414
    post = f"POST /api/games?token={server.token} HTTP/1.1\r\n"
    assert status_of(send(server, post + "Content-Length: 9999999999")) == 413
    assert status_of(send(server, post + "Transfer-Encoding: chunked")) == 411


def test_searches_block_no_click_and_end_when_nobody_waits(explore):
    server = explore("--game gomoku --time-limit 1000")
    question = f"GET /api/analyze?token={server.token} HTTP/1.1"
    waiting = []
    while len(waiting) < 32:
        if len(waiting) == 8:
            assert server.ask("position", moves="h8")[1]["to_move"] == "O"
        waiting.append(send(server, question))
        assert status_of(waiting[-1]) == 200
    assert server.ask("start") == (429, {"error": "it takes at most 32 questions at once"})
    for connection in waiting:
        connection.close()
    wait_until(lambda: is_idle(server))

    with send(server, f"GET /api/move?token={server.token}&moves=a1 HTTP/1.1") as thinking:
        assert status_of(thinking) == 200 and not is_idle(server)
    wait_until(lambda: is_idle(server))


def test_eight_tabs_keep_within_the_memory(explore):
    server = explore("--memory 200M --threads 1")
    games = [{"game": "gomoku"}, {"game": "qubic"}, {"game": "connect4"}, {"size": "8"}]

    def tab(number):
        return [server.ask("values", moves=str(1 + number // 4), **games[number % 4])[0]
                for _ in range(4)]

    with concurrent.futures.ThreadPoolExecutor(8) as pool:
        assert list(pool.map(tab, range(8))) == [[200] * 4] * 8
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    assert int(re.search(r"VmHWM:\s*(\d+)", status)[1]) < 200 << 10


def test_the_browser_gets_an_address_that_works_once(explore, tmp_path):
    opener = tmp_path / "xdg-open"
    opener.write_text('#!/bin/sh\necho "$1" > part; mv part opened\n')
    opener.chmod(0o755)
    server = explore(env=dict(os.environ, PATH=f"{tmp_path}:{os.environ['PATH']}"))
    wait_until((tmp_path / "opened").exists)
    path = (tmp_path / "opened").read_text().strip().removeprefix(server.root)
    assert server.token not in path
    assert server.fetch(path).url == server.address
    assert server.fetch(path).status == 403


def test_a_port_in_use_and_a_bad_file_get_plain_messages(explore, shell):
    port = explore().port
    assert f"port {port}: it is in use" in shell(f"noughts explore --port {port}", [2]).stderr
    assert "bad.txt: " in shell("echo hello > bad.txt; noughts explore bad.txt", [2]).stderr
    assert "is not a file" in shell("noughts explore missing.txt", [2]).stderr
