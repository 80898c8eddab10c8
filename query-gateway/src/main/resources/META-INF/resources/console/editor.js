// The CQL editor.

import { choices } from "./completion.js";
import { mayHoldPassword, statements } from "./cql.js";
import { element } from "./dom.js";

const DRAFT = "draft";
/** A longer text is not saved or scanned at each key. */
const LONG_TEXT = 100_000;

export class Editor {
  #view;
  #keyspace;
  #mistake;
  #markedLines = [];

  /** `keyspace` gives the current one. `keys` maps key names to actions. */
  constructor(parent, keyspace, keys) {
    this.#keyspace = keyspace;
    this.#view = CodeMirror(parent, {
      value: sessionStorage.getItem(DRAFT) ?? "",
      mode: "cql",
      theme: "manto",
      placeholder: "SELECT * FROM system.local;",
      screenReaderLabel: "CQL",
      lineNumbers: true,
      lineWrapping: true,
      matchBrackets: true,
      // Tab must still leave the editor, for those who have no mouse.
      extraKeys: { ...keys, "Ctrl-Space": () => this.#complete(true), Tab: false, "Shift-Tab": false },
    });
    this.#view.on("changes", () => this.#changed());
    this.#view.on("cursorActivity", () => this.#markCurrent());
    this.#view.on("inputRead", (view, { origin, text }) => {
      if (origin === "+input" && /[\w.]$/.test(text.at(-1)) && !view.state.completionActive) {
        this.#complete(false);
      }
    });
  }

  show() {
    this.#view.refresh();
    this.#view.focus();
  }

  all() {
    return statements(this.#view.getValue());
  }

  /** The selected statements, or else the last one that starts before the cursor. */
  current() {
    const start = this.#view.indexFromPos(this.#view.getCursor("from"));
    if (this.#view.somethingSelected()) {
      return statements(this.#view.getSelection()).map((each) => ({ ...each, from: start + each.from }));
    }
    const all = this.all();
    return all.length ? [all.findLast((statement) => statement.from <= start) ?? all[0]] : [];
  }

  /** Adds to what the user has written, so that nothing is lost. */
  append(text) {
    const end = this.#view.posFromIndex(Infinity);
    const unended = this.all().at(-1)?.text.endsWith(";") === false;
    this.#view.replaceRange((unended ? "\n;" : "") + (this.#view.getValue().trim() ? "\n" : "") + text, end);
    this.#view.setCursor(this.#view.posFromIndex(Infinity));
    this.#view.focus();
  }

  /** Underlines the word at an offset, until the next edit. */
  pointAt(offset) {
    const position = this.#view.posFromIndex(Math.min(offset, this.#view.getValue().trimEnd().length - 1));
    const { anchor, head } = this.#view.findWordAt(position);
    this.#mistake?.clear();
    this.#mistake = this.#view.markText(anchor, head, { className: "mistake" });
    this.#view.scrollIntoView(position);
  }

  #changed() {
    const text = this.#view.getValue();
    this.#mistake?.clear();
    sessionStorage.removeItem(DRAFT);
    if (text.length < LONG_TEXT && !mayHoldPassword(text)) {
      sessionStorage.setItem(DRAFT, text);
    }
  }

  /** Shows in the margin what Run would run. */
  #markCurrent() {
    const view = this.#view;
    this.#markedLines.splice(0).forEach((line) => view.removeLineClass(line, "gutter", "current"));
    for (const { from, text } of view.getValue().length < LONG_TEXT ? this.current() : []) {
      view.eachLine(view.posFromIndex(from).line, view.posFromIndex(from + text.length).line + 1, (line) => {
        this.#markedLines.push(view.addLineClass(line, "gutter", "current"));
      });
    }
  }

  /** In a list that opened unasked, Enter starts a new line, unless the user has moved through the list. */
  #complete(asked) {
    this.#view.showHint({
      hint: () => this.#hints(asked),
      completeSingle: asked,
      closeCharacters: /[\s()[\]{};:>,=]/,
      customKeys: {
        Up: (view, list) => list.moveFocus(-1),
        Down: (view, list) => list.moveFocus(1),
        Esc: (view, list) => list.close(),
        Tab: (view, list) => list.pick(),
        Enter: (view, list) =>
          asked || view.state.completionActive.widget.selectedHint ? list.pick() : CodeMirror.Pass,
      },
    });
  }

  #hints(asked) {
    const to = this.#view.getCursor();
    const word = this.#view
      .getLine(to.line)
      .slice(0, to.ch)
      .match(/(?:(?<![\w"])")?\w*$/)[0];
    const text = this.#view.getValue();
    const cursor = this.#view.indexFromPos(to);
    const start = cursor - word.length;
    const last = this.all().findLast((statement) => statement.from <= start);
    const around = last && (cursor < last.to || !last.text.endsWith(";")) ? last : { from: start, to: cursor };
    const inLiteral = /string|comment|number/.test(this.#view.getTokenTypeAt(to) ?? "");
    const found =
      !inLiteral && (asked || word || text[start - 1] === ".")
        ? choices(text.slice(around.from, start), word, text.slice(cursor, around.to), this.#keyspace())
        : [];
    const render = (item, data, { text, kind }) => item.append(element("span.name", text), element("span.kind", kind));
    return {
      list: found.map((choice) => ({ ...choice, render })),
      from: CodeMirror.Pos(to.line, to.ch - word.length),
      to,
    };
  }
}
