"""Static files as they are served: our own without comments or layout, and all of them hashed and compressed."""

import gzip
import re
import zlib
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import brotli
import rcssmin
import rjsmin
from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import InMemoryStorage, Storage
from whitenoise.compress import Compressor
from whitenoise.storage import CompressedManifestStaticFilesStorage

_IMPORT = (
    r"""(?P<matched>import ?(?P<names>\{[^}]*\}) ?from ?"(?P<url>\.[^"]*)";)""",
    """import %(names)s from "%(url)s";""",
)
_NOT_FOR_PLAYERS = re.compile(r"admin/|django_htmx/(?!htmx-2\.min\.js)")
_DECOMPRESS = {".br": brotli.decompress, ".gz": gzip.decompress}
# These do not parse, and rjsmin can spoil a template inside a template. A test compares each copy with its source.
_MINIFY = {".js": rjsmin.jsmin, ".css": rcssmin.cssmin}


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names in our modules' `import` lines too, so that browsers can keep every file for good.

    Django's own switch for this also reads other packages' scripts, and fails on django-htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)), ("games/*.js", (_IMPORT,)))
    max_post_process_passes = 15  # one for each level of imports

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
        return super().post_process(paths | dict(_lean_copies(paths)), dry_run=dry_run, **options)

    def compress_files(self, paths: Iterable[str]) -> Iterator[tuple[str, str]]:
        """Brotli takes seconds for a megabyte and every start waits for it, so it is kept for what players download."""
        for_players = {hashed for name, hashed in self.hashed_files.items() if not _NOT_FOR_PLAYERS.match(name)}

        def compress(name: str) -> list[tuple[str, str]]:
            compressor = Compressor(use_brotli=name in for_players, quiet=True)
            if not compressor.should_compress(name) or _is_compressed(path := self.path(name), compressor):
                return []
            return [(name, name + Path(copy).suffix) for copy in compressor.compress(path)]

        with ThreadPoolExecutor() as threads:
            for copies in threads.map(compress, paths):
                yield from copies


def _is_compressed(path: str, compressor: Compressor) -> bool:
    if compressor.use_brotli and not _has_copy(path, ".br"):
        return False
    if _has_copy(path, ".gz"):
        return True
    content = Path(path).read_bytes()  # a very short one gains from Brotli alone
    return not compressor.is_compressed_effectively("Gzip", path, len(content), compressor.compress_gzip(content))


def _has_copy(path: str, suffix: str) -> bool:
    """Judged by content, since Django writes scripts afresh each time and a killed start can leave half a copy."""
    try:
        return bool(_DECOMPRESS[suffix](Path(path + suffix).read_bytes()) == Path(path).read_bytes())
    except (OSError, EOFError, zlib.error, brotli.error):
        return False


def _lean_copies(paths: dict[str, tuple[Storage, str]]) -> Iterator[tuple[str, tuple[Storage, str]]]:
    """What Django is to hash in place of our own scripts and style sheets."""
    ours = {Path(str(each[1] if isinstance(each, tuple) else each)) for each in settings.STATICFILES_DIRS}
    copies = InMemoryStorage()
    for name, (source, path) in paths.items():
        minify = _MINIFY.get(Path(name).suffix)
        if minify and ours.intersection(Path(source.path(path)).parents):
            # Under its full name, which `patterns` go by: a game's own folder calls its script just table.js.
            copies.save(name, ContentFile(minify(Path(source.path(path)).read_bytes())))
            yield name, (copies, name)
