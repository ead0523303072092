// The last step of every form: a finished file, and the ways to get it to the league.

(() => {
  "use strict";

  const { say } = window.FightcardPlay;
  // Longer addresses fail on the way through GitHub's login page.
  const LONGEST_ADDRESS = 4000;

  const encodePath = (path) => path.split("/").map(encodeURIComponent).join("/");

  /** `route` is how the file gets there: "new" and filled in, "paste" into a new file, "edit", or by "message". */
  function gitHubPage({ repository, branch }, { path, text, replaces, byMessage }) {
    if (!repository || byMessage) return { route: "message", address: "" };
    const base = `https://github.com/${repository}`;
    if (replaces) return { route: "edit", address: `${base}/edit/${encodePath(branch)}/${encodePath(path)}` };
    const empty = `${base}/new/${encodePath(branch)}?filename=${encodeURIComponent(path)}`;
    const filled = `${empty}&value=${encodeURIComponent(text)}`;
    return filled.length < LONGEST_ADDRESS ? { route: "new", address: filled } : { route: "paste", address: empty };
  }

  window.FightcardPlay.handIn = (league, part) => {
    const [panel, box, status] = [part("hand-in"), part("text"), part("copied")];
    let file;

    async function copy(text, done) {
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

    /** `made` is { path, text, login, replaces, byMessage }. */
    function show(made) {
      file = made;
      const { route, address } = gitHubPage(league, file);
      for (const item of panel.querySelectorAll("[data-route]")) item.hidden = !item.dataset.route.split(" ").includes(route);
      if (address) part("github").href = address;
      part("github").textContent = route === "new" ? "Hand in on GitHub" : "Copy it, and open GitHub";
      part("copy").classList.toggle("primary", route === "message");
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

    part("github").addEventListener("click", () => {
      if (gitHubPage(league, file).route !== "new") copy(file.text, "Copied. Paste it on GitHub.");
    });
    // The first line is a comment, so the message is the file itself and also says where it goes.
    part("copy").addEventListener("click", () => copy(`# ${file.path}\n${file.text}`, "Copied. Paste it in a message to the host."));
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
