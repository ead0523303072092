// What a sign-up may hold. These are twins of fightcard/core/ids.py, fields.py and rulebook/, so that the file will be accepted.

(() => {
  "use strict";

  const RESERVED_BY_WINDOWS = /^(con|prn|aux|nul|com[0-9]|lpt[0-9])$/;
  const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\p{Cs}\ufffe\uffff]/u;
  const LOGIN = /^[a-z0-9][a-z0-9_-]{0,38}$/;

  // Latin letters that Unicode does not take apart into a letter and a mark.
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ŋ: "ng", ə: "e", ı: "i" };
  const CYRILLIC = "абвгґдеёєжзиіїйклмнопрстуўфхцчшщъыьэюяђјљњћџ";
  const IN_LATIN = "a b v g g d e e ie zh z i i i y k l m n o p r s t u u f kh ts ch sh shch  y  e yu ya dj j lj nj c dz".split(" ");

  /** Empty where too little of the name is in Latin letters for the id to be known by. */
  function slug(name, longest) {
    const plain = name.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’\u02bb\u02bc\xad]/g, "").replace(/./gu, (letter) => LETTERS[letter] ?? letter);
    if (2 * plain.replace(/[^a-z]/g, "").length < (plain.match(/\p{L}/gu) ?? []).length) return "";
    const made = plain.replace(/[^a-z0-9]+/g, "-").replace(/^-+/, "").slice(0, longest).replace(/-+$/, "");
    return RESERVED_BY_WINDOWS.test(made) ? `${made}-1` : made;
  }

  /** Gives any name an id, and always the same one, so that a player who comes back is recognised. */
  function idFor(name, longest) {
    const inLatin = name.toLowerCase().replace(/./gu, (letter) => IN_LATIN[CYRILLIC.indexOf(letter)] ?? letter);
    const digest = [...name].reduce((sum, letter) => (sum * 1009 + letter.codePointAt(0)) % 36 ** 5, 0);
    return name && (slug(name, longest) || slug(inLatin, longest) || `player-${digest.toString(36)}`);
  }

  /** Numbers an id until it is nobody's. */
  function freeId(id, data) {
    const numbered = (number) => `${id.slice(0, data.longest_id - 4)}-${number}`;
    let number = 2;
    while (Object.hasOwn(data.entries, numbered(number))) number += 1;
    return numbered(number);
  }

  function nameProblem(name, longest) {
    if (/^[\p{Cf}\p{Zs}]*$/u.test(name)) return "Write a name.";
    if (UNPRINTABLE.test(name)) return "This holds an invisible control character. Type it again, without pasting.";
    return [...name].length > longest ? `This has ${[...name].length} characters, and the most allowed is ${longest}.` : "";
  }

  function idProblem(id, data) {
    if (!/^[a-z0-9][a-z0-9-]*$/.test(id)) return "Use only a-z, 0-9 and -, and start with a letter or a digit.";
    if (id.length > data.longest_id) return `The most allowed is ${data.longest_id} characters.`;
    return RESERVED_BY_WINDOWS.test(id) ? `Windows reserves this name. Try ${id}-1.` : "";
  }

  /** Says why there is no place under this id. `chosen` is whom the player has said that they are, or "". */
  function placeProblem(id, chosen, data) {
    if (Object.hasOwn(data.barred, id) && data.is_open) return "You Fail It! bars this name from this tournament.";
    if (data.is_full && !Object.hasOwn(data.entered, id)) return "The field is full.";
    return Object.hasOwn(data.entries, id) && id !== chosen ? "This is taken. Say below whether that is you." : "";
  }

  const loginsOf = (entry) => [entry.github, ...(Array.isArray(entry.members) ? entry.members : []).map(({ github }) => github)].filter(Boolean);

  function loginProblem(login, id, data) {
    if (!login) return "";
    if (!LOGIN.test(login)) return "Write the name that follows github.com/ in the address of the profile.";
    if (Object.values(data.barred).includes(login) && data.is_open) return "You Fail It! bars this player from this tournament.";
    const other = Object.keys(data.entered).find((one) => one !== id && loginsOf(data.entries[one]).includes(login));
    return other ? `The account ${login} has entered ${data.entries[other].name} already. To change that entry, choose it at the top.` : "";
  }

  /** Reads a team, with a member on each line: `Ann Lee`, or `Ann Lee @ann-lee`. */
  function readMembers(text) {
    const lines = text.split("\n").map((line) => line.replace(/\s+/g, " ").trim().normalize("NFC")).filter(Boolean);
    return lines.map((line) => {
      const [, name, login] = /^(.*?)[ (]*(?<![^ (])@([^ ()]+)\)?$/.exec(line) ?? [];
      return login ? { name: name || login, github: login.toLowerCase() } : { name: line };
    });
  }

  function membersProblem(members, id, data) {
    if (members.length > data.most_members) return `The most allowed is ${data.most_members} members.`;
    const keys = members.map(({ name, github }) => github ?? name);
    const twice = keys.find((key, place) => keys.indexOf(key) < place);
    const problems = members.map(({ name, github }) => nameProblem(name, data.longest_name) || loginProblem(github, id, data));
    return twice ? `${twice} is listed twice.` : (problems.find(Boolean) ?? "");
  }

  window.FightcardPlay.entryChecks = { idFor, freeId, nameProblem, idProblem, placeProblem, loginsOf, loginProblem, readMembers, membersProblem };
})();
