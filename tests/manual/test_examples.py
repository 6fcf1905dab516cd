import re
from pathlib import Path

import pytest

README = (Path(__file__).resolve().parents[2] / "README.md").read_text()


def blocks(language, text=README):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


# The other lines build or install, which tools/test.sh and tools/packages.sh do.
COMMANDS = [line.replace("tools/run.sh", "noughts") for block in blocks("sh")
            for line in block.splitlines() if line.startswith(("noughts ", "tools/run.sh "))]


@pytest.mark.parametrize("line", COMMANDS)
def test_the_readmes_commands_run(line, shell, root, tmp_path):
    (tmp_path / "tools").symlink_to(root / "tools")
    if "noughts play" in line:
        line = "seq 9 | " + line
    if "noughts bench" in line:
        line = line.replace("#", "--min-time 0.001 #")
    if "noughts explore" in line:
        line = "timeout --preserve-status 2 " + line.replace("#", "--no-open #")
    ran = shell(line, exits=[1] if "carelessly" in line else [0])
    assert ran.stdout or list(tmp_path.glob("*.html"))
    for figure in re.findall(r"\d+(?:,\d{3})+", line.partition("#")[2]):
        assert figure in ran.stdout


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/agents.md",
                                  "docs/bench.md"])
def test_the_python_examples_print_what_their_comments_say(page, shell, root, tmp_path):
    program = "".join(blocks("python", (root / page).read_text()))
    (tmp_path / "example.py").write_text(program)
    expected = re.findall(r"^print\(.*  # (.*)$", program, re.M)
    assert expected
    assert shell("python3 example.py").stdout.splitlines() == expected


def test_every_help_has_an_example_with_its_own_options(shell):
    names = re.findall(r"^  ([a-z]+)  ", shell("noughts --help").stdout, re.M)
    assert "report" in names
    for name in names:
        options, example = shell(f"noughts {name} --help").stdout.split("Example:\n")
        assert f"noughts {name}" in example
        assert all(flag in options for flag in re.findall(r" (--?[a-z-]+)", example))


def test_links_lead_somewhere(root):
    for page in [*root.glob("*.md"), *root.glob("docs/*.md")]:
        prose = re.sub(r"^```.*?^```", "", page.read_text(), flags=re.M | re.S)
        for link in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_the_citation_has_this_version(shell, root):
    version = shell("noughts --version").stdout.split()[-1]
    assert f"\nversion: {version}\n" in (root / "CITATION.cff").read_text()
