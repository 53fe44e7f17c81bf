"""What can go wrong with a site. Each message is a sentence for the player."""


class SiteError(Exception):
    def __init__(self, message: str = "", *, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status of the reply that refused us."""


class UnknownAccount(SiteError):
    pass


class ClosedAccount(SiteError):
    pass


class SiteUnavailable(SiteError):
    """A failure that is worth trying again later, from the last cursor."""


class RateLimited(SiteError):
    def __init__(self, message: str, wait: float = 60.0) -> None:
        super().__init__(message)
        self.wait = wait
        """Seconds to let pass before any other request to the site."""
