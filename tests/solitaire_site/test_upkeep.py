from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from solitaire_site.models import Upkeep
from solitaire_site.tasks import clear_out
from tests.players import AT_NOON, later

pytestmark = AT_NOON


def test_a_copy_that_was_put_back_by_hand_also_has_a_week():
    Upkeep(pk=1, ran_at=timezone.now(), deletes_from=timezone.now()).save()
    User.objects.create_user()

    def guests_after(days):
        with later(timedelta(days=days).total_seconds()):
            clear_out()
        return User.objects.count()

    assert [guests_after(days) for days in range(100, 108)] == [1] * 7 + [0]
