"""The finished values of each page. The views and the API both call these."""
