from datetime import timedelta

from django.db import models
from django.http import HttpResponse, HttpResponseRedirect
from django.utils import timezone

ANSWER_KEPT = timedelta(minutes=10)
LONGEST_RUN = timedelta(minutes=1)  # a request that has given no answer by now died with its process


class SentFormManager(models.Manager["SentForm"]):
    def claim(self, fingerprint: str) -> tuple["SentForm", bool]:
        """The form's row, and whether this request is the one to act. The primary key settles a tie."""
        sent, created = self.get_or_create(pk=fingerprint)
        if sent.age > (ANSWER_KEPT if sent.status else LONGEST_RUN):
            self.filter(pk=fingerprint, sent_at=sent.sent_at).delete()
            return self.get_or_create(pk=fingerprint)
        return sent, created

    def forget_old(self) -> None:
        self.filter(sent_at__lt=timezone.now() - ANSWER_KEPT).delete()


class SentForm(models.Model):
    """A form that is being acted on or, once it has a status, the redirect that answered it."""

    fingerprint = models.CharField(primary_key=True, max_length=64)
    sent_at = models.DateTimeField(default=timezone.now)
    status = models.PositiveSmallIntegerField(null=True)
    location = models.TextField(default="")
    cookies = models.JSONField(default=list)

    objects = SentFormManager()

    class Meta:
        app_label = "accounts"  # whose migrations keep its table

    def __str__(self) -> str:
        return self.fingerprint

    @property
    def age(self) -> timedelta:
        return timezone.now() - self.sent_at

    def keep(self, redirect: HttpResponse) -> None:
        self.status, self.location = redirect.status_code, redirect["Location"]
        self.cookies = [cookie.OutputString() for cookie in redirect.cookies.values()]
        self.save()

    def answer(self) -> HttpResponse:
        response = HttpResponseRedirect(self.location, status=self.status, headers={"Cache-Control": "no-store"})
        for cookie in self.cookies:
            response.cookies.load(cookie)
        return response
