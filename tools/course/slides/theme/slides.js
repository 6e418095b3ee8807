// Starts reveal.js, and routes key events between the deck and its live figures.
Reveal.initialize({
  width: 1280,
  height: 720,
  margin: 0.01,
  maxScale: 6,
  center: false,
  controls: false,
  hash: true,
  transition: "none",
  scrollActivationWidth: null,
  defaultTiming: 60,
  plugins: [RevealNotes],
});

// A click on a panel focuses its figure, so that the arrow keys control it.
document.addEventListener("click", ({ target }) => {
  const figure = target.closest(".rocauc-panel")?.closest(".rocauc-figure");
  if (figure && !figure.contains(document.activeElement))
    figure.querySelector("input, [tabindex]")?.focus();
});

// Other keys go to the deck. Otherwise a presentation remote would move the slider.
addEventListener(
  "keydown",
  (event) => {
    if (
      !event.target.closest?.(".rocauc-figure") ||
      /^(Arrow|Home|End|Tab|Shift)/.test(event.key)
    )
      return;
    event.target.blur();
    if (event.key === "Escape") event.stopPropagation();
  },
  true,
);

Reveal.on("slidechanged", () => document.activeElement.blur());
