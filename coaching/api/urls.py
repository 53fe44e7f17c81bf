from django.urls import path

from coaching.api import assignments, cards, games, practice, skills, students, tournaments, trials, worth

app_name = "coaching_api"
urlpatterns = [
    path("worth/", worth.WorthView.as_view(), name="worth"),
    path("me/export/", cards.ExportView.as_view(), name="export"),
    path("me/retry/", cards.RetryView.as_view(), name="retry"),
    path("players/<str:username>/cards/", cards.CoachingView.as_view(), name="cards"),
    path("players/<str:username>/cards/<slug:habit>/", cards.HabitView.as_view(), name="habit"),
    path("players/<str:username>/skills/", skills.SkillsView.as_view(), name="skills"),
    path("players/<str:username>/plan/", skills.PlanView.as_view(), name="plan"),
    path("me/goal/", skills.GoalView.as_view(), name="goal"),
    path("players/<str:username>/games/", games.Games.as_view(), name="games"),
    path("games/<int:pk>/", games.OneGame.as_view(), name="game"),
    path("games/<int:pk>/pgn/", games.GamePgn.as_view(), name="game_pgn"),
    path("games/<int:pk>/review/", games.FullReview.as_view(), name="full_review"),
    path("games/<int:pk>/correction/", games.Corrections.as_view(), name="correction"),
    path("games/<int:pk>/notes/", games.Notes.as_view(), name="notes"),
    path("notes/<int:pk>/", games.OneNote.as_view(), name="note"),
    path("students/", students.Students.as_view(), name="students"),
    path("students/csv/", students.StudentsCsv.as_view(), name="students_csv"),
    path("students/projector/", students.Projector.as_view(), name="projector"),
    path("assignments/", assignments.Assignments.as_view(), name="assignments"),
    path("assignments/<int:pk>/", assignments.OneAssignment.as_view(), name="assignment"),
    path("assignments/<int:pk>/answers/", assignments.Answers.as_view(), name="answers"),
    path("homework/", assignments.OwnHomework.as_view(), name="homework"),
    path("classes/<int:pk>/tournaments/", tournaments.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<int:pk>/", tournaments.OneTournament.as_view(), name="tournament"),
    path("practice/", practice.PracticeView.as_view(), name="practice"),
    path("practice/pgn/", practice.PracticePgn.as_view(), name="practice_pgn"),
    path("drills/<int:pk>/", practice.DrillView.as_view(), name="drill"),
    path("drills/<int:pk>/threat/", practice.ThreatView.as_view(), name="threat"),
    path("drills/<int:pk>/answer/", practice.AnswerView.as_view(), name="answer"),
    path("trials/", trials.TrialsView.as_view(), name="trials"),
    path("trials/<uuid:key>/", trials.TrialView.as_view(), name="trial"),
]
