// The deathmatch's part of the sign-up form. See sign-up.js.

window.FightcardBuild = (part, helpers) => {
  "use strict";

  const { quoted } = window.FightcardPlay;
  const { tidy, nameProblem, entry } = helpers;
  const [combos, problems] = [[], []];
  for (const [place, row] of part("combos").querySelectorAll("[data-combo]").entries()) {
    const [numberBox, nameBox] = row.querySelectorAll("input");
    const [digits, name] = [numberBox.value.trim(), tidy(nameBox)];
    const isUsed = Boolean(digits || name);
    const twice = combos.some(({ number }) => number === Number(digits)) ? "The two numbers must differ." : "";
    problems.push([numberBox, !isUsed ? "" : /^[0-9]{1,2}$/.test(digits) ? twice : "Write a number from 00 to 99."]);
    problems.push([nameBox, isUsed ? nameProblem(name) : ""]);
    if (isUsed) combos.push({ number: Number(digits), name, image: entry.combos?.[place]?.image });
  }
  const written = combos.map(({ number, name, image }) => `{ number = ${number}, name = ${quoted(name)}${image ? `, image = ${quoted(image)}` : ""} }`);
  return { lines: [`combos = [${written.join(", ")}]`], problems };
};
