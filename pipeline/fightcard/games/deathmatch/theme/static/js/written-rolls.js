// For "Check these dice": the rolls that a deathmatch's page writes out, against the dice drawn beside them.

(() => {
  "use strict";

  const LAWS = new URL("../../laws/index.js", document.currentScript.src).href;

  const facesOf = (dice) => dice.map((die) => Number(die.textContent));
  /** An Attack Roll is a tens die and a units die. */
  const totalsOf = (faces) => faces.flatMap((tens, at) => (at % 2 ? [] : [tens + faces[at + 1]]));

  /** The numbers that arithmetic.py and narration.py write after a roll's name. */
  function expected(purpose, faces) {
    if (purpose === "Lead Roll") return [0, 1].flatMap((side) => faces.filter((_, at) => at % 2 === side));
    if (purpose !== "Attack Roll") return faces;
    return [...totalsOf(faces).slice(0, -1), ...faces.slice(-2), totalsOf(faces).at(-1)];
  }

  /** What is wrong in one moment's words, if anything. */
  function misquoted(moment) {
    const dice = [...moment.querySelectorAll(".dice b")];
    const thrownFor = (purpose) => facesOf(dice.filter((die) => die.title.startsWith(`${purpose},`)));
    // A fighter's name is an element of its own, and may hold anything.
    const ownText = (sum) => [...sum.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("");
    const sums = [...moment.querySelectorAll(".sum")].map(ownText).join(";").replace(/PL \d+/g, "");
    const written = new Map();
    for (const [, purpose, numbers] of sums.matchAll(/([A-Z][A-Za-z ]* Roll)([^:;]*)/g)) {
      written.set(purpose, [...(written.get(purpose) ?? []), ...(numbers.match(/\d+/g) ?? []).map(Number)]);
    }
    for (const [purpose, numbers] of written) {
      const right = expected(purpose, thrownFor(purpose));
      if (`${numbers}` !== `${right}`) return `The ${purpose} is written as ${numbers.join(", ")}, and its dice give ${right.join(", ") || "nothing"}.`;
    }
    const attacks = totalsOf(thrownFor("Attack Roll"));
    const sayable = attacks.length ? attacks.slice(-1) : facesOf(dice);
    const said = [...moment.querySelectorAll(".roll")].find((roll) => !sayable.includes(Number(roll.textContent)));
    return said && `The commentary says ${said.textContent}, and its dice give ${sayable.join(", ") || "nothing"}.`;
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

  window.FightcardPlay.checkWrittenRolls = async (step) => {
    const moment = [...document.querySelectorAll(".commentary li")].find(misquoted);
    const words = step(!moment, "Each roll that the commentary writes out is the one on its dice.", moment && misquoted(moment), moment);
    return [words, ...(await checkLaw(step))];
  };
})();
