"""The checkout, and ways to copy it and run programs on it."""

import os
import shutil
import subprocess
from pathlib import Path

from run import ROOT, find_uv

ENV = {name: value for name, value in os.environ.items() if not name.startswith(("STATEROOM_", "GIT_DIR"))}


def output_of(*command, cwd=ROOT, env=None):
    done = subprocess.run(
        command, cwd=cwd, env=ENV | (env or {}), capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, cwd=ROOT):
    return output_of(find_uv(), *arguments, cwd=cwd, env={"UV_SYSTEM_CERTS": "1"})


def copy_checkout(folder):
    """As it is now, committed or not."""
    for name in ("src", "examples"):
        shutil.copytree(ROOT / name, Path(folder, name), ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore", "run.py", "check.py"):
        shutil.copy(ROOT / name, folder)
    return folder
