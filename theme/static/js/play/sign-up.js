// The sign-up form. Its checks are twins of fightcard/core/ids.py and fields.py, so that the file will be accepted.

(() => {
  "use strict";

  const { each, handIn, quoted, recall, remember, say } = window.FightcardPlay;
  const RESERVED_BY_WINDOWS = /^(con|prn|aux|nul|com[0-9]|lpt[0-9])$/;
  const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\p{Cs}\ufffe\uffff]/u;

  const tidy = (box) => box.value.replace(/\s+/g, " ").trim().normalize("NFC");
  const lowerAscii = (text) => text.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());

  function slug(name, longest) {
    const plain = name.normalize("NFKD").replace(/[^\x00-\x7f]|'/g, "").toLowerCase();
    const made = plain.replace(/[^a-z0-9]+/g, "-").slice(0, longest).replace(/^-+|-+$/g, "");
    return RESERVED_BY_WINDOWS.test(made) ? `${made}-1` : made;
  }

  function nameProblem(name, longest) {
    if (/^[\p{Cf}\p{Zs}]*$/u.test(name)) return "Write a name.";
    if (UNPRINTABLE.test(name)) return "This holds an invisible control character. Type it again, without pasting.";
    return [...name].length > longest ? `This has ${[...name].length} characters, and the most allowed is ${longest}.` : "";
  }

  function idProblem(id, login, data) {
    if (!/^[a-z0-9][a-z0-9-]*$/.test(id)) return "Use only a-z, 0-9 and -, and start with a letter or a digit.";
    if (id.length > data.longest_id) return `The most allowed is ${data.longest_id} characters.`;
    if (RESERVED_BY_WINDOWS.test(id)) return `Windows reserves this name. Try ${id}-1.`;
    if (Object.hasOwn(data.barred, id)) return "You Fail It! bars this fighter from this tournament.";
    if (data.is_full && !data.entered.includes(id)) return "The field is full.";
    if (!Object.hasOwn(data.owners, id)) return "";
    const isOwn = data.owners[id] ? data.owners[id] === login : !login && !data.entered.includes(id);
    return isOwn ? "" : "This id is taken. Choose another; or, if the fighter is yours, give the same GitHub login as before.";
  }

  function loginProblem(login, id, data) {
    if (!login) return "";
    if (!/^[a-z0-9][a-z0-9_-]{0,38}$/.test(login)) return "Write the name that follows github.com/ in the address of your profile.";
    if (Object.values(data.barred).includes(login)) return "You Fail It! bars this player from this tournament.";
    const other = data.entered.find((fighter) => fighter !== id && data.owners[fighter] === login);
    return other ? `This account has entered ${other} already. To change that fighter, use its id.` : "";
  }

  each("sign-up", (root, data, part) => {
    const [form, panel] = [part("form"), handIn(data, part)];
    const draftKey = `${data.league}:${data.tournament}:sign-up`;
    const boxes = [...form.querySelectorAll("input, select")];
    const visited = new Set();

    function read() {
      const [name, id, login] = [tidy(part("name")), lowerAscii(part("id").value), lowerAscii(part("account").value).replace(/^@/, "")];
      // The game's own script, if it has one, gives its lines of the file, and a problem or "" for each of its boxes.
      const helpers = { tidy, nameProblem: (text) => nameProblem(text, data.longest_name) };
      const build = window.FightcardBuild?.(part, helpers) ?? { lines: [], problems: [] };
      const problems = [
        [part("name"), nameProblem(name, data.longest_name)],
        [part("id"), idProblem(id, login, data)],
        [part("account"), loginProblem(login, id, data)],
        ...build.problems,
      ];
      for (const [box, problem] of problems) {
        const shown = visited.has(box) ? problem : "";
        box.ariaInvalid = shown ? "true" : null;
        say(document.getElementById(`${box.id}-problem`), shown);
      }
      const text = [`name = ${quoted(name)}`, ...(login ? [`github = "${login}"`] : []), ...build.lines, ""].join("\n");
      const file = { path: `${data.folder}/${id}.toml`, text, login, replaces: data.entered.includes(id), byMessage: !login };
      return { file, id, wrong: problems.find(([, problem]) => problem)?.[0] };
    }

    const draft = recall(draftKey);
    if (Array.isArray(draft) && draft.length === boxes.length) {
      boxes.forEach((box, index) => (box[box.type === "checkbox" ? "checked" : "value"] = draft[index]));
    }
    let suggested = slug(part("name").value, data.longest_id);

    form.addEventListener("input", ({ target }) => {
      if (target === part("name")) {
        const isOurs = ["", suggested].includes(part("id").value);
        suggested = slug(target.value, data.longest_id);
        if (isOurs) part("id").value = suggested;
      }
      remember(draftKey, boxes.map((box) => (box.type === "checkbox" ? box.checked : box.value)));
      panel.withdraw();
      read();
    });
    // Nothing is marked before this, since a message that appears as a box is left moves the button from under a finger.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      boxes.forEach((box) => visited.add(box));
      const { file, id, wrong } = read();
      if (wrong) return wrong.focus();
      remember(`${data.league}:fighter`, id);
      panel.show(file);
    });
    read();
  });
})();
