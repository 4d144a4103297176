// The Game's row of tiles. An unseen field holds the text, so that paste and input methods work.

const segmenter = Intl.Segmenter && new Intl.Segmenter();
const spell = (text) => (segmenter ? [...segmenter.segment(text)].map((s) => s.segment) : [...text]);

const tilesOf = (field) => field.form.querySelectorAll(".cb-tile > span");

/** Keep what fits the row. A letter typed after a refused word begins the next. */
export function tidy(field, typed) {
  const { length } = tilesOf(field);
  if (!length) return;
  let letters = spell(field.value.replace(/\s/g, ""));
  if (field.refused && typed && letters.length > length) letters = spell(typed.trim());
  field.refused = false;
  field.value = letters.slice(0, length).join("");
}

export function press(field, { type, press }) {
  if (press === "Enter") return field.form.requestSubmit();
  field.value = type ? field.value + type : spell(field.value).slice(0, -1).join("");
  field.dispatchEvent(new InputEvent("input", { bubbles: true, data: type }));
}

/** Show the typed letters, or else the guess that is on its way. */
export function paint(field, sent = "") {
  const keys = [...field.closest(".cb").querySelectorAll("[data-type]")];
  const letters = spell(field.value || sent);
  tilesOf(field).forEach((tile, place) => {
    const letter = letters[place] ?? "";
    const key = keys.find(({ dataset }) => dataset.type === letter);
    tile.textContent = key?.textContent ?? letter.toUpperCase();
    const next = place === spell(field.value).length;
    tile.className = letter ? (field.value ? "typed" : "sent") : next ? "next" : "";
  });
}
