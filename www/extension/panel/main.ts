import { Glosa } from "../../lib/index.js";
import { el } from "../../ui/dom.js";
import { listenForFiles } from "../../ui/files.js";
import { warmUp } from "../../ui/workspace.js";
import { collectWishes } from "../wishes.js";
import { Panel } from "./panel.js";
import "./panel.css";

const glosa = Glosa.load();
const picker = el("input", { type: "file", multiple: true, autocomplete: "off", hidden: true });
const panel = new Panel(glosa, () => picker.click());

void warmUp(glosa);
document.body.append(panel.element, picker);
listenForFiles(picker, (files) => void panel.summarizeHere(files));

const { id: windowId = chrome.windows.WINDOW_ID_NONE } = await chrome.windows.getCurrent();
await panel.follow(windowId);
await collectWishes(windowId, (wish) => panel.summarize(wish));
panel.draw();
