export { readHtml } from "../web/html.js";
