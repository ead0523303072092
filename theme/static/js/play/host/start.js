// Starting a tournament: a few plain questions, a preset for the rest, and the whole of it in words before it is sent.

(() => {
  "use strict";

  const host = window.FightcardHost;
  const desk = window.FightcardDesk;
  const { element, localTime } = window.FightcardPlay;
  const MINUTES = { m: 1, h: 60, d: 1440, w: 10_080 };
  const PACES = [["live", "In one sitting", "No deadlines. You start it, and scores count at once."], ["deadlines", "Over days or weeks", "Each matchday has a deadline."]];
  // The questions settle these.
  const ASKED = ["name", "signups_close", "seeding", "schedule.pace", "schedule.first", "schedule.every", "schedule.deadlines"];
  const DATES = [
    { key: "signups-close", kind: "time", label: "Sign-ups close", help: "The draw follows, and fixes the rules.", tense: "future" },
    { key: "first-deadline", kind: "time", label: "First deadline", tense: "future", after: "signups-close" },
    { key: "every", kind: "length", label: "Time between deadlines", least: 1 },
  ].map((spec) => ({ ...spec, is_required: true }));

  const half = (points) => String(points).replace(/^0?(\d*)\.5$/, "$1½");

  function evening(days) {
    const day = new Date();
    return new Date(day.getFullYear(), day.getMonth(), day.getDate() + days, 18).toISOString().replace(".000", "");
  }

  /** Days and weeks keep the time of day when the clocks change. */
  function later(moment, every, times) {
    const [made, minutes] = [new Date(moment), every.slice(0, -1) * MINUTES[every.at(-1)] * times];
    return /[dw]$/.test(every) ? made.setDate(made.getDate() + minutes / MINUTES.d) : made.getTime() + minutes * 60_000;
  }

  function freeId(name, league) {
    const stem = name.normalize("NFKD").replace(/[\p{M}'’]/gu, "").toLowerCase().replace(/[^a-z0-9]+/g, "-").slice(0, 30).replace(/^-|-$/g, "");
    const ids = [stem.length > 3 ? stem : `${stem || "the"}-event`];
    while (league.tournaments.some(({ id }) => id === ids.at(-1))) ids.push(`${ids[0]}-${ids.length + 1}`);
    return ids.at(-1);
  }

  function startForm(offer, { forms, league }, { sizes, presets }) {
    const draft = host.draft("new", presets.map(({ label }) => label));
    const general = host.scopeOf(league, undefined, () => answers.dates);
    const answers = draft.value ?? { dates: { "signups-close": evening(14), "first-deadline": evening(21), every: "7d" } };
    const preset = () => presets[answers.preset];
    const shapes = () => preset().shapes.filter((one) => one.sizes[answers.size]);
    const shape = () => shapes().find((one) => one.label === answers.shape) ?? shapes()[0];
    // A ladder has no draw and needs no deadlines, so nobody is asked when it is played.
    const isLadder = () => preset().shapes.every(({ sizes }) => Object.values(sizes).every(({ stages }) => stages[0].format === "open"));
    const isLive = () => isLadder() || (preset().can_be_live && answers.pace === "live");
    const scope = { ...general, words: (text) => host.wordsOf(preset()?.words)(text) };
    const fields = () => host.tournamentFields(forms, preset().game);
    const usual = () => ({ ...preset().settings, stages: shape().sizes[answers.size].stages });
    const changes = () => host.differences(fields(), usual(), answers.settings ?? usual());

    function question(key, label, choices) {
      const made = host.field({ kind: "choice", cards: true, label, choices, is_required: true }, answers[key], scope, key);
      made.node.addEventListener("input", () => {
        answers[key] = made.read();
        if (key !== "pace") answers.settings = undefined;
        if (key === "preset") answers.dates.every = preset().settings.schedule.every ?? "7d";
        if (key === "preset" && isLadder()) answers.size = sizes.find((size) => preset().shapes[0].sizes[size]);
        const next = ask(steps.findIndex(([name]) => name === key) + 1);
        next?.scrollIntoView({ block: "nearest", behavior: "smooth" });
      });
      return made.node;
    }

    function lastStep() {
      const name = host.field({ kind: "text", label: "What is it called?", most: 80, is_required: true }, answers.name, scope, "name");
      const dates = host.table({ fields: isLive() ? [] : DATES }, answers.dates, scope, "");
      const meaningless = (path) => ASKED.includes(path) || preset().meaningless.includes(path) || (path === "schedule" && isLive());
      const settings = host.table({ fields: fields() }, answers.settings ?? usual(), { ...scope, meaningless }, "");
      const more = element("details", { class: "host-more" }, element("summary", {}, "Change the rules, the stages or the points"), settings.node);
      const whole = element("p", { class: "note good host-whole", role: "status", dir: "auto" }, inWords());
      const node = element("div", {}, name.node, dates.node, more, whole);
      node.addEventListener("input", () => {
        Object.assign(answers, { name: name.read(), dates: dates.read(), settings: settings.read() });
        whole.textContent = inWords();
      });
      return node;
    }

    const steps = [
      ["preset", () => question("preset", "What do you play?", presets.map(({ label, help }, place) => [place, label, help]))],
      ["size", () => !isLadder() && question("size", "About how many of you?", sizes.filter((size) => preset().shapes.some((one) => one.sizes[size])).map((size) => [size, String(size)]))],
      ["pace", () => preset().can_be_live && !isLadder() && question("pace", "When do you play?", PACES.map(([pace, label, help]) => [pace, label, scope.words(help)]))],
      ["shape", () => shapes().length > 1 && question("shape", "Who plays whom?", shapes().map(({ label, help }) => [label, label, help]))],
      ["name", lastStep],
    ];
    const places = steps.map(() => element("div"));

    /** Draws the questions from this one on, as far as the first that has no answer, and returns that. */
    function ask(from) {
      let open;
      steps.slice(from).forEach(([, make], offset) => {
        const node = !open && make();
        places[from + offset].replaceChildren(node || "");
        if (node && node.control?.typed() === undefined) open = node;
      });
      return open;
    }

    function inWords() {
      const [planned, settings] = [shape().sizes[answers.size], answers.settings ?? usual()];
      const variants = fields().find(({ key }) => key === "stages").item;
      const untimed = (stages) => ({ stages: stages.map((stage) => ({ ...stage, matchdays: undefined })) });
      const isAsPlanned = !host.differences(fields(), untimed(planned.stages), untimed(settings.stages)).length;
      const days = isAsPlanned ? settings.stages.map((stage, place) => stage.matchdays ?? planned.matchdays[place]) : [];
      const stages = settings.stages.map((stage, place) => {
        const going = settings.stages[place - 1]?.advance;
        const who = going ? ` for the top ${going}${settings.stages[place - 1].groups > 1 ? " of each group" : ""}` : "";
        const label = variants.variants[stage.format]?.label ?? "?";
        return `${stage.groups > 1 ? `${label} in ${stage.groups} groups` : label}${who}${days[place] ? ` (${scope.words(host.plural(days[place], "matchday"))})` : ""}`;
      });
      const sum = (numbers) => numbers.reduce((total, one) => total + one, 0);
      const count = isAsPlanned && settings.schedule.bouts_per_session === usual().schedule.bouts_per_session && planned.deadlines + sum(days) - sum(planned.matchdays);
      const { "signups-close": close, "first-deadline": first, every } = answers.dates;
      const last = count > 1 && first && every ? `, until ${localTime(later(first, every, count - 1))}` : "";
      const hasTable = settings.stages.some((stage) => variants.variants[stage.format]?.fields.some(({ key }) => key === "tiebreaks"));
      const points = fields().find(({ key }) => key === "house_rules").fields.find(({ key }) => key === "points")?.fields ?? [];
      const earned = points.filter(({ key }) => settings.house_rules.points[key] !== undefined).map(({ key, label }) => `${half(settings.house_rules.points[key])} ${label.toLowerCase()}`);
      const byPlace = settings.stages[0]?.place_points ?? variants.variants[settings.stages[0]?.format]?.fields.find(({ key }) => key === "place_points")?.default;
      return [
        `${answers.name ?? "Your tournament"}: ${settings.game_name ?? preset().label}${isLadder() ? "" : scope.words(`, for about ${answers.size} fighters`)}.`,
        isLadder() ? `Anyone plays anyone, and the table is by ${settings.stages[0]?.rank_by ?? "points"}.` : `${stages.join(", then ")}.`,
        isLadder() ? "Anyone may join at any time." : isLive() ? "Sign-ups are open until you start it." : close && first && every &&
          `Sign-ups close ${localTime(close)}. The first deadline is ${localTime(first)}, and then one every ${host.inWords(DATES[2], every)}${last}.`,
        byPlace?.length ? `Points by place: ${byPlace.map(half).join(", ")}.` : hasTable && settings.stages[0].rank_by !== "rating" && earned.length && `Points: ${earned.join(", ")}.`,
      ].filter(Boolean).join(" ");
    }

    function command() {
      const dates = Object.fromEntries(Object.entries(answers.dates).map(([key, value]) => [key, [value]]));
      const keys = changes().map(({ path, text }) => `${path}=${text}`);
      const given = {
        id: [freeId(answers.name, league)], name: [answers.name], ...preset().gives, ...shape().gives, fighters: [String(answers.size)],
        ...(isLive() ? { live: ["true"] } : dates), ...(keys.length && { keys }),
      };
      return { given, lines: changes().map(({ label, spec, now }) => `${scope.words(label)}: ${host.inWords(spec, now ?? spec.default, scope)}`) };
    }

    ask(0);
    const done = (news, { id }) => desk.go(`/tournaments/${id[0]}/`, `${answers.name} is open for sign-ups.`);
    const tell = (text) => text.replaceAll("`", "");
    return host.form({ offer, league, title: offer.label, draft, nodes: places, values: () => answers, command, button: "Start it", done, tell, isEager: true });
  }

  Object.assign(host, { startForm, freeId });
})();
