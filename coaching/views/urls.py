from django.urls import path

from coaching.views import game, game_list, opening_lines, personal_export, practice, tab

app_name = "coaching"
urlpatterns = [
    path("demo/", tab.demo, name="demo"),
    path("settings/export/", personal_export.export, name="export"),
    path("retry/", tab.retry_work, name="retry"),
    path("players/<str:username>/", tab.tab, name="tab"),
    path("players/<str:username>/habits/<slug:habit>/", tab.habit_page, name="habit"),
    path("players/<str:username>/games/", game_list.game_list, name="games"),
    path("practice/", practice.practice, name="practice"),
    path("practice/lines/", opening_lines.lines, name="lines"),
    path("practice/status/", practice.status, name="practice_status"),
    path("practice/habits/", practice.choose, name="choose_habit"),
    path("practice/habits/<slug:habit>/", practice.start, name="start"),
    path("practice/lessons/<slug:habit>/", practice.lesson, name="lesson"),
    path("analysis/", game.analysis, name="analysis"),
    path("practice/<int:pk>/", practice.one_drill, name="drill"),
    path("practice/pgn/", practice.download, name="practice_pgn"),
    path("games/<int:pk>/", game.game_page, name="game"),
    path("games/<int:pk>/status/", game.review_status, name="review_status"),
    path("games/<int:pk>/review/", game.full_review, name="full_review"),
    path("games/<int:pk>/correct/", game.correct, name="correct"),
    path("games/<int:pk>/pgn/", game.download, name="download"),
]
