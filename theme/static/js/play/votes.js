// The ballot and the shop.

(() => {
  "use strict";

  const { each, handIn, quoted, recall, remember, say, whoAmI } = window.FightcardPlay;

  function tell(note, sentences, isGood) {
    if (!note) return; // a host's own copy of the template may lack it
    say(note, sentences.filter(Boolean).join(" "));
    [note.hidden, note.className] = [!note.textContent, `note ${isGood ? "good" : "warn"}`];
  }

  each("ballot", (root, data, part) => {
    const [form, voter, panel] = [part("form"), part("voter"), handIn(data, part)];
    const known = Object.keys(data.voters).find((name) => data.voters[name].fighter === whoAmI()) ?? recall(`${data.league}:login`);
    if ([...voter.options].some((option) => option.value === known)) voter.value = known;

    const sentKey = () => `${data.league}:${data.folder}:${voter.value}`;
    const choice = (fighter) => form.querySelector(`input[value="${fighter}"]`);
    const nameOf = (fighter) => choice(fighter).labels[0].textContent;

    /** Shows the vote that the league holds, and one that was made in this browser since. */
    function showStanding() {
      const [filed, made] = [voter.selectedOptions[0].dataset.for, recall(sentKey())].map((fighter) => (choice(fighter) ? fighter : null));
      const isUnseen = made && made !== filed;
      const words = [filed && `Your vote is in, for ${nameOf(filed)}.`, isUnseen && `You made a ballot for ${nameOf(made)}, which this site has not seen handed in.`];
      if (!isUnseen) remember(sentKey(), null);
      tell(part("standing"), words, !isUnseen);
      if ((made || filed) && !form.querySelector("input:checked")) choice(made || filed).checked = true;
    }

    showStanding();
    voter.addEventListener("input", showStanding);
    form.addEventListener("input", panel.withdraw);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const login = voter.value;
      remember(`${data.league}:login`, login);
      const fighter = form.querySelector("input:checked").value;
      const text = `for = "${fighter}"\n`;
      remember(sentKey(), fighter);
      panel.show({ path: data.cast[login]?.path ?? `${data.folder}/${login}.toml`, text, login, replaces: Object.hasOwn(data.cast, login), byMessage: data.voters[login].by_message });
    });
  });

  each("purchase", (root, data, part) => {
    const [form, panel] = [part("form"), handIn(data, part)];
    const points = (amount) => amount.toLocaleString("en");
    const sentKey = `${data.league}:${data.path}`;
    const unseen = (recall(sentKey) ?? []).slice(data.bought.length);
    tell(part("standing"), [unseen.length && `You chose ${unseen.join(", ")}, which this site has not seen handed in.`], false);

    function total() {
      const items = [...form.querySelectorAll("input:checked")].map((box) => data.items[Number(box.value)]);
      const cost = items.reduce((sum, item) => sum + item.price, 0);
      const left = data.balance - cost;
      say(part("total"), left < 0 ? `That costs ${points(cost)}: ${points(-left)} more than you have.` : `That costs ${points(cost)}, and leaves ${points(left)}.`);
      part("total").classList.toggle("play-problem", left < 0);
      return { items, left };
    }

    form.addEventListener("input", () => {
      panel.withdraw();
      total();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { items, left } = total();
      if (!items.length) say(part("total"), "Choose something to buy.");
      if (!items.length || left < 0) return form.querySelector("input").focus();
      // One file holds all that was bought after this win, at the prices paid.
      const lines = [...data.bought, ...items].map(({ name, price }) => `  { name = ${quoted(name)}, price = ${price} },\n`);
      remember(sentKey, [...data.bought, ...items].map(({ name }) => name));
      panel.show({ path: data.path, text: `items = [\n${lines.join("")}]\n`, login: data.login, replaces: data.replaces, byMessage: !data.login });
    });
  });
})();
