"""The colours of the app, its page and its charts."""

from typing import NamedTuple

# A cow is a disc and a bull a diamond. These are matplotlib's names for them.
COW_MARKER, BULL_MARKER = "o", "D"


class Colours(NamedTuple):
    page: str
    card: str
    text: str
    soft: str
    line: str
    edge: str
    accent: str
    on_accent: str
    wash: str
    alarm: str
    key: str
    cow: str
    on_cow: str
    bull: str
    on_bull: str

    def css(self) -> str:
        """Declarations of the custom properties, such as `--on-accent`."""
        return " ".join(f"--{k.replace('_', '-')}: {v};" for k, v in self._asdict().items())


LIGHT = Colours(
    page="#faf8f4",
    card="#ffffff",
    text="#1d2125",
    soft="#59626b",
    line="#ddd8cd",
    edge="#8a8f94",
    accent="#0b6e63",
    on_accent="#ffffff",
    wash="#e2f1ed",
    alarm="#a1261c",
    key="#e7e2d7",
    cow="#15803d",
    on_cow="#ffffff",
    bull="#f59e0b",
    on_bull="#2b1a00",
)
DARK = Colours(
    page="#15181c",
    card="#1f2429",
    text="#e9ebee",
    soft="#a5adb6",
    line="#353c44",
    edge="#747d87",
    accent="#5fd4c4",
    on_accent="#08211e",
    wash="#193632",
    alarm="#ff9d92",
    key="#39424c",
    cow="#4ac776",
    on_cow="#06210f",
    bull="#f7ab31",
    on_bull="#2b1a00",
)
