// For "Check these dice": every number that a deathmatch's commentary takes from the dice.
// Each says which of its moment's dice it adds up (see arithmetic.py), so nothing here depends on the wording.

(() => {
  "use strict";

  const LAWS = new URL("../../laws/index.js", document.currentScript.src).href;

  const sideOf = (mark) => [...(mark?.classList ?? [])].find((name) => name.startsWith("side-"));
  const placesOf = (number) => (number.dataset.of ?? "").split(" ").map((place) => place - 1);
  const purposeOf = (die) => die.mark.title.split(",")[0];

  /** Says what is wrong with one written number, if anything. `name` is the last fighter named before it. */
  function misquoted(number, name, dice) {
    const [written, quoted] = [number.textContent, placesOf(number).map((place) => dice[place])];
    if (quoted.includes(undefined)) return `The commentary says ${written}, which is no die of that moment.`;
    const [total, { mark }] = [quoted.reduce((sum, die) => sum + die.face, 0), quoted[0]];
    const purpose = purposeOf(quoted[0]);
    if (!/^\d+$/.test(written) || Number(written) !== total) return `The ${purpose} is written as ${written}, and its dice give ${total}.`;
    const isContest = dice.some((die) => purposeOf(die) === purpose && sideOf(die.mark) !== sideOf(mark));
    const thrower = document.querySelector(`.hud .fighter.${sideOf(mark)}`)?.textContent;
    if (isContest && (sideOf(name) !== sideOf(mark) || name.textContent !== thrower)) return `The ${purpose} of ${written} was ${thrower}’s, and is written as another’s.`;
  }

  /** Says what is wrong in one line, if anything. The law's own words are held against its card instead. */
  function lineProblem(line, dice, lawRule) {
    const nodes = [...line.childNodes];
    const bare = nodes.map((node) => (node.nodeType === Node.TEXT_NODE ? node.data : " ")).join("");
    const [stray] = bare.replace(lawRule, "").match(/(?<![d\d])\d+/) ?? [];
    if (stray) return `The commentary says ${stray}, and does not say where that comes from.`;
    let [name, last] = [null, 0];
    for (const mark of line.querySelectorAll(".fighter, .roll")) {
      if (mark.matches(".fighter")) {
        name = mark;
        continue;
      }
      // A total follows the dice that it adds up.
      const position = placesOf(mark).at(-1) + (placesOf(mark).length > 1 ? 1.5 : 1);
      const problem = misquoted(mark, name, dice) ?? (line.matches(".sum") && position <= last && `${mark.textContent} is not written in the order in which the dice fell.`);
      if (problem) return problem;
      last = position;
    }
  }

  function momentProblem(moment, faces) {
    const dice = [...moment.querySelectorAll(".dice b")].map((mark) => ({ mark, face: faces.get(mark) }));
    const lawRule = document.querySelector(".law-rule")?.textContent ?? "";
    const wrong = [...moment.querySelectorAll("p:not(.dice)")].map((line) => lineProblem(line, dice, lawRule)).find(Boolean);
    const written = [...moment.querySelectorAll(moment.querySelector(".sum") ? ".sum .roll" : ".roll")].flatMap(placesOf);
    const unwritten = dice.find((_, place) => !written.includes(place));
    return wrong ?? (unwritten && `The ${purposeOf(unwritten)} of ${unwritten.face} is not written out.`);
  }

  async function checkLaw(step) {
    const [card, opening] = [document.querySelector(".law-card"), document.querySelector(".commentary li")];
    const thrown = [...opening.querySelectorAll(".dice .d20")].at(-1)?.textContent;
    if (!card && !thrown) return [];
    const [number, name, rule] = [".d20", "strong", ".law-rule"].map((part) => card?.querySelector(part)?.textContent);
    const isOwn = card?.querySelector("small").textContent === "House law";
    const listed = (await window.FightcardPlay.load(LAWS, "fightcardLaws"))[thrown ?? number] ?? [];
    const isTold = opening.querySelector(".law")?.textContent === name && opening.textContent.includes(rule);
    const holds = number === (thrown ?? number) && (isOwn ? listed.slice(1) : listed.slice(0, 1)).includes(name) && isTold;
    const origin = thrown ? "which the d20 gave" : "which the house fixed with no die";
    return [step(holds, `The law card shows law ${number}, ${name}, ${origin}.`, `The law card or the commentary does not show law ${thrown ?? number}, ${origin}.`, opening)];
  }

  /** `faces` has the face that follows from the seed, for each die that the commentary draws. */
  window.FightcardPlay.checkWrittenRolls = async (step, faces) => {
    const moment = [...document.querySelectorAll(".commentary li")].find((each) => momentProblem(each, faces));
    const words = step(!moment, "The commentary writes out every roll, each as its own die fell.", moment && momentProblem(moment, faces), moment);
    return [words, ...(await checkLaw(step))];
  };
})();
