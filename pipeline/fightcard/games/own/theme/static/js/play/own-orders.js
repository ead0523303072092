// The orders form of a game from fightcard.api. Open orders stay in this browser: only the seal is handed on.

(() => {
  "use strict";

  const { each, element, handIn, recall, remember, say, sealedCopies, whileBusy } = window.FightcardPlay;

  each("own-orders", (root, data, part) => {
    const [panel, status] = [handIn(data, part), part("status")];
    const boxes = [...part("sheet").querySelectorAll("input, select")];
    const draftKey = () => `${data.league}:${data.tournament}:${data.match}:${own.id}`;
    const read = () => boxes.map((box) => box.value || box.placeholder || "");
    const inWords = (values) => boxes.map((box, index) => `${box.labels[0].textContent}: ${values[index]}`).join("\n");
    const copies = sealedCopies(data, part, { read, write, inWords });
    const label = () => `tournament = "${data.tournament}"\nmatch = "${data.match}"\nfighter = "${own.id}"\n`;
    let own;

    function write(values) {
      boxes.forEach((box, index) => (box.value = values?.[index] ?? ""));
      changed();
    }

    function choose(side) {
      own = data.fighters[side];
      part("sheet").hidden = false;
      panel.withdraw();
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
      const { lines, problems } = window.FightcardBuild(part);
      const [box, problem] = problems.find(([, found]) => found) ?? [];
      say(status, box ? `${box.closest("[data-key]").querySelector("legend, label").textContent}: ${problem}` : "");
      box?.focus();
      return box ? null : `${lines.join("\n")}\n`;
    }

    /** In the second grammar of league/plaintext.py, and padded so that its length tells nothing. */
    function seal(crypto) {
      const orders = legalOrders(); // they may have been edited while the code was loading
      if (!orders) return;
      const text = `${label()}turn = 1\n[orders]\n${orders}`;
      const armour = crypto.seal(data.chain, data.round, window.FightcardPlay.padded(text));
      copies.keep(own, armour, crypto);
      panel.show({ path: own.path, text: `sealed = """\n${armour}"""\n`, login: own.login, replaces: own.handed_in, byMessage: !own.login });
    }

    part("who").addEventListener("change", (event) => choose(Number(event.target.value)));
    part("sheet").addEventListener("input", changed);
    part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      const orders = own && legalOrders();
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
