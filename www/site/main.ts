import { Glosa, type Input } from "../lib/index.js";
import { count } from "../ui/format.js";
import { Workspace, warmUp } from "../ui/workspace.js";
import "./site.css";
import { SourcePane } from "../ui/source/pane.js";
import { byId } from "./elements.js";
import { listenForInput } from "./intake.js";
import { offerInstall } from "./offline/install.js";
import { OfflineCopy } from "./offline/offline-copy.js";

const source = new SourcePane((id) => workspace.select(id));
const workspace = new Workspace({
  shown(context) {
    const { title, sources } = context.doc;
    const name = sources.length > 1 ? count(sources.length, "file") : (title ?? sources[0]?.name);
    // The window's title stays as it is, since the browser stores that in its history.
    byId("title").textContent = name ?? "Pasted text";
    const opening = !document.body.classList.contains("open");
    document.body.classList.add("open");
    source.show(context);
    if (!opening) return;
    showSource(matchMedia("(width >= 50rem)").matches);
    workspace.focus();
  },
  reveal({ first, last }) {
    showSource(true);
    source.reveal(first, last);
  },
});

const offline = new OfflineCopy(byId("offline"));
// Once the service worker is in place, every file is downloaded once, for use and for keeping alike.
const loading = offline.ready.then(() => Glosa.load());

function showSource(shown: boolean): void {
  document.body.classList.toggle("with-source", shown);
  byId("toggle-source").ariaExpanded = String(shown);
}

function close(): void {
  workspace.clear();
  source.clear();
  document.body.classList.remove("open");
  showSource(false);
}

function open(input: Input): void {
  close();
  void workspace.open(async (options) => {
    const doc = await offline.suspendDuring(async () => (await loading).analyze(input, options));
    offline.save("everything");
    return doc;
  });
}

byId("workspace").append(workspace.element);
byId("source").append(source.element);
byId("toggle-source").addEventListener("click", () => showSource(!document.body.classList.contains("with-source")));
byId("close").addEventListener("click", () => {
  close();
  const text = byId<HTMLTextAreaElement>("text");
  text.value = "";
  text.focus();
});
listenForInput(open);
offerInstall(byId("install"), () => offline.save("everything"));
void warmUp(loading).then(() => offline.save("essentials"));
