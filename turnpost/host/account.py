"""The system account that the local servers run as."""

import os
import pwd
import sys
from pathlib import Path
from typing import Any

from turnpost.host import HostError


def is_root() -> bool:
    return os.geteuid() == 0


def require_a_named_user() -> None:
    """Refuses to run as a user with no name, as in some containers, since Postgres's set-up does."""
    try:
        pwd.getpwuid(os.geteuid())
    except KeyError:
        raise HostError(
            f"Postgres cannot be set up by user {os.geteuid()}, who has no name on this machine. "
            "Add that user (useradd), or set DATABASE_URL."
        ) from None


def make_server_folder(folder: Path) -> None:
    """Make a folder that only the servers' account (and root) can enter."""
    folder.mkdir(mode=0o700, exist_ok=True)
    folder.chmod(0o700)
    if is_root():
        nobody = pwd.getpwnam("nobody")
        # A folder restored from a backup is root's all the way down.
        if folder.stat().st_uid != nobody.pw_uid:
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, nobody.pw_uid, nobody.pw_gid, follow_symlinks=False)


def as_server(folder: Path) -> dict[str, Any]:
    """Popen's arguments to run a server inside its folder, with none of the site's secrets."""
    options: dict[str, Any] = {"cwd": folder, "env": {"PATH": os.defpath, "LC_ALL": "C"}}
    if is_root():
        # Postgres refuses to run as root.
        nobody = pwd.getpwnam("nobody")
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return options


def seen_from_inside(folder: Path) -> str:
    """The path by which a server that was started in `folder` can name it.

    `nobody` cannot walk down through a private parent such as /root. But Popen enters the folder before it
    gives up root, and this link leads straight there, so no parent has to be opened up.
    """
    return "/proc/self/cwd" if is_root() and sys.platform == "linux" else str(folder)
