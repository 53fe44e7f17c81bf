from django.urls import path

from games.api import identities, imports

app_name = "games_api"
urlpatterns = [
    path("imports/", imports.Imports.as_view(), name="imports"),
    path("imports/<int:pk>/", imports.OneImport.as_view(), name="import"),
    path("imports/<int:pk>/owner/", imports.ImportOwner.as_view(), name="owner"),
    path("imports/<int:pk>/encoding/", imports.ImportEncoding.as_view(), name="encoding"),
    path("imports/<int:pk>/skipped/", imports.SkippedGames.as_view(), name="skipped"),
    path("skipped/<int:pk>/repair/", imports.Repair.as_view(), name="repair"),
    path("entries/", imports.Entries.as_view(), name="entries"),
    path("linked/", identities.Accounts.as_view(), name="accounts"),
    path("linked/<int:pk>/", identities.OneAccount.as_view(), name="account"),
    path("names/", identities.Aliases.as_view(), name="names"),
    path("names/<int:pk>/", identities.OneAlias.as_view(), name="name"),
]
