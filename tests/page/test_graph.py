import json
import shutil

import pytest


def graph_of(shell, options=""):
    return json.loads(shell(f"noughts graph {options} --format json").stdout)


@pytest.mark.parametrize("options, nodes, edges", [
    ("", 5478, 16167), ("--canonical", 765, 2096), ("--depth 2", 82, 81), ("--depth 0", 1, 0),
    ("XXX/OO./...", 1, 0), ("--game connect4 --depth 2", 57, 56)])
def test_it_has_every_position_and_move(shell, options, nodes, edges):
    graph = graph_of(shell, options)
    assert (len(graph["nodes"]), len(graph["edges"])) == (nodes, edges)
    assert [node["id"] for node in graph["nodes"]] == list(range(nodes))


@pytest.mark.parametrize("rules", ["", "--size 3x4 -k 3 --gravity", "--maker-breaker", "--misere"])
def test_it_agrees_with_the_list_of_positions(shell, rules):
    rows = shell(f"noughts positions {rules} --solved --format jsonl").stdout.splitlines()
    solved = {row["board"]: row for row in map(json.loads, rows)}
    whole = graph_of(shell, rules)
    assert {node["board"]: node["value"] for node in whole["nodes"]} == {
        board: row["value"] for board, row in solved.items()}
    best = graph_of(shell, rules + " --best")
    moves = [[] for _ in best["nodes"]]
    boards = [node["board"].replace("/", "") for node in best["nodes"]]
    for edge in best["edges"]:
        before, after = boards[edge["from"]], boards[edge["to"]]
        assert [i + 1 for i in range(len(before)) if before[i] != after[i]] == [edge["move"]]
        moves[edge["from"]].append(edge["move"])
    for node in best["nodes"]:
        assert sorted(moves[node["id"]]) == sorted(solved[node["board"]]["best_moves"])


def test_networkx_and_graphviz_read_it(shell, tmp_path):
    networkx = pytest.importorskip("networkx")
    if not shutil.which("gc"):
        pytest.skip("needs Graphviz")
    shell("noughts graph --format graphml > g")
    graph = networkx.read_graphml(tmp_path / "g")
    assert (len(graph), graph.number_of_edges()) == (5478, 16167)
    assert graph.nodes["0"] == {"board": ".../.../...", "status": "in progress", "value": "draw"}
    assert shell("noughts graph | gc -ne").stdout.split()[:2] == ["5478", "16167"]


def test_a_graph_that_is_too_large_is_refused_before_any_output(shell):
    for options, fits in [("--game gomoku", 2), ("--size 4 --memory 1M", 3)]:
        ran = shell(f"noughts graph {options}", [2])
        assert ran.stdout == "" and f"--depth {fits} fits" in ran.stderr
    assert "--time-limit" in shell("noughts graph --size 9 --best --time-limit 0.1", [2]).stderr
