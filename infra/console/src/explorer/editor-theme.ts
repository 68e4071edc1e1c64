// The editor in the console's own colours, which follow the light and the dark theme.
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (percent: number) => `color-mix(in srgb, var(--accent) ${percent}%, transparent)`;
// CodeMirror draws this line with a data: image, which the Content-Security-Policy forbids.
const wavy = (colour: string) => ({ backgroundImage: "none", textDecoration: `underline wavy ${colour}` });

const frame = EditorView.theme({
  "&": { height: "340px", background: "var(--sunken)", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  "&.cm-focused::after": {
    content: '""',
    position: "absolute",
    inset: "0",
    zIndex: "201", // over the gutter
    border: "2px solid var(--accent)",
    pointerEvents: "none",
  },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { padding: "14px 0", caretColor: "var(--text)" },
  ".cm-gutters": { paddingLeft: "8px", border: "0", background: "var(--sunken)", color: "var(--muted)" },
  "&.cm-focused .cm-matchingBracket": { background: tint(22) },
  ".cm-lintRange-error": wavy("var(--bad)"),
  ".cm-lintRange-warning": wavy("var(--warn)"),
  ".cm-tooltip": {
    border: "1px solid var(--edge)",
    borderRadius: "8px",
    background: "var(--surface)",
    boxShadow: "0 8px 24px #0003",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { padding: "4px", fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 7px", borderRadius: "5px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": { background: tint(14), color: "var(--text)" },
  ".cm-completionInfo-left-narrow, .cm-completionInfo-right-narrow": { display: "none" }, // it would cover the list
  ".cm-completionDetail": { marginLeft: "16px", color: "var(--muted)", fontStyle: "normal" },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, fontWeight: "600" },
  { tag: tags.propertyName, color: "var(--accent)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null, tags.variableName], color: "var(--warn)" },
  { tag: [tags.comment, tags.punctuation], color: "var(--muted)" },
]);

export const editorTheme = [frame, syntaxHighlighting(colours)];
