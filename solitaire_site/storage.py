import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import brotli
from django.core.files.storage import Storage
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

_IMPORT = (
    r"""(?P<matched>import (?P<names>\{[^}]*\}) from "(?P<url>\.[^"]*)";)""",
    """import %(names)s from "%(url)s";""",
)
_NOT_FOR_PLAYERS = re.compile(r"admin/|django_htmx/(?!htmx-2\.min\.js)")
_DECOMPRESS = {".br": brotli.decompress, ".gz": gzip.decompress}


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names in our modules' `import` lines too, so that browsers can keep every file for good.

    Django's own switch for this also reads other packages' scripts, and fails on django-htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)), ("games/*.js", (_IMPORT,)))
    max_post_process_passes = 10  # one for each level of imports

    def load_manifest(self) -> tuple[dict[str, str], str]:
        """One that a killed start has cut short is written afresh, like one that is missing."""
        try:
            manifest: tuple[dict[str, str], str] = super().load_manifest()
        except ValueError:
            return {}, ""
        return manifest

    def post_process(self, paths: dict[str, tuple[Storage, str]], dry_run: bool = False, **options: Any) -> Any:
        """Django takes any copy that exists to be whole."""
        for name, (source, path) in () if dry_run else paths.items():
            with source.open(path) as original:
                content, copies = original.read(), [name, self.hashed_name(name, original)]
            for copy in map(Path, map(self.path, copies)):
                if copy.exists() and copy.read_bytes() != content:
                    copy.write_bytes(content)
        return super().post_process(paths, dry_run=dry_run, **options)

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Brotli takes seconds for a megabyte and every start waits for it, so it is kept for what players download."""
        for_players = {hashed for name, hashed in self.hashed_files.items() if not _NOT_FOR_PLAYERS.match(name)}

        def compress(name: str) -> list[tuple[str, str]]:
            compressor = Compressor(use_brotli=name in for_players, quiet=True)
            path, suffixes = self.path(name), [".br", ".gz"] if compressor.use_brotli else [".gz"]
            if not compressor.should_compress(name) or all(_has_copy(path, suffix) for suffix in suffixes):
                return []
            return [(name, name + Path(copy).suffix) for copy in compressor.compress(path)]

        with ThreadPoolExecutor() as threads:
            for copies in threads.map(compress, paths):
                yield from copies


def _has_copy(path: str, suffix: str) -> bool:
    """Judged by content, since Django writes scripts afresh each time and a killed start can leave half a copy."""
    try:
        return bool(_DECOMPRESS[suffix](Path(path + suffix).read_bytes()) == Path(path).read_bytes())
    except (OSError, EOFError, zlib.error, brotli.error):
        return False
