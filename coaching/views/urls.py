from django.urls import path

from coaching.views import focus, game, game_list, personal_export, progress, tab

app_name = "coaching"
urlpatterns = [
    path("demo/", tab.demo, name="demo"),
    path("settings/export/", personal_export.export, name="export"),
    path("retry/", tab.retry_work, name="retry"),
    path("players/<str:username>/", tab.tab, name="tab"),
    path("players/<str:username>/habits/<slug:habit>/", tab.habit_page, name="habit"),
    path("players/<str:username>/focus/", focus.focus_page, name="focus"),
    path("players/<str:username>/new-games/", focus.digest_page, name="digest"),
    path("players/<str:username>/progress/", progress.progress_page, name="progress"),
    path("players/<str:username>/games/", game_list.game_list, name="games"),
    path("analysis/", game.analysis, name="analysis"),
    path("games/<int:pk>/", game.game_page, name="game"),
    path("games/<int:pk>/walk/", game.walk_page, name="walk"),
    path("games/<int:pk>/status/", game.review_status, name="review_status"),
    path("games/<int:pk>/closer/", game.closer_look_status, name="closer_look_status"),
    path("games/<int:pk>/review/", game.full_review, name="full_review"),
    path("games/<int:pk>/correct/", game.correct, name="correct"),
    path("games/<int:pk>/pgn/", game.download, name="download"),
]
