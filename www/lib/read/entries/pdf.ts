export { readPdf } from "../pdf/pdf.js";
