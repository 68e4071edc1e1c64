// A text area with completion. The usual editors inject styles, which the Content-Security-Policy forbids.
import type { GraphQLSchema } from "graphql";
import { getAutocompleteSuggestions, Position } from "graphql-language-service";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const maxSuggestions = 50;

interface Offer {
  items: { label: string; detail?: string }[];
  /** The part of the text that a choice replaces. */
  from: number;
  to: number;
  chosen: number;
}

function offerAt(schema: GraphQLSchema, text: string, to: number): Offer | null {
  const lines = text.slice(0, to).split("\n");
  const line = lines.at(-1) ?? "";
  const word = /\$?\w*$/.exec(line)?.[0] ?? "";
  const rank = (label: string) => label.toLowerCase().indexOf(word.toLowerCase());
  const items = getAutocompleteSuggestions(schema, text, new Position(lines.length - 1, line.length))
    .filter(({ label }) => rank(label) >= 0 && (word.startsWith("_") || !label.startsWith("__")))
    .sort((a, b) => rank(a.label) - rank(b.label))
    .slice(0, maxSuggestions);
  if (items.length === 0 || items.some(({ label }) => label === word)) return null;
  return { items, from: to - word.length, to, chosen: 0 };
}

export function Editor(props: {
  schema: GraphQLSchema;
  text: string;
  onChange: (text: string, caret: number) => void;
}) {
  const { schema, text } = props;
  const area = useRef<HTMLTextAreaElement>(null);
  const list = useRef<HTMLUListElement>(null);
  const [offer, setOffer] = useState<Offer | null>(null);
  useLayoutEffect(() => list.current?.children[offer?.chosen ?? 0]?.scrollIntoView({ block: "nearest" }), [offer]);

  function replace(from: number, to: number, words: string) {
    if (!area.current) return;
    area.current.setRangeText(words, from, to, "end");
    props.onChange(area.current.value, from + words.length);
    setOffer(null);
  }

  /** Reports whether the key has been dealt with. Tab leaves the editor unless there is something to complete. */
  function press({ key, ctrlKey, metaKey }: KeyboardEvent, { selectionStart, selectionEnd }: HTMLTextAreaElement) {
    if (key === " " && ctrlKey) {
      setOffer(offerAt(schema, text, selectionEnd));
    } else if (ctrlKey || metaKey) {
      return false;
    } else if (offer && (key === "ArrowDown" || key === "ArrowUp")) {
      const { chosen, items } = offer;
      setOffer({ ...offer, chosen: (chosen + (key === "ArrowDown" ? 1 : items.length - 1)) % items.length });
    } else if (offer && (key === "Enter" || key === "Tab")) {
      replace(offer.from, offer.to, offer.items[offer.chosen]?.label ?? "");
    } else if (key === "Enter") {
      const line = text.slice(0, selectionStart).split("\n").at(-1) ?? "";
      replace(selectionStart, selectionEnd, `\n${/^ */.exec(line)?.[0] ?? ""}${/[{(]\s*$/.test(line) ? "  " : ""}`);
    } else {
      if (key === "Escape" || key.startsWith("Arrow")) setOffer(null);
      return false;
    }
    return true;
  }

  return (
    <div class="editor">
      <textarea
        ref={area}
        aria-label="Operation"
        aria-autocomplete="list"
        aria-controls={offer ? "suggestions" : undefined}
        aria-activedescendant={offer ? `suggestion-${offer.chosen}` : undefined}
        spellcheck={false}
        autocapitalize="off"
        wrap="off"
        value={text}
        onInput={({ currentTarget: { value, selectionEnd } }) => {
          props.onChange(value, selectionEnd);
          setOffer(/[\w($]/.test(value.charAt(selectionEnd - 1)) ? offerAt(schema, value, selectionEnd) : null);
        }}
        onKeyDown={(event) => {
          if (!event.isComposing && press(event, event.currentTarget)) event.preventDefault();
        }}
        onKeyUp={({ currentTarget }) => props.onChange(currentTarget.value, currentTarget.selectionEnd)}
        onClick={({ currentTarget }) => {
          props.onChange(currentTarget.value, currentTarget.selectionEnd);
          setOffer(null);
        }}
        onBlur={() => setOffer(null)}
      />
      {offer && (
        // An unseen copy of the text before the word puts the list where the caret is.
        <div
          class="mirror"
          style={{ translate: `${-(area.current?.scrollLeft ?? 0)}px ${-(area.current?.scrollTop ?? 0)}px` }}
        >
          {text.slice(0, offer.from)}
          <span>
            <ul ref={list} id="suggestions" role="listbox" aria-label="Suggestions">
              {offer.items.map(({ label, detail }, i) => (
                <li
                  key={label}
                  id={`suggestion-${i}`}
                  role="option"
                  aria-selected={i === offer.chosen}
                  onMouseDown={(event) => {
                    event.preventDefault();
                    replace(offer.from, offer.to, label);
                  }}
                >
                  {label} <span class="muted">{detail}</span>
                </li>
              ))}
            </ul>
          </span>
        </div>
      )}
    </div>
  );
}
