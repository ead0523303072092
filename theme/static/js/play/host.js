// The host's forms. Each is made from its action's arguments, and gives the text of an issue.

(() => {
  "use strict";

  const { each, element, say, newIssue, copyText, whileBusy, sealMessages } = window.FightcardPlay;
  const TYPES = { time: "datetime-local", number: "number", url: "url", flag: "checkbox" };
  const LISTED = ["tournament", "match", "fighter", "choice"];
  const HINTS = { time: " In your own time zone.", file: " Paste it here." };

  const title = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("-", " ");
  const inLocalTime = (text) => new Date(new Date(text) - new Date(text).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

  /** One box. `options` gives a list's choices as [value, label], whenever they are asked for. */
  function control(kind, attributes, options, value = "") {
    const isList = LISTED.includes(kind);
    const tag = isList ? "select" : ["file", "lines"].includes(kind) ? "textarea" : "input";
    const more = { select: {}, textarea: { rows: kind === "file" ? 6 : 3 }, input: { type: TYPES[kind] ?? "text" } }[tag];
    const box = element(tag, { ...attributes, ...more });
    if (kind === "number") Object.assign(box, { min: 0, step: "any", inputMode: "decimal" });
    if (["lines", "length"].includes(kind)) box.autocapitalize = "none";

    function refresh(chosen = box.value) {
      if (!isList) return;
      box.replaceChildren(...[["", "Choose…"], ...options(kind)].map(([id, label]) => element("option", { value: id }, label)));
      box.value = chosen;
      if (box.selectedIndex < 0) box.value = "";
    }

    if (kind === "flag") box.checked = Boolean(value);
    else if (isList) refresh(value);
    else box.value = kind === "time" && value ? inLocalTime(value) : value;

    function read() {
      if (kind === "flag") return box.checked ? "true" : "";
      return kind === "time" && box.value ? new Date(box.value).toISOString().replace(".000", "") : box.value.trim();
    }

    return { box, read, refresh };
  }

  /** One argument: a row for each value, and in a row a box for the key if it has one. Several texts share one box. */
  function argument(id, field, options) {
    const isLines = field.takes_several && field.kind === "text" && (field.keys ?? "text") === "text";
    const kinds = isLines ? ["lines"] : [field.keys, field.kind].filter(Boolean);
    const [list, label] = [element("div"), title(field.name)];
    let rows = [];

    function addRow(value = "") {
      const parts = kinds.length > 1 ? value.split(/=(.*)/s) : [value];
      const row = kinds.map((kind, place) => {
        const named = rows.length || place ? { "aria-label": `${label} ${rows.length + 1}, ${kind}` } : { id };
        return control(kind, { ...named, "aria-describedby": `${id}-hint` }, (asked) => options(asked, field), parts[place]);
      });
      row.forEach(({ box }) => (box.required = field.is_required && !rows.length));
      rows.push(row);
      list.append(element("div", { class: "host-row" }, ...row.map(({ box }) => box)));
    }

    function write(values) {
      rows = [];
      list.replaceChildren();
      (isLines ? [values.join("\n")] : values.length ? values : [""]).forEach((value) => addRow(value));
    }

    function read() {
      const values = rows.map((row) => row.map((one) => one.read())).filter((parts) => parts.some(Boolean));
      return isLines ? values.flat().flatMap((text) => text.split(/\s*\n\s*/)) : values.map((parts) => parts.join("="));
    }

    const hint = element("p", { class: "play-hint", id: `${id}-hint` }, field.help, isLines ? " One to a line." : (HINTS[field.kind] ?? ""));
    const more = element("button", { type: "button", class: "play-link", "aria-label": `Add another: ${label}` }, "Add another");
    more.addEventListener("click", () => addRow());
    const hasRows = field.takes_several && !isLines && field.kind !== "file";
    const optional = field.is_required || field.kind === "flag" ? "" : " (optional)";
    const node = field.kind === "flag"
      ? element("div", { class: "play-field host-flag" }, list, element("label", { for: id }, label), hint)
      : element("div", { class: "play-field" }, element("label", { for: id }, label, optional), list, hasRows ? more : "", hint);
    return { field, node, read, write, refresh: () => rows.flat().forEach((one) => one.refresh()) };
  }

  function makeForm(name, data, given) {
    const action = data.actions[name];
    const first = (kind) => parts.find(({ field }) => field.kind === kind && !field.keys && !field.takes_several);
    const tournament = () => data.tournaments[first("tournament")?.read()[0]];
    const match = () => tournament()?.matches.find(({ id }) => id === first("match")?.read()[0]);

    function options(kind, field) {
      if (kind === "choice") return field.choices.map((choice) => [choice, choice]);
      if (kind === "tournament") return action.tournaments.map((id) => [id, data.tournaments[id].name]);
      const { fighters = [], matches = [] } = tournament() ?? {};
      const names = new Map(fighters);
      if (kind === "match") return matches.map((one) => [one.id, `${one.id}: ${one.fighters.map((id) => names.get(id) ?? "?").join(" v ")}`]);
      return fighters.filter(([id]) => field.keys === "match" || !match() || match().fighters.includes(id));
    }

    /** A number for each of a match's fighters needs both of them. */
    function offerBothFighters() {
      for (const { field, write } of parts) {
        if (field.keys === "fighter") write((match()?.fighters ?? []).filter(Boolean).map((id) => `${id}=`));
      }
    }

    const parts = action.fields.map((field) => argument(`${name.replace(" ", "-")}-${field.name}`, field, options));
    // A list's choices follow from those before it.
    for (const kind of ["tournament", "match"]) {
      const part = first(kind);
      const usual = kind === "tournament" && part?.field.is_required ? action.tournaments.slice(0, 1) : [];
      part?.write(given[part.field.name] ?? usual);
    }
    for (const part of parts.filter((one) => ![first("tournament"), first("match")].includes(one))) part.write(given[part.field.name] ?? []);
    first("match")?.node.addEventListener("change", offerBothFighters);

    const folded = parts.filter(({ field }) => field.is_folded);
    const more = element("details", {}, element("summary", {}, "More options"), ...folded.map(({ node }) => node));
    Object.assign(more, { hidden: !folded.length, open: folded.some(({ field }) => given[field.name]) });
    const problem = element("p", { class: "play-problem", role: "alert" });
    if (first("tournament") && !action.tournaments.length) say(problem, "No tournament can take this at present.");
    const button = element("button", { class: "primary" }, "Make the issue");
    const shown = parts.filter(({ field }) => !field.is_folded).map(({ node }) => node);
    const form = element("form", { autocomplete: "off" }, ...shown, more, problem, button);
    for (const kind of ["tournament", "match"]) first(kind)?.node.addEventListener("change", () => parts.forEach((part) => part.refresh()));
    const read = () => Object.fromEntries(parts.map((part) => [part.field.name, part.read()]).filter(([, values]) => values.length));
    return { form, button, problem, read };
  }

  /** A JSON string is a TOML string, once DEL is escaped too. */
  function commandText(name, given) {
    const line = ([key, values]) => `${key} = ${JSON.stringify(values.length > 1 ? values : values[0]).replaceAll("\x7f", "\\u007f")}\n`;
    return `# fightcard command\n${Object.entries({ action: [name], ...given }).map(line).join("")}`;
  }

  each("host", (root, data, part) => {
    const [panel, box, status, link, read, paste, confirm, ready] = "send text copied github read paste confirm ready".split(" ").map(part);
    const sections = new Map([...root.querySelectorAll("[data-action]")].map((section) => [section.dataset.action, section]));
    let issue;

    function offer(name, given, lines = []) {
      issue = newIssue(data.repository, `Host: ${[name, ...(given.tournament ?? given.id ?? [])].join(" ")}`, commandText(name, given));
      [link.href, box.value, paste.hidden, confirm.hidden] = [issue.address, issue.body, issue.fits, !data.actions[name].needs_confirming];
      read.replaceChildren(...lines.map((line) => element("li", {}, line)));
      say(status, "");
      sections.get(name).append(panel);
      panel.hidden = false;
      ready.focus({ preventScroll: true });
      panel.scrollIntoView({ block: "nearest" });
    }

    function open(name, given) {
      const { form, button, problem, read } = makeForm(name, data, given);
      const section = sections.get(name);
      section.querySelector("form")?.remove();
      section.firstElementChild.after(form);
      panel.hidden = section.open = true;
      form.addEventListener("input", () => (panel.hidden = true));
      form.addEventListener("submit", (event) => {
        event.preventDefault();
        say(problem, "");
        if (name !== "hand-in") return offer(name, read());
        whileBusy(button, "Sealing…", (crypto) => {
          const { text, lines } = sealMessages(read(), data.tournaments, crypto);
          offer(name, { ...read(), messages: [text] }, lines);
        }).catch((error) => say(problem, error.message));
      });
    }

    for (const [name, section] of sections) {
      section.addEventListener("toggle", () => section.open && !section.querySelector("form") && open(name, {}));
    }
    for (const button of root.querySelectorAll("[data-fill]")) {
      const { action, given } = JSON.parse(button.dataset.fill);
      button.addEventListener("click", () => {
        open(action, given);
        sections.get(action).firstElementChild.focus();
        sections.get(action).scrollIntoView();
      });
    }
    link.addEventListener("click", () => copyText(issue.body, "Copied too. If the issue arrives empty, paste it there.", box, status));
  });
})();
