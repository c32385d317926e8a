"""What we are measured against, each in a locked environment of its own: the peers, and an earlier commit."""

import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
KEPT = ROOT / ".bench"
EARLIER_COMMIT = "6d1abd8"
UV = Path(sys.executable).with_name("uv")


@dataclass(frozen=True)
class Install:
    source: Path
    programs: Path

    @property
    def python(self) -> Path:
        return self.programs / "python"


OURS = Install(ROOT, Path(sys.executable).parent)
PEERS = Install(ROOT, KEPT / "peers" / "bin")
EARLIER = Install(KEPT / EARLIER_COMMIT, KEPT / EARLIER_COMMIT / ".venv" / "bin")


def install_peers() -> None:
    _install(PEERS, ROOT / "benchmarks" / "peers" / "requirements.lock")


def install_earlier() -> None:
    if not EARLIER.source.exists():
        archive = subprocess.run(["git", "archive", EARLIER_COMMIT], cwd=ROOT, capture_output=True)
        if archive.returncode:
            raise RuntimeError(f"Commit {EARLIER_COMMIT} is not in this clone. Try `git fetch --unshallow`.")
        draft = EARLIER.source.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", draft], input=archive.stdout, check=True)
        draft.rename(EARLIER.source)
    _install(EARLIER, EARLIER.source / "requirements.lock", "--editable", str(EARLIER.source))


def _install(install: Install, lock: Path, *more: str) -> None:
    environment = install.programs.parent
    installed = environment / "installed.lock"
    if installed.exists() and installed.read_text() == lock.read_text():
        return
    subprocess.run([UV, "venv", "--quiet", "--clear", "--python", sys.executable, environment], check=True)
    subprocess.run(
        [UV, "pip", "install", "--quiet", "--python", install.python, "--requirement", lock, *more],
        check=True,
    )
    shutil.copy(lock, installed)
