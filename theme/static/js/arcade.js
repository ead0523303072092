// Combines the Arcade's filters over the whole league, from arcade/index.js. Without it each filter is a page.
(() => {
  "use strict";
  const { element, localTime, markMe } = window.FightcardPlay;
  const form = document.getElementById("filters");
  const list = document.getElementById("bouts");
  const more = document.getElementById("more");
  const selects = [...form.querySelectorAll("select")];
  const { choices, parts, bouts: rows } = window.fightcardArcade;

  const side = ([fighter, name, score, mark, place]) => ({ fighter, name, score, mark, place });
  const bouts = rows.map((row) => {
    const [cup, cupName, matchday, stage, day, bout, note, status, ending, law, lawName, ...rest] = row.flatMap((at) => parts[at]);
    const sides = Array.from({ length: rest.length / 5 }, (_, number) => side(rest.slice(5 * number)));
    return { cup, cupName, id: `${matchday}-${bout}`, stage, day, note, status, ending, law, lawName, sides };
  });
  let found = [];

  const styled = (tag, className, ...children) => element(tag, className ? { class: className } : {}, ...children.filter(Boolean));

  // The same shape as parts/row.html.
  function row(bout) {
    const corners = bout.sides.map(({ fighter, name, score, mark, place }) => {
      const named = styled("bdi", "", name);
      named.dataset.fighter = fighter;
      const outcome = mark === "won" ? styled("span", "sr", " (won)") : mark === "through" && styled("em", "", " goes through");
      return styled("span", `corner ${mark}`, place && styled("i", "", place), named, outcome, " ", styled("b", "", score));
    });
    const where = styled("span", "where", styled("bdi", "", bout.cupName), ` · ${bout.stage} · `, styled("time", "", localTime(bout.day, "short")));
    const how = styled("span", "how", styled("b", "", bout.status), " ");
    if (bout.lawName) how.append(styled("span", "", bout.lawName));
    if (bout.id.includes("rematch")) how.append(styled("span", "", "Rematch"));
    if (bout.note) how.append(styled("span", bout.note === "Ruled late" ? "tag warn" : "tag", bout.note));
    const isHeat = corners.length > 2 || bout.sides[0].place;
    const link = isHeat ? styled("a", "heat", where, styled("span", "order", ...corners), how) : styled("a", "bout", where, ...corners, how);
    link.href = `${form.dataset.root}tournaments/${bout.cup}/${bout.id}/index.html`;
    return styled("li", "", link);
  }

  function showMore(count = Number(form.dataset.size)) {
    const shown = list.children.length;
    list.append(...found.slice(shown, shown + count).map(row));
    markMe();
    more.hidden = list.children.length === found.length;
    return list.children[shown];
  }

  const fits = (bout, { name, value }) =>
    !value || (name === "fighter" ? bout.sides.some((each) => each.fighter === value) : bout[name] === value);

  function filter(count) {
    found = bouts.filter((bout) => selects.every((select) => fits(bout, select)));
    list.replaceChildren();
    showMore(count);
    document.querySelector("nav.pager")?.remove();
    document.getElementById("none").hidden = found.length > 0;
    document.getElementById("count").textContent = `${found.length.toLocaleString("en")} ${found.length === 1 ? "match" : "matches"}`;
  }

  function choose() {
    filter();
    history.replaceState(null, "", `#${new URLSearchParams(new FormData(form))}`);
  }

  function followLink() {
    const asked = new URLSearchParams(location.hash.slice(1));
    if (!selects.some((select) => asked.has(select.name))) return;
    for (const select of selects) {
      select.value = asked.get(select.name) ?? "";
      if (select.selectedIndex < 0) select.value = "";
    }
    filter(history.state?.shown);
    if (history.state) scrollTo(0, history.state.top);
  }

  for (const select of selects) {
    const options = choices[select.name].map(([value, label]) => new Option(label, value, false, value === select.dataset.start));
    select.append(...(select.name === "fighter" ? options.sort((a, b) => a.text.localeCompare(b.text)) : options));
  }
  form.addEventListener("change", choose);
  form.querySelector("button").addEventListener("click", () => {
    for (const select of selects) select.value = "";
    choose();
  });
  more.addEventListener("click", () => showMore().firstChild.focus());
  // Back must find as many rows as the reader left, and at the same height.
  list.addEventListener("click", () => history.replaceState({ shown: list.children.length, top: scrollY }, ""));
  addEventListener("hashchange", followLink);

  document.getElementById("shelves").hidden = true;
  form.autocomplete = "off"; // or the browser would choose again, and tell nobody
  form.hidden = false;
  followLink();
})();
