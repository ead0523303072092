// The boxes that own/fields.html makes from a game's keys. The twin of fightcard/api/_keys.py.

(() => {
  "use strict";

  const say = (target, text) => window.FightcardPlay.say(target, text);

  /** A box's value as TOML, and what is wrong with it or "". An empty box stands for its placeholder. */
  function readBox(box) {
    if (box.matches("select")) return [`"${box.value}"`, box.value ? "" : "Choose one."];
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

  /** The lines of the file, and a problem or "" for each box. The sign-up form calls this too. */
  window.FightcardBuild = (part) => {
    const [lines, problems] = [[], []];
    for (const key of part("form").querySelectorAll("[data-key]")) {
      const boxes = [...key.querySelectorAll("input, select")];
      const read = boxes.map(readBox);
      const isList = key.matches("fieldset");
      const off = isList ? totalList(key, boxes, read) : "";
      read.at(-1)[1] ||= off;
      const values = read.map(([value]) => value).join(", ");
      lines.push(`${key.dataset.key} = ${isList ? `[${values}]` : values}`);
      problems.push(...boxes.map((box, index) => [box, read[index][1]]));
    }
    return { lines, problems };
  };
})();
