// Load a reader's table and build its report, entirely in the browser.

import {
  forgetInapplicableChoices,
  getRetainedValue,
  replaceChoices,
  restoreChoices,
  retainChoice,
  showInapplicableChoices,
} from "./choices.js";
import { offerExports, removeExports } from "./exports.js";
import {
  expandControlsNamedIn,
  form,
  populateColumns,
  populateLabelValues,
  populateSheets,
  resetEncoding,
} from "./form.js";
import { getOptionNames, getOptions, suggestLayout, updateLayout } from "./layout.js";
import { openLinksInNewTab } from "./navigation.js";
import {
  IS_FILE_PROTOCOL,
  resolveUrl,
  SERVER_REQUIRED_MESSAGE,
  setStatus,
} from "./page.js";
import { CancelledError, PythonWorker } from "./python-worker.js";
import { removeReport, showReport } from "./report.js";

const EXAMPLE_CHOICES = {
  label: "outcome",
  positive: "yes",
  scores: ["model_a", "model_b"],
};
const PASTED_FILE_NAME = "pasted table";
const WARM_UP_TASK = "table:warm_up_report";
const getElement = (id) => form.querySelector(`#${id}`);
const tableStatus = getElement("table-status");
const reportStatus = getElement("report-status");
const exportStatus = getElement("export-status");
const python = new PythonWorker("numpy", "rocauc", "report");
let file;
let table;
let latestLoadId = 0; // a load with an earlier id is superseded

// Return the result of `task`, and show any error in `status`.
async function runTableTask(status, task, options) {
  try {
    const taskOptions = {
      ...options,
      path: `/tmp/${file.name}`,
      option_names: getOptionNames(),
    };
    const result = await python.runTask(status, task, taskOptions, file, WARM_UP_TASK);
    if (result.error) {
      setStatus(status, "error", result.error);
      expandControlsNamedIn(result.error);
    }
    return result;
  } catch (error) {
    if (!(error instanceof CancelledError)) setStatus(status, "info", error.message);
  }
}

// Called on every change, so that a visible report always matches the form.
function discardReport() {
  for (const status of [reportStatus, exportStatus]) {
    if (python.isRunningFor(status)) python.cancel();
    setStatus(status, "", "");
  }
  removeExports();
  removeReport();
}

function discardTable() {
  python.cancel();
  discardReport();
  table = null;
  getElement("columns").hidden = true;
}

function discardFile() {
  discardTable();
  file = null;
  getElement("file-options").hidden = true;
  setStatus(tableStatus, "", "");
  return ++latestLoadId;
}

function showTableSummary() {
  const name = table.sheet ? `${file.name}, sheet “${table.sheet}”` : file.name;
  const rowCount = table.n_rows.toLocaleString("en");
  const size = `${name}: ${rowCount} rows, ${table.columns.length} columns.`;
  const warning = "Some earlier choices do not apply: see the end of the form.";
  const [state, summary] = showInapplicableChoices()
    ? ["error", `${size} ${warning}`]
    : ["info", `${size} ${suggestLayout(table)}`.trim()];
  // A screen reader would announce an unchanged summary again at each keystroke.
  if (summary !== tableStatus.textContent) setStatus(tableStatus, state, summary);
}

function restoreLabelValues() {
  populateLabelValues(table);
  restoreChoices(["positive", "negative"]);
  updateLayout();
}

async function readTable() {
  discardTable();
  getElement("file-options").hidden = false;
  const { encoding } = getOptions();
  const sheet = getRetainedValue("sheet");
  const result = await runTableTask(tableStatus, "table:preview_table", {
    encoding,
    sheet,
  });
  if (result?.sheets) populateSheets(result);
  if (!result?.columns) return restoreChoices(["sheet"]);
  table = result;
  if (table.sheets.length) resetEncoding(false);
  if (table.sheets.length > 1) {
    getElement("file-options").open = true;
    if (!sheet) retainChoice("sheet"); // the sheets of a corrected file may be reordered
  }
  populateColumns(table);
  restoreChoices();
  restoreLabelValues();
  showTableSummary();
  getElement("columns").hidden = false;
}

function rejectFile(message) {
  discardFile();
  setStatus(
    tableStatus,
    "error",
    IS_FILE_PROTOCOL ? `This form ${SERVER_REQUIRED_MESSAGE}` : message,
  );
}

async function loadFile(sourceFile) {
  const { maxMb } = form.dataset;
  const isPasted = sourceFile.name === PASTED_FILE_NAME;
  if (!isPasted) getElement("pasted-text").value = "";
  if (sourceFile.size > maxMb * 1e6) {
    return rejectFile(
      `${sourceFile.name} is over this page's limit of ${maxMb} MB. Save just the columns ` +
        "that are needed, or use the report command, which takes more.",
    );
  }
  const loadId = discardFile();
  const bytes = await sourceFile.arrayBuffer().catch(() => null); // a snapshot
  if (loadId !== latestLoadId) return;
  if (!bytes) {
    return rejectFile(
      `${sourceFile.name} cannot be opened. Choose one CSV file or workbook.`,
    );
  }
  file = new File([bytes], sourceFile.name);
  populateSheets({});
  resetEncoding(!isPasted); // pasted text is always UTF-8
  restoreChoices(["encoding"]);
  await readTable();
}

async function makeReport() {
  discardReport();
  const options = getOptions();
  const result = await runTableTask(reportStatus, "table:build_report", options);
  if (!result?.html) return;
  setStatus(reportStatus, "", "");
  showReport(result, acceptDrops);
  offerExports({
    createDraft: () => runTableTask(exportStatus, "export:prepare_export", options),
    createFiles: (draft, images) =>
      python.runTask(exportStatus, "export:finish_export", { draft, images }),
  });
}

// Handle drops anywhere in `target`: by default, the browser navigates to the file.
function acceptDrops(target) {
  target.ondragover = (event) => event.preventDefault();
  target.ondrop = (event) => {
    // Copy each File: one owned by the iframe cannot be read after its removal.
    const files = [...event.dataTransfer.files].map(
      (item) => new File([item], item.name),
    );
    if (!files.length) return;
    event.preventDefault();
    if (files.length > 1) rejectFile("Drop one file at a time.");
    else loadFile(files[0]);
    form.querySelector(".drop-zone").scrollIntoView({ block: "nearest" });
  };
}

getElement("choose-file").onclick = () => getElement("file").click();
getElement("file").onchange = ({ target }) => {
  if (target.files.length) loadFile(target.files[0]);
  target.value = ""; // or choosing the same file again would fire no change event
};
getElement("load-example").onclick = async () => {
  const loadId = discardFile();
  const blob = await fetch(resolveUrl("scores.csv"))
    .then((response) => response.ok && response.blob())
    .catch(() => null);
  if (loadId !== latestLoadId) return;
  if (!blob) return rejectFile("The example did not load. Reload the page.");
  replaceChoices(EXAMPLE_CHOICES);
  await loadFile(new File([blob], "scores.csv"));
  if (table) makeReport();
};

// A pasted table replaces the previous one. Long text would freeze the textarea.
getElement("pasted-text").onpaste = (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!text.trim().includes("\n")) return; // one line is only an edit
  event.preventDefault();
  getElement("pasted-text").value = text.length < 100_000 ? text : "";
  loadFile(new File([text], PASTED_FILE_NAME));
};
getElement("pasted-text").oninput = discardReport;
getElement("pasted-text").onchange = ({ target }) =>
  loadFile(new File([target.value], PASTED_FILE_NAME));

getElement("forget-choices").onclick = () => {
  forgetInapplicableChoices();
  getElement("make-report").focus();
  showTableSummary();
};
getElement("clear-choices").onclick = () => {
  replaceChoices({});
  restoreChoices();
  if (file) readTable();
};

form.oninput = ({ target: { name } }) => {
  if (!name) return;
  retainChoice(name);
  if (name === "sheet" || name === "encoding") return readTable();
  discardReport();
  if (name === "label") restoreLabelValues();
  if (name === "layout") updateLayout();
  if (table) showTableSummary();
};
form.onsubmit = (event) => {
  event.preventDefault();
  if (table) makeReport();
};
acceptDrops(document);
openLinksInNewTab(() => Boolean(file || getElement("pasted-text").value));
if (IS_FILE_PROTOCOL) rejectFile();
