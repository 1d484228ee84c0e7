"""The zip files that Word and Excel write, checked before a library unpacks them."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from capgauge.errors import CapgaugeError
from capgauge.formats.file import File
from capgauge.formats.limits import MEGABYTE, PACKING_RATIO


def office_format(file: File) -> str:
    with reporting_damage(file, "zip"), zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        folders = {name.partition("/")[0] for name in archive.namelist()}
    if "word" in folders:
        return "docx"
    if "xl" in folders:
        return "xlsx"
    raise file.error("this zip file is neither .docx nor .xlsx. Unpack it, or save it as one.")


@contextmanager
def reporting_damage(file: File, kind: str) -> Iterator[None]:
    """The libraries fail on a damaged file in ways of every kind, which all mean the same."""
    try:
        yield
    except (CapgaugeError, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # a panic in a Rust library is no Exception
        raise file.error(f"this is a damaged {kind} file ({error}). Save it again.") from error


def xml_parts(file: File, most_bytes: int) -> Iterator[tuple[str, bytes]]:
    """Each part that is not a picture or the like, if together they unpack within bounds."""
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        parts = [
            part
            for part in archive.infolist()
            if part.filename.lower().endswith((".xml", ".rels")) or "/media/" not in part.filename
        ]
        limit = min(most_bytes, max(16 * MEGABYTE, PACKING_RATIO * len(file.data)))
        if sum(part.file_size for part in parts) > limit:
            raise file.error(f"it unpacks to over {limit // MEGABYTE} MB, which is not read.")
        for part in parts:
            with archive.open(part) as packed:
                content = packed.read(part.file_size)
            if b"<!ENTITY" in content:
                raise file.error("it declares XML entities, which are not read.")
            yield part.filename, content
