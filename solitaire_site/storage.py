from whitenoise.storage import CompressedManifestStaticFilesStorage

_IMPORT = (
    r"""(?P<matched>import (?P<names>\{[^}]*\}) from "(?P<url>\.[^"]*)";)""",
    """import %(names)s from "%(url)s";""",
)


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names in our modules' `import` lines too, so that browsers can keep every file for good.

    Django's own switch for this also reads other packages' scripts, and fails on django-htmx's.
    """

    patterns = (*CompressedManifestStaticFilesStorage.patterns, ("js/*.js", (_IMPORT,)), ("games/*.js", (_IMPORT,)))
    max_post_process_passes = 10  # one for each level of imports
