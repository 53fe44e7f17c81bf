from django.urls import path

from coaching.api import trials, worth

app_name = "coaching_api"
urlpatterns = [
    path("worth/", worth.WorthView.as_view(), name="worth"),
    path("trials/", trials.TrialsView.as_view(), name="trials"),
    path("trials/<uuid:key>/", trials.TrialView.as_view(), name="trial"),
]
