// The boxes that own/fields.html makes from a game's keys. The twin of fightcard/api/_keys.py.

(() => {
  "use strict";

  const say = (target, text) => window.FightcardPlay.say(target, text);

  // Those of core/text.py, and the marks that stand for fighters in api/_fighter.py.
  const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\p{Cs}\ufffe\uffff\ue000-\ue00f]/u;

  function readText(box) {
    const text = box.value.replace(/\s+/g, " ").trim().normalize("NFC").replace(/^[\p{Cf}\p{Zs}]*$/u, "");
    const length = [...text].length;
    if (UNPRINTABLE.test(text)) return ['""', "This holds an invisible control character. Type it again, without pasting."];
    return [JSON.stringify(text), length > Number(box.dataset.most) ? `This has ${length} characters, and the most allowed is ${box.dataset.most}.` : ""];
  }

  /** A box's value as TOML, and what is wrong with it or "". An empty box stands for its placeholder. */
  function readBox(box, place, boxes) {
    if (box.type === "text") return readText(box);
    if (box.matches("select")) {
      const [option, isTaken] = [box.selectedOptions[0], boxes.slice(0, place).some((other) => other.value === box.value)];
      return box.value ? [option.dataset.toml, isTaken ? `${option.text} is chosen twice.` : ""] : ['""', "Choose one."];
    }
    const number = box.validity.badInput ? NaN : Number(box.value || box.placeholder || NaN);
    const isLegal = Number.isInteger(number) && number >= Number(box.min) && number <= Number(box.max);
    return [number, isLegal ? "" : `Write a whole number from ${box.min} to ${box.max}.`];
  }

  /** Shows how a list stands, and gives what is wrong with its total or "". */
  function totalList(list, boxes, read) {
    const spent = read.reduce((sum, [number]) => sum + (number || 0), 0);
    const hasTotal = list.dataset.total !== "";
    const total = hasTotal ? Number(list.dataset.total) : spent;
    const off = spent < total ? `${total - spent} left to place` : spent > total ? `${spent - total} too many` : "";
    const wrong = read.findIndex(([, problem]) => problem);
    list.dataset.state = wrong >= 0 || spent > total ? "over" : off ? "short" : "legal";
    list.style.setProperty("--spent", `${100 * Math.min(spent / total || 0, 1)}%`);
    const standing = hasTotal ? `${spent} of ${total}: ${off || "ready"}` : "Ready";
    say(list.querySelector("[data-spent]"), wrong >= 0 ? `${boxes[wrong].labels[0].textContent}: ${read[wrong][1]}` : standing);
    return off && `These must total ${total}: ${off}.`;
  }

  /** The lines of the file, each key's value as TOML, and a problem or "" for each box. The sign-up form calls this too. */
  window.FightcardBuild = (part) => {
    const [lines, problems, answer] = [[], [], []];
    for (const key of part("form").querySelectorAll("[data-key]")) {
      const boxes = [...key.querySelectorAll("input, select")];
      const read = boxes.map(readBox);
      const isList = key.matches("fieldset");
      const off = "total" in key.dataset ? totalList(key, boxes, read) : "";
      read.at(-1)[1] ||= off;
      const values = read.map(([value]) => value).join(", ");
      answer.push(isList ? `[${values}]` : values);
      lines.push(`${key.dataset.key} = ${answer.at(-1)}`);
      problems.push(...boxes.map((box, index) => [box, read[index][1]]));
    }
    return { lines, problems, answer };
  };
})();
