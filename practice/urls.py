from django.urls import path

from practice.views import drills, lines, themes

app_name = "practice"
urlpatterns = [
    path("practice/", drills.practice, name="practice"),
    path("practice/lines/", lines.lines, name="lines"),
    path("practice/status/", drills.status, name="practice_status"),
    path("practice/habits/", drills.choose, name="choose_habit"),
    path("practice/habits/<slug:habit>/", drills.start, name="start"),
    path("practice/themes/<slug:pattern>/", themes.theme, name="theme"),
    path("practice/lessons/<slug:habit>/", drills.lesson, name="lesson"),
    path("practice/<int:pk>/", drills.one_drill, name="drill"),
    path("practice/pgn/", drills.download, name="practice_pgn"),
]
