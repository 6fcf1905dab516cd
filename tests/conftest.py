import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("NOUGHTS_BUILD", ROOT / "build"))
sys.path.insert(0, str(BUILD / "python"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def build():
    return BUILD


@pytest.fixture
def shell(tmp_path):
    """Runs a line of bash in an empty folder, with this build's command and module."""
    environment = dict(os.environ, PYTHONPATH=str(BUILD / "python"),
                       PATH=f"{BUILD}:{Path(sys.executable).parent}:{os.environ['PATH']}")

    def run(line, exits=(0,)):
        ran = subprocess.run(["bash", "-eo", "pipefail", "-c", line], cwd=tmp_path, env=environment,
                             stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert ran.returncode in exits, f"{line}\n{ran.stdout}{ran.stderr}"
        return ran

    return run
