"""Runs Stateroom from this checkout: `python3 run.py [ARGS]` installs it, then does `stateroom ARGS`."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV, TOOLS = ROOT / ".venv", ROOT / ".tools"


def program(name: str, venv: Path = VENV) -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    # System certificates, because a school's network often signs all traffic with its own.
    env = {"UV_SYSTEM_CERTS": "1", **os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    env.pop("VIRTUAL_ENV", None)
    return subprocess.call([str(word) for word in command], cwd=ROOT, env=env, stdout=sys.stderr) == 0


def find_uv() -> "str | None":
    return shutil.which("uv") or shutil.which(str(program("uv", TOOLS)))


def install_uv() -> None:
    if not succeeds(sys.executable, "-m", "venv", TOOLS):
        sys.exit("This Python cannot install uv. On Debian or Ubuntu: sudo apt-get install python3-venv")
    if not succeeds(program("python", TOOLS), "-m", "pip", "install", "--quiet", "uv"):
        sys.exit("Could not install uv. The first run needs the internet.")


def install(*options: str) -> None:
    """Adds to .venv, and removes nothing. With nothing to add, it needs no network."""
    if not find_uv():
        install_uv()
    if not succeeds(find_uv(), "sync", "--inexact", *options):
        sys.exit("Could not install Stateroom. The first run needs the internet, and so does an upgrade.")


def main() -> None:
    stateroom = program("stateroom")
    if not find_uv():
        say(f"Installing uv, the package manager, into {TOOLS}")
    if stateroom.exists():
        install("--no-dev", "--quiet")
    else:
        say(f"Installing Stateroom and its libraries into {VENV}")
        install("--no-dev")
    command = [str(stateroom), *sys.argv[1:]]
    if os.name == "nt":
        # Windows has no exec. Ctrl-C reaches the server too, so this process only waits for it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(command))
    os.execv(stateroom, command)


if __name__ == "__main__":
    main()
