import { render } from "preact";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/parts.css";
import "./styles/table.css";
import "./styles/pages.css";
import "./styles/repair.css";
import { Door } from "./door";

render(<Door />, document.body.appendChild(document.createElement("div")));
