from django.urls import path

from coaching.views.teaching import assignments, dashboard, notes, tournaments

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
    path("notes/<int:pk>/delete/", notes.remove, name="remove_note"),
    path("classes/<int:pk>/tournaments/", tournaments.upload, name="tournaments"),
    path("tournaments/<int:pk>/", tournaments.tournament_page, name="tournament"),
]
