// legibility.py evaluates this function in a page. It returns the error messages.
({ minFontSize, maxPhoneHeight }) => {
  const TOLERANCE = 1; // pixels

  function measureText(text, scale) {
    const fontSize = parseFloat(getComputedStyle(text).fontSize) * scale;
    let { left, right, top, bottom } = text.getBoundingClientRect();
    // A line box is taller than its glyphs.
    if (!text.hasAttribute("transform")) {
      top += 0.15 * fontSize;
      bottom -= 0.1 * fontSize;
    }
    return { label: `"${text.textContent}"`, fontSize, left, right, top, bottom };
  }

  const isClipped = (box, bounds) =>
    box.left < bounds.left - TOLERANCE ||
    box.right > bounds.right + TOLERANCE ||
    box.top < bounds.top - TOLERANCE ||
    box.bottom > bounds.bottom + TOLERANCE;

  const hasOverlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > TOLERANCE &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > TOLERANCE;

  function checkFrame(figure, reportError) {
    const isPhoneSlider = figure.matches(".rocauc-slider.rocauc-narrow");
    if (isPhoneSlider && figure.offsetHeight > maxPhoneHeight)
      reportError(`taller than a phone's ${maxPhoneHeight} px`);
    for (const svg of figure.querySelectorAll("svg[role=img]")) {
      const bounds = svg.getBoundingClientRect();
      const scale = bounds.width / svg.viewBox.baseVal.width;
      const texts = [...svg.querySelectorAll("text")];
      const boxes = texts.map((text) => measureText(text, scale));
      boxes.forEach((box, index) => {
        if (box.fontSize < minFontSize)
          reportError(`${box.label} is under ${minFontSize} px`);
        if (isClipped(box, bounds)) reportError(`${box.label} is clipped`);
        for (const other of boxes.slice(0, index))
          if (hasOverlap(box, other))
            reportError(`${other.label} overlaps ${box.label}`);
      });
    }
  }

  function setInputValue(input, value) {
    input.value = value;
    input.dispatchEvent(new Event("input"));
  }

  function forEachSetting([input, ...otherInputs], callback) {
    if (!input) return callback();
    const initialValue = input.value;
    for (let value = 0; value <= input.max; value++) {
      setInputValue(input, value);
      forEachSetting(otherInputs, callback);
    }
    setInputValue(input, initialValue);
  }

  const errors = new Set();
  document.querySelectorAll(".rocauc-figure").forEach((figure, index) => {
    const reportError = (message) => errors.add(`figure ${index + 1}: ${message}`);
    if (figure.matches(".rocauc-awake")) {
      const inputs = [...figure.querySelectorAll("input")];
      forEachSetting(inputs, () => checkFrame(figure, reportError));
    } else {
      reportError("its script did not run");
    }
  });
  return [...errors];
};
