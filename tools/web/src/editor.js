// CodeMirror, set up for a few lines of Python. The colours are in in-page.css.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
} from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

window.createRocaucEditor = ({ text, label, onRun, onChange }) => {
  const runBindings = ["Ctrl-Enter", "Cmd-Enter", "Shift-Enter"].map((key) => ({
    key,
    run: () => Boolean(onRun()),
  }));
  const view = new EditorView({
    doc: text,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      keymap.of([...runBindings, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(
        (update) => update.docChanged && onChange(getText()),
      ),
    ],
  });
  view.dom.onkeydown = (event) => event.stopPropagation(); // or "/" opens the search
  const getText = () => view.state.doc.toString();
  const setText = (insert) =>
    view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
  return { element: view.dom, getText, setText };
};
