// The duel's part of the sign-up form. See sign-up.js.

window.FightcardBuild = (part) => {
  "use strict";

  const { say } = window.FightcardPlay;
  const weapon = Number(part("weapon").value);
  const armour = Number(part("weapon").max) - weapon;
  say(part("weapon-shown"), `${weapon}`);
  say(part("armour-shown"), `${armour}`);
  say(part("effect"), `Attack +${weapon / 2} and power +${weapon}; defence +${armour / 2}, and ${armour} off each blow you take.`);
  part("weapon").ariaValueText = `weapon ${weapon}, armour ${armour}`;
  return { lines: [`weapon = ${weapon}`, `armour = ${armour}`], problems: [] };
};
