// Every link, control and click ends as a change of the URL. The server draws what the URL says.
// The rules for which address follows which are the server's too: see web/state.py.
(() => {
  const setProps = (id, props) => window.dash_clientside.set_props(id, props);
  const LONGEST_LIST_IN_A_LINK = 1500;
  const current = () => new URLSearchParams(location.search);
  let focused = null;

  // How to find the focused control again once it has been redrawn.
  function placeOf(element) {
    const section = element.closest("section");
    const marked = element.closest("[data-parameter], [data-slider]");
    const { parameter, slider } = marked?.dataset ?? {};
    if (parameter) return `[data-parameter="${parameter}"] ${element.localName}`;
    if (slider) return `[data-slider="${slider}"] [role="slider"]`;
    if (!section) return null;
    return element.rel ? `#${section.id} [rel="${element.rel}"]` : `#${section.id} a`;
  }

  function go(search) {
    if (search === location.search) return;
    const from = current();
    const to = new URLSearchParams(search);
    const differs = (name) => to.has(name) && to.get(name) !== from.get(name);
    const elsewhere = differs("view") || (differs("word") && to.get("view") !== "map");
    if (elsewhere || differs("usage")) scrollTo(0, 0);
    focused = { element: document.activeElement, place: elsewhere ? "main" : placeOf(document.activeElement) };
    document.body.classList.add("busy");
    setProps("url", { search });
  }

  function change(values, clears = [], query = current()) {
    for (const name of clears) query.delete(name);
    for (const [name, value] of Object.entries(values)) {
      if (value === "") query.delete(name);
      else query.set(name, value);
    }
    go(query.size ? `?${query}` : document.querySelector(".brand").search);
  }

  function endSearch() {
    setProps("search", { value: "" });
    document.activeElement.blur();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="?"]');
    if (!link) return;
    // This link is completed here, so that a list of usages is drawn once for any address.
    const { usage } = link.dataset;
    if (usage) link.search = new URLSearchParams({ ...Object.fromEntries(current()), usage });
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.closest(".search")) endSearch();
    go(link.search);
    link.setAttribute("href", link.search);
  });

  document.addEventListener("change", async ({ target }) => {
    const control = target.closest("[data-parameter]");
    if (!control) return;
    const name = control.dataset.parameter;
    const value = target.value.trim();
    if (name === "listed" && encodeURIComponent(value).length > LONGEST_LIST_IN_A_LINK) {
      const saved = await window.semshift.act({ action: "list", text: value });
      if (saved) change({ saved: saved.result }, ["listed", "page"]);
    } else change({ [name]: value }, control.dataset.clears.split(" "));
  });

  async function searchByKeys(event, search) {
    const stops = [...search.querySelectorAll("input, a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const word = event.target.value?.trim();
    if (step) {
      event.preventDefault();
      stops[stops.indexOf(event.target) + step]?.focus();
    } else if (event.key === "Enter" && !event.isComposing && word) {
      const query = current();
      query.set("typed", word);
      endSearch();
      const reply = await window.semshift.request(`find?${query}`);
      if (reply.ok) go(await reply.json());
    }
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (target.closest(".search")) searchByKeys(event, target.closest(".search"));
    else if (key === "/" && !target.matches("input, textarea, select")) {
      event.preventDefault();
      document.getElementById("search").focus();
    } else if (target.matches(".ag-cell, .ag-header-cell") && (key === "Enter" || key === " ")) {
      // The grid moves between cells by the arrow keys; these reach what is in one.
      const inside = (key === " " && target.querySelector(".tick")) || target.querySelector("a, select");
      event.preventDefault();
      if (inside?.matches("select")) inside.showPicker();
      else inside?.click();
    }
  });

  // Dash's slider takes no label.
  new MutationObserver(() => {
    const thumb = document.querySelector('[data-slider] [role="slider"]:not([aria-label])');
    thumb?.setAttribute("aria-label", thumb.closest("[data-slider]").firstChild.textContent.split(":")[0]);
  }).observe(document.documentElement, { subtree: true, childList: true });

  window.dash_clientside = window.dash_clientside ?? {};
  window.dash_clientside.semshift = {
    pick() {
      const { triggered, triggered_id: graph } = window.dash_clientside.callback_context;
      const point = triggered.length === 1 && triggered[0].value?.points[0];
      if (!point) return;
      const figure = document.querySelector(`.figure-${graph.graph}`);
      let { sets, clears, opens, cells } = figure.dataset;
      let values = point.customdata;
      if (point.z !== undefined) {
        const periods = figure.querySelector(".js-plotly-plot").data[0].x;
        values = [point.x, point.y].sort((a, b) => periods.indexOf(a) - periods.indexOf(b));
        sets = cells;
        if (cells === "period") values = [[...new Set(values)].join(",")];
        else opens = "";
      }
      if (!values || !sets) return;
      const chosen = Object.fromEntries(sets.split(" ").map((name, at) => [name, values[at]]));
      change(chosen, clears.split(" "), opens ? new URLSearchParams(opens) : current());
    },

    slide([value]) {
      const control = document.querySelector("[data-slider]");
      if (value === undefined || !control || value === Number(control.dataset.drawn)) return;
      change({ [control.dataset.slider]: value }, ["cluster"]);
    },

    drawn(marks, kept, idle) {
      document.body.classList.remove("busy");
      document.title = [current().get("word"), current().get("view"), "semshift"].filter(Boolean).join(" · ");
      window.semshift.showKept(kept);
      if (idle) setProps("jobs", { children: [] });
      const { element, place } = focused ?? {};
      focused = null;
      const unmoved = () => [element, document.body].includes(document.activeElement);
      if (place) setTimeout(() => unmoved() && document.querySelector(place)?.focus({ preventScroll: true }), 50);
    },
  };
})();
