// Returns the readability problems of a presentation page or a print page.
([minTextSize, minLabelSize]) => {
  const problems = new Set();

  function checkSlide(slide) {
    const report = (message) => problems.add(`${slide.dataset.location}: ${message}`);
    const scale = slide.getBoundingClientRect().width / slide.offsetWidth;
    const bounds = slide.querySelector(".body").getBoundingClientRect();
    const isOverflowing = (node) => {
      const { left, right, top, bottom } = node.getBoundingClientRect();
      return (
        Math.max(
          bounds.left - left,
          right - bounds.right,
          bounds.top - top,
          bottom - bounds.bottom,
        ) > 2
      );
    };
    const blocks = [
      ...slide.querySelectorAll(
        ".text, .text > *, table, mjx-container > svg, .rocauc-panel, .rocauc-readout",
      ),
    ];
    const isClipped = [...slide.querySelectorAll("pre, h2")].some(
      (node) => node.scrollWidth > node.clientWidth + 1,
    );
    if (
      isClipped ||
      blocks.some((node) => node.getClientRects().length && isOverflowing(node))
    )
      report("This slide overflows. Shorten it, or split it.");

    for (const node of slide.querySelectorAll("h2, p, li, td, th, code, label span")) {
      if (parseFloat(getComputedStyle(node).fontSize) < minTextSize)
        report("This slide has text too small to project.");
    }
    for (const svg of slide.querySelectorAll(".rocauc-panel > div > svg")) {
      const zoom =
        svg.getBoundingClientRect().width / svg.viewBox.baseVal.width / scale;
      const sizes = [svg, ...svg.querySelectorAll("text[font-size]")].map(
        (node) => +node.getAttribute("font-size"),
      );
      if (Math.min(...sizes) * zoom < minLabelSize)
        report(
          "This figure's labels are too small to project. Give it less text or fewer panels.",
        );
    }
    for (const error of slide.querySelectorAll("[data-mjx-error]"))
      report(`A formula cannot be typeset: ${error.dataset.mjxError}`);
    if (slide.querySelector(".math:not(:has(mjx-container))"))
      report("A formula cannot be typeset: a brace is not closed.");
  }

  // reveal.js lays out only the slides near the current one.
  const displayOverride = document.head.appendChild(document.createElement("style"));
  displayOverride.textContent =
    ".reveal .slides > section { display: block !important; }";
  document.querySelectorAll(".slide").forEach(checkSlide);
  displayOverride.remove();
  return [...problems];
};
