import { render } from "preact";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/table.css";
import "./styles/pages.css";
import "./styles/finding.css";
import "./styles/repair.css";
import { Door } from "./door";
import { showOverlays } from "./overlays";
import { resumeSession } from "./session";
import { handOver, takeAnswer } from "./sign-in";

const root = document.body.appendChild(document.createElement("div"));
const answer = takeAnswer();
if (answer && handOver(answer)) {
  render(<main class="door">You can close this window.</main>, root);
  close();
} else {
  resumeSession();
  showOverlays();
  render(<Door answer={answer} />, root);
}
