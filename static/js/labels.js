// Steps the units' labels apart wherever they would cover one another.

import { all, field } from "./page.js";
import { onUpdate } from "./socket.js";

const MOST_STEPS = 4;

function arrange() {
  const scale = field.getScreenCTM().a;
  const sign = field.closest(".turned") ? -1 : 1;
  // Measured from where each label is going, not from where its glide has got to.
  const labels = all("#labels .label").map((label) => {
    const text = label.querySelector(".pinned > g");
    const { e: x, f: y } = label.transform.baseVal[0].matrix;
    const { width, height } = text.getBBox();
    const away = sign * (label.matches(".below") ? 1 : -1);
    return { text, width, height, away, x: sign * x * scale, start: sign * y * scale };
  });
  const placed = [];
  for (const label of labels.sort((a, b) => a.start * a.away - b.start * b.away)) {
    const { text, width, height, away, x, start } = label;
    const covers = (other) =>
      Math.abs(other.x - x) < (other.width + width) / 2 + 4 &&
      label.top < other.top + other.height - 0.5 &&
      other.top < label.top + height - 0.5;
    label.top = away > 0 ? start + 2 : start - 2 - height;
    for (let step = 0, other; step < MOST_STEPS && (other = placed.find(covers)); step++) {
      label.top = away > 0 ? other.top + other.height : other.top - height;
    }
    placed.push(label);
    text.setAttribute("transform", `translate(0 ${label.top - start})`);
  }
}

field.addEventListener("rescaled", arrange);
onUpdate((changed) => changed.has("version") && arrange());
