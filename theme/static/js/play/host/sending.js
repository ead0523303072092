// What every form does: it keeps a draft, stops what is plainly wrong, and sends the command to the desk or to GitHub.

(() => {
  "use strict";

  const host = window.FightcardHost;
  const { button, element, newIssue, copyText, recall, remember, sentence } = window.FightcardPlay;
  const desk = window.FightcardDesk;
  const DRAFT_LASTS = 6 * 3_600_000;

  const bullets = (lines) => element("ul", {}, ...lines.map((line) => element("li", { dir: "auto" }, line)));
  const fieldsIn = (form) => [...form.querySelectorAll(".host-field")].filter((node) => !node.closest("[hidden]"));

  /** A draft belongs to one form as it was filled in from the league. If the league has changed that, it is dropped. */
  function draft(name, basis) {
    const [key, stamp] = [`draft:${location.pathname}:${name}`, JSON.stringify(basis)];
    const kept = recall(key);
    const isFresh = kept?.stamp === stamp && Date.now() - kept.at < DRAFT_LASTS;
    return {
      value: isFresh && !kept.wasSent ? kept.value : undefined,
      // GitHub's answer comes later, and may be a refusal. So what was sent is put aside, where it can be fetched back.
      wasSent: isFresh && kept.wasSent,
      mark: (wasSent) => remember(key, { ...recall(key), wasSent }),
      save: (value) => remember(key, { stamp, value, at: Date.now() }),
      drop: () => remember(key, null),
    };
  }

  const withMore = (command, more) => ({ ...command, ...Object.fromEntries(Object.entries(more).map(([key, values]) => [key, [...(command[key] ?? []), ...values]])) });

  function reveal(node) {
    for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    node.querySelector("input, select, textarea")?.focus({ preventScroll: true });
    node.scrollIntoView({ block: "center" });
  }

  /** Hides the settings that another's value makes meaningless. */
  function hideNeedless(form) {
    const nodes = [...form.querySelectorAll(".host-field")];
    for (const node of nodes.filter((one) => one.control.spec.only_if)) {
      const [path, value] = node.control.spec.only_if;
      const other = nodes.find((one) => one.dataset.path === path);
      node.hidden = Boolean(other) && other.control.typed() !== value;
    }
  }

  function issuePanel(job, { given, lines, warnings = [] }) {
    const line = ([key, values]) => `${key} = ${host.quoted(values.length > 1 ? values : values[0])}\n`;
    const text = `# fightcard command\n${Object.entries({ action: [job.offer.action], ...given }).map(line).join("")}`;
    const issue = newIssue(job.league.settings.repository, `Host: ${job.title}`, text);
    const box = Object.assign(element("textarea", { readonly: "", rows: 6, "aria-label": "The issue’s text" }), { value: issue.body });
    const status = element("p", { class: "play-status", role: "status" });
    const link = element("a", { class: "button primary", target: "_blank", rel: "noopener", href: issue.address }, "Send on GitHub");
    link.addEventListener("click", () => {
      job.draft.mark(true);
      copyText(issue.body, "Copied too. If the issue arrives empty, paste it there. This site shows the change a few minutes after the league has answered.", box, status);
    });
    const how = `Nothing has been sent yet. GitHub opens with a new issue, which anyone can read: ${issue.fits ? "" : "paste the text in, and "}press Create.`;
    const then = job.offer.needs_confirming ? " The league answers with all that this would change, and does it when you reply “confirm”." : "";
    return [
      element("h2", { tabindex: -1 }, "Ready. Now send it."), bullets(lines), ...cautions(job, warnings), element("p", {}, how, then),
      element("p", { class: "actions" }, link), status, element("details", {}, element("summary", {}, "See the text"), box),
    ];
  }

  const cautions = (job, warnings) => [...warnings, job.offer.caution].filter(Boolean).map((text) => element("p", { class: "note warn" }, text));

  /**
   * Makes a form of `job.nodes`. The job also has the `offer`, the `league`, a `title`, a `draft`, `tell` to word the
   * league's lines, and `done`. Its `values` gives what a draft keeps, and its `command` gives { given, lines } or throws.
   * With `isEager`, GitHub's link shows as soon as all is well.
   */
  function form(job) {
    const problem = element("div", { role: "alert" });
    const submit = element("button", { class: "primary host-submit" }, job.button);
    const panel = element("div", { class: "card play-hand-in host-send", hidden: "" });
    const node = element("form", { novalidate: "", autocomplete: "off" }, ...job.nodes, problem, submit, panel);
    let edits = 0;

    function show(children, takesFocus = true) {
      panel.replaceChildren(...children);
      [panel.hidden, submit.hidden] = [!children.length, children.length > 0];
      if (!(children.length && takesFocus)) return;
      panel.firstChild.focus({ preventScroll: true });
      panel.scrollIntoView({ block: "nearest" });
    }

    function refuse(faults, command) {
      show([]);
      for (const one of fieldsIn(node)) one.control.blame("");
      const blamed = faults.map((fault) => {
        const [, line] = /^(?!content\/).*:(\d+)$/.exec(fault.place ?? "") ?? [];
        const words = [line && `Line ${line}:`, ...[fault.message, fault.remedy].map((text) => sentence(job.tell(text ?? "")))].filter(Boolean).join(" ");
        const holds = (path) => (one) => one.dataset.path && `${path}.`.replaceAll("_", "-").startsWith(`${one.dataset.path}.`.replaceAll("_", "-"));
        const place = fieldsIn(node).findLast(line ? (one) => one.control.spec.kind === "file" : holds(fault.key || fault.field));
        if (place) place.control.blame([place.lastChild.textContent, words].filter(Boolean).join("\n"));
        else problem.append(element("p", { class: "note bad" }, words));
        for (const way of fault.ways ?? []) {
          const label = sentence(job.tell(way.advice).replace(/^to /, "")).slice(0, -1);
          const address = way.action && host.wayAddress(way);
          if (address) problem.append(element("a", { class: "button host-way", href: address }, label));
          else if (!way.action) problem.append(button(label, () => atDesk(withMore(command, way.given)), { class: "host-way" }));
        }
        return place;
      });
      reveal(blamed.find(Boolean) ?? problem);
    }

    /** The league always tries the command first. What brings a caution or a warning waits for a second tap. */
    async function atDesk(command, isAgreed = false) {
      if (node.ariaBusy) return;
      const asked = edits;
      node.ariaBusy = "true";
      problem.replaceChildren();
      const answer = await desk.send(command, { preview: !isAgreed });
      node.ariaBusy = null;
      if (!answer.ok) return refuse(answer.faults, command);
      const [lines, warnings] = [answer.preview.map(job.tell), answer.warnings.map(job.tell)];
      if (isAgreed) {
        job.draft.drop();
        return job.done(["Done.", ...warnings].join("\n"), command);
      }
      if (asked !== edits) return;
      if (!(answer.needs_confirming || job.offer.caution || warnings.length)) return atDesk(command, true);
      const confirm = button("Confirm", () => atDesk(command, true), { class: "primary" });
      show([element("h2", { tabindex: -1 }, "This is what will happen"), bullets(lines), ...cautions(job, warnings), element("p", { class: "actions" }, confirm, button("Not now", () => (fieldsIn(node).length ? show([]) : history.back())))]);
    }

    async function send(takesFocus) {
      const asked = edits;
      try {
        const made = await job.command(submit);
        if (asked !== edits) return;
        if (desk) await atDesk({ action: job.offer.action, ...made.given });
        else show(issuePanel(job, made), takesFocus);
      } catch (error) {
        if (takesFocus) refuse([error]);
      }
    }

    function offerEarly() {
      // A form that asks nothing goes straight to its last step, if that is one which waits for the host.
      const isBare = !fieldsIn(node).length && (!desk || job.offer.caution || job.offer.needs_confirming);
      if ((isBare || (job.isEager && !desk)) && fieldsIn(node).every((one) => !one.control.problem())) send(false);
    }

    node.addEventListener("submit", (event) => {
      event.preventDefault();
      problem.replaceChildren();
      for (const one of fieldsIn(node)) one.control.blame(one.control.problem());
      const wrong = fieldsIn(node).find((one) => one.control.problem());
      if (wrong) reveal(wrong);
      else send(true);
    });
    node.addEventListener("input", ({ target }) => {
      edits += 1;
      node.dataset.edited = "";
      hideNeedless(node);
      job.draft.save(job.values());
      problem.replaceChildren();
      show([]);
      for (const one of fieldsIn(node)) if (one.contains(target) || !one.control.problem()) one.control.blame("");
      offerEarly();
    });
    hideNeedless(node);
    offerEarly();
    if (job.draft.value) {
      const restart = button("Start again", () => (job.draft.drop(), host.draw()), { class: "play-link" });
      node.prepend(element("p", { class: "note" }, "This is what you had typed. ", restart));
    } else if (job.draft.wasSent) {
      const again = button("Bring back what you sent last", () => (job.draft.mark(false), host.draw()), { class: "play-link" });
      node.prepend(element("p", {}, again));
    }
    return node;
  }

  Object.assign(host, { form, draft });
})();
