"""Installing Postgres and Valkey from conda-forge into a cache, once."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from filelock import FileLock
from platformdirs import user_cache_path

from turnpost.host import HostError
from turnpost.host.account import is_root
from turnpost.host.child import Child, python_module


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
    with TemporaryDirectory(dir=prefix.parent) as scratch:
        log = Path(scratch, "log")
        # In a child, so that the solver's memory and threads do not stay for the life of the site.
        command = python_module("turnpost.host.download", str(prefix), scratch, *specs)
        with Child("The download", command, log, umask=0o022) as download:
            if download.wait():
                raise HostError(
                    f"Could not download Postgres and Valkey from conda-forge ({log.read_text().strip()}). "
                    "The first run needs the network. To use servers of your own, set DATABASE_URL and "
                    "REDIS_URL."
                )
