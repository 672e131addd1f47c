// biome-ignore-all assist/source/organizeImports: the order is the point.
import { restoreHost } from "./host.js";
// Once its worker half is loaded, pdf.js runs in this thread.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";
export { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";

restoreHost();
