"""Packing a built game, and the checksums of a folder of them."""

import hashlib
import tarfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from replay.outputs import writing

SUMS = "SHA256SUMS"


def pack_up(folder: Path, archive: Path) -> None:
    """The archive unpacks to a folder of the same name as `folder`."""
    paths = {path: path.relative_to(folder.parent).as_posix() for path in sorted(folder.rglob("*"))}
    with writing(archive) as scratch:
        if archive.suffix == ".zip":
            with ZipFile(scratch, "w", ZIP_DEFLATED) as zipped:
                for path, name in paths.items():
                    zipped.write(path, name)
        else:
            with tarfile.open(scratch, "w:gz", compresslevel=6) as tarred:
                for path, name in paths.items():
                    tarred.add(path, name, recursive=False, filter=_anonymous)


def _anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def add_checksum(archive: Path) -> str:
    """In the form that `sha256sum --check` reads. Lines of other files still there are kept."""
    with archive.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    sums = archive.with_name(SUMS)
    before = sums.read_text("utf-8", "replace").splitlines() if sums.is_file() else []
    listed = {line[66:]: line[:64] for line in before if (archive.parent / line[66:]).is_file()}
    listed[archive.name] = checksum
    with writing(sums) as scratch:
        scratch.write_bytes("".join(f"{listed[x]}  {x}\n" for x in sorted(listed)).encode())
    return checksum
