// The ballot and the shop.

(() => {
  "use strict";

  const { each, handIn, quoted, recall, remember, say, whoAmI } = window.FightcardPlay;

  each("ballot", (root, data, part) => {
    const [form, voter, panel] = [part("form"), part("voter"), handIn(data, part)];
    const known = Object.keys(data.voters).find((name) => data.voters[name].fighter === whoAmI()) ?? recall(`${data.league}:login`);
    if ([...voter.options].some((option) => option.value === known)) voter.value = known;

    form.addEventListener("input", panel.withdraw);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const login = voter.value;
      remember(`${data.league}:login`, login);
      const text = `for = "${form.querySelector("input:checked").value}"\n`;
      panel.show({ path: data.cast[login]?.path ?? `${data.folder}/${login}.toml`, text, login, replaces: Object.hasOwn(data.cast, login), byMessage: data.voters[login].by_message });
    });
  });

  each("purchase", (root, data, part) => {
    const [form, panel] = [part("form"), handIn(data, part)];
    const points = (amount) => amount.toLocaleString("en");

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
      panel.show({ path: data.path, text: `items = [\n${lines.join("")}]\n`, login: data.login, replaces: data.replaces, byMessage: !data.login });
    });
  });
})();
