from django.urls import path

from teaching.views import assignments, dashboard, lesson_log, lessons, live, notes, saved_lines, tournaments

app_name = "teaching"
urlpatterns = [
    path("students/", dashboard.dashboard, name="dashboard"),
    path("students/csv/", dashboard.spreadsheet, name="spreadsheet"),
    path("students/projector/", dashboard.projector, name="projector"),
    path("players/<str:username>/report/", dashboard.report, name="report"),
    path("assignments/", assignments.assignment_list, name="assignments"),
    path("assignments/new/", assignments.new_assignment, name="new_assignment"),
    path("assignments/<int:pk>/", assignments.assignment_page, name="assignment"),
    path("homework/<int:pk>/", assignments.do_homework, name="homework"),
    path("games/<int:pk>/notes/", notes.write, name="write_note"),
    path("notes/<int:pk>/", notes.thread_page, name="note"),
    path("drills/<int:pk>/ask/", notes.newest_answer, name="newest_answer"),
    path("notes/<int:pk>/delete/", notes.remove, name="remove_note"),
    path("notes/<int:pk>/reply/", notes.reply, name="reply"),
    path("notes/<int:pk>/read/", notes.read, name="read_note"),
    path("answers/<int:pk>/", notes.answer_page, name="answer"),
    path("players/<str:username>/log/", lesson_log.log_page, name="log"),
    path("log/<int:pk>/delete/", lesson_log.remove_entry, name="remove_entry"),
    path("saved-lines/<int:pk>/", saved_lines.lines_page, name="saved_lines"),
    path("lessons/", lessons.lesson_list, name="lessons"),
    path("lessons/draft/", lessons.draft, name="draft"),
    path("lessons/<int:pk>/", lessons.lesson_page, name="lesson"),
    path("lessons/<int:pk>/worksheet/", lessons.worksheet, name="worksheet"),
    path("lessons/<int:pk>/pgn/", lessons.download, name="lesson_pgn"),
    path("chapters/<int:pk>/", lessons.chapter_page, name="chapter"),
    path("live/<uuid:key>/", live.follow, name="live"),
    path("live/<uuid:key>/teach/", live.teach, name="teach"),
    path("classes/<int:pk>/tournaments/", tournaments.upload, name="tournaments"),
    path("tournaments/<int:pk>/", tournaments.tournament_page, name="tournament"),
    path("event-games/<int:pk>/", tournaments.game_page, name="event_game"),
]
