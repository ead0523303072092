// A control for any described value, with its check. Each gives { node, read }, and `read` gives undefined for nothing.
//
// `scope` is what the form knows: its `words`, the `choices` for a fighter or the like, the `original` value at a path,
// whether a setting is `meaningless` or `frozen`, and the time that another must come `after`.

(() => {
  "use strict";

  const { button, element, localTime, hasPassed } = window.FightcardPlay;
  const UNITS = { m: "minutes", h: "hours", d: "days", w: "weeks" };
  const MOST_RADIOS = 4;
  let count = 0;

  const isNothing = (value) => value === undefined || value === null || value === "" || value.length === 0;
  const options = (choices) => choices.map(([value, label]) => element("option", { value }, label));
  const inLocalTime = (text) => new Date(new Date(text) - new Date(text).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
  const changed = (node) => node.dispatchEvent(new Event("input", { bubbles: true }));

  function distance(moment) {
    const hours = (new Date(moment) - Date.now()) / 3_600_000;
    const [size, unit] = [[730, "month"], [24, "day"]].find(([least]) => Math.abs(hours) >= 2 * least) ?? [1, "hour"];
    return new Intl.RelativeTimeFormat("en").format(Math.round(hours / size), unit);
  }

  function text(spec, value) {
    const box = element("input", { type: spec.kind === "url" ? "url" : "text", dir: "auto" });
    box.value = value ?? "";
    if (spec.pattern) box.autocapitalize = "none";
    function problem(typed) {
      if ([...typed].length > spec.most) return `This has ${[...typed].length} characters, and the most is ${spec.most}.`;
      if (spec.kind === "url" && !/^https?:\/\/\S+$/i.test(typed)) return "Write a whole link, which starts with https://.";
      if (spec.pattern && !new RegExp(`^(?:${spec.pattern})$`, "i").test(typed)) return `Write ${spec.rule}.`;
    }
    return { box, problem, read: () => box.value.trim() };
  }

  function number(spec, value) {
    const box = element("input", { type: "number", step: "any", ...(spec.least >= 0 && { inputmode: "decimal" }) });
    box.value = value ?? "";
    function problem(typed) {
      const steps = (typed - spec.least) / (spec.step ?? 1);
      if (typed < spec.least || typed > spec.most || Math.abs(steps - Math.round(steps)) > 1e-4) return `Write ${spec.rule}.`;
    }
    return { box, problem, read: () => (box.value === "" ? "" : Number(box.value)) };
  }

  function time(spec, value, scope, path) {
    const [box, told] = [element("input", { type: "datetime-local", max: "2999-12-31T23:59" }), element("p", { class: "play-hint" })];
    const shown = (box.value = value ? inLocalTime(value) : "");
    const read = () => (box.value === shown ? value : box.value && new Date(box.value).toISOString().replace(".000", ""));
    // A slip in the year is easier to see in words.
    const tell = () => (told.textContent = read() ? `${localTime(read())}: ${distance(read())}.` : "In your own time zone.");
    box.addEventListener("input", tell);
    tell();
    function problem(typed) {
      const [moment, [earlier, what] = []] = [new Date(typed), spec.after && scope.after(spec.after) || undefined];
      const isNew = ![scope.original(path.replace(/\.\d+$/, ""))].flat().includes(typed);
      // The desk judges by its own clock, before anything is written.
      const tense = !window.FightcardDesk && spec.tense;
      if (isNew && tense === "future" && hasPassed(moment)) return "This time has passed. Check the day and the year.";
      if (tense === "past" && !hasPassed(moment)) return "This time is still to come.";
      if (earlier && moment <= new Date(earlier)) return `This must be later than ${what}, ${localTime(earlier)}.`;
    }
    return { box, node: element("div", {}, box, told), problem, read };
  }

  function length(spec, value) {
    const [, amount = "", unit = "d"] = /^(.*)([mhdw])$/.exec(value ?? "") ?? [];
    const box = element("input", { type: "number", inputmode: "numeric", value: amount });
    const units = element("select", { "aria-label": "Unit" }, ...options(Object.entries(UNITS)));
    units.value = unit;
    const problem = () => (!/^\d{1,4}$/.test(box.value) || box.value < spec.least) && `Write a whole number, from ${spec.least} up.`;
    return { box, node: element("div", { class: "host-row" }, box, units), problem, read: () => box.value && box.value + units.value };
  }

  function flag(spec, value) {
    const box = element("input", { type: "checkbox" });
    box.checked = Boolean(value);
    return { box, read: () => box.checked };
  }

  /** `choices` are [value, label, help]. */
  function ticks(type, choices, chosen) {
    const name = `host-${++count}`;
    const boxes = choices.map(([value]) => Object.assign(element("input", { type, name, value }), { checked: chosen.map(String).includes(String(value)) }));
    const labels = choices.map(([, label, help], place) =>
      element("label", { class: "play-choice" }, boxes[place], element("span", {}, element("bdi", {}, label), help ? element("small", {}, help) : "")));
    const all = () => choices.filter((_, place) => boxes[place].checked).map(([value]) => chosen.find((one) => String(one) === String(value)) ?? value);
    return { node: element("div", { class: "play-choices" }, ...labels), read: type === "radio" ? () => all()[0] : all };
  }

  function choice(spec, value, choices) {
    const isAlwaysSet = spec.is_required || !isNothing(spec.default);
    if (isAlwaysSet && choices.length <= MOST_RADIOS && !spec.is_item) return ticks("radio", choices, [value ?? (choices.length === 1 ? choices[0][0] : undefined)]);
    const isKnown = isNothing(value) || choices.some(([one]) => String(one) === String(value));
    const blank = isAlwaysSet && !isNothing(value) ? [] : [["", isAlwaysSet || spec.is_item ? "Choose…" : "Not set"]];
    const box = element("select", {}, ...options([...blank, ...(isKnown ? [] : [[value, value]]), ...choices]));
    box.value = value ?? "";
    return { box, read: () => (box.value === String(value) ? value : box.value) };
  }

  function file(spec, value) {
    const box = Object.assign(element("textarea", { rows: 7, spellcheck: "false" }), { value: value ?? "" });
    const [picker, told] = [element("input", { type: "file", "aria-label": "Or choose a file" }), element("p", { class: "play-problem" })];
    const tooLarge = `This is larger than ${Math.floor(spec.most / 1024)} kB, the most allowed.`;
    picker.addEventListener("change", async () => {
      const [chosen] = picker.files;
      told.textContent = chosen?.size > spec.most ? tooLarge : "";
      if (!chosen || told.textContent) return;
      const bytes = new Uint8Array(await chosen.arrayBuffer());
      try {
        box.value = new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8", { fatal: true }).decode(bytes);
        changed(box);
      } catch {
        told.textContent = "This file is not plain text in UTF-8. Open it, copy what it holds, and paste that here.";
      }
    });
    const problem = (typed) => new Blob([typed]).size > spec.most && tooLarge;
    return { box, node: element("div", {}, box, picker, told), problem, read: () => (box.value.trim() ? box.value : "") };
  }

  function numbers(spec, value, scope, path) {
    const parts = spec.boxes.map((label, place) => field({ ...spec, kind: "number", label, help: "", is_item: true }, value?.[place], scope, `${path}.${place + 1}`));
    const read = () => (parts.some((part) => part.read() !== undefined) ? parts.map((part) => part.read()) : undefined);
    const problem = (typed) => (typed.includes(undefined) || (spec.total !== null && typed.reduce((sum, one) => sum + one) !== spec.total)) && `Write ${spec.rule}.`;
    return { node: element("div", { class: "host-row" }, ...parts.map((part) => part.node)), problem, read };
  }

  function order(spec, value, scope, path) {
    const parts = spec.choices.map((_, place) => field({ kind: "choice", choices: spec.choices, label: `Place ${place + 1}`, is_item: true }, value?.[place], scope, `${path}.${place + 1}`));
    const read = () => (parts.some((part) => part.read() !== undefined) ? parts.map((part) => part.read()) : undefined);
    const problem = (typed) => (typed.includes(undefined) || new Set(typed.map(String)).size < typed.length) && "Give each of the choices one place.";
    return { node: element("div", {}, ...parts.map((part) => part.node)), problem, read };
  }

  function table(spec, value, scope, path) {
    const within = (key) => (path ? `${path}.${key}` : key);
    const parts = spec.fields.filter(({ key }) => !scope.meaningless(within(key))).map((one) => {
      return { spec: one, ...field(one, value?.[one.key] ?? one.default ?? undefined, scope, within(one.key)) };
    });
    // Numbers that are shares of one total are checked together, at the last of them.
    const shares = parts.filter((part) => part.spec.kind === "number" && part.spec.total);
    if (shares.length) {
      const { node: { control }, spec: { total } } = shares.at(-1);
      const [alone, sum] = [control.problem, () => shares.reduce((all, part) => all + part.read(), 0)];
      control.problem = () => alone() || (Math.abs(sum() - total) > 0 ? `These total ${sum()}, and must total ${total}.` : "");
    }
    const rare = parts.filter((part) => part.spec.is_rare && !part.spec.is_required);
    const more = rare.length ? element("details", { class: "host-more" }, element("summary", {}, spec.more ?? "More options"), ...rare.map((part) => part.node)) : "";
    const node = element("div", {}, ...parts.filter((part) => !rare.includes(part)).map((part) => part.node), more);
    return { node, read: () => ({ ...value, ...Object.fromEntries(parts.map((part) => [part.spec.key, part.read()])) }) };
  }

  /** A table whose keys depend on one of them, as a stage's do on its format. */
  function variant(spec, value, scope, path) {
    const choices = Object.entries(spec.variants).map(([name, { label }]) => [name, label]);
    const kind = field({ kind: "choice", label: "Format", choices, is_required: true, is_item: true }, value?.[spec.by], scope, `${path}.${spec.by}`);
    const make = (held) => table({ fields: (spec.variants[kind.read()]?.fields ?? []).filter(({ key }) => key !== spec.by) }, held, scope, path);
    let rest = make(value);
    kind.node.addEventListener("input", () => rest.node.replaceWith((rest = make({})).node));
    return { node: element("div", {}, kind.node, rest.node), read: () => ({ ...rest.read(), [spec.by]: kind.read() }) };
  }

  /** Rows that can be added, removed and moved up. `make` gives a row's control from its value and its number. */
  function rows(spec, values, make) {
    const [list, title] = [element("div"), spec.label];
    let parts = [];
    function draw(held) {
      parts = held.map((value, place) => make(value, place + 1));
      const edit = (change) => () => {
        const now = parts.map((part) => part.read());
        change(now);
        draw(now);
        changed(list);
      };
      const tools = (place) => element("div", { class: "host-tools" },
        place && spec.is_ordered ? button("↑", edit((now) => now.splice(place - 1, 2, now[place], now[place - 1])), { "aria-label": `Move up: ${title} ${place + 1}` }) : "",
        button("×", edit((now) => now.splice(place, 1)), { "aria-label": `Remove: ${title} ${place + 1}` }));
      const add = button("Add", () => {
        edit((now) => now.push(undefined))();
        parts.at(-1).node.querySelector("input, select")?.focus();
      }, { class: "play-add", "aria-label": `Add: ${title}` });
      list.replaceChildren(...parts.map((part, place) => element("div", { class: "host-item" }, part.node, tools(place))), add);
    }
    draw(values);
    return { node: list, read: () => parts.map((part) => part.read()).filter((value) => value !== undefined) };
  }

  function list(spec, value, scope, path) {
    if (spec.instead) return listOrWord(spec, value, scope, path);
    const held = [value ?? []].flat();
    if (spec.item.kind === "choice" && !spec.is_ordered) return ticks("checkbox", spec.item.choices, held);
    const isBare = !["table", "variant"].includes(spec.item.kind);
    const item = (number) => ({ ...spec.item, label: `${isBare ? spec.label : spec.label.replace(/s$/, "")} ${number}`, is_item: true, is_bare: isBare });
    const made = rows(spec, held.length || !spec.is_required ? held : [undefined], (one, number) => field(item(number), one, scope, `${path}.${number}`));
    function problem(typed) {
      if (spec.item.kind !== "number" && new Set(typed).size < typed.length) return "One of these is listed twice.";
      if (spec.item.kind === "time" && typed.some((one, place) => one <= typed[place - 1])) return "List these from the earliest to the latest.";
      return scope.apart?.(typed, path);
    }
    const groups = scope.groups?.(path);
    return { node: element("div", {}, groups ? element("p", { class: "play-hint", dir: "auto" }, groups) : "", made.node), read: made.read, problem };
  }

  function listOrWord(spec, value, scope, path) {
    const [word, label] = spec.instead;
    const tick = field({ kind: "flag", label }, value === word, scope, `${path}.${word}`);
    const items = list({ ...spec, instead: undefined }, value === word ? [] : value, scope, path);
    const follow = () => (items.node.hidden = tick.read());
    tick.node.addEventListener("input", follow);
    follow();
    return { node: element("div", {}, tick.node, items.node), read: () => (tick.read() ? word : items.read()), problem: (typed) => typed !== word && items.problem(typed) };
  }

  /** A value for each key, as [key, value]. In a match, the keys of a score or a poll are its fighters. */
  function pairs(spec, value, scope, path) {
    const sides = spec.of.kind === "fighter" && scope.sides;
    if (sides) return bySide(spec, new Map(value), scope, path);
    const made = rows(spec, value?.length ? value : spec.is_required ? [undefined, undefined] : [], (pair = [], number) => {
      const parts = [spec.of, spec.item].map((one, place) => {
        const label = `${spec.label} ${number}${place ? "" : `, ${scope.words(one.kind)}`}`;
        return field({ ...one, label, is_item: true, is_bare: true }, pair[place] ?? undefined, scope, `${path}.${number}.${place}`);
      });
      const read = () => (parts.some((part) => part.read() !== undefined) ? parts.map((part) => part.read()) : undefined);
      return { node: element("div", { class: "host-row" }, ...parts.map((part) => part.node)), read };
    });
    function problem(typed) {
      if (typed.flat().includes(undefined)) return "Fill in both halves of each row.";
      if (new Map(typed).size < typed.length) return "One of these is listed twice.";
      return spec.of.kind === "fighter" && typed.length < 2 && "This needs at least two.";
    }
    return { ...made, problem };
  }

  function bySide(spec, held, scope, path) {
    const parts = scope.sides.map(([id, name]) => field({ ...spec.item, label: name, is_name: true, is_item: true }, held.get(id) ?? undefined, scope, `${path}.${id}`));
    const read = () => (parts.some((part) => part.read() !== undefined) ? parts.map((part, side) => [scope.sides[side][0], part.read()]) : undefined);
    const fill = (scores) => () => parts.forEach((part, side) => changed(Object.assign(part.node.querySelector("input"), { value: scores[side] })));
    const quick = scope.quickScores.map(([label, scores]) => button(label, fill(scores)));
    function problem(typed) {
      const [first, second] = typed.map(([, score]) => score);
      if (typed.flat().includes(undefined)) return "Give a number for each, with 0 for none.";
      return scope.needsWinner && typed.length === 2 && first === second && "This is a knockout match, so it needs a winner.";
    }
    return { node: element("div", { class: "host-sides" }, element("div", { class: "host-quick" }, ...quick), ...parts.map((part) => part.node)), problem, read };
  }

  const ownZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const zone = (spec, value) => choice(spec, isNothing(value) && spec.is_required ? ownZone : value, ["UTC", ...Intl.supportedValuesOf("timeZone").filter((name) => name !== "UTC")].map((name) => [name, name.replaceAll("_", " ")]));
  const KINDS = { number, numbers, order, time, length, flag, file, table, variant, list, pairs, zone };

  /** The control with its label, its help and a place for what is wrong. The form finds `problem` on its node. */
  function field(spec, value, scope, path) {
    const choices = spec.kind === "choice" ? spec.choices.map(([one, label, help]) => [one, scope.words(label), help]) : !["list", "pairs"].includes(spec.kind) && scope.choices(spec.kind, path);
    const made = spec.cards ? ticks("radio", choices, [value]) : choices ? choice(spec, value, choices) : (KINDS[spec.kind] ?? text)(spec, value, scope, path);
    const [id, isTable] = [`host-${++count}`, ["table", "variant"].includes(spec.kind)];
    const isFrozen = spec.is_frozen && scope.frozen;
    const tag = spec.is_frozen && scope.frozen !== undefined ? element("span", { class: `tag${isFrozen ? " warn" : ""}` }, isFrozen ? "Frozen by the draw" : "Until the draw") : "";
    const title = element(made.box ? "label" : "legend", { ...(made.box && { for: id }), ...(spec.is_bare && { class: "sr" }) }, spec.is_name ? spec.label : scope.words(spec.label));
    const help = spec.help ? element("p", { class: "play-hint", id: `${id}-help` }, scope.words(spec.help)) : "";
    const wrong = element("p", { class: "play-problem", id: `${id}-problem` });
    const inOrder = spec.kind === "flag" ? [made.box, title, tag, help] : [title, tag, help, made.node ?? made.box];
    const node = element(made.box ? "div" : "fieldset", { class: `host-field host-${spec.kind}`, "data-path": path }, ...inOrder, wrong);
    made.box?.setAttribute("aria-describedby", `${help && `${id}-help `}${id}-problem`);
    if (made.box) made.box.id = id;
    if (isFrozen) for (const one of [node, ...node.querySelectorAll("input, select")]) one.disabled = true;

    const typed = () => ((value) => (isNothing(value) && !Array.isArray(value) ? undefined : value))(made.read());
    const isNeeded = () => spec.is_needed && isNothing(node.closest("form")?.querySelector(`[data-path="${spec.is_needed}"]`)?.control.typed());
    function problem() {
      if (isFrozen || isTable) return "";
      if (made.box?.validity.badInput) return spec.kind === "time" ? "Give both the day and the time." : "Write a number.";
      if (isNothing(typed())) return spec.is_required || isNeeded() ? (choices ? "Choose one." : "This is needed.") : "";
      return made.problem?.(typed()) || "";
    }
    function blame(message) {
      wrong.textContent = message;
      made.box?.setAttribute("aria-invalid", Boolean(message));
    }
    node.control = { spec, problem, blame, typed };
    return { node, read: () => (node.hidden ? undefined : typed()) };
  }

  window.FightcardHost = { field, table, isNothing };
})();
