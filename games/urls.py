from django.urls import path

from games.views import board, entry, imports, linked, names, upload

app_name = "games"
urlpatterns = [
    path("add/", upload.add_games, name="add"),
    path("add/board/", entry.enter, name="enter"),
    path("games/<int:pk>/edit/", entry.edit, name="edit"),
    path("games/<int:pk>/delete/", entry.delete, name="delete_game"),
    path("skipped/<int:pk>/repair/", entry.repair, name="repair"),
    path("names/", names.names, name="names"),
    path("names/<int:pk>/delete/", names.forget_name, name="forget_name"),
    path("linked/", linked.account_list, name="linked"),
    path("linked/<int:pk>/sync/", linked.sync_now, name="sync"),
    path("linked/<int:pk>/unlink/", linked.unlink, name="unlink"),
    path("imports/<int:pk>/", imports.import_page, name="import"),
    path("imports/<int:pk>/owner/", imports.choose_owner, name="choose_owner"),
    path("imports/<int:pk>/encoding/", imports.choose_encoding, name="choose_encoding"),
    path("imports/<int:pk>/delete/", imports.delete_import, name="delete_import"),
    path("board/<slug:name>.svg", board.piece, name="piece"),
    path("board/read/", board.read_pasted, name="read_pasted"),
    path("board/follow/", board.follow_sheet, name="follow_sheet"),
]
