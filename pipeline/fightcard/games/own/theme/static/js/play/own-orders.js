// The orders form of a game from fightcard.api. Open orders stay in this browser: only the seal is handed on.

(() => {
  "use strict";

  const { each, element, handIn, recall, remember, say, sealedCopies, whileBusy } = window.FightcardPlay;

  each("own-orders", (root, data, part) => {
    const [panel, status] = [handIn(data, part), part("status")];
    const draftKey = () => `${data.league}:${data.tournament}:${data.match}:${own.id}${data.turn > 1 ? `:${data.turn}` : ""}`;
    const read = () => boxes.map((box) => box.value || box.placeholder || "");
    const wordsFor = (box, value) => [...(box.options ?? [])].find((option) => option.value === value)?.text ?? value;
    const inWords = (values) => boxes.map((box, index) => `${box.labels[0].textContent}: ${wordsFor(box, values[index])}`).join("\n");
    const copies = sealedCopies(data, part, { read, write, inWords });
    const label = () => `tournament = "${data.tournament}"\nmatch = "${data.match}"\nfighter = "${own.id}"\nturn = ${data.turn}\n`;
    let [own, boxes] = [null, []];

    function write(values) {
      boxes.forEach((box, index) => (box.value = values?.[index] ?? ""));
      changed();
    }

    function choose(side) {
      own = data.fighters[side];
      [part("sheet").hidden, part("unasked").hidden] = [!own.is_asked, own.is_asked];
      panel.withdraw();
      if (!own.is_asked) return;
      part("fields").replaceChildren(root.querySelector(`template[data-for="${own.id}"]`).content.cloneNode(true));
      boxes = [...part("fields").querySelectorAll("input, select")];
      copies.show(own);
      write(recall(draftKey()));
    }

    function changed() {
      remember(draftKey(), boxes.map((box) => box.value));
      if (panel.withdraw()) say(status, "You have changed your orders, so seal them again.");
      else if (!status.textContent.startsWith("You have changed")) say(status, "");
      window.FightcardBuild(part);
      copies.compare(own);
    }

    /** The orders as TOML; or else null, with the first problem on show. */
    function legalOrders() {
      const { lines, problems, answer } = window.FightcardBuild(part);
      const [box, problem] = problems.find(([, found]) => found) ?? [];
      // A page cannot run the game's own check, so it is told which answers that refuses.
      const refusal = !box && own.refusals?.[JSON.stringify(JSON.parse(`[${answer}]`))];
      say(status, box ? `${box.closest("[data-key]").querySelector("legend, label").textContent}: ${problem}` : refusal || "");
      box?.focus();
      return box || refusal ? null : `${lines.join("\n")}\n`;
    }

    /** In the second grammar of league/plaintext.py, and padded so that its length tells nothing. */
    function seal(crypto) {
      const orders = legalOrders(); // they may have been edited while the code was loading
      if (!orders) return;
      const text = `${label()}[orders]\n${orders}`;
      const armour = crypto.seal(data.chain, data.round, window.FightcardPlay.padded(text));
      copies.keep(own, armour, crypto);
      panel.show({ path: own.path, text: `sealed = """\n${armour}"""\n`, login: own.login, replaces: own.handed_in, byMessage: !own.login });
    }

    part("who").addEventListener("change", (event) => choose(Number(event.target.value)));
    part("sheet").addEventListener("input", changed);
    part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      const orders = own?.is_asked && legalOrders();
      if (!orders) return;
      if (data.can_seal) whileBusy(part("seal"), "Sealing…", seal).catch((error) => say(status, `Not sealed. ${error.message}`));
      else element("a", { href: `data:application/toml,${encodeURIComponent(label() + orders)}`, download: "open-orders.toml" }).click();
    });

    const known = copies.likelySide();
    if (known >= 0) {
      part("who").querySelectorAll("input")[known].checked = true;
      choose(known);
    }
  });
})();
