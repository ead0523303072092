// The sign-up form.

(() => {
  "use strict";

  const { become, each, entryChecks, handIn, quoted, recall, remember, say, whoAmI } = window.FightcardPlay;
  const { idFor, freeId, nameProblem, idProblem, placeProblem, loginsOf, loginProblem, readMembers, membersProblem } = entryChecks;

  const tidy = (box) => box.value.replace(/\s+/g, " ").trim().normalize("NFC");
  const lowerAscii = (text) => text.trim().replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const optionalProblem = (text, longest) => text && nameProblem(text, longest);
  const pairs = (table) => Object.entries(table).filter(([, value]) => value || value === 0).map(([key, value]) => `${key} = ${toml(value)}`);
  const toml = (value) => (Array.isArray(value) ? `[${value.map((table) => `{ ${pairs(table).join(", ")} }`).join(", ")}]` : quoted(value));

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
      if (Array.isArray(value)) return value.map(({ name, github }) => (github ? `${name} @${github}` : name)).join("\n");
      return box.type === "checkbox" ? Boolean(value) : `${value ?? box.defaultValue ?? ""}`;
    }

    /** Fills the form from a fighter's entry as it stands, but for the boxes in `kept`. */
    function start(fighter, kept = {}) {
      [chosen, edits, isIdFixed] = [fighter, kept, false];
      returning.value = part("id").value = fighter;
      part("id").readOnly = Boolean(fighter) || !data.is_open;
      for (const box of boxes) {
        box.disabled = !data.is_open && (box.closest("[data-key]") !== null || !/(name|handle|bio|contact|discord|club)$/.test(box.dataset.entry));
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
      say(part("taken").firstChild, holder && `${data.entries[holder].name} is in this league already.`);
    }

    function read() {
      const [name, id, login] = [tidy(part("name")), typedId(), typedLogin()];
      // A host's own copy of the template may lack a box, and its key then stays as it is.
      const typed = (key) => (part(key) ? tidy(part(key)) : `${entry()[key] ?? ""}`);
      const [bio, contact, club, rating] = ["bio", "contact", "club", "rating"].map(typed);
      const [handle, discord] = [typed("handle").replace(/^@/, ""), typed("discord").replace(/^<@!?(\d+)>$/, "$1")];
      const members = part("members") ? readMembers(part("members").value) : data.common_keys.includes("members") ? (entry().members ?? []) : [];
      const owner = entry().github;
      // The game's own script, if it has one, gives its lines of the file, and a problem or "" for each of its boxes.
      const helpers = { tidy, nameProblem: (text) => nameProblem(text, data.longest_name), entry: entry() };
      const build = window.FightcardBuild?.(part, helpers) ?? { lines: [], problems: [] };
      const isReady = data.is_open || chosen;
      const problems = [
        [returning, isReady ? "" : "Choose your name."],
        [part("name"), nameProblem(name, data.longest_name) || placeProblem(id, chosen, data)],
        [part("id"), name && idProblem(id, data)],
        [part("account"), owner && owner !== login ? `This entry belongs to ${owner}. Only the host can give it to another account.` : loginProblem(login, id, data)],
        [part("contact"), optionalProblem(contact, data.longest_bio)],
        [part("members"), membersProblem(members, id, data)],
        [part("rating"), /^\d{0,4}$/.test(rating) ? "" : "Write a whole number, of at most four digits."],
        [part("club"), optionalProblem(club, data.longest_name)],
        [part("discord"), /^(\d{17,20})?$/.test(discord) ? "" : "This is a number of 17 to 20 digits, and not your name on Discord."],
        [part("handle"), optionalProblem(handle, data.longest_name)],
        [part("bio"), optionalProblem(bio, data.longest_bio)],
        ...build.problems,
      ].filter(([box]) => box);
      for (const [box, problem] of problems) {
        const shown = showsProblems && (isReady || box === returning) ? problem : "";
        box.ariaInvalid = shown ? "true" : null;
        say(document.getElementById(`${box.id}-problem`), shown);
      }
      tellStanding();
      // What the form has no box for stays as it is.
      const given = { name, github: login, handle, bio, contact, club, discord, rating: rating && Number(rating), members: members.length ? members : null };
      if (part("public-domain")) given.public_domain = part("public-domain").checked;
      const lines = pairs(Object.fromEntries(data.common_keys.map((key) => [key, key in given ? given[key] : entry()[key]])));
      const logins = loginsOf(given);
      const replaces = Object.hasOwn(data.entered, id);
      // GitHub cannot show that a fighter who had no account is this one's, so the host must.
      const byMessage = !logins.length || Boolean(chosen && !loginsOf(entry()).length);
      const file = { path: replaces ? data.entered[id] : `${data.folder}/${id}.toml`, text: [...lines, ...build.lines, ""].join("\n"), login: logins.join(" or "), replaces, byMessage };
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

    /** The home page then knows the reader, and says so while their entry is on its way. The desk does this itself. */
    function rememberReader() {
      const key = `${data.league}:signing-up`;
      const isOthersBrowser = whoAmI() && ![typedId(), recall(key)?.id].includes(whoAmI());
      if (window.FightcardDesk || isOthersBrowser) return;
      remember(key, chosen ? null : { id: typedId(), name: tidy(part("name")), tournament: data.tournament });
      become(typedId());
    }

    form.addEventListener("input", ({ target }) => {
      if (target === returning) start(target.value);
      else if (target === part("id")) isIdFixed = target.value !== "";
      else edits[target.dataset.entry] = target[held(target)];
      if (target === part("name") && !chosen && !isIdFixed && data.is_open) part("id").value = idFor(tidy(target), data.longest_id);
      changed();
    });
    const on = (name, event, act) =>
      part(name).addEventListener(event, () => {
        act();
        changed();
      });
    on("account", "change", recognise);
    on("mine", "click", () => start(typedId(), edits));
    if (part("namesake")) on("namesake", "click", () => ([part("id").value, isIdFixed] = [freeId(typedId(), data), true]));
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
      wrong?.closest("details")?.setAttribute("open", "");
      if (wrong) return wrong.focus();
      rememberReader();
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
