// The form of an offer, made from its action's arguments. The subject that was tapped fills in its own.

(() => {
  "use strict";

  const host = window.FightcardHost;
  const desk = window.FightcardDesk;
  const { whileBusy, sealMessages } = window.FightcardPlay;
  const PLAIN_REASON = "Decided by the host.";
  const LISTS = { match: "matches", fighter: "fighters", ruling: "rulings" };

  const kindOf = (spec) => (spec.kind === "list" ? spec.item.kind : spec.kind);
  const subjectField = (offer, kind = offer.on) => offer.fields.find((spec) => kindOf(spec) === kind);
  const subjectIn = (tournament, kind, id) => tournament[LISTS[kind]].find((one) => one.id === id);
  const nameOf = (tournament, id) => subjectIn(tournament, "fighter", id)?.name ?? "?";
  const at = (values, path) => path.split(".").reduce((value, key) => value?.[key], values);

  function versus(tournament, match) {
    if (!match.fighters.some(Boolean)) return "Still to be paired";
    return match.fighters.filter((id) => id || !match.result).map((id) => nameOf(tournament, id)).join(match.fighters.length > 2 ? ", " : " v ");
  }

  /** Returns a function that puts a tournament's own words into one of fightcard's labels. */
  const wordsOf = (swaps = {}) => (text) => text.replace(/\p{L}+/gu, (word) => {
    const own = Object.hasOwn(swaps, word.toLowerCase()) ? swaps[word.toLowerCase()] : word;
    return word === word.toLowerCase() ? own : own[0].toUpperCase() + own.slice(1);
  });

  // A score as a command spells it, such as ann=1, and the space before another.
  const SCORE = /([a-z0-9-]+)=(-?[\d.]*\d)( (?=[a-z0-9-]+=))?/g;
  // What is quoted is someone's own text, so it is matched whole and is left alone.
  const QUOTE_BACKTICK_OR_ID = /“[^”]*”|`|(?<![\p{L}\d/@.-])[a-z0-9][a-z0-9-]*(?![\p{L}\d/]|\.\w)/gu;

  /** Returns a function that words the league's lines for a host. They give ids, which only a terminal needs. */
  function telling(tournament) {
    const spaced = (pair, id, score, more) => (tournament && subjectIn(tournament, "fighter", id) ? `${id} ${score}${more ? ", " : ""}` : pair);
    function named(id) {
      if (id === "`") return "";
      if (!tournament) return id;
      const match = tournament.matches.find((one) => one.id.split("-re")[0] === id.split("-re")[0]);
      if (match) return match.fighters.every(Boolean) ? versus(tournament, match) : match.title;
      return (/[a-z]/.test(id) && subjectIn(tournament, "fighter", id)?.name) || id;
    }
    return (text) => text.replace(SCORE, spaced).replace(QUOTE_BACKTICK_OR_ID, named);
  }

  /** Returns what a form's controls may know. See controls.js. */
  function scopeOf(league, tournament, read) {
    const lists = {
      tournament: () => league.tournaments.filter((one) => one.id !== tournament?.id).map((one) => [one.id, one.name]),
      fighter: () => tournament?.fighters.map((one) => [one.id, one.name]) ?? [],
      match: () => tournament?.matches.filter((one) => one.fighters.some(Boolean)).map((one) => [one.id, `${one.title}: ${versus(tournament, one)}`]) ?? [],
    };
    return {
      words: wordsOf((tournament ?? league).words),
      choices: (kind) => lists[kind]?.(),
      original: () => undefined,
      meaningless: () => false,
      after: (path) => [at(read(), path), "the close of sign-ups"],
    };
  }

  /** Returns the controls and the present values of the file whose keys an action takes. */
  function fileOf(spec, { forms, league, tournament }, offer, fighter) {
    if (spec.file === "league") return { fields: forms.league, values: league.settings };
    const without = (prefix) => (path) => tournament.meaningless.includes(prefix + path);
    if (spec.file === "tournament") {
      return { fields: host.tournamentFields(forms, tournament.game), values: tournament.settings, meaningless: without(""), frozen: tournament.is_drawn };
    }
    // After the draw, only a ruling can change a build or a place.
    const isRuled = ({ key }) => tournament.is_drawn && (key === "reserve" || (tournament.build.includes(key) && fighter && fighter.note !== "reserve"));
    const isOwn = (one) => (spec.file === "build" ? tournament.build.includes(one.key) : !isRuled(one) && !offer.fields.some(({ key }) => key === one.key));
    const fields = tournament.entry.filter(isOwn).map((one) => (one.key === "github" && !league.settings.repository ? { ...one, is_rare: true } : one));
    return { fields, values: fighter?.entry ?? {}, meaningless: without("entry."), isPlain: true };
  }

  function refuse(field, message) {
    throw Object.assign(new RangeError(message), { field });
  }

  function fromTexts(spec, texts) {
    if (spec.kind === "pairs") return texts.map((text) => text.split(/=(.*)/s).slice(0, 2));
    return spec.kind === "list" ? texts : texts[0];
  }

  function toTexts(spec, value) {
    if (spec.kind === "pairs") return value.map((pair) => pair.join("="));
    return [value].flat().map(String);
  }

  /** On GitHub a message is public, so open orders are sealed here first. The desk does that itself. */
  async function sealed(made, place, button) {
    const open = place.league.tournaments.filter((one) => !one.is_finished);
    const tournaments = {};
    for (const { id } of open) tournaments[id] = await host.data(`tournaments/${id}`);
    await whileBusy(button, "Sealing…", (crypto) => {
      const { text, lines } = sealMessages(made.given, tournaments, crypto);
      const { tournament, match, fighter, turn, ...rest } = made.given;
      // Once every message has its address, what the form said of them could only clash with it.
      made = { given: { ...(text.startsWith("#") ? rest : made.given), messages: [text] }, lines };
    }).catch((error) => refuse("messages", error.message));
    return made;
  }

  /** `place` is { forms, league, tournament }, and `given` has the texts that the address fills in, by field. */
  function actionForm(offer, place, given, done) {
    const { league, tournament } = place;
    const own = subjectField(offer);
    const fixed = { ...(tournament && { [subjectField(offer, "tournament").key]: [tournament.id] }), ...(own && given[own.key] && { [own.key]: given[own.key] }), ...offer.gives };
    const subjects = LISTS[offer.on] ? given[own.key].map((id) => subjectIn(tournament, offer.on, id)) : [];
    const [match, fighter] = ["match", "fighter"].map((kind) => (offer.on === kind ? subjects[0] : undefined));
    // A score that is left out still names its sides, for the order of the games.
    const unscored = match && offer.fields.find((spec) => spec.kind === "pairs" && spec.is_omitted && spec.is_required);
    if (unscored) fixed[unscored.key] = match.fighters;
    // A way to settle a wait may fill in what the offer leaves out. It then needs none of the file's other keys.
    const isWay = offer.fields.some((spec) => spec.is_omitted && given[spec.key] && !fixed[spec.key]);
    const isAsked = (spec) => !fixed[spec.key] && (given[spec.key] || !spec.is_omitted) && !(match && !match.deadline && tournament.is_live && spec.after === "match");
    const keys = offer.fields.find((spec) => spec.kind === "keys" && !isWay && !spec.is_omitted);
    // A new tournament's id is made from its name.
    const needsId = offer.fields.some(({ key }) => key === "id");
    const asked = offer.fields.filter((spec) => spec.kind !== "keys" && spec.key !== "id" && isAsked(spec)).map((spec) => {
      // A room does not wait while the host types.
      const plain = spec.key === "reason" && spec.is_required && tournament?.is_live && { default: PLAIN_REASON };
      const best = spec.key === "score" && { help: `${spec.help} The ${tournament.settings.house_rules.best ?? "highest"} wins.` };
      return { ...spec, ...plain, ...best, ...(given[spec.key] && { is_rare: false }), ...(needsId && spec.key === "name" && { is_required: true, help: "" }) };
    });
    const file = keys && fileOf(keys, place, offer, fighter);
    const filled = Object.fromEntries(asked.filter(({ key }) => given[key]).map((spec) => [spec.key, fromTexts(spec, given[spec.key])]));
    const draft = host.draft(`${tournament?.id}:${offer.key}:${JSON.stringify(given)}`, file?.values ?? null);

    const general = scopeOf(league, tournament, () => values().arguments);
    const among = (path) => ({ ...tournament?.among, ...subjects[0]?.among })[`${offer.key} ${path.split(".")[0]}`];
    const isScore = match && tournament.is_played_elsewhere;
    const [first, second] = match?.fighters.map((id) => nameOf(tournament, id)) ?? [];
    const scope = {
      ...general,
      sides: match?.fighters.every(Boolean) && match.fighters.map((id, side) => [id, nameOf(tournament, id) + (tournament.sides[side] ? ` (${tournament.sides[side]})` : "")]),
      meaningless: (path) => tournament?.meaningless.includes(`${offer.key}.${path}`),
      needsWinner: isScore && match.needs_winner,
      quickScores: isScore && match.fighters.length === 2 && tournament.settings.house_rules.best !== "lowest"
        ? [[`${first} won, 1–0`, [1, 0]], ...(match.needs_winner ? [] : [["A draw, ½–½", [0.5, 0.5]]]), [`${second} won, ${tournament.sides[1] ? "0–1" : "1–0"}`, [0, 1]]] : [],
      choices(kind, path) {
        const [all, allowed] = [general.choices(kind), among(path)?.flat()];
        const isOwn = (id) => kind !== "fighter" || (id !== fighter?.id && (!match || path.includes(".") || !path || match.fighters.includes(id)));
        return all ? all.filter(([id]) => isOwn(id) && (allowed?.includes(id) ?? true)) : allowed?.map((one) => [one, one]);
      },
      groups: (path) => among(path)?.map((group) => `Level: ${group.map((id) => nameOf(tournament, id)).join(", ")}.`).join(" "),
      apart(chosen, path) {
        if (!among(path)) return "";
        if (chosen.length < 2) return "This needs at least two.";
        return among(path).some((group) => chosen.every((id) => group.includes(id))) ? "" : "These are not level with each other.";
      },
      after: (key) => (key === "match" ? [subjects.filter((one) => !one.result).map((one) => one.deadline).sort().at(-1), "the present deadline"] : general.after(key)),
    };
    const fileScope = file && {
      ...scopeOf(league, tournament, () => values().keys),
      original: (path) => at(file.values, path),
      meaningless: file.meaningless ?? (() => false),
      frozen: file.frozen,
    };
    const start = draft.value ?? { arguments: filled, keys: file?.values };
    // The file's keys stand where the action declares them: after a name, and before a reason.
    const isBefore = (spec) => keys && offer.fields.findIndex(({ key }) => key === spec.key) < offer.fields.indexOf(keys);
    const [early, late] = [asked.filter(isBefore), asked.filter((spec) => !isBefore(spec))].map((fields) => {
      return host.table({ fields }, Object.fromEntries(fields.map(({ key }) => [key, start.arguments[key]])), scope, "");
    });
    const settings = file && host.table({ fields: file.fields, more: file.isPlain ? "More about them" : "More settings" }, start.keys, fileScope, "");
    const values = () => ({ arguments: { ...early.read(), ...late.read() }, keys: settings?.read() });

    function command(button) {
      const typed = values();
      const set = asked.filter(({ key }) => !host.isNothing(typed.arguments[key]) && typed.arguments[key] !== false);
      const changes = file ? host.differences(file.fields, file.values, typed.keys) : [];
      const { name, score } = typed.arguments;
      if (file?.isPlain && tournament.fighters.some((one) => one.name.toLowerCase() === name?.toLowerCase())) refuse("name", "Someone of this name is on the roster already.");
      if (match?.score && score?.every(([, one], side) => one === match.score[side])) refuse("score", "The match has this score already.");
      if (file && !changes.length && (fighter || !file.isPlain)) refuse("", "Nothing has been changed yet.");
      const pairs = changes.map(({ path, now, text }) => `${path}=${file.isPlain && typeof now === "string" ? now : text}`);
      const unasked = { ...(isWay && given.keys && { keys: given.keys }), ...(needsId && { id: [host.freeId(name, league)] }) };
      const made = {
        given: { ...fixed, ...unasked, ...Object.fromEntries(set.map((spec) => [spec.key, toTexts(spec, typed.arguments[spec.key])])), ...(pairs.length && { [keys.key]: pairs }) },
        lines: [
          title,
          ...set.map((spec) => `${scope.words(spec.label)}: ${host.inWords(spec, typed.arguments[spec.key], general)}`),
          ...changes.map(({ label, spec, now }) => `${scope.words(label)}: ${host.inWords(spec, now ?? spec.default, general)}`),
        ],
      };
      return offer.action === "hand-in" && !desk ? sealed(made, place, button) : made;
    }

    const named = subjects.slice(0, 3).map((one) => (match ? versus(tournament, one) : (one.name ?? `ruling ${one.id}`)));
    const title = `${scope.words(offer.label)}: ${[...named, tournament?.settings.name ?? league.settings.name].join(", ")}`;
    const button = !desk || offer.needs_confirming || offer.caution ? "Continue" : "Save";
    const nodes = [early.node, settings?.node ?? "", late.node];
    return host.form({ offer, league, title, draft, nodes, values, command, button, done, tell: telling(tournament) });
  }

  Object.assign(host, { actionForm, subjectField, subjectIn, nameOf, versus, wordsOf, scopeOf });
})();
