// Pin the open word over the map. An annotation would make plotly draw every point again.
(() => {
  let pinned = null;
  function markWord() {
    const plot = document.querySelector(".figure-map .js-plotly-plot");
    const marker = document.getElementById("marker");
    const axes = [plot?._fullLayout?.xaxis, plot?._fullLayout?.yaxis];
    if (!marker || !axes[0]?.l2p) return;
    const place = [Number(marker.dataset.x), Number(marker.dataset.y)];
    const inView = axes.every(({ range }, at) => range[0] <= place[at] && place[at] <= range[1]);
    if (!inView && pinned !== marker.textContent) {
      // Bring a word that was searched for into a zoomed map.
      const [x, y] = axes.map(({ range }, at) => range.map((end) => end + place[at] - (range[0] + range[1]) / 2));
      window.Plotly.relayout(plot, { "xaxis.range": x, "yaxis.range": y });
    }
    pinned = marker.textContent;
    const box = plot.getBoundingClientRect();
    const [x, y] = axes.map((axis, at) => axis._offset + axis.l2p(place[at]));
    Object.assign(marker.style, {
      display: inView ? "block" : "none",
      left: `${box.left + scrollX + x}px`,
      top: `${box.top + scrollY + y}px`,
    });
  }

  const watched = { subtree: true, childList: true, attributeFilter: ["data-x", "transform"] };
  let frame = 0;
  new MutationObserver(() => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(markWord);
  }).observe(document.documentElement, watched);

  document.addEventListener("mousemove", ({ clientX, clientY }) => {
    const card = document.getElementById("hover");
    if (card) card.style.translate = `${clientX + 16}px ${Math.min(clientY + 16, innerHeight - 170)}px`;
  });
})();
