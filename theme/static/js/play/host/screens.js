// The host's screens. The address says which is on show, so that Back and a link both work:
//
//   #/   #/new   #/-/do/OFFER   #/TOURNAMENT   #/TOURNAMENT/match|fighter|ruling/ID   #/TOURNAMENT/do/OFFER?FIELD=VALUE

(() => {
  "use strict";

  const host = window.FightcardHost;
  const desk = window.FightcardDesk;
  const { button, element, load, localTime, copyText, sentence } = window.FightcardPlay;
  const screen = document.querySelector("[data-host]");
  const root = screen.dataset.host;
  const MOST_NAMED = 6;
  const LONG_LIST = 12;
  const loaded = new Map();
  let [forms, league, drawn, queue] = [undefined, undefined, 0, Promise.resolve()];

  /** Every data script sets the same variable, so they are loaded one at a time. */
  function data(name) {
    const fetch = () => load(`${root}${name.includes("/") ? `${name}/host` : `host/${name}`}.js`, "fightcardHostData").catch((error) => Promise.reject((loaded.delete(name), error)));
    if (!loaded.has(name)) loaded.set(name, (queue = queue.then(fetch, fetch)));
    return loaded.get(name);
  }

  const canAct = () => (desk ? desk.isHost : Boolean(league.settings.repository));
  const offerOf = (key) => forms.offers.find((offer) => offer.key === key);
  const name = (text) => element("bdi", {}, text);
  const small = (...parts) => element("small", {}, parts.filter(Boolean).join(" · "));
  const note = (text, kind = "") => element("p", { class: `note ${kind}` }, text);
  const row = (href, ...children) => element("li", {}, element("a", { href }, ...children));
  const rows = (items) => (items.length ? element("ul", { class: "card host-rows" }, ...items) : "");
  const section = (title, ...children) => (children.some(Boolean) ? [element("h2", {}, title), ...children] : []);
  const fold = (title, ...children) => element("details", { class: "host-more", "data-fold": title }, element("summary", {}, title), ...children);
  const heading = (back, label, title) => [element("p", { class: "kicker" }, element("a", { href: back }, "‹ ", name(label))), element("h1", { tabindex: -1 }, name(title))];

  function address(offer, tournament, given = {}) {
    const query = new URLSearchParams(Object.entries(given).flatMap(([key, values]) => values.map((value) => [key, value])));
    return offer.action === "new" ? "#/-/do/new" : `#/${tournament ?? "-"}/do/${offer.key}${query.size ? `?${query}` : ""}`;
  }

  /** Returns the address of the form that a remedy fills in, or nothing if only a terminal can take it. */
  function wayAddress({ action, given: { tournament: [tournament] = [], ...given } }) {
    const fits = (offer) => offer.action === action && Object.keys(offer.gives).every((key) => given[key]) && (["league", "tournament"].includes(offer.on) || given[host.subjectField(offer).key]);
    const misfit = (offer) => offer.fields.filter((spec) => spec.is_omitted && given[spec.key] && !offer.gives[spec.key]).length - (offer.on !== "tournament") / 2;
    const [offer] = forms.offers.filter(fits).sort((one, other) => misfit(one) - misfit(other));
    return offer && address(offer, tournament, given);
  }

  function offerRows(offers, words, tournament, subject) {
    const given = (offer) => (subject ? { [host.subjectField(offer).key]: [subject] } : {});
    const inOrder = [...offers].sort((one, other) => Boolean(one.caution) - Boolean(other.caution));
    return canAct() ? rows(inOrder.map((offer) => row(address(offer, tournament, given(offer)), element("b", {}, words(offer.label)), small(words(offer.help))))) : "";
  }

  function mainButtons(keys, words, tournament) {
    const buttons = keys.map(offerOf).filter((offer) => offer.is_main).map((offer) => element("a", { class: "button primary", href: address(offer, tournament) }, words(offer.label)));
    return canAct() && buttons.length ? element("p", { class: "actions" }, ...buttons) : "";
  }

  function taskCard(summary, task) {
    const matches = task.matches.slice(0, MOST_NAMED).map(([id, title, sides]) => element("li", {}, element("a", { href: `#/${summary.id}/match/${id}` }, name(sides)), " ", small(title)));
    const more = task.matches.length > MOST_NAMED ? element("li", {}, `and ${task.matches.length - MOST_NAMED} more`) : "";
    const ways = task.ways.filter((way) => canAct() && wayAddress(way)).map((way) => element("a", { class: "button host-way", href: wayAddress(way) }, way.advice));
    return element("div", { class: "card host-task" }, element("p", { class: "kicker" }, name(summary.name)),
      matches.length ? element("ul", {}, ...matches, more) : "", element("p", {}, sentence(task.what)), ...ways);
  }

  function posts(summary) {
    const [status, box] = [element("p", { class: "play-status", role: "status" }), element("textarea", { readonly: "", rows: 6, "aria-label": "The post", hidden: "" })];
    const copy = (path, style) => async () => {
      const post = await load(root + path, "fightcardPost").catch((error) => void (status.textContent = error.message));
      if (!post) return;
      [box.value, box.hidden] = [post[style], false];
      copyText(post[style], "Copied.", box, status);
    };
    const lines = summary.posts.map(([label, path]) => element("div", { class: "host-post" }, element("span", {}, label),
      ...[["markdown", "Markdown"], ["bbcode", "BBCode"]].map(([style, title]) => button(title, copy(path, style), { "aria-label": `${label}, as ${title}` }))));
    return fold(summary.deadline ? "Copy a reminder or a recap" : "Copy a post for your group", ...lines, status, box);
  }

  function standing(summary) {
    const words = host.wordsOf(summary.words);
    const [decided, all] = summary.progress ?? [];
    const facts = [
      summary.is_open && summary.progress ? `${decided} ${decided === 1 ? "match" : "matches"} so far.` : summary.progress ? `${decided} of ${all} matches are decided.` : `${words(host.plural(summary.field, "fighter"))} so far.`,
      summary.closes && `Sign-ups close on ${localTime(summary.closes)}.`,
      summary.deadline && `The next deadline is ${localTime(summary.deadline)}.`,
    ];
    const missing = summary.missing && (summary.missing.length ? [element("b", {}, "Not handed in yet: "), name(summary.missing.join(", "))] : ["Everyone has handed in."]);
    return [element("p", {}, facts.filter(Boolean).join(" ")), missing ? element("p", {}, ...missing) : "", mainButtons(summary.offers, words, summary.id), posts(summary)];
  }

  function home() {
    const [open, over] = [false, true].map((is) => league.tournaments.filter((one) => one.is_finished === is));
    const tasks = open.flatMap((summary) => summary.tasks.map((task) => taskCard(summary, task)));
    const cards = open.map((summary) => element("div", { class: "card host-cup" },
      element("h3", {}, element("a", { href: `#/${summary.id}` }, name(summary.name)), " ", element("span", { class: "tag" }, summary.status)), ...standing(summary),
      element("a", { class: "button host-way", href: `#/${summary.id}` }, host.wordsOf(summary.words)(`${summary.progress ? "Matches, fighters" : "Fighters"} and settings`))));
    const why = desk ? "Only the host can act here. Open the link that the desk printed when it started." : "This copy of the site can change nothing. To run the league in a browser, start its desk: fightcard desk";
    const same = host.wordsOf(league.words);
    return [
      element("h1", { tabindex: -1 }, "Host"),
      canAct() ? (desk ? "" : element("p", { class: "lede" }, "Anyone can read this page, but only a host is obeyed.")) : note(why, "warn"),
      mainButtons(league.offers.filter((key) => key !== "new" || !open.length), same),
      ...(open.length ? section("What waits for you", ...(tasks.length ? tasks : [element("p", {}, "Nothing.")])) : []),
      ...section("Your tournaments", ...cards, over.length ? fold(`Finished (${over.length})`, rows(over.map((one) => row(`#/${one.id}`, name(one.name))))) : ""),
      ...section("The league", offerRows(league.offers.map(offerOf).filter((offer) => !offer.is_main || (offer.key === "new" && open.length)), same)),
    ];
  }

  const matchFacts = (match) => [match.title, match.result ?? (match.deadline && `due on ${localTime(match.deadline, "short")}`)];

  function rulingFacts(tournament, ruling) {
    const matches = ruling.matches.map((id) => host.subjectIn(tournament, "match", id)).filter(Boolean).map((match) => host.versus(tournament, match));
    const about = ruling.fighters.length ? ruling.fighters.map((id) => host.nameOf(tournament, id)) : matches;
    return [about.join(", "), `“${ruling.reason}”`, localTime(ruling.date, "short"), ruling.revoked_by && `revoked by ruling ${ruling.revoked_by}`];
  }

  function overview(tournament, summary) {
    const [here, words] = [`#/${tournament.id}`, host.wordsOf(summary.words)];
    const matchRow = (match) => row(`${here}/match/${match.id}`, name(host.versus(tournament, match)), small(...matchFacts(match)));
    const busy = new Set();
    const isNext = (match) => !match.result && match.fighters.every((id) => id && !busy.has(id)) && match.fighters.map((id) => busy.add(id));
    const next = new Set(tournament.matches.filter(tournament.is_open ? (match) => !match.result : isNext));
    const toPlay = tournament.is_open ? "Reported, and not settled" : "To play now";
    const days = new Set([...next].map(({ id }) => id.split("-")[0]));
    const byes = tournament.matches.filter((match) => match.result && !match.fighters.every(Boolean) && days.has(match.id.split("-")[0]));
    const [played, later] = [tournament.matches.filter((match) => match.result).reverse(), tournament.matches.filter((match) => !match.result && !next.has(match) && match.offers.length)];
    const lists = [
      ["Later matches", later, matchRow],
      ["Played matches", played, matchRow],
      [words("Fighters"), tournament.fighters, (one) => row(`${here}/fighter/${one.id}`, name(one.name), small(one.note, one.entry.rating, one.entry.club))],
      ["Rulings", tournament.rulings, (one) => row(`${here}/ruling/${one.id}`, `${one.id}. ${sentence(one.kind).slice(0, -1)}`, small(...rulingFacts(tournament, one)))],
    ].filter(([, items]) => items.length).map(([title, items, make]) => {
      // A long list is drawn only once it is opened.
      const node = fold(`${title} (${items.length})`);
      node.dataset.fold = title;
      node.addEventListener("toggle", () => node.children.length > 1 || node.append(...searchable(title, items.map(make))));
      node.open = !tournament.is_drawn;
      return node;
    });
    const others = tournament.offers.map(offerOf).filter((offer) => !(offer.is_main && summary.offers?.includes(offer.key)));
    return [
      ...heading("#/", "Host", summary.name),
      element("p", { class: "lede" }, `${summary.status}. `, element("a", { href: `${root}tournaments/${tournament.id}/index.html` }, "Its public page")),
      ...(summary.is_finished ? [] : [...standing(summary), ...summary.tasks.map((task) => taskCard(summary, task))]),
      ...section(toPlay, ...searchable(toPlay, [...next, ...byes].map(matchRow))),
      element("div", { class: "host-lists" }, ...lists),
      ...section("More to do", offerRows(others, words, tournament.id)),
    ];
  }

  function searchable(title, items) {
    if (items.length <= LONG_LIST) return [rows(items)];
    const box = element("input", { type: "search", class: "host-search", placeholder: "Find a name", "aria-label": `Find a name: ${title}` });
    const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    box.addEventListener("input", () => items.forEach((item) => (item.hidden = !plain(item.textContent).includes(plain(box.value.trim())))));
    return [box, rows(items)];
  }

  function about(tournament, kind, subject) {
    if (kind === "match") return [host.versus(tournament, subject), [...matchFacts(subject), ...(subject.reports ?? [])]];
    return kind === "fighter" ? [subject.name, [subject.note]] : [`Ruling ${subject.id}: ${subject.kind}`, rulingFacts(tournament, subject)];
  }

  /** After an act at the desk, the host is taken back to the list, which shows what it did. */
  const thenShow = (hash) => async (news) => {
    loaded.clear();
    desk.tell(news);
    history.replaceState(null, "", hash);
    await draw();
    window.FightcardFollow.look();
  };

  function subjectScreen(tournament, kind, id) {
    const [here, words] = [`#/${tournament.id}`, host.wordsOf(tournament.words)];
    const subject = host.subjectIn(tournament, kind, id);
    if (!subject) return [...heading(here, tournament.settings.name, "Nothing to do"), note("There is nothing to do for this now.")];
    const [[title, facts], offers] = [about(tournament, kind, subject), subject.offers.map(offerOf)];
    const main = canAct() && offers.find((offer) => offer.is_main);
    const form = main && host.actionForm(main, { forms, league, tournament }, { [host.subjectField(main).key]: [id] }, thenShow(here));
    return [
      ...heading(here, tournament.settings.name, title),
      element("p", { class: "lede", dir: "auto" }, facts.filter(Boolean).join(" · ")),
      ...(main ? [element("h2", {}, words(main.label)), main.help ? element("p", {}, words(main.help)) : "", form] : []),
      ...section(main ? "Or else" : "What you can do", offerRows(offers.filter((offer) => offer !== main), words, tournament.id, id)),
      offers.length ? "" : note("Nothing can be done about this now."),
    ];
  }

  async function formScreen(tournament, offer, given) {
    const [here, words] = [tournament ? `#/${tournament.id}` : "#/", host.wordsOf(tournament?.words)];
    const isOfWhole = ["league", "tournament"].includes(offer.on);
    const subjects = isOfWhole ? [tournament ?? league] : (given[host.subjectField(offer).key] ?? []).map((id) => tournament && host.subjectIn(tournament, offer.on, id));
    const top = heading(here, tournament?.settings.name ?? "Host", words(offer.label));
    if (!canAct()) return home();
    if (!subjects.length || !subjects.every((one) => one?.offers.includes(offer.key))) return [...top, note("This cannot be done now.", "warn")];
    if (offer.action === "new") return [...top, host.startForm(offer, { forms, league }, await data("starts"))];
    const told = isOfWhole ? [] : subjects.map((one) => about(tournament, offer.on, one));
    return [
      ...top,
      ...told.slice(0, MOST_NAMED).map(([title, facts]) => element("p", { class: "host-subject" }, element("b", {}, name(title)), small(...facts))),
      told.length > MOST_NAMED ? element("p", {}, `and ${told.length - MOST_NAMED} more`) : "",
      offer.help ? element("p", {}, words(offer.help)) : "",
      host.actionForm(offer, { forms, league, tournament }, given, thenShow(here)),
    ];
  }

  async function contents() {
    [forms, league] = [await data("forms"), await data("league")];
    const [path, query] = location.hash.slice(2).split("?");
    const [id, kind, key] = path.split("/");
    const summary = league.tournaments.find((one) => one.id === id);
    if (!summary && id === "new") return formScreen(undefined, offerOf("new"), {});
    const tournament = summary && (await data(`tournaments/${id}`));
    const given = {};
    for (const [field, value] of new URLSearchParams(query)) (given[field] ??= []).push(value);
    if (kind === "do" && offerOf(key) && (summary || id === "-")) return formScreen(tournament, offerOf(key), given);
    if (!summary) return home();
    return ["match", "fighter", "ruling"].includes(kind) ? subjectScreen(tournament, kind, key) : overview(tournament, summary);
  }

  const opened = new Map();
  screen.addEventListener("click", ({ target }) => {
    const { dataset, open } = target.closest("summary")?.parentElement ?? {};
    if (dataset?.fold) opened.set(location.hash + dataset.fold, !open);
  });

  const isInUse = () => screen.querySelector("form:is([data-edited], [aria-busy], :focus-within), .host-search:focus, .host-send:not([hidden])");
  let hashShown;

  async function draw(isInPlace = false) {
    const [turn, hash] = [++drawn, location.hash];
    const children = await contents().catch((error) => [note(error.message, "bad")]);
    // The host may have begun on a form while its data was being fetched again.
    if (turn !== drawn || (isInPlace && hash === hashShown && isInUse())) return;
    hashShown = hash;
    screen.replaceChildren(...children);
    for (const one of screen.querySelectorAll("[data-fold]")) one.open = opened.get(location.hash + one.dataset.fold) ?? one.open;
    if (isInPlace) return;
    scrollTo(0, 0);
    screen.querySelector("h1")?.focus({ preventScroll: true });
  }

  /** The desk calls this when the league has changed. Whatever the host is in the middle of is left alone. */
  async function refresh() {
    loaded.clear();
    if (!isInUse()) await draw(true);
  }

  Object.assign(host, { data, draw, refresh, wayAddress });
  addEventListener("hashchange", () => draw());
  document.addEventListener("DOMContentLoaded", () => draw(true));
})();
