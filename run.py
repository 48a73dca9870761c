"""Runs Stateroom from this checkout.

python3 run.py [ARGS]         installs what it lacks, then does `stateroom ARGS`
python3 run.py --add FOLDER   installs a game of your own beside it
"""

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
    say(f"Installing uv, the package manager, into {TOOLS}")
    if not succeeds(sys.executable, "-m", "venv", TOOLS):
        sys.exit("This Python cannot install uv. On Debian or Ubuntu: sudo apt-get install python3-venv")
    if not succeeds(program("python", TOOLS), "-m", "pip", "install", "--quiet", "uv"):
        sys.exit("Could not install uv. The first run needs the internet.")


def install(*options: str) -> None:
    """Adds to .venv, and removes nothing. With nothing to add, it needs no network."""
    if not find_uv():
        install_uv()
    if not program("stateroom").exists():
        say(f"Installing Stateroom into {VENV}\nThis happens once, and may take a few minutes.")
    if not succeeds(find_uv(), "sync", "--inexact", *options):
        sys.exit("Could not install Stateroom. The first run needs the internet, and so does an upgrade.")


def add(folders: "list[str]") -> None:
    """Editable, so that a change to a game's rules needs no second install."""
    if len(folders) != 1 or not (folder := Path(folders[0]).resolve()).joinpath("pyproject.toml").is_file():
        say("--add takes one folder, with a pyproject.toml in it. See docs/writing-a-game.md.")
        sys.exit(2)
    if not succeeds(find_uv(), "pip", "install", "--quiet", "--python", VENV, "--editable", folder):
        sys.exit(f"Could not install {folder}")


def main() -> None:
    install("--no-dev", "--quiet")
    stateroom, arguments = program("stateroom"), sys.argv[1:]
    if arguments[:1] == ["--add"]:
        add(arguments[1:])
        arguments = ["games"]
    command = [str(stateroom), *arguments]
    if os.name == "nt":
        # Windows has no exec. Ctrl-C reaches the server too, so this process only waits for it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        sys.exit(subprocess.call(command))
    os.execv(stateroom, command)


if __name__ == "__main__":
    main()
