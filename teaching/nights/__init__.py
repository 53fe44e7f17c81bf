"""A club night: Swiss or round robin, on the site, over the board or both."""
