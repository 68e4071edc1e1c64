// The search field that every page has.
import { useEffect, useRef, useState } from "preact/hooks";
import { href, jobHref } from "./route";
import { idPattern } from "./text/words";
import { Icon } from "./ui/icon";

const wholeId = new RegExp(`^${idPattern}$`, "i");
const attribute = /^([^\s=]+)\s*=\s*(.*)$/;

function addressOf(text: string): string {
  if (wholeId.test(text)) return jobHref(text.toLowerCase());
  return href("jobs", attribute.test(text) ? { where: text.replace(attribute, "$1=$2") } : { search: text });
}

export function Find() {
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent) {
      if (event.key !== "/" || event.ctrlKey || event.metaKey) return;
      const typing = "input:not([type=checkbox]), textarea, select, [contenteditable], dialog";
      if (event.target instanceof Element && event.target.closest(typing)) return;
      event.preventDefault();
      field.current?.focus();
    }
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);

  function submit(event: Event) {
    event.preventDefault();
    if (!text.trim()) return;
    // As a link does, so that a page with unsaved changes can object.
    location.hash = addressOf(text.trim());
    setText("");
    document.querySelector("main")?.focus({ preventScroll: true });
  }
  return (
    <form class="find" role="search" aria-label="Every job" onSubmit={submit}>
      <Icon name="search" />
      <input
        ref={field}
        type="text"
        enterkeyhint="search"
        autocapitalize="none"
        spellcheck={false}
        placeholder="Find jobs"
        aria-label="Find jobs"
        aria-keyshortcuts="/"
        aria-describedby="find-hint"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <kbd aria-hidden="true">/</kbd>
      <p id="find-hint">
        An attribute such as <code>plant=1000</code>, or a whole value, queue, file name or id
      </p>
    </form>
  );
}
