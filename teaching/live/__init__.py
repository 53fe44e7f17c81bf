"""Teaching a lesson live. Followers ask for the newest state twice a second, so no request is held open."""
