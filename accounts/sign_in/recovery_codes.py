"""A code that stands in for an email address. Every page shows it until the player says that they have it."""

import secrets
from typing import Any, NamedTuple

from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.mail.links import sends_mail
from accounts.models import RecoveryCode, User
from common.language import digits

DIGITS = 16  # and no letters, since a player may have no Latin keyboard
# In the session, the mark of the code that it may show. A phone that was signed in before does not see a new code.
DUE = "recovery_code_due"


class ShownCode(NamedTuple):
    text: str
    mark: str


def _code(seed: str) -> str:
    number = int(salted_hmac("recovery code", seed, algorithm="sha256").hexdigest(), 16)
    return f"{number % 10**DIGITS:0{DIGITS}}"


def _mark(seed: str) -> str:
    """Tells one code from another, and gives neither away."""
    return salted_hmac("recovery code's mark", seed, algorithm="sha256").hexdigest()[:16]


def renew(request: HttpRequest, account: User) -> None:
    seed = secrets.token_hex()
    RecoveryCode.objects.update_or_create(account=account, defaults={"seed": seed, "hashed": ""})
    request.session[DUE] = _mark(seed)


@receiver(user_logged_in)
def give_if_needed(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A code that is still due stays the same on another phone, since the player may have written it down."""
    if not (user.email and sends_mail()):
        RecoveryCode.objects.get_or_create(account=user, defaults={"seed": secrets.token_hex()})
    if seed := _seed_of(user):
        request.session[DUE] = _mark(seed)


def _seed_of(account: User) -> str:
    return RecoveryCode.objects.filter(account=account).values_list("seed", flat=True).first() or ""


def code_to_show(request: HttpRequest) -> ShownCode | None:
    if not isinstance(request.user, User) or not (mark := request.session.get(DUE)):
        return None
    if not (seed := _seed_of(request.user)) or _mark(seed) != mark:  # it was saved or replaced on another phone
        del request.session[DUE]
        return None
    vars(request)["shows_a_code"] = True
    code = _code(seed)
    return ShownCode(digits(" ".join(code[at : at + 4] for at in range(0, DIGITS, 4))), mark)


def note_saved(request: HttpRequest, account: User, mark: str) -> None:
    """From now on the code cannot be read back. An old page may have shown another than the one that is due."""
    if (seed := _seed_of(account)) and _mark(seed) == mark:
        RecoveryCode.objects.filter(account=account, seed=seed).update(seed="", hashed=make_password(_code(seed)))
        request.session.pop(DUE, None)


def code_of(name: str, typed: str) -> RecoveryCode | None:
    """The stored code, if that is what was typed."""
    code = "".join(str(int(char)) for char in typed if char.isdecimal())
    stored = list(RecoveryCode.objects.filter(account__in=User.objects.known_as(name)).select_related("account"))
    if not any(each.hashed for each in stored):
        make_password(code)  # so that every name takes as long
    return next((each for each in stored if _matches(code, each)), None)


def _matches(code: str, stored: RecoveryCode) -> bool:
    return constant_time_compare(code, _code(stored.seed)) if stored.seed else check_password(code, stored.hashed)


def keep_code_out_of_caches(request: HttpRequest, response: HttpResponse) -> None:
    """So that Back does not show it to the next person who has the phone."""
    if "shows_a_code" in vars(request):
        add_never_cache_headers(response)
