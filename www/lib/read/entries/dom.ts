export { readDom } from "../dom.js";
