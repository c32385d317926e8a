"""Installing Postgres and Valkey from conda-forge into a cache, once."""

import asyncio
import multiprocessing
import os
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from filelock import FileLock
from platformdirs import user_cache_path

from turnpost.host import HostError
from turnpost.host.account import is_root


def programs(postgres_version: str) -> Path:
    """The folder of the servers' programs, which are downloaded if this is their first use."""
    # Root's own cache is out of reach of `nobody`, who runs the servers.
    cache = Path("/var/cache/turnpost") if is_root() else user_cache_path("turnpost")
    prefix = cache / f"postgres-{postgres_version}"
    # A prefix cannot be moved, so it is built in place and marked when whole.
    whole = prefix / ".installed"
    if not whole.exists():
        cache.mkdir(parents=True, exist_ok=True)
        cache.chmod(0o755)
        with FileLock(cache / "install.lock"):
            if not whole.exists():
                _install(prefix, postgres_version)
                whole.touch()
    return prefix / "bin"


def _install(prefix: Path, postgres_version: str) -> None:
    click.echo(f"Downloading Postgres {postgres_version} and Valkey into {prefix} (once)...", err=True)
    shutil.rmtree(prefix, ignore_errors=True)
    specs = [f"postgresql {postgres_version}.*", "valkey-server >=8"]
    # The solver's memory and threads end with its process, instead of staying for the life of the site.
    with (
        TemporaryDirectory(dir=prefix.parent) as downloads,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere,
    ):
        problem = elsewhere.submit(_download, specs, prefix, Path(downloads)).result()
    if problem:
        raise HostError(
            f"Could not download Postgres and Valkey from conda-forge ({problem}). The first run needs the "
            "network. To use servers of your own instead, set DATABASE_URL and REDIS_URL."
        )


def _download(specs: list[str], prefix: Path, downloads: Path) -> str | None:
    """Returns what went wrong, as text: rattler's errors share no base class and do not pickle."""
    import rattler

    async def solve_and_install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            specs,
            gateway=rattler.Gateway(cache_dir=downloads / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)

    os.umask(0o022)
    try:
        asyncio.run(solve_and_install())
    except Exception as error:
        return " ".join(str(error).split()) or type(error).__name__
    return None
