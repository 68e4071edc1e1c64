// Dialogs have a root of their own, so that an open edit can wait outside the document while its user signs in again.
import { render } from "preact";
import { refusal } from "./api/client";
import { viewer } from "./session";
import { clearOverlays, Overlays } from "./ui/dialog";

const root = document.createElement("div");

export const hasOpenDialog = () => root.querySelector("dialog") !== null;

function place(): void {
  if (!viewer.value) {
    clearOverlays();
    render(null, root);
  }
  if (!viewer.value || refusal.value !== null) {
    root.remove();
  } else if (!root.isConnected) {
    document.body.append(root);
    // Leaving the document has made them plain elements.
    for (const dialog of root.querySelectorAll<HTMLDialogElement>("dialog[open]")) {
      dialog.removeAttribute("open");
      dialog.showModal();
    }
    if (!root.hasChildNodes()) clearOverlays(); // of what the last user's work has said since they left
    render(<Overlays />, root);
  }
}

export function showOverlays(): void {
  viewer.listen(place);
  refusal.listen(place);
}
