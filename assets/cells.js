// Table cells. React sets all corpus text as text, never as markup.
(() => {
  const h = (...parts) => React.createElement(...parts);
  const cells = (window.dashAgGridComponentFunctions = window.dashAgGridComponentFunctions ?? {});

  cells.SortLink = ({ displayName, url, arrow, tip }) => h("a", { href: url, title: tip, className: "sort" }, displayName, arrow && ` ${arrow}`);

  cells.Word = ({ data }) =>
    h("span", null, h("a", { href: data.url, className: "word" }, data.word), h("span", { className: "flags" }, data.flags));

  cells.Heatmap = ({ value, data }) =>
    h("a", { href: data.url, tabIndex: -1 }, h("img", { src: value, className: "thumbnail", alt: `The heatmap of ${data.word}` }));

  cells.Sparkline = ({ value }) => {
    const top = Math.max(...value) || 1;
    const bars = value.map((rate, at) => `M${at + 0.1} 1h.8v${-rate / top}h-.8z`).join("");
    const frame = { viewBox: `0 0 ${value.length} 1`, preserveAspectRatio: "none", className: "sparkline", role: "img" };
    return h("svg", frame, h("title", null, `Up to ${top} per million`), h("path", { d: bars }));
  };

  cells.Interval = ({ data: { score, low, high, typical, reach } }) => {
    if (score === null) return h("span", { className: "note" }, "too few uses");
    const x = (value) => 4 + (96 * Math.max(value, 0)) / reach;
    const bounded = low !== null;
    return h(
      "span",
      { className: "interval", title: bounded ? `${low.toFixed(3)} to ${high.toFixed(3)}; typical word ${typical.toFixed(3)}` : undefined },
      h("span", null, score.toFixed(3)),
      h(
        "svg",
        { width: 104, height: 14, "aria-hidden": true },
        bounded && h("path", { d: `M${x(typical)} 0v14`, className: "typical" }),
        bounded && h("path", { d: `M${x(low)} 7H${x(high)}` }),
        h("circle", { cx: x(score), cy: 7, r: 3 }),
      ),
    );
  };

  cells.Ranked = ({ value, data, colDef: { field } }) => {
    if (value === null) return null;
    const breadth = field === "g_sus" ? (value > 0 ? "broader " : "narrower ") : "";
    return h("span", { className: "ranked" }, value.toFixed(2), h("small", null, `${breadth}#${data[`${field}_rank`]}`));
  };

  cells.Sus = ({ value, data }) => {
    const kind = data.beyond ? (value < 0 ? "fading" : "rising") : "";
    return h("a", { href: "?", "data-usage": data.key, className: `sus ${kind}`, title: "Show where its mass went" }, (value > 0 ? "+" : "") + value.toFixed(2));
  };

  cells.Sentence = ({ data }) => {
    const tick = { "data-key": data.key, "data-word": data.word, "aria-checked": false, "aria-label": "Keep in the basket" };
    const source = h("a", { href: data.url }, data.source);
    return h(
      "blockquote",
      null,
      h("button", { className: "tick", role: "checkbox", ...tick }),
      h("p", null, data.left, h("mark", null, data.match), data.right),
      h("cite", null, source, ` · ${data.date}`),
    );
  };

  cells.Count = ({ value, data }) => h("a", { href: data.lines, title: "Read the lines" }, value.toLocaleString("en"));

  cells.Verdict = ({ value, data, verdicts }) =>
    h(
      "select",
      { key: data.word + value, defaultValue: value, "data-sends": "judge", "data-word": data.word, "aria-label": `Verdict on ${data.word}` },
      ...["", ...verdicts].map((verdict) => h("option", { value: verdict }, verdict || "–")),
    );
})();
