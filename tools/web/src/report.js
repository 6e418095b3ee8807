// Show a report in an iframe, with its download link and print button.

import { form } from "./form.js";
import { createElement } from "./page.js";
import { removePrintCopy, updatePrintCopy } from "./print-copy.js";

const section = form.querySelector("#result");
const downloadLink = form.querySelector("#download");

export function removeReport() {
  section.hidden = true;
  section.querySelector("iframe")?.remove();
  removePrintCopy();
  URL.revokeObjectURL(downloadLink.href);
  downloadLink.removeAttribute("href");
}

// Drag events do not leave an iframe, so `onLoad` gets its document to listen on.
export function showReport({ html, display_html, file_name }, onLoad) {
  removeReport();
  downloadLink.download = file_name;
  downloadLink.href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  // A reused iframe would show the previous report until this one loads.
  const frame = createElement("iframe", { title: "The report", srcdoc: display_html });
  frame.onload = () => {
    const root = frame.contentDocument.documentElement;
    new frame.contentWindow.ResizeObserver(() => {
      frame.style.height = `${root.offsetHeight + 1}px`;
    }).observe(root);
    updatePrintCopy(frame.contentDocument); // now, so that its images load in time
    onLoad(frame.contentDocument);
    section.querySelector("h2").focus();
    section.scrollIntoView();
  };
  section.append(frame);
  section.hidden = false;
}

form.querySelector("#print-report").onclick = () => window.print();
window.addEventListener("beforeprint", () => {
  const frame = section.querySelector("iframe");
  if (frame) updatePrintCopy(frame.contentDocument); // a slider may have moved
});
