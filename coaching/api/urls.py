from django.urls import path

from coaching.api import cards, focus, games, skills, worth

app_name = "coaching_api"
urlpatterns = [
    path("worth/", worth.WorthView.as_view(), name="worth"),
    path("me/export/", cards.ExportView.as_view(), name="export"),
    path("me/retry/", cards.RetryView.as_view(), name="retry"),
    path("players/<str:username>/cards/", cards.CoachingView.as_view(), name="cards"),
    path("players/<str:username>/cards/<slug:habit>/", cards.HabitView.as_view(), name="habit"),
    path("players/<str:username>/focus/", focus.FocusView.as_view(), name="focus"),
    path("players/<str:username>/skills/", skills.SkillsView.as_view(), name="skills"),
    path("players/<str:username>/plan/", skills.PlanView.as_view(), name="plan"),
    path("me/goal/", skills.GoalView.as_view(), name="goal"),
    path("players/<str:username>/games/", games.Games.as_view(), name="games"),
    path("games/<int:pk>/", games.OneGame.as_view(), name="game"),
    path("games/<int:pk>/pgn/", games.GamePgn.as_view(), name="game_pgn"),
    path("games/<int:pk>/review/", games.FullReview.as_view(), name="full_review"),
    path("games/<int:pk>/correction/", games.Corrections.as_view(), name="correction"),
    path("games/<int:pk>/variations/", games.OwnVariations.as_view(), name="variations"),
]
