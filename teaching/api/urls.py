from django.urls import path

from teaching.api import assignments, conversation, event_games, lessons, live, students, tournaments

app_name = "teaching_api"
urlpatterns = [
    path("games/<int:pk>/notes/", conversation.Notes.as_view(), name="notes"),
    path("notes/<int:pk>/", conversation.OneNote.as_view(), name="note"),
    path("students/", students.Students.as_view(), name="students"),
    path("students/csv/", students.StudentsCsv.as_view(), name="students_csv"),
    path("students/projector/", students.Projector.as_view(), name="projector"),
    path("assignments/", assignments.Assignments.as_view(), name="assignments"),
    path("assignments/<int:pk>/", assignments.OneAssignment.as_view(), name="assignment"),
    path("assignments/<int:pk>/answers/", assignments.Answers.as_view(), name="answers"),
    path(
        "assignments/<int:pk>/answers/<int:answer>/again/", assignments.SetAgain.as_view(), name="set_again"
    ),
    path("answers/<int:pk>/notes/", conversation.AnswerNotes.as_view(), name="answer_notes"),
    path("notes/new/", conversation.NewNotes.as_view(), name="new_notes"),
    path("notes/<int:pk>/replies/", conversation.Replies.as_view(), name="replies"),
    path("notes/<int:pk>/read/", conversation.Reading.as_view(), name="read_note"),
    path("players/<str:username>/log/", conversation.Log.as_view(), name="log"),
    path("log/<int:pk>/", conversation.OneLogEntry.as_view(), name="log_entry"),
    path("lessons/", lessons.Lessons.as_view(), name="lessons"),
    path("lessons/drafts/", lessons.Drafts.as_view(), name="drafts"),
    path("lessons/imports/", lessons.StudyImports.as_view(), name="study_imports"),
    path("lessons/<int:pk>/", lessons.OneLesson.as_view(), name="lesson"),
    path("lessons/<int:pk>/pgn/", lessons.LessonPgn.as_view(), name="lesson_pgn"),
    path("lessons/<int:pk>/copies/", lessons.Copies.as_view(), name="copies"),
    path("lessons/<int:pk>/chapters/", lessons.Chapters.as_view(), name="chapters"),
    path("lessons/<int:pk>/homework/", lessons.LessonHomework.as_view(), name="lesson_homework"),
    path("lessons/<int:pk>/live/", live.Teaching.as_view(), name="teaching"),
    path("chapters/<int:pk>/", lessons.OneChapter.as_view(), name="chapter"),
    path("live/", live.UnderWay.as_view(), name="under_way"),
    path("live/<uuid:key>/", live.Following.as_view(), name="live"),
    path("live/<uuid:key>/moves/", live.LiveMoves.as_view(), name="live_moves"),
    path("live/<uuid:key>/lead/", live.Leading.as_view(), name="lead"),
    path("homework/", assignments.OwnHomework.as_view(), name="homework"),
    path("classes/<int:pk>/tournaments/", tournaments.Tournaments.as_view(), name="tournaments"),
    path("tournaments/<int:pk>/", tournaments.OneTournament.as_view(), name="tournament"),
    path("classes/<int:pk>/event-games/", event_games.EventGames.as_view(), name="event_games"),
    path("event-games/<int:pk>/", event_games.OneEventGame.as_view(), name="event_game"),
]
