// The form that reports a new match on a ladder. The match's id comes from the clock, so that two reports do not clash.

(() => {
  "use strict";

  const { each, handIn, readBoth, readScore, recall, remember, reportText, tell, verdictOf, whoAmI } = window.FightcardPlay;
  const DAY = 86_400_000;

  /** Returns the matchday, and how much of it has passed; or nothing once the last deadline has. */
  function moment({ first_day: firstDay, zone, matchdays }, now) {
    if (firstDay) {
      const local = Date.parse(`${now.toLocaleString("sv", { timeZone: zone }).replace(" ", "T")}Z`);
      const days = Math.max(local - Date.parse(firstDay), 0) / DAY;
      return [Math.floor(days) + 1, days % 1];
    }
    const [day, start, end] = matchdays.find((each) => new Date(each[2]) >= now) ?? [];
    return day && [day, Math.max(now - new Date(start), 0) / (new Date(end) - new Date(start))];
  }

  const spelled = (score) => JSON.stringify(Object.entries(score).sort());

  each("report", (root, data, part) => {
    const [form, status, panel, rows] = [part("form"), part("status"), handIn(data, part), part("sides").children];
    const nameOf = (id) => data.fighters.find((fighter) => fighter.id === id).name;
    const memory = `reported:${data.folder}`;

    function addSide() {
      const row = part("side").content.firstElementChild.cloneNode(true);
      row.querySelector("span").textContent = rows.length ? "Against" : "You";
      part("sides").append(row);
      part("more").hidden = rows.length >= Math.min(data.most_sides, data.fighters.length);
      return row.querySelector("select");
    }

    /** Returns the sides, and the first thing that is wrong with the control that it is in. */
    function read() {
      const all = [...rows].map((row) => ({ select: row.querySelector("select"), box: row.querySelector("input") }));
      const sides = all.filter(({ select, box }, side) => side < 2 || select.value || box.value);
      for (const [side, { select, box }] of sides.entries()) {
        if (!select.value) return { problem: side ? "Say whom you played." : "Say who you are.", control: select };
        if (sides.findIndex((other) => other.select.value === select.value) < side) return { problem: `${nameOf(select.value)} is named twice.`, control: select };
        if (!(Math.abs(readScore(box.value)) <= data.most)) return { problem: `Write the score of ${nameOf(select.value)}, such as 2 or ½.`, control: box };
      }
      const ids = sides.map(({ select }) => select.value);
      const numbers = sides.map(({ box }) => readScore(box.value));
      return { ids, numbers, key: spelled(Object.fromEntries(ids.map((id, side) => [id, numbers[side]]))) };
    }

    /** Finds the waiting match that a report would repeat: the player's own, or another side's that it agrees with. */
    function earlier({ ids: [me], key }) {
      const same = data.waiting.filter(({ score }) => spelled(score) === key);
      const answered = data.waiting.filter(({ by }) => by === me).map(({ id }) => id);
      const last = recall(memory);
      const isRecent = last?.me === me && last.key === key && Date.now() - last.at < DAY && !data.settled.includes(last.id);
      const theirs = same.find(({ id }) => !answered.includes(id));
      return { theirs, own: isRecent ? last : same.find(({ by }) => by === me) };
    }

    function show() {
      const report = read();
      const { theirs, own } = report.key ? earlier(report) : {};
      part("repeat").hidden = Boolean(theirs) || !own;
      const agreeing = theirs ? ` ${nameOf(theirs.by)} has reported the same, so you agree to that report.` : "";
      tell(status, report.key ? verdictOf(report.ids.map(nameOf), report.numbers, data.lowest_wins) + agreeing : "");
      return { ...report, id: (theirs ?? (part("again").checked ? null : own))?.id };
    }

    const mine = addSide();
    addSide();
    if (data.fighters.some(({ id }) => id === whoAmI())) mine.value = whoAmI();
    part("more").addEventListener("click", () => addSide().focus());
    rows[0].querySelector("input").addEventListener("change", ({ target }) => {
      const line = readBoth(target.value, rows.length, data.lowest_wins);
      if (line) [target.value, rows[1].querySelector("input").value] = line;
      show();
    });
    form.addEventListener("input", () => {
      panel.withdraw();
      show();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { problem, control, ids, numbers, key, id: known } = show();
      if (problem) {
        tell(status, problem, true);
        return control.focus();
      }
      const now = moment(data, new Date());
      if (!now) return tell(status, "The last deadline has passed.", true);
      const id = known ?? `day${now[0]}-bout${Math.floor(now[1] * 86_400) + 1}`;
      remember(memory, { me: ids[0], key, id, at: Date.now() });
      part("again").checked = false;
      const { login } = data.fighters.find((fighter) => fighter.id === ids[0]);
      const replaces = data.waiting.some((report) => report.id === id && report.by === ids[0]);
      const text = reportText(ids, numbers, part("source").value);
      panel.show({ id: ids[0], login, path: `${data.folder}/${id}/${ids[0]}.toml`, replaces, text, byMessage: !login });
    });
  });
})();
