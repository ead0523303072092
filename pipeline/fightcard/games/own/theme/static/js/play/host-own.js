// Reads a move that a player has typed, for the host's page to seal. The twin of fightcard/api/_keys.py.

(() => {
  "use strict";

  const KEY_LINE = /^[ \t>]*(\w+)[ \t]*[=:][ \t]*(\[[^\]]*\]|.*)/gm;
  const unquoted = (text) => text.trim().replace(/^["'“‘](.*)["'”’]$/s, "$1");
  const folded = (text) => unquoted(text).normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

  function refuse(message) {
    throw new RangeError(message);
  }

  /** Gives one value as a file holds it and as a player reads it, or nothing if it is not legal. */
  function readOne(key, text) {
    if (key.options.length) {
      const named = key.options.filter(([value, , words]) => [value, words].some((one) => folded(one) === folded(text)));
      return named.length === 1 ? [JSON.parse(named[0][1]), named[0][2]] : null;
    }
    const number = /^\s*[+-]?[0-9]+\s*$/.test(text) ? Number(text) : NaN;
    return number >= key.least && number <= key.most ? [number, number] : null;
  }

  function readKey(key, text) {
    if (key.is_text) {
      const line = unquoted(text).replace(/\\(["\\])/g, "$1").replace(/\s+/g, " ").trim();
      return [...line].length > key.most || /[\p{Cc}\p{Cs}\p{Co}\u202a-\u202e\u2066-\u2069\ufffe\uffff]/u.test(line) ? null : [line, line];
    }
    if (!key.count) return readOne(key, text);
    const list = text.trim().replace(/^\[|\]$/g, "");
    const gap = !key.options.length ? /[\s,;]/ : /[,;\n]/.test(list) ? /[,;\n]/ : /\s/;
    const read = list.split(gap).filter((item) => item.trim()).map((item) => readOne(key, item));
    if (read.length !== key.count || read.includes(null)) return null;
    const values = read.map(([value]) => value);
    const isWhole = key.options.length ? new Set(values).size === key.count : [null, values.reduce((sum, one) => sum + one)].includes(key.total);
    return isWhole ? [values, read.map(([, words]) => words).join(", ")] : null;
  }

  window.FightcardPlay.ordersReaders.own = (text, place, _, match) => {
    if (place.turn !== match.turn) refuse(`Only a move for turn ${match.turn} can be sealed here now.`);
    const { keys, refusals } = match.asked[place.fighter] ?? refuse("The game asks its sender nothing in this turn.");
    const typed = [...text.matchAll(KEY_LINE)].map(([, name, value]) => [name.toLowerCase(), value]).filter(([name]) => keys.some((key) => key.name === name));
    const needed = keys.filter((key) => !key.is_text);
    if (!typed.length && (needed.length || keys.length) === 1) typed.push([(needed[0] ?? keys[0]).name, text]);
    const read = keys.map((key) => {
      const own = typed.filter(([name]) => name === key.name);
      if (own.length > 1) refuse(`This message gives “${key.name}” twice.`);
      if (!own.length && !key.is_text) refuse(`This message needs a line that starts with “${key.name} =”.`);
      return readKey(key, own[0]?.[1] ?? "") ?? refuse(`This is not a legal move for ${key.prompt}.`);
    });
    const refusal = refusals?.[JSON.stringify(read.map(([value]) => value))];
    if (refusal) refuse(`This is not a legal move: ${refusal}`);
    const label = `tournament = "${place.tournament}"\nmatch = "${place.match}"\nfighter = "${place.fighter}"\nturn = ${place.turn}\n`;
    const lines = keys.map((key, index) => `${key.name} = ${JSON.stringify(read[index][0])}\n`).join("");
    const shown = keys.map((key, index) => `${key.name} = ${read[index][1]}`).join("; ");
    return { plaintext: window.FightcardPlay.padded(`${label}[orders]\n${lines}`), shown: refusals ? shown : `${shown}. This page cannot check every rule of the game.` };
  };
})();
