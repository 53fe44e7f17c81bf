from django.urls import path

from practice.api import course, drills, lines, themes, trials

app_name = "practice_api"
urlpatterns = [
    path("me/lines/next/", lines.NextLineView.as_view(), name="next_line"),
    path("me/lines/<int:pk>/answer/", lines.LineAnswerView.as_view(), name="line_answer"),
    path("practice/", drills.PracticeView.as_view(), name="practice"),
    path("practice/pgn/", drills.PracticePgn.as_view(), name="practice_pgn"),
    path("practice/themes/", themes.ThemesView.as_view(), name="themes"),
    path("practice/themes/<slug:pattern>/", themes.ThemeView.as_view(), name="theme"),
    path("course/", course.CourseView.as_view(), name="course"),
    path("course/units/<slug:key>/", course.UnitView.as_view(), name="unit"),
    path("drills/<int:pk>/", drills.DrillView.as_view(), name="drill"),
    path("drills/<int:pk>/clock/", drills.ClockView.as_view(), name="clock"),
    path("drills/<int:pk>/threat/", drills.ThreatView.as_view(), name="threat"),
    path("drills/<int:pk>/hint/", drills.HintView.as_view(), name="hint"),
    path("drills/<int:pk>/answer/", drills.AnswerView.as_view(), name="answer"),
    path("trials/", trials.TrialsView.as_view(), name="trials"),
    path("trials/<uuid:key>/", trials.TrialView.as_view(), name="trial"),
]
