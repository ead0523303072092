// What a form has changed in a file's settings: as KEY=VALUE for the league, and in words for the host.

(() => {
  "use strict";

  const host = window.FightcardHost;
  const { localTime } = window.FightcardPlay;
  const UNITS = { m: "minute", h: "hour", d: "day", w: "week" };

  /** A JSON string is a TOML string, once DEL is escaped too. */
  const quoted = (value) => JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const fieldsOf = (spec, value) => spec.fields ?? spec.variants[value[spec.by]]?.fields ?? [];
  const plural = (count, word) => `${count} ${word}${Number(count) === 1 ? "" : "s"}`;

  /** Writes a value as TOML, with nothing that is there by default. Equal values are written alike. */
  function toml(spec, value) {
    if (value === undefined || value === null) return spec.default === undefined || spec.default === null ? (spec.kind === "list" ? "[]" : "default") : toml(spec, spec.default);
    if (value === spec.instead?.[0]) return quoted(value);
    if (spec.kind === "list") return `[${[value].flat().map((item) => toml(spec.item, item)).join(", ")}]`;
    if (!["table", "variant"].includes(spec.kind)) return spec.kind === "time" ? value : quoted(value);
    const set = fieldsOf(spec, value).filter((one) => toml(one, value[one.key]) !== toml(one, undefined));
    return `{${set.map((one) => `${one.key} = ${toml(one, value[one.key])}`).join(", ")}}`;
  }

  /** Lists the settings that differ. A list changes whole. */
  function differences(fields, before = {}, after = {}, prefix = "", titles = []) {
    return fields.flatMap((spec) => {
      const [path, was, now] = [prefix + spec.key, before[spec.key], after[spec.key]];
      if (spec.kind === "table") return differences(spec.fields, was, now, `${path}.`, prefix ? [...titles, spec.label] : titles);
      const text = toml(spec, now);
      return text === toml(spec, was) ? [] : [{ path, spec, now, label: [...titles, spec.label].join(", "), text: now === undefined ? "default" : text }];
    });
  }

  function inWords(spec, value, scope) {
    if (host.isNothing(value)) return "none";
    if (value === spec.instead?.[0]) return spec.instead[1];
    if (spec.kind === "list") return [value].flat().map((item) => inWords(spec.item, item, scope)).join("; ");
    if (spec.kind === "pairs") return value.map(([key, one]) => `${inWords(spec.of, key, scope)} ${inWords(spec.item, one, scope)}`).join(", ");
    if (["table", "variant"].includes(spec.kind)) {
      const set = fieldsOf(spec, value).filter((one) => one.key !== spec.by && toml(one, value[one.key]) !== toml(one, undefined));
      const told = set.map((one) => `${scope.words(one.label).toLowerCase()}: ${inWords(one, value[one.key], scope)}`);
      return [spec.variants?.[value[spec.by]]?.label, ...told].filter(Boolean).join(", ");
    }
    if (spec.kind === "time") return localTime(value);
    if (spec.kind === "flag") return value ? "yes" : "no";
    if (spec.kind === "length") return plural(value.slice(0, -1), UNITS[value.at(-1)]);
    if (spec.kind === "file") return plural(value.trim().split("\n").length, "line");
    return (spec.choices ?? scope.choices(spec.kind, "") ?? []).find(([one]) => String(one) === String(value))?.[1] ?? String(value);
  }

  /** Returns the controls of a tournament.toml for one game. */
  const tournamentFields = (forms, game) => forms.tournament.map((one) => (one.key === "house_rules" ? { ...one, fields: forms.house_rules[game] } : one));

  Object.assign(host, { quoted, plural, differences, inWords, tournamentFields });
})();
