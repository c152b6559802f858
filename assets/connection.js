// Riding out a server that stopped answering. Every request can safely be sent twice.
(() => {
  const RETRY_SECONDS = [0.3, 1, 2, 4, 8];
  const UNAUTHORIZED = 401;
  const BAD_GATEWAY = 502;
  const redraw = () => window.dash_clientside.set_props("pulse", { data: Date.now() });

  function trouble(text, retry) {
    const place = document.getElementById("trouble");
    if (!text) return place?.replaceChildren();
    const button = document.createElement("button");
    button.textContent = retry ? "Try again" : "Close";
    button.onclick = () => {
      trouble("");
      retry?.();
    };
    place?.replaceChildren(text, button);
  }

  // `status` is undefined if no reply came.
  function wasAnswered(status) {
    if (status === UNAUTHORIZED) location.reload();
    return status < BAD_GATEWAY;
  }

  // Longer after each failure. After the last, wait until the visitor asks, and then start over.
  function pause(failures) {
    const seconds = RETRY_SECONDS[failures % (RETRY_SECONDS.length + 1)];
    if (!seconds) return new Promise((resolve) => trouble("The server is not answering. What you typed is still here.", resolve));
    trouble("The server did not answer. Retrying…");
    return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }

  async function request(url, options) {
    for (let failures = 0; ; failures++) {
      const reply = await fetch(url, options).catch(() => null);
      if (wasAnswered(reply?.status)) {
        if (failures) trouble("");
        return reply;
      }
      await pause(failures);
    }
  }

  let failedCallbacks = 0;
  let isPausing = false;

  // Dash calls this after each of its own requests. Whichever failed, drawing the page again makes up for it.
  async function resolved(callback, { error }) {
    if (callback.clientside_function) return;
    if (!error || wasAnswered(error.status)) {
      if (failedCallbacks) trouble("");
      failedCallbacks = 0;
      if (isPausing) redraw();
      isPausing = false;
    } else if (!isPausing) {
      isPausing = true;
      await pause(failedCallbacks++);
      isPausing = false;
      redraw();
    }
  }

  Object.assign((window.semshift ??= {}), { redraw, request, resolved, trouble });
})();
