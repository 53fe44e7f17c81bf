"""The move model and style profiles in the site."""
