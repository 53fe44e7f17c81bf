from django.urls import path

from practice.views import course, drills, lines, themes

app_name = "practice"
urlpatterns = [
    path("practice/", drills.practice, name="practice"),
    path("practice/lines/", lines.lines, name="lines"),
    path("practice/status/", drills.status, name="practice_status"),
    path("practice/habits/", drills.choose, name="choose_habit"),
    path("practice/habits/<slug:habit>/", drills.start, name="start"),
    path("practice/themes/<slug:pattern>/", themes.theme, name="theme"),
    path("practice/lessons/<slug:habit>/", course.habit_unit, name="lesson"),
    path("practice/<int:pk>/", drills.one_drill, name="drill"),
    path("practice/pgn/", drills.download, name="practice_pgn"),
    path("course/", course.course_map, name="course"),
    path("players/<str:username>/course/", course.players_map, name="players_course"),
    path("course/placement/", course.placement, name="placement"),
    path("course/level/", course.choose_level, name="choose_level"),
    path("course/units/<slug:key>/", course.unit_page, name="unit"),
    path("course/units/<slug:key>/start/", course.start_unit, name="start_unit"),
    path("course/units/<slug:key>/next/", course.next_exercise, name="unit_next"),
    path("course/units/<slug:key>/check/", course.check, name="unit_check"),
    path("course/units/<slug:key>/<int:place>/", course.exercise_again, name="unit_exercise"),
]
