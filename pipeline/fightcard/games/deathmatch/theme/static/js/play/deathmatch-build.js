// The deathmatch's part of the sign-up form. See sign-up.js.

window.FightcardBuild = (part, helpers) => {
  "use strict";

  const { quoted } = window.FightcardPlay;
  const { tidy, nameProblem } = helpers;
  const [combos, problems] = [[], []];
  for (const row of part("combos").querySelectorAll("[data-combo]")) {
    const [numberBox, nameBox] = row.querySelectorAll("input");
    const [digits, name] = [numberBox.value.trim(), tidy(nameBox)];
    const isUsed = Boolean(digits || name);
    const twice = combos.some(({ number }) => number === Number(digits)) ? "The two numbers must differ." : "";
    problems.push([numberBox, !isUsed ? "" : /^[0-9]{1,2}$/.test(digits) ? twice : "Write a number from 00 to 99."]);
    problems.push([nameBox, isUsed ? nameProblem(name) : ""]);
    if (isUsed) combos.push({ number: Number(digits), name });
  }
  const written = combos.map(({ number, name }) => `{ number = ${number}, name = ${quoted(name)} }`);
  return { lines: [`combos = [${written.join(", ")}]`, ...(part("public-domain").checked ? ["public_domain = true"] : [])], problems };
};
