"""Reading the operator's settings. A bad one stops the program with one line, which never repeats a value.

django-environ only parses the URLs. Its own readers take a misspelt switch for "off" and a key that starts with $ for
another variable, and system checks would come too late: a value that cannot be read fails while the settings load.
"""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs
from django.core.mail.message import sanitize_address
from django.http.request import split_domain_port, validate_host
from environ import Env

from .secret_key import stored_secret_key

LOOPBACK = ["localhost", "127.0.0.1", "[::1]"]
_ON = Env.BOOLEAN_TRUE_STRINGS
_OFF = ("false", "f", "off", "no", "n", "none", "disable", "disabled")
_POSTGRESQL = ("postgres", "postgresql", "psql", "pgsql")
# Django takes these out of a database's options before libpq sees them.
_NOT_LIBPQS = ("pool", "assume_role", "isolation_level", "server_side_binding", "prepare_threshold")
_SECRETS = ("SECRET_KEY", "SOLITAIRE_METRICS_TOKEN")
_ESCAPING = "with any / ? # @ in the password percent-encoded"


@contextmanager
def _reading(name: str, allowed: str) -> Iterator[str]:
    """Gives the variable's text. A library's own message is dropped, since it may quote a password."""
    text = os.environ.get(name, "")
    if text.startswith("$") and name not in _SECRETS:  # it may stand for another variable
        text = os.environ.get(text.lstrip("$"), text)
    try:
        yield text
    except Exception:
        raise SystemExit(f"{name} must be {allowed}.") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def switch(name: str, default: bool = False) -> bool:
    with _reading(name, "1, true, yes or on, or else 0, false, no or off") as text:
        if not (word := text.strip().lower()):
            return default
        return word in _ON or (word not in _OFF and int(word) != 0)


def count(name: str, default: int) -> int:
    with _reading(name, f"a whole number, 0 or more (unset, it is {default})") as text:
        number = int(text) if name in os.environ else default
        _require(number >= 0)
        return number


def token(name: str) -> str:
    with _reading(name, "ASCII letters, digits and punctuation, with no spaces") as text:
        _require(re.fullmatch(r"[!-~]*", text.strip()))
        return text.strip()


def line(name: str, longest: int = 200) -> str:
    with _reading(name, f"one line of at most {longest} characters") as text:
        _require(len(text.strip()) <= longest and len(text.strip().splitlines()) <= 1)
        return text.strip().encode().decode()


def site_names() -> dict[str, str]:
    """By language. A site that is named in only one has that name in both."""
    english, nepali = line("SOLITAIRE_NAME", 30), line("SOLITAIRE_NAME_NE", 30)
    return {"en": english or nepali, "ne": nepali or english} if english or nepali else {}


def refused_words() -> list[str]:
    with _reading("SOLITAIRE_REFUSED_WORDS", "words with commas between, each with two letters or more") as text:
        words = [word.strip() for word in re.split(r"[,;\n]", text) if word.strip()]
        _require(all(len(word.strip("*._- ")) > 1 and any(map(str.isalpha, word)) for word in words))
        return words


def google() -> dict[str, Any] | None:
    """As allauth describes an OpenID provider."""
    client, secret = token("SOLITAIRE_GOOGLE_ID"), token("SOLITAIRE_GOOGLE_SECRET")
    if bool(client) != bool(secret):
        raise SystemExit("SOLITAIRE_GOOGLE_ID and SOLITAIRE_GOOGLE_SECRET must be set together.")
    with _reading("SOLITAIRE_GOOGLE_SERVER", "an OpenID provider's address with no path, on HTTPS or loopback") as text:
        server = text.strip().removesuffix("/") or "https://accounts.google.com"
        _require(re.fullmatch(r"(https://[\w.-]+|http://(127\.0\.0\.1|localhost))(:\d+)?", server))
    options = {
        "server_url": server,
        "scope": ["openid", "email"],
        "oauth_pkce_enabled": True,
        "auth_params": {"prompt": "select_account"},  # phones are shared
    }
    app = {"provider_id": "google", "name": "Google", "client_id": client, "secret": secret, "settings": options}
    return app if client else None


def backups_folder(data: Path) -> Path:
    with _reading("SOLITAIRE_BACKUPS", "a folder") as text:
        _require(not text.startswith("$"))
        return Path(text.strip() or _beside(data)).expanduser().resolve()


def _beside(data: Path) -> Path:
    """Inside is better than nowhere. Beside a container's volume, backups would go with the container."""
    beside, inside = Path(f"{data}-backups"), data / "backups"
    if inside.is_symlink() or inside.is_mount():  # the operator has put it elsewhere
        return inside
    usable = os.access(beside, os.W_OK) if beside.exists() else os.access(data.parent, os.W_OK) and not data.is_mount()
    return beside if usable else inside


def data_folder() -> Path:
    with _reading("SOLITAIRE_DATA", "a folder that this user can make, and write to with all that is in it") as text:
        _require(not text.startswith("$"))  # an unset variable must not start an empty site
        folder = Path(text or platformdirs.user_data_dir("solitaire")).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if _writes_files():
            tempfile.TemporaryFile(dir=folder).close()
            ours = [*folder.glob("solitaire.sqlite3*"), *folder.glob("cache")]
            _require(all(os.access(path, os.R_OK | os.W_OK) for path in ours))
        return folder


def _writes_files() -> bool:
    """The others can run on a read-only disk."""
    if sys.argv[1:2] in (["replay"], ["solve"]):
        return False
    return bool({"serve", "beat"} & {*sys.argv}) or not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def secret_key(folder: Path) -> str:
    with _reading("SECRET_KEY", "UTF-8 text, or else SOLITAIRE_DATA must hold or take a file `secret-key`") as text:
        # `restore` brings its own, and must leave the folder empty if it refuses.
        key = text or ("restoring" if sys.argv[1:2] == ["restore"] else stored_secret_key(folder))
        _require(key.encode())
        return key


def site_url() -> str:
    allowed = "the site's address with no path, such as https://solitaire.example, and its host in ALLOWED_HOSTS"
    with _reading("SOLITAIRE_URL", allowed) as text:
        if not text.strip():
            return ""
        url = urlsplit(text.strip())
        _require(url.scheme in ("http", "https") and url.port != 0)
        _require(url.path in ("", "/") and not url.query and not url.fragment)
        host = split_domain_port(url.netloc)[0]
        _require(host and validate_host(host, _listed_hosts() if "ALLOWED_HOSTS" in os.environ else ["*"]))
        return f"{url.scheme}://{url.netloc.lower()}"


def https(site: str) -> bool:
    secure = switch("SOLITAIRE_HTTPS", default=site.startswith("https:"))
    if site and secure != site.startswith("https:"):
        raise SystemExit("SOLITAIRE_HTTPS must be unset, or agree with the http:// or https:// of SOLITAIRE_URL.")
    return secure


def trusted_proxies(secure: bool) -> int:
    """The site speaks plain HTTP, so only a proxy can tell it that a request came by HTTPS."""
    proxies = count("TRUSTED_PROXIES", int(secure))
    if secure and not proxies:
        raise SystemExit("TRUSTED_PROXIES must be 1 or more with an https:// SOLITAIRE_URL or with SOLITAIRE_HTTPS.")
    return proxies


def _listed_hosts() -> list[str]:
    hosts = [host.strip() for host in os.environ["ALLOWED_HOSTS"].split(",") if host.strip()]
    for at, host in enumerate(hosts):
        with suppress(ValueError):
            hosts[at] = f"[{IPv6Address(host)}]"
    return hosts


def allowed_hosts(site: str, debug: bool) -> list[str]:
    if "ALLOWED_HOSTS" not in os.environ:
        return [*LOOPBACK, split_domain_port(urlsplit(site).netloc)[0]] if site else [*LOOPBACK]
    allowed = "host names with commas between and no scheme or port, such as solitaire.example,www.solitaire.example"
    with _reading("ALLOWED_HOSTS", allowed):
        listed = _listed_hosts()
        hosts = [host for host in listed if host == "*" or split_domain_port(host) == (host.lower(), "")]
        _require(hosts or (debug and not listed))  # when debugging, Django takes none to mean loopback
    if hosts != listed:  # the site works under its other names
        print(f"ALLOWED_HOSTS has an entry that matches nothing. It takes {allowed}.", file=sys.stderr)
    return hosts


def database(name: str = "DATABASE_URL") -> dict[str, Any] | None:
    allowed = f"like postgres://user:password@host:5432/name, {_ESCAPING} and only libpq's options after a ?"
    with _reading(name, allowed) as text:
        if not text:
            return None
        from psycopg.conninfo import make_conninfo  # slow to import

        _require(text.strip().partition("://")[0].lower() in _POSTGRESQL)
        config: dict[str, Any] = Env.db_url_config(text.strip())
        options = {name: value for name, value in config.get("OPTIONS", {}).items() if name not in _NOT_LIBPQS}
        make_conninfo(**options)
        _require(not config.get("OPTIONS", {}).get("pool"))  # the site keeps a pool of its own
        _require(0 < len(config["NAME"]) < 64 or "service" in options)
        return config


def redis_url() -> str:
    with _reading("REDIS_URL", f"like redis://host:6379/0 or rediss://:password@host:6379/0, {_ESCAPING}") as text:
        if not text:
            return ""
        from redis import ConnectionPool

        for server in text.strip().split(";"):
            url = urlsplit(server)
            _require(url.scheme in ("redis", "rediss") and re.fullmatch(r"/?[0-9]*", url.path))
            ConnectionPool.from_url(server).make_connection()  # checks the options, and does not connect
        return text.strip()


def mail_server() -> dict[str, Any] | None:
    allowed = f"like smtp+tls://user:password@host:587 (or smtp://, smtp+ssl://, filemail:///folder), {_ESCAPING}"
    with _reading("EMAIL_URL", allowed) as text:
        if not text:
            return None
        config: dict[str, Any] = Env.email_url_config(text.strip())
        if ".smtp." in config["EMAIL_BACKEND"]:
            _require(config["EMAIL_HOST"].encode("idna") and "@" not in "".join(urlsplit(text)[2:]))
            _require(not (config.get("EMAIL_USE_TLS") and config.get("EMAIL_USE_SSL")))
        _require(config["EMAIL_FILE_PATH"] or ".filebased." not in config["EMAIL_BACKEND"])
        return config


def mail_sender(site: str, hosts: list[str]) -> str:
    """Mail servers refuse a sender whose domain is not a full name."""
    names = [split_domain_port(urlsplit(site).netloc)[0], *(host.lower().strip(".") for host in hosts)]
    domain = next((name for name in names if re.search(r"\.[a-z][^.]*$", name)), "localhost")
    with _reading("EMAIL_FROM", "one address, such as play@example.com or Solitaire <play@example.com>") as text:
        sender = text.strip() or f"solitaire@{domain}"
        sanitize_address(sender, "utf-8")
        _require(sender.splitlines() == [sender] and ("@" in sender or " " not in sender))
        return sender
