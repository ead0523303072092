// The sign-up form. Its checks are twins of fightcard/core/ids.py and fields.py, so that the file will be accepted.

(() => {
  "use strict";

  const { become, each, handIn, quoted, recall, remember, say, whoAmI } = window.FightcardPlay;
  const RESERVED_BY_WINDOWS = /^(con|prn|aux|nul|com[0-9]|lpt[0-9])$/;
  const UNPRINTABLE = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\p{Cs}\ufffe\uffff]/u;

  // Latin letters that Unicode does not take apart into a letter and a mark.
  const LETTERS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ħ: "h", ŋ: "ng", ə: "e", ı: "i" };

  const tidy = (box) => box.value.replace(/\s+/g, " ").trim().normalize("NFC");
  const lowerAscii = (text) => text.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());

  /** Empty where too little of the name is in Latin letters for the id to be known by. */
  function slug(name, longest) {
    const plain = name.normalize("NFKD").toLowerCase().replace(/[\u0300-\u036f'’\u02bb\u02bc\xad]/g, "").replace(/./gu, (letter) => LETTERS[letter] ?? letter);
    if (2 * plain.replace(/[^a-z]/g, "").length < (plain.match(/\p{L}/gu) ?? []).length) return "";
    const made = plain.replace(/[^a-z0-9]+/g, "-").replace(/^-+/, "").slice(0, longest).replace(/-+$/, "");
    return RESERVED_BY_WINDOWS.test(made) ? `${made}-1` : made;
  }

  function nameProblem(name, longest) {
    if (/^[\p{Cf}\p{Zs}]*$/u.test(name)) return "Write a name.";
    if (UNPRINTABLE.test(name)) return "This holds an invisible control character. Type it again, without pasting.";
    return [...name].length > longest ? `This has ${[...name].length} characters, and the most allowed is ${longest}.` : "";
  }

  const optionalProblem = (text, longest) => text && nameProblem(text, longest);

  /** `chosen` is the fighter of the league whom the player has said that they are, or "". */
  function idProblem(id, chosen, data) {
    if (!/^[a-z0-9][a-z0-9-]*$/.test(id)) return `${id ? "" : "Make up an id. "}Use only a-z, 0-9 and -, and start with a letter or a digit.`;
    if (id.length > data.longest_id) return `The most allowed is ${data.longest_id} characters.`;
    if (RESERVED_BY_WINDOWS.test(id)) return `Windows reserves this name. Try ${id}-1.`;
    const isIn = Object.hasOwn(data.entered, id);
    if (Object.hasOwn(data.barred, id) && data.is_open) return "You Fail It! bars this fighter from this tournament.";
    if (data.is_full && !isIn) return "The field is full.";
    return Object.hasOwn(data.entries, id) && id !== chosen ? "This id is taken. Choose another, unless that fighter is yours." : "";
  }

  function loginProblem(login, id, chosen, data) {
    const owner = data.entries[chosen]?.github;
    if (owner && owner !== login) return `This fighter belongs to ${owner}. Only the host can give it to another account.`;
    if (!login) return "";
    if (!/^[a-z0-9][a-z0-9_-]{0,38}$/.test(login)) return "Write the name that follows github.com/ in the address of your profile.";
    if (Object.values(data.barred).includes(login) && data.is_open) return "You Fail It! bars this player from this tournament.";
    const other = Object.keys(data.entered).find((fighter) => fighter !== id && data.entries[fighter].github === login);
    return other ? `This account has entered ${other} already. To change that fighter, choose it at the top.` : "";
  }

  each("sign-up", (root, data, part) => {
    const [form, panel, returning] = [part("form"), handIn(data, part), part("returning")];
    const draftKey = `${data.league}:${data.tournament}:entry`;
    // Each of these names its place in a roster file, such as "combos.0.name".
    const boxes = [...form.querySelectorAll("[data-entry]")];
    const held = (box) => (box.type === "checkbox" ? "checked" : "value");
    const known = (id) => (Object.hasOwn(data.entries, id ?? "") ? id : "");
    const typedId = () => lowerAscii(part("id").value);
    const typedLogin = () => lowerAscii(part("account").value).replace(/^@/, "");
    // `edits` are what the player has typed over the entry. `isIdFixed`: a new name no longer suggests a new id.
    let [chosen, edits, isIdFixed, showsProblems] = ["", {}, false, false];
    const entry = () => data.entries[chosen] ?? {};

    function standingValue(box) {
      const value = box.dataset.entry.split(".").reduce((table, key) => table?.[key], entry());
      return box.type === "checkbox" ? Boolean(value) : `${value ?? box.defaultValue ?? ""}`;
    }

    /** Fills the form from a fighter's entry as it stands, but for the boxes in `kept`. */
    function start(fighter, kept = {}) {
      [chosen, edits, isIdFixed] = [fighter, kept, false];
      returning.value = part("id").value = fighter;
      part("id").readOnly = Boolean(fighter) || !data.is_open;
      for (const box of boxes) {
        box.disabled = !data.is_open && !/(name|handle|bio)$/.test(box.dataset.entry);
        box[held(box)] = (box.disabled ? undefined : edits[box.dataset.entry]) ?? standingValue(box);
      }
    }

    function tellStanding() {
      const isIn = Object.hasOwn(data.entered, chosen);
      const isChanged = boxes.some((box) => box[held(box)] !== standingValue(box));
      const shown = isChanged ? "The form holds changes that this site has not seen handed in." : "The form shows your entry as it stands.";
      const words = isIn ? `You are ${entry().reserve ? "a reserve" : "in"}, as ${entry().name}. ${shown}` : `Welcome back, ${entry().name}. You are not in this tournament yet.`;
      [part("standing").hidden, part("reset").hidden] = [!chosen, !(isIn && isChanged)];
      part("standing").classList.toggle("good", isIn && !isChanged);
      say(part("standing").firstChild, chosen ? words : "");
      const holder = chosen ? "" : known(typedId());
      part("taken").hidden = !holder;
      say(part("taken").firstChild, holder && `${data.entries[holder].name} already has this id, and its record. If you are someone else, change the id.`);
    }

    function read() {
      const [name, id, login] = [tidy(part("name")), typedId(), typedLogin()];
      const [handle, bio] = [tidy(part("handle")).replace(/^@/, ""), tidy(part("bio"))];
      // The game's own script, if it has one, gives its lines of the file, and a problem or "" for each of its boxes.
      const helpers = { tidy, nameProblem: (text) => nameProblem(text, data.longest_name), entry: entry() };
      const build = window.FightcardBuild?.(part, helpers) ?? { lines: [], problems: [] };
      const isReady = data.is_open || chosen;
      const problems = [
        [returning, isReady ? "" : "Choose your fighter."],
        [part("name"), nameProblem(name, data.longest_name)],
        [part("id"), idProblem(id, chosen, data)],
        [part("account"), loginProblem(login, id, chosen, data)],
        [part("handle"), optionalProblem(handle, data.longest_name)],
        [part("bio"), optionalProblem(bio, data.longest_bio)],
        ...build.problems,
      ];
      for (const [box, problem] of problems) {
        const shown = showsProblems && (isReady || box === returning) ? problem : "";
        box.ariaInvalid = shown ? "true" : null;
        say(document.getElementById(`${box.id}-problem`), shown);
      }
      tellStanding();
      // What the form has no box for stays as it is.
      const { portrait, reserve, public_domain } = entry();
      const keys = { name, github: login, handle, bio, portrait, public_domain: part("public-domain")?.checked ?? public_domain, reserve };
      const lines = Object.entries(keys).filter(([, value]) => value).map(([key, value]) => `${key} = ${quoted(value)}`);
      const replaces = Object.hasOwn(data.entered, id);
      // GitHub cannot show that a fighter who had no account is this one's, so the host must.
      const byMessage = !login || Boolean(chosen && !entry().github);
      const file = { path: replaces ? data.entered[id] : `${data.folder}/${id}.toml`, text: [...lines, ...build.lines, ""].join("\n"), login, replaces, byMessage };
      return { file, wrong: problems.find(([, problem]) => problem)?.[0] };
    }

    function changed() {
      remember(draftKey, { chosen, edits, id: typedId(), isIdFixed, from: JSON.stringify(entry()) });
      panel.withdraw();
      read();
    }

    /** An account's own fighter needs no asking for: the one with the id that was typed, or else the one that is in. */
    function recognise() {
      const isOwn = (fighter) => typedLogin() && data.entries[fighter]?.github === typedLogin();
      const own = [known(typedId()), ...(isIdFixed ? [] : Object.keys(data.entered))].find(isOwn);
      if (own && !chosen) start(own, edits);
    }

    form.addEventListener("input", ({ target }) => {
      if (target === returning) start(target.value);
      else if (target === part("id")) isIdFixed = target.value !== "";
      else edits[target.dataset.entry] = target[held(target)];
      if (target === part("name") && !chosen && !isIdFixed && data.is_open) part("id").value = slug(target.value, data.longest_id);
      changed();
    });
    const on = (name, event, act) =>
      part(name).addEventListener(event, () => {
        act();
        changed();
      });
    on("account", "change", recognise);
    on("mine", "click", () => start(typedId(), edits));
    on("reset", "click", () => start(chosen));
    // Nothing is marked before this, since a message that appears as a box is left moves the button from under a finger.
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      showsProblems = true;
      recognise();
      const { file, wrong } = read();
      // With no account to know them by, a new name must not make a second fighter.
      isIdFixed ||= !wrong && !file.login;
      changed();
      if (wrong) return wrong.focus();
      if (chosen && !whoAmI()) become(chosen);
      panel.show(file);
    });

    // A draft is of use only while the entry that it started from still stands.
    const draft = recall(draftKey);
    const hasArrived = draft?.edits && Object.hasOwn(data.entered, draft.id) && data.entries[draft.id].name === draft.edits.name;
    if (draft?.from === JSON.stringify(data.entries[known(draft?.chosen)] ?? {}) && (draft.chosen || (data.is_open && !hasArrived))) {
      start(known(draft.chosen), draft.edits);
      [part("id").value, isIdFixed] = [draft.id, draft.isIdFixed];
    } else {
      start(hasArrived ? draft.id : known(whoAmI()) || known(draft?.chosen));
    }
    read();
  });
})();
