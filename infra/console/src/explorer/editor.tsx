// CodeMirror, with completion and checks from the schema.
import { acceptCompletion, autocompletion, insertCompletionText, pickedCompletion } from "@codemirror/autocomplete";
import type { Completion, CompletionContext, CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { graphql } from "cm6-graphql";
import type { GraphQLSchema } from "graphql";
import { useLayoutEffect, useRef } from "preact/hooks";
import { editorTheme } from "./editor-theme";

/** Replaces the whole word at the cursor. By itself, CodeMirror would leave the part after the cursor. */
function replaceWord(view: EditorView, completion: Completion, from: number, to: number): void {
  const { state } = view;
  const hasDollar = completion.label.startsWith("$") && state.sliceDoc(from - 1, from) === "$";
  const change = insertCompletionText(state, completion.label, hasDollar ? from - 1 : from, state.wordAt(to)?.to ?? to);
  view.dispatch({ ...change, annotations: pickedCompletion.of(completion) });
}

async function completeWords(context: CompletionContext) {
  const [fromSchema] = context.state.languageDataAt<CompletionSource>("autocomplete", context.pos);
  const result = await fromSchema?.(context);
  return result ? { ...result, options: result.options.map((option) => ({ ...option, apply: replaceWord })) } : null;
}

const keys = keymap.of([
  { key: "Mod-Enter", run: () => true }, // the explorer runs the operation, so it must not add a line
  { key: "Tab", run: acceptCompletion }, // with nothing to accept, Tab leaves the editor
  ...defaultKeymap,
  ...historyKeymap,
]);

// Typing over a selection, Chromium would carry its look over in an inline style, which the Content-Security-Policy forbids.
const typeOver = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

export function Editor(props: {
  schema: GraphQLSchema;
  initial: string;
  onChange: (text: string, caret: number) => void;
}) {
  const host = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    if (!host.current) return;
    // In a shadow root CodeMirror adopts its style sheet. Elsewhere it adds a style element, which the Content-Security-Policy forbids.
    const root = host.current.shadowRoot ?? host.current.attachShadow({ mode: "open" });
    const view = new EditorView({
      root,
      parent: root,
      doc: latest.current.initial,
      extensions: [
        graphql(props.schema),
        autocompletion({ override: [completeWords], icons: false }),
        history(),
        lineNumbers(),
        indentOnInput(),
        bracketMatching(),
        keys,
        typeOver,
        editorTheme,
        EditorView.contentAttributes.of({ "aria-label": "Operation" }),
        EditorView.updateListener.of(({ state, docChanged, selectionSet }) => {
          if (docChanged || selectionSet) latest.current.onChange(state.doc.toString(), state.selection.main.head);
        }),
      ],
    });
    return () => view.destroy();
  }, [props.schema]);

  return <div ref={host} />;
}
