"""Keeping files and folders from the computer's other users."""

import os
import stat
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

#: Windows' ids for the system, its administrators and a file's owner.
_TRUSTED = ("S-1-5-18", "S-1-5-32-544", "S-1-3-4")


def make_private_folder(folder: Path) -> None:
    """Make `folder` for its owner alone. One that exists is left as it is."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    try:
        folder.mkdir(0o700)
    except FileExistsError:
        return
    # Before Python 3.11.10 and 3.12.4, Windows ignores that mode. These are the rights that later ones give.
    if sys.platform == "win32":
        icacls = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe")
        rights = [f"*{who}:(OI)(CI)F" for who in _TRUSTED]
        with suppress(OSError):  # as on a FAT disk, which keeps no rights
            subprocess.run([icacls, folder, "/inheritance:r", "/grant:r", *rights], capture_output=True)


def keep_private(*files: Path) -> None:
    """Take other users' rights from those files that exist. A group that may write keeps its own."""
    for file in files if sys.platform != "win32" else ():
        with suppress(OSError):  # it is absent, another user's, or on a disk that keeps no rights
            mode = stat.S_IMODE(file.stat().st_mode)
            if mode != (private := mode & (0o770 if mode & stat.S_IWGRP else 0o700)):
                file.chmod(private)
