// The form that reports a score, or answers another side's report.

(() => {
  "use strict";

  const { each, finishingOrder, handIn, readBoth, readScore, recall, remember, reportText, say, tell, verdictOf, whoAmI } = window.FightcardPlay;

  each("score", (root, data, part) => {
    const [form, status, panel] = [part("form"), part("status"), handIn(data, part)];
    const boxes = data.fighters.map((_, side) => part(`score-${side}`));
    const sides = [...form.elements.side];
    const chosen = () => data.fighters[form.elements.side.value];
    const isSound = (score) => Math.abs(score) <= data.most;

    function mark(box, problem) {
      say(root.querySelector(`#${box.id}-problem`), problem);
      box.ariaInvalid = problem ? "true" : null;
    }

    /** Says who wins, so that a score typed the wrong way round is seen. Returns null until it can be handed in. */
    function read() {
      const score = boxes.map((box) => readScore(box.value));
      if (!score.every(isSound)) tell(status, "");
      else if (data.needs_winner && score[0] === score[1]) tell(status, "This match needs a winner. Play on until it has one.", true);
      else {
        tell(status, verdictOf(data.fighters.map(({ name }) => name), score, data.lowest_wins));
        return score;
      }
      return null;
    }

    function fill(score) {
      boxes.forEach((box, side) => {
        box.value = score[side];
        mark(box, "");
      });
      panel.withdraw();
      read();
    }

    /** A whole score, such as 2:1, fills both boxes. Only in the first box is the order of its sides plain. */
    function spread() {
      const line = readBoth(boxes[0].value, boxes.length, data.lowest_wins);
      if (line) fill(line);
    }

    /** Shows what another side has reported against the chosen one. */
    function showRival() {
      const rival = chosen()?.rival;
      part("rival").hidden = !rival;
      say(part("rival").firstChild, rival?.words ?? "");
    }

    function agree() {
      fill(chosen().rival.score);
      form.requestSubmit();
    }

    function dispute() {
      fill(boxes.map(() => ""));
      tell(status, "Give the score as you know it.");
      boxes[0].focus();
    }

    part("agree").addEventListener("click", agree);
    part("dispute").addEventListener("click", dispute);
    for (const button of root.querySelectorAll(".play-quick button")) button.addEventListener("click", () => fill(JSON.parse(button.value)));
    if (boxes.length > 2) part("hint").replaceWith(...finishingOrder(data.fighters.map(({ name }) => name), boxes, data.lowest_wins));
    boxes[0].addEventListener("change", spread);
    form.addEventListener("input", ({ target }) => {
      panel.withdraw();
      if (boxes.includes(target)) mark(target, "");
      if (sides.includes(target)) showRival();
      read();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      spread();
      const wrong = boxes.filter((box) => !isSound(readScore(box.value)));
      for (const box of wrong) mark(box, `Write a number, such as 2 or ½, up to ${data.most.toLocaleString("en")}.`);
      const [score, fighter] = [read(), chosen()];
      if (!fighter) {
        tell(status, "Say who you are.", true);
        return sides[0].focus();
      }
      if (!score) return (wrong[0] ?? boxes[0]).focus();
      const text = reportText(data.fighters.map(({ id }) => id), score, part("source").value) + (data.is_late ? "late = true\n" : "");
      panel.show({ ...fighter, text, byMessage: !fighter.login });
    });

    // The next move's buttons leave their answer in storage and not in the address, so that no link can agree for its reader.
    const answer = recall("answer");
    remember("answer", null);
    const answering = data.fighters.findIndex(({ path }) => path === answer?.path);
    const mine = sides[answering] ?? sides[data.fighters.findIndex(({ id }) => id === whoAmI())];
    if (mine) mine.checked = true;
    showRival();
    if (answering >= 0 && chosen().rival?.words === answer.to) setTimeout(answer.agrees ? agree : dispute);
  });
})();
