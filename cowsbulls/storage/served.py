"""How `cowsbulls serve` tells its kernels which list to open with."""

import os
from pathlib import Path

from cowsbulls.core.words import WordList
from cowsbulls.lists.recipe import Recipe
from cowsbulls.storage import documents
from cowsbulls.storage.parts import dump_recipe, load_recipe

# Names a file that lasts only as long as the server.
VARIABLE = "COWSBULLS_SERVED_LIST"


def serve_words(words: WordList, folder: Path) -> None:
    path = folder / "served-list.json"
    path.write_text(documents.readable_json(dump_recipe(Recipe.of(words)), "This list"), "utf-8")
    os.environ[VARIABLE] = str(path)


def served_words() -> WordList | None:
    if not (path := os.environ.get(VARIABLE)):
        return None
    with documents.reading("The served list"):
        stored = documents.from_json(Path(path).read_bytes())
        return load_recipe(stored, documents.VERSIONS["settings"]).words()
