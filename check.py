"""Runs every check: `python3 check.py [--long] [PYTEST ARGS]`. It first installs what it lacks."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from run import ROOT, install, program, say, succeeds

CHECKS = [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]
# Browser tests spend much of their time waiting, so a worker more than the usual two cores still pays.
PARALLEL = ["--numprocesses=3", "--dist=worksteal"]
# The headless shell has no tabs or toolbars to draw, and takes a third of the time of a whole browser.
HEADLESS_SHELL = "chromium-headless-shell"
CHROMIUMS = [HEADLESS_SHELL, "chromium", "chromium-browser", "google-chrome"]
PACKAGES = [HEADLESS_SHELL, "git", "postgresql", "nginx-light", "openssl", "systemd"]
PROGRAMS = {"nginx-light": ["nginx", "/usr/sbin/nginx"], "systemd": ["systemd-analyze"]}


def find_chromium() -> "str | None":
    """With none, Playwright uses its own."""
    return next(filter(None, map(shutil.which, CHROMIUMS)), None)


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


def has(package: str) -> bool:
    if package == "postgresql":
        return bool(postgres_programs())
    return any(map(shutil.which, PROGRAMS.get(package, [package])))


def install_packages(apt: "list[str]", packages: "list[str]") -> None:
    say(f"Installing {', '.join(packages)}, with apt-get")
    succeeds(*apt, "update")
    for package in packages:  # one by one, as another system may lack one
        succeeds(*apt, "install", "--no-install-recommends", package)


def failures(*commands: "list[str]") -> "list[str]":
    failed = []
    for name, *options in commands:
        title = " ".join([name, *options])
        say(f"\n$ {title}")
        if subprocess.call([str(program(name)), *options], cwd=ROOT):
            failed.append(title)
    return failed


def main() -> None:
    arguments = [word for word in sys.argv[1:] if word != "--long"]
    if "--long" in sys.argv:
        os.environ["STATEROOM_LONG_TESTS"] = "1"
    apt, lacking = apt_get(), [package for package in PACKAGES if not has(package)]
    if not apt and (needed := [package for package in lacking if package != HEADLESS_SHELL]):
        sys.exit(f"The tests need {' and '.join(needed)}. Install that, and run this again.")
    with ThreadPoolExecutor() as meanwhile:
        if apt and lacking:
            meanwhile.submit(install_packages, apt, lacking)
        install()
        failed = failures(*CHECKS)
    if not find_chromium():
        say("Installing Chromium, with Playwright")
        if not succeeds(program("playwright"), "install", "--only-shell", "chromium"):
            sys.exit("Could not install Chromium. Put `chromium` on PATH, and run this again.")
    if failed := failed + failures(["pytest", *PARALLEL, *arguments]):
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
