export { readArchive } from "../archive/archive.js";
