from django.urls import path

from games.views import board, imports, upload

app_name = "games"
urlpatterns = [
    path("add/", upload.add_games, name="add"),
    path("imports/<int:pk>/", imports.import_page, name="import"),
    path("imports/<int:pk>/owner/", imports.choose_owner, name="choose_owner"),
    path("imports/<int:pk>/delete/", imports.delete_import, name="delete_import"),
    path("board/<slug:name>.svg", board.piece, name="piece"),
    path("board/moves/", board.legal_moves, name="legal_moves"),
]
