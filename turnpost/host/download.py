"""Installs conda-forge packages: `python -m turnpost.host.download PREFIX SCRATCH SPEC...`."""

import asyncio
import sys
from pathlib import Path

import rattler


async def download(prefix: Path, scratch: Path, specs: list[str]) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        specs,
        gateway=rattler.Gateway(cache_dir=scratch / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=scratch / "packages", show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(download(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
    # Rattler's errors share no narrower base. Each is a chain of causes, of which the last says most.
    except Exception as error:
        sys.exit(str(error).rpartition("Caused by:")[2].strip() or repr(error))
