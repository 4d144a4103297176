"""Reading what a browser sends, which may be anything."""

from collections.abc import Mapping

from cowsbulls.core.errors import RulesError


class Form:
    def __init__(self, values: object) -> None:
        self.values: Mapping[str, object] = values if isinstance(values, dict) else {}

    def part(self, name: str) -> "Form":
        return Form(self.values.get(name))

    def text(self, name: str) -> str:
        value = self.values.get(name)
        return value if isinstance(value, str) else ""

    def texts(self) -> dict[str, str]:
        return {name: self.text(name) for name in self.values}

    def number(self, name: str, missing: str = "That needs a whole number.") -> int:
        try:
            return int(self.text(name))
        except ValueError:
            raise RulesError(missing) from None
