"""Where the files that come with the package are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str, proof: str) -> Path:
    # A wheel holds these folders inside the package; a checkout holds them beside it.
    inside = _PACKAGE / folder
    return inside if (inside / proof).exists() else _PACKAGE.parent / folder


def data_dir() -> Path:
    return shipped("data", "words")
