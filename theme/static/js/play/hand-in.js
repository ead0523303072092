// The last step of every form: a finished file, and the ways to get it to the league.

(() => {
  "use strict";

  const { say } = window.FightcardPlay;
  // Longer addresses fail on the way through GitHub's login page.
  const LONGEST_ADDRESS = 4000;

  const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

  // The first line is a comment, so the message is the file itself and also says where it goes.
  const asMessage = ({ path, text }) => `# ${path}\n${text}`;

  /** Fenced, so that GitHub takes nothing in it for markup or a mention. Too long a `body` must be pasted. */
  function newIssue(repository, title, text) {
    const body = `\`\`\`toml\n${text}\`\`\`\n`;
    const empty = `https://github.com/${repository}/issues/new?title=${encodeURIComponent(title)}`;
    const filled = `${empty}&body=${encodeURIComponent(body)}`;
    const fits = filled.length < LONGEST_ADDRESS;
    return { body, fits, address: fits ? filled : empty };
  }

  /** `route` is how the file gets there: "new" and filled in, "paste" into a new file, or "edit". */
  function pullRequest({ repository, branch }, { path, text, replaces }) {
    const base = `https://github.com/${repository}`;
    if (replaces) return { route: "edit", address: `${base}/edit/${encodePath(branch)}/${encodePath(path)}` };
    const empty = `${base}/new/${encodePath(branch)}?filename=${encodeURIComponent(path)}`;
    const filled = `${empty}&value=${encodeURIComponent(text)}`;
    return filled.length < LONGEST_ADDRESS ? { route: "new", address: filled } : { route: "paste", address: empty };
  }

  /** Where the clipboard is blocked, the text is left selected in `box`. */
  async function copyText(text, done, box, status) {
    try {
      await navigator.clipboard.writeText(text);
      say(status, done);
    } catch {
      box.value = text;
      box.closest("details").open = true;
      box.focus();
      box.select();
      say(status, "This browser would not copy it. The text is selected below: copy it yourself.");
    }
  }

  Object.assign(window.FightcardPlay, { newIssue, copyText });

  window.FightcardPlay.handIn = (league, part) => {
    if (window.FightcardDesk) return window.FightcardDesk.handInPanel(part);
    const [panel, box, status] = [part("hand-in"), part("text"), part("copied")];
    const copy = (text, done) => copyText(text, done, box, status);
    let file, issue, pull;

    /** `made` is { path, text, login, replaces, byMessage }. */
    function show(made) {
      file = made;
      [issue, pull] = [newIssue(league.repository, `Hand-in: ${document.title}`, asMessage(file)), pullRequest(league, file)];
      const byMessage = !league.repository || Boolean(file.byMessage);
      const routes = byMessage ? ["message"] : ["github", issue.fits ? "filled" : "empty", pull.route];
      for (const item of panel.querySelectorAll("[data-route]")) {
        item.hidden = !item.dataset.route.split(" ").some((route) => routes.includes(route));
      }
      if (!byMessage) [part("github").href, part("pull").href] = [issue.address, pull.address];
      part("copy").classList.toggle("primary", byMessage);
      part("login").textContent = file.login ?? "";
      part("path").textContent = file.path;
      box.value = file.text;
      part("download").href = `data:application/toml;charset=utf-8,${encodeURIComponent(file.text)}`;
      part("download").download = file.path.split("/").at(-1);
      say(status, "");
      panel.hidden = false;
      part("ready").focus({ preventScroll: true });
      panel.scrollIntoView({ block: "nearest" });
    }

    // Always copied, since GitHub's app can drop what the address holds.
    part("github").addEventListener("click", () => copy(issue.body, "Copied too. If the issue arrives empty, paste it there."));
    part("pull").addEventListener("click", () => copy(file.text, "Copied. If GitHub shows another text or none, paste it there."));
    part("copy").addEventListener("click", () => copy(asMessage(file), "Copied. Paste it in a message to the host."));
    part("replace").addEventListener("click", () => show({ ...file, replaces: true }));

    /** Whether there was a file on show. */
    function withdraw() {
      const wasShown = !panel.hidden;
      panel.hidden = true;
      return wasShown;
    }

    return { show, withdraw };
  };

  /** For names that have been checked: with no control codes in it, a JSON string is a TOML string. */
  window.FightcardPlay.quoted = (text) => JSON.stringify(text);
})();
