from ._resources import Bot


class ApiError(Exception):
    """The server refused a request. `status` is the HTTP status, a socket's close code, or 0 if no answer came."""

    def __init__(self, message: str, status: int = 0, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
        """The seconds that the server asked for before another try, if it did."""


class BuildError(Exception):
    """An upload did not build. `bot.version.diagnostics` has what the message lists."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.bot = bot

    def __str__(self) -> str:
        lines = [f"{d.file}:{d.line}:{d.column}: {d.severity}: {d.message}" for d in self.bot.version.diagnostics]
        return "\n".join([f"{self.bot.id} did not build:", *lines])


class BattleFailedError(Exception):
    """The battle failed or was cancelled, and will have no result."""
