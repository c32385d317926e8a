#!/usr/bin/env python3
"""`turnpost manage`, from a checkout."""

import os
import sys
from pathlib import Path

VENV = Path(__file__).resolve().parent / ".venv"

if __name__ == "__main__":
    try:
        import django  # noqa: F401

        from turnpost.cli import main
    except ModuleNotFoundError:
        # `make` installs into .venv, and does not ask anyone to activate it.
        python = VENV / "bin" / "python"
        if not python.exists() or Path(sys.prefix).resolve() == VENV.resolve():
            sys.exit("Turnpost's dependencies are not installed. Run `make install` first.")
        os.execv(python, [str(python), *sys.argv])
    main(["manage", *sys.argv[1:]])
