"""Celery: its broker, its queues, and when each job runs."""

import ssl

from celery.schedules import crontab

from .base import DATA, REDIS_URL, TIME_ZONE

CELERY_BROKER_URL = REDIS_URL or "memory://"
if REDIS_URL.startswith("rediss:"):  # Celery would otherwise take any certificate
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
# Sending fails within a second, where by default it can hang a request for half a minute. Workers keep trying.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, "socket_connect_timeout": 0.7, "socket_timeout": 0.7}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SYNC_EVERY = 1  # so that the schedule file's age shows whether beat is alive
CELERY_TIMEZONE = TIME_ZONE
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_IMPORTS = ["games.play.packed_logs", "solitaire_site.ops.backups.schedule"]
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA / "beat-schedule")
CELERY_BEAT_SCHEDULE = {
    "roll-the-day-over": {"task": "games.tasks.prepare_days", "schedule": crontab(hour=0, minute=0)},
    "stock-up": {"task": "games.tasks.prepare_days", "schedule": 15, "options": {"expires": 15}},
    # For a search whose own message was lost.
    "answer-searches": {"task": "games.tasks.answer_searches", "schedule": 5, "options": {"expires": 5}},
    "forget-sent-forms": {"task": "accounts.tasks.forget_sent_forms", "schedule": 300, "options": {"expires": 300}},
    # Out of step with packing, which needs the same lane.
    "erase-closed-accounts": {
        "task": "solitaire_site.tasks.erase_closed_accounts",
        "schedule": 47,
        "options": {"expires": 60},
    },
    "pack-logs": {"task": "games.play.packed_logs.pack_logs", "schedule": 60, "options": {"expires": 60}},
    "make-puzzles": {"task": "games.tasks.make_puzzles", "schedule": 4, "options": {"expires": 4}},
    "clear-out": {"task": "solitaire_site.tasks.clear_out", "schedule": crontab(hour=3, minute=30)},
    "count-seasons": {"task": "leaderboards.tasks.count_seasons", "schedule": 53, "options": {"expires": 60}},
    "count-days": {"task": "leaderboards.tasks.count_days", "schedule": 1811, "options": {"expires": 1800}},
    # It makes one a night, and catches up after a night that was missed.
    "back-up": {"task": "solitaire_site.ops.backups.schedule.back_up", "schedule": 293, "options": {"expires": 300}},
}
if not REDIS_URL:  # a Celery worker starts its own sender
    CELERY_BEAT_SCHEDULE["send-mail"] = {"task": "accounts.tasks.send_mail", "schedule": 60}
