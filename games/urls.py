from django.urls import path

from .offline import views as offline
from .review import views as review
from .review.puzzles import views as mistakes
from .views import converters, pages, play, table, tips  # noqa: F401 (registers them)

# These have Nepali addresses too.
public_pages = [
    path("", pages.home, name="home"),
    path("games/<game:game>/", pages.game_page, name="game"),
    path("games/<game:game>/rules/", pages.rules, name="rules"),
]
urlpatterns = [
    path("table/<uuid:pk>/act/", table.act),
    path("table/<uuid:pk>/", table.show, name="table"),
    path("table/<uuid:pk>/earlier/", table.earlier),
    path("table/<uuid:pk>/later/", table.later),
    path("table/<uuid:pk>/hint/", table.hint),
    path("table/<uuid:pk>/rewind/", table.rewind),
    path("table/<uuid:pk>/review/", review.review, name="review"),
    path("table/<uuid:pk>/review/try/", review.try_from, name="try-from"),
    path("table/<uuid:pk>/undo-card/", table.undo_card_move),
    path("table/<uuid:pk>/tip/", tips.answer_tip),
    path("table/<uuid:pk>/restart/", table.restart),
    path("table/<uuid:pk>/give-up/", table.give_up),
    path("table/<uuid:pk>/pause/", table.pause),
    path("table/<uuid:pk>/resume/", table.resume),
    path("table/<uuid:pk>/leave/", table.leave),
    path("table/<uuid:pk>/return/", table.come_back),
    path("table/<uuid:pk>/again/", play.again),
    path("me/mistakes/", mistakes.mistakes, name="mistakes"),
    path("me/mistakes/<int:number>/", mistakes.puzzle, name="puzzle"),
    path("me/offline/", offline.choose, name="offline-deals"),
    path("me/offline/deals/", offline.deals),
    path("me/offline/progress/", offline.progress),
    path("me/offline/news/", offline.news),
    *public_pages,
    path("games/<game:game>/setting/", pages.choose_setting, name="setting"),
    path("play/<variant:variant>/today/", play.todays_deal, name="play-today"),
    path("play/<variant:variant>/new/", play.new_deal, name="play-new"),
    path("play/<variant:variant>/<day:day>/", play.days_deal, name="play-day"),
]
