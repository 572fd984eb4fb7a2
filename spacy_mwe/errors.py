"""The error for input that the user can mend."""

from os import PathLike


class InputError(ValueError):
    """Bad input. The message names the cause, after the file and line where there is one."""

    def __init__(
        self, cause: str, path: str | PathLike[str] | None = None, line: int | None = None
    ) -> None:
        place = "" if path is None else f"{path}: " if line is None else f"{path}:{line}: "
        super().__init__(place + cause)


def check_version(
    found: object, newest: int, what: str, path: str | PathLike[str] | None = None
) -> None:
    """Refuse stored data that a later release wrote."""
    if not isinstance(found, int):
        raise InputError(f"{what}: no format version, so spacy-mwe did not write this", path)
    if found > newest:
        raise InputError(
            f"{what}: format version {found} is newer than this release reads ({newest}); "
            "upgrade spacy-mwe",
            path,
        )
