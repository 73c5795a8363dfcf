"""A file's bytes as blocks of whole lines, read once, so that a pipe will do."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from importlib import import_module
from pathlib import Path
from typing import BinaryIO

from reductions.errors import DataError

FilePath = str | os.PathLike[str]

BLOCK_BYTES = 1 << 20
MAX_LINE_CHARACTERS = 20_000_000

_ADVICE = (
    "If it is text in another encoding, name that with --encoding (such as cp1252 or utf-16); "
    "if it is compressed, a workbook or Parquet, its name must end in .gz, .xlsx or .parquet"
)
_COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_FORMATS = {
    ".xlsx": "workbook",
    ".xlsm": "workbook",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".arff": "arff",
}


def format_of(path: FilePath) -> str:
    """What the file's name says that it holds, once it is unpacked."""
    name = Path(os.fspath(path).lower())
    if name.suffix in _COMPRESSIONS:
        name = name.with_suffix("")
    return _FORMATS.get(name.suffix, "text")


class TextFile:
    """A file, or standard input for `-`.

    A compressed file is unpacked as it is read. `content` is read in the file's place.
    """

    def __init__(
        self, path: FilePath, encoding: str, hashed: bool = False, content: bytes | None = None
    ) -> None:
        self._path = os.fspath(path)
        self._content = content
        self.name = "standard input" if self._path == "-" else self._path
        self._hash = import_module("hashlib").sha256() if hashed else None
        self._encoding = encoding
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise DataError(
                f"{encoding!r} is not a known encoding: try utf-8, cp1252 or utf-16"
            ) from None

    def blocks(self) -> Iterator[str]:
        """The text without its BOM. Each line, the last too, ends with a line feed."""
        decoder = io.IncrementalNewlineDecoder(
            codecs.getincrementaldecoder(self._encoding)(), translate=True
        )
        line, rest = 1, ""
        with self._open() as stream:
            while True:
                data = self._read(stream, BLOCK_BYTES)
                text = rest + self._decode(decoder, data, line)
                if line == 1:
                    text = text.lstrip("\ufeff")
                if "\0" in text:
                    line += text.count("\n", 0, text.index("\0"))
                    raise self._fault(line, f"a NUL byte, so this is a binary file. {_ADVICE}")
                if not data:
                    yield text if text.endswith("\n") else text + "\n"
                    return
                end = text.rfind("\n") + 1
                rest = text[end:]
                if len(rest) > MAX_LINE_CHARACTERS:
                    raise self._fault(line, f"longer than {MAX_LINE_CHARACTERS:,} characters")
                if end:
                    yield text[:end]
                    line += text.count("\n")

    @property
    def sha256(self) -> str | None:
        """That of the bytes read so far, if the file is `hashed`."""
        return self._hash and self._hash.hexdigest()

    def content(self) -> bytes:
        """All of the bytes."""
        with self._open() as stream:
            return self._read(stream, -1)

    def _read(self, stream: BinaryIO, size: int) -> bytes:
        try:
            data = stream.read(size)
        except MemoryError:
            raise
        except Exception as error:  # each compression has errors of its own
            raise DataError(f"{self.name}: cannot be read: {error}") from None
        if self._hash:
            self._hash.update(data)
        return data

    def _open(self) -> AbstractContextManager[BinaryIO]:
        if self._content is not None:
            return io.BytesIO(self._content)
        if self._path == "-":
            return nullcontext(sys.stdin.buffer)
        try:
            module = _COMPRESSIONS.get(Path(self._path).suffix.lower(), "io")
            stream: BinaryIO = import_module(module).open(self._path, "rb")
            return stream
        except OSError as error:
            raise DataError(f"{self.name}: {error.strerror}") from None

    def _decode(self, decoder: io.IncrementalNewlineDecoder, data: bytes, line: int) -> str:
        try:
            return decoder.decode(data, final=not data)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(self._encoding, "ignore")
            line += before.count("\n") + before.count("\r") - before.count("\r\n")
            cause = f"the byte 0x{error.object[error.start]:02x} is not {self._encoding} text"
            if b"\0" in data:
                cause += ", and the file looks binary"
        except UnicodeError as error:
            cause = f"not {self._encoding} text ({error})"
        raise self._fault(line, f"{cause}. {_ADVICE}")

    def _fault(self, line: int, cause: str) -> DataError:
        return DataError(f"{self.name}, line {line}: {cause}")
