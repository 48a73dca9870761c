"""Runs every check: `python3 check.py [--long] [PYTEST ARGS]`. It first installs what it lacks."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from run import ROOT, TOOLS, VENV, find_uv, install, program, say, succeeds

CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
# Browser tests spend much of their time waiting, so a worker more than the usual two cores still pays.
PARALLEL = ["--numprocesses=3", "--dist=worksteal"]
CHROMIUMS = ["chromium", "chromium-browser", "google-chrome"]


def apt_get() -> "list[str] | None":
    """The command, on a machine that has it and may run it."""
    if not shutil.which("apt-get"):
        return None
    command = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    if os.geteuid() == 0:
        return command
    return ["sudo", *command] if shutil.which("sudo") else None


def postgres_programs() -> "Path | None":
    """Their folder. Debian keeps it off PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return Path(found).resolve().parent if found else None


def has(name: str) -> bool:
    if name == "postgresql":
        return bool(postgres_programs())
    return any(map(shutil.which, CHROMIUMS if name == "chromium" else [name]))


def install_all() -> None:
    apt = apt_get()
    lacking = [name for name in ("chromium", "git", "postgresql") if not has(name)]
    if not apt and (needed := [name for name in lacking if name != "chromium"]):
        sys.exit(f"The tests need {' and '.join(needed)}. Install that, and run this again.")
    say("This installs, where they are missing:")
    if not find_uv():
        say(f"  uv, the package manager, into {TOOLS}")
    say(f"  Stateroom, its libraries and the tools that check it, into {VENV}")
    for name in lacking:
        say(f"  {name}, with {'apt-get' if apt else 'Playwright'}")

    install()
    if lacking and apt:
        succeeds(*apt, "update")
        for name in lacking:
            succeeds(*apt, "install", "--no-install-recommends", name)
    if not (has("chromium") or succeeds(program("playwright"), "install", "chromium")):
        sys.exit("Could not install Chromium. Put `chromium` on PATH, and run this again.")


def main() -> None:
    install_all()
    arguments = [word for word in sys.argv[1:] if word != "--long"]
    if "--long" in sys.argv:
        os.environ["STATEROOM_LONG_TESTS"] = "1"
    failed = []
    for name, *options in [*CHECKS, ["pytest", *PARALLEL, *arguments]]:
        title = " ".join([name, *options])
        say(f"\n$ {title}")
        if subprocess.call([str(program(name)), *options], cwd=ROOT):
            failed.append(title)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
