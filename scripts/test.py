"""Run the linters and the tests. With arguments, run pytest alone and pass them on."""

import subprocess
import sys

from environment import PROGRAMS, PROJECT, prepare

CHECKS = (
    ("ruff", "check", "."),
    ("ruff", "format", "--check", "."),
    ("mypy",),
    ("lint-imports",),
    ("pytest", "--quiet", "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"),
)


def main():
    prepare("requirements-dev.txt")
    checks = [("pytest", *sys.argv[1:])] if sys.argv[1:] else CHECKS
    failed = [
        name for name, *arguments in checks if subprocess.call([PROGRAMS / name, *arguments], cwd=PROJECT)
    ]
    if failed:
        sys.exit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
