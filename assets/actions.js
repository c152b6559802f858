// Saving to the notebook, and keeping ticks and half-written notes through a redraw.
(() => {
  const semshift = (window.semshift ??= {});

  async function act(command) {
    const reply = await semshift.request("act", { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(command) });
    if (reply.ok) return { result: await reply.json() };
    semshift.trouble(`Not saved. ${await reply.text()}`);
    return null;
  }

  let kept = new Set();
  const pending = new Map();
  let queue = Promise.resolve();
  const inTurn = (command) => (queue = queue.then(() => act(command)));
  const draftKey = (field) => `${location.pathname} ${field.dataset.draft}`;

  function restore() {
    for (const tick of document.querySelectorAll(".tick")) {
      tick.setAttribute("aria-checked", pending.get(tick.dataset.key) ?? kept.has(tick.dataset.key));
    }
    for (const field of document.querySelectorAll("[data-draft]")) {
      const draft = sessionStorage.getItem(draftKey(field)) ?? "";
      if (field.value !== draft && field !== document.activeElement) field.value = draft;
    }
  }

  async function toggle({ dataset: { key, word } }) {
    const keep = !(pending.get(key) ?? kept.has(key));
    pending.set(key, keep);
    restore();
    if (await inTurn({ action: keep ? "keep" : "drop", key, word })) kept[keep ? "add" : "delete"](key);
    if (pending.get(key) === keep) pending.delete(key);
    restore();
  }

  async function saveNote(button) {
    const field = document.querySelector("[data-draft]");
    const text = field.value;
    const draft = draftKey(field);
    if (!text.trim() || button.disabled) return;
    button.disabled = true;
    const saved = await inTurn({ ...button.dataset, text, key: crypto.getRandomValues(new Uint32Array(4)).join("-") });
    button.disabled = false;
    if (saved && sessionStorage.getItem(draft) === text) sessionStorage.removeItem(draft);
    if (saved) semshift.redraw();
  }

  document.addEventListener("click", async ({ target }) => {
    const action = target.dataset.action;
    if (target.matches(".tick")) toggle(target);
    else if (action === "note") saveNote(target);
    else if (action === "redraw" || (action && (await inTurn({ ...target.dataset })))) semshift.redraw();
  });

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.draft) sessionStorage.setItem(draftKey(target), target.value);
  });

  document.addEventListener("change", ({ target }) => {
    const sender = target.closest("[data-sends]");
    if (sender) inTurn({ action: sender.dataset.sends, word: sender.dataset.word, text: target.value });
  });

  new MutationObserver(restore).observe(document.documentElement, { subtree: true, childList: true, attributeFilter: ["data-key", "data-draft"] });

  semshift.act = act;
  semshift.showKept = (keys) => {
    kept = new Set(keys);
    restore();
  };
})();
