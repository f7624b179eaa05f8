"""Celery: its broker, its queues, and when each job runs."""

import ssl

from celery.schedules import crontab

from .base import DATA, REDIS_URL, TIME_ZONE

MESSAGES_FOLDER = DATA / "messages"  # the broker, without Redis
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        # Sending fails within a second, where by default it can hang a request for half a minute.
        "max_retries": 0,
        "socket_connect_timeout": 0.7,
        "socket_timeout": 0.7,
        "queue_order_strategy": "sorted",
    }
    CELERY_WORKER_DISABLE_PREFETCH = True  # a busy worker leaves a hint for one that is free
    if REDIS_URL.startswith("rediss:"):  # Celery would otherwise take any certificate
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    CELERY_BROKER_URL = "filesystem://localhost"  # kombu warns of a URL with no host
    CELERY_BROKER_TRANSPORT = "solitaire_site.ops.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "data_folder_in": str(MESSAGES_FOLDER),
        "data_folder_out": str(MESSAGES_FOLDER),
        "polling_interval": 0.05,
    }
    CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # workers keep trying
CELERY_TASK_IGNORE_RESULT = True
CELERY_RESULT_EXPIRES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_IMPORTS = ["games.play.packed_logs", "solitaire_site.ops.backups.schedule", "solitaire_site.ops.job"]

# A worker that is given no queues takes all three, in the order of their names. The first has the scheduled jobs, which
# cannot crowd the others out (see ops/job.py). Players can ask for rewinds and reviews without end, so those come last.
CELERY_TASK_QUEUES = {name: {"exchange": name, "routing_key": name} for name in ("celery", "hints", "searches")}
CELERY_TASK_ROUTES = {
    "games.tasks.answer_hints": {"queue": "hints"},
    "games.tasks.answer_searches": {"queue": "searches"},
}

CELERY_TIMEZONE = TIME_ZONE
CELERY_BEAT_SYNC_EVERY = 1  # so that the schedule file's age shows whether beat is alive
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA / "beat-schedule")
CELERY_BEAT_SCHEDULE = {  # a number is seconds
    "roll-the-day-over": {"task": "games.tasks.prepare_days", "schedule": crontab(hour=0, minute=0)},
    "stock-up": {"task": "games.tasks.prepare_days", "schedule": 15},
    # These two are for a search whose own message was lost, or came while its solver was loading.
    "answer-hints": {"task": "games.tasks.answer_hints", "schedule": 2},
    "answer-searches": {"task": "games.tasks.answer_searches", "schedule": 5},
    "send-mail": {"task": "accounts.tasks.send_mail", "schedule": 2},
    "make-puzzles": {"task": "games.tasks.make_puzzles", "schedule": 4},
    "forget-sent-forms": {"task": "accounts.tasks.forget_sent_forms", "schedule": 300},
    # Odd periods keep the long jobs out of step with one another.
    "erase-closed-accounts": {"task": "solitaire_site.tasks.erase_closed_accounts", "schedule": 47},
    "pack-logs": {"task": "games.play.packed_logs.pack_logs", "schedule": 60},
    "count-seasons": {"task": "leaderboards.tasks.count_seasons", "schedule": 53},
    "count-days": {"task": "leaderboards.tasks.count_days", "schedule": 1811},
    "clear-out": {"task": "solitaire_site.tasks.clear_out", "schedule": crontab(hour=3, minute=30)},
    # It makes one a night, and catches up after a night that was missed.
    "back-up": {"task": "solitaire_site.ops.backups.schedule.back_up", "schedule": 293},
}
