// The form that reports a score.

(() => {
  "use strict";

  const { each, handIn, quoted, say, whoAmI } = window.FightcardPlay;

  /** As the league reads it: 2, 2.5, "2,5" or "2½". NaN for anything else. */
  function halves(text) {
    const found = /^([0-9]*)(?:(\.50*|,5| ?½)|\.0)?$/.exec(text.trim());
    return found?.[0] ? Number(found[1]) + (found[2] ? 0.5 : 0) : NaN;
  }

  each("score", (root, data, part) => {
    const [form, status, panel] = [part("form"), part("status"), handIn(data, part)];
    const boxes = [part("score-0"), part("score-1")];
    const sides = [...form.elements.side];
    const mine = sides[data.fighters.findIndex(({ id }) => id === whoAmI())];
    if (mine) mine.checked = true;

    function mark(box, problem) {
      say(root.querySelector(`#${box.id}-problem`), problem);
      box.ariaInvalid = problem ? "true" : null;
    }

    function tell(text, isProblem = false) {
      say(status, text);
      status.classList.toggle("play-problem", isProblem);
    }

    /** Says who wins, so that a score typed the wrong way round is seen. Null until it can be handed in. */
    function read() {
      const score = boxes.map((box) => halves(box.value));
      const isSound = score.every((one) => one <= data.most);
      const [winner, isLevel] = [Number(score[1] > score[0]), score[0] === score[1]];
      if (!isSound) tell("");
      else if (!isLevel) tell(`${data.fighters[winner].name} wins, ${score[winner]} to ${score[1 - winner]}.`);
      else tell(data.needs_winner ? "This match needs a winner. Play on until it has one." : "It is a draw.", data.needs_winner);
      return isSound && !(isLevel && data.needs_winner) ? score : null;
    }

    form.addEventListener("input", ({ target }) => {
      panel.withdraw();
      if (boxes.includes(target)) mark(target, "");
      read();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const wrong = boxes.filter((box) => !(halves(box.value) <= data.most));
      for (const box of wrong) mark(box, `Write a number from 0 to ${data.most.toLocaleString("en")}, whole or with a half.`);
      const [score, fighter] = [read(), data.fighters[form.elements.side.value]];
      if (!fighter) {
        tell("Say who you are.", true);
        return sides[0].focus();
      }
      if (!score) return (wrong[0] ?? boxes[0]).focus();
      // A pasted link may bring invisible characters, which the league refuses.
      const source = part("source").value.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b\ufffe\uffff]/gu, "").trim();
      const entries = data.fighters.map(({ id }, side) => `${id} = ${score[side]}`);
      const text = `score = { ${entries.join(", ")} }\n${source && `source = ${quoted(source)}\n`}`;
      panel.show({ ...fighter, text, byMessage: !fighter.login });
    });
  });
})();
