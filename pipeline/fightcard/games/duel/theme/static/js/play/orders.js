// The orders form. Open orders stay in this page and in this browser's storage: only the seal is handed on.

(() => {
  "use strict";

  const { each, element, handIn, recall, remember, say, sealedCopies, whileBusy, spar } = window.FightcardPlay;
  const { RULES, draft, modify, plaintext, plural, readPost, roundProblem, sum } = window.FightcardDuel;
  const VALUES = ["attack", "defence", "power"];

  const blankRound = () => [[0, 0, 0], [0, 0, 0], [0, 0, 0]];
  const isThree = (items) => Array.isArray(items) && items.length === 3;
  const isDraft = (rounds) =>
    Array.isArray(rounds) && rounds.length > 0 && rounds.every((round) => isThree(round) && round.every(isThree));

  /** The rounds on the page, which are the only copy of the orders. They are numbered from `first`. */
  function roundsEditor(part, first) {
    const list = part("rounds");
    const rows = (card) => [...card.querySelectorAll("tbody tr")];
    const readBox = (box) => (box.validity.badInput ? NaN : Number(box.value));
    const readCard = (card) => rows(card).map((row) => [...row.querySelectorAll("input")].map(readBox));

    function makeCard(segments, index, all) {
      const card = part("round").content.firstElementChild.cloneNode(true);
      card.querySelector("legend").textContent = `Round ${index + first}`;
      card.querySelector("[data-remove]").ariaLabel = `Remove round ${index + first}`;
      card.querySelector("[data-remove]").hidden = all.length === 1;
      card.querySelectorAll("input").forEach((box, place) => {
        box.value = Number(segments.flat()[place]) || "";
        box.ariaLabel = `Round ${index + first}, segment ${Math.floor(place / 3) + 1}, ${VALUES[place % 3]}`;
      });
      return card;
    }

    function totalCard(card, own, foe) {
      const segments = readCard(card);
      rows(card).forEach((row, place) => {
        const [segment, boxes] = [segments[place], row.querySelectorAll("input")];
        const isOver = sum(segment) > RULES.segment_points;
        modify(segment, own, foe).forEach((value, index) => {
          const isWhole = Number.isInteger(segment[index]) && segment[index] >= 0;
          say(row.querySelectorAll("[data-modified]")[index], isWhole ? `${value}` : "?");
          boxes[index].ariaInvalid = isWhole && !isOver ? null : "true";
        });
        say(row.querySelector("[data-total]"), `${sum(segment) || 0}`);
        row.classList.toggle("is-over", isOver);
      });
      const [spent, problem] = [sum(segments.flat()) || 0, roundProblem(segments)];
      card.dataset.state = !problem ? "legal" : spent > RULES.round_points || card.querySelector("[aria-invalid]") ? "over" : "short";
      card.style.setProperty("--spent", `${100 * Math.min(spent / RULES.round_points, 1)}%`);
      say(card.querySelector("[data-spent]"), `${spent} of ${RULES.round_points}: ${problem || "ready"}`);
    }

    return {
      read: () => [...list.children].map(readCard),
      write: (rounds) => list.replaceChildren(...rounds.slice(0, RULES.most_rounds).map(makeCard)),
      total: (own, foe) => [...list.children].forEach((card) => totalCard(card, own, foe)),
      focus: (index) => list.children[index].querySelector("input").focus(),
      indexOf: (node) => [...list.children].findIndex((card) => card.contains(node)),
    };
  }

  each("orders", (root, data, part) => {
    Object.assign(RULES, data.rules);
    const [editor, panel, status] = [roundsEditor(part, data.turn), handIn(data, part), part("status")];
    const draftKey = () => `${data.league}:${data.tournament}:${data.match}:${own.id}${data.turn > 1 ? `:${data.turn}` : ""}`;
    const place = () => ({ tournament: data.tournament, match: data.match, fighter: own.id, turn: data.turn });
    const roundsLeft = data.to_the_death ? Infinity : RULES.rounds - data.turn + 1;
    const inWords = (rounds) => rounds.map((round, index) => `Round ${index + data.turn}: ${round.map(([a, d, p]) => `A${a} D${d} P${p}`).join(", ")}`).join("\n");
    const copies = sealedCopies(data, part, { read: editor.read, write: (rounds) => rewrite(rounds, 0), inWords });
    let own, foe;

    function choose(side) {
      [own, foe] = [data.fighters[side], data.fighters[1 - side]];
      for (const item of root.querySelectorAll("[data-side]")) item.hidden = item.dataset.side !== `${side}`;
      const kept = recall(draftKey());
      editor.write(isDraft(kept) ? kept : (own.plan?.slice(0, roundsLeft) ?? [blankRound()]));
      part("sheet").hidden = false;
      panel.withdraw();
      copies.show(own);
      changed();
    }

    function changed() {
      const rounds = editor.read();
      const isKept = remember(draftKey(), rounds);
      say(part("kept"), isKept ? "Your draft is kept in this browser." : "This browser keeps no draft, so finish before you leave.");
      if (panel.withdraw()) say(status, "You have changed your orders, so seal them again.");
      else if (!status.textContent.startsWith("You have changed")) say(status, "");
      editor.total(own, foe);
      copies.compare(own);
      part("add").hidden = rounds.length >= RULES.most_rounds;
      part("unused").hidden = rounds.length <= roundsLeft;
      const taken = [own, foe].map((fighter) => data.damage_taken[data.fighters.indexOf(fighter)]);
      spar(part("sparring"), { ...own, orders: rounds }, foe, data.to_the_death, data.turn, taken);
    }

    function rewrite(rounds, focused) {
      editor.write(rounds);
      changed();
      editor.focus(focused);
    }

    function paste() {
      try {
        const rounds = readPost(part("post").value, data.turn, own.id, foe.id);
        say(part("pasted"), `Read ${plural(rounds.length, "round")}. Look them over below.`);
        rewrite(rounds, 0);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        say(part("pasted"), `${error.message} Paste only the orders: three lines such as 05 20 00 for each round.`);
      }
    }

    function seal(crypto) {
      const rounds = editor.read(); // they may have been edited while the code was loading
      if (!areLegal(rounds)) return;
      const armour = crypto.seal(data.chain, data.round, plaintext(place(), rounds));
      const sealed = `sealed = """\n${armour}"""\n`;
      copies.keep(own, armour, crypto);
      panel.show({ path: own.path, text: sealed, login: own.login, replaces: own.handed_in, byMessage: !own.login });
    }

    function areLegal(rounds) {
      const wrong = rounds.findIndex(roundProblem);
      say(status, wrong < 0 ? "" : `Round ${wrong + data.turn} is not ready: ${roundProblem(rounds[wrong])}.`);
      if (wrong >= 0) editor.focus(wrong);
      return wrong < 0;
    }

    /** For the `seal` command, on a site that was built without the cryptography. */
    function saveOpenOrders() {
      const text = draft(place(), editor.read());
      element("a", { href: `data:application/toml,${encodeURIComponent(text)}`, download: "open-orders.toml" }).click();
    }

    part("who").addEventListener("change", (event) => choose(Number(event.target.value)));
    part("rounds").addEventListener("input", changed);
    part("rounds").addEventListener("click", ({ target }) => {
      if (!target.matches("[data-remove]")) return;
      const gone = editor.indexOf(target);
      rewrite(editor.read().filter((_, index) => index !== gone), Math.max(0, gone - 1));
    });
    part("add").addEventListener("click", () => rewrite([...editor.read(), blankRound()], editor.read().length));
    part("paste").addEventListener("click", paste);
    part("form").addEventListener("submit", (event) => {
      event.preventDefault();
      if (!own || !areLegal(editor.read())) return;
      if (!data.can_seal) return saveOpenOrders();
      whileBusy(part("seal"), "Sealing…", seal).catch((error) => say(status, `Not sealed. ${error.message}`));
    });

    const known = copies.likelySide();
    if (known >= 0) {
      part("who").querySelectorAll("input")[known].checked = true;
      choose(known);
    }
  });
})();
