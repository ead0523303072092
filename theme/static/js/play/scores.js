// Reads scores as people type them. This is the twin of fightcard/core/scores.py.

(() => {
  "use strict";

  /** Reads one side's score, such as 2, -3, 9.58, "2,5", "2½" or "1/2". Anything else gives NaN. */
  function readScore(text) {
    const sign = /^[-−–]/.test(text.trim()) ? -1 : 1;
    const found = /^([0-9]*)(?:( ?½|(?:^| )1[/⁄]2)|[.,]([0-9]{1,2}))?$/.exec(text.trim().replace(/^[-−–+]/, ""));
    return found?.[0] ? sign * Number(`${found[1] || 0}.${found[2] ? 5 : (found[3] ?? 0)}`) + 0 : NaN;
  }

  /** Reads two sides' scores in the order typed, such as "1-0", "½-½" or "2:1". Anything else gives null. */
  function readScoreline(text) {
    const found = /^(.+?)(?: ?[-–—−:] ?| to )(.+)$/.exec(text.trim().replace(/\s+/g, " "));
    const scores = found?.slice(1).map(readScore);
    return scores && !scores.some(Number.isNaN) ? scores : null;
  }

  /** Reads a whole score that was typed in the first of two boxes. Where the lowest wins, "1:23" is one side's time. */
  const readBoth = (text, sides, lowestWins) => (sides === 2 && !lowestWins ? readScoreline(text) : null);

  /** Says who wins, so that a score typed the wrong way round is seen. */
  function verdictOf(names, score, lowestWins) {
    const inOrder = score.toSorted((a, b) => (lowestWins ? a - b : b - a));
    const first = names.filter((_, side) => score[side] === inOrder[0]);
    if (first.length === 1) return `${first[0]} wins${score.length > 2 ? "" : `, ${inOrder[0]} to ${inOrder[1]}`}.`;
    return first.length === score.length ? "It is a draw." : `${new Intl.ListFormat("en").format(first)} share first place.`;
  }

  /** A race has places and no scores, so tapping the names in their order fills in scores that give those places. */
  function finishingOrder(names, boxes, lowestWins) {
    const { button, element } = window.FightcardPlay;
    let order = [];
    const buttons = names.map((name, side) => button(name, () => {
      order = order.includes(side) ? order.slice(0, order.indexOf(side)) : [...order, side];
      boxes.forEach((box, one) => {
        const place = order.indexOf(one) + 1;
        box.value = place ? (lowestWins ? place : names.length + 1 - place) : "";
        buttons[one].textContent = place ? `${place}. ${names[one]}` : names[one];
        buttons[one].classList.toggle("primary", place > 0);
      });
      boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
    }));
    const hint = `Tap them in finishing order, or type their scores below. The ${lowestWins ? "lowest" : "highest"} score wins.`;
    return [element("p", { class: "small" }, hint), element("div", { class: "finishing-order" }, ...buttons)];
  }

  /** Writes a report's file. A pasted link may bring invisible characters, which the league refuses. */
  function reportText(ids, score, typedSource) {
    const source = typedSource.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\ufffe\uffff]/gu, "").trim();
    const entries = ids.map((id, side) => `${id} = ${score[side]}`);
    return `score = { ${entries.join(", ")} }\n${source && `source = ${window.FightcardPlay.quoted(source)}\n`}`;
  }

  Object.assign(window.FightcardPlay, { finishingOrder, reportText, verdictOf, readScore, readScoreline, readBoth });
})();
