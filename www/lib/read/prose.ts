// What the readers of markup know about text.

const SENTENCE_END = /[.!?…:;。！？：；؟।]["'”’»)\]」』）\s]{0,4}$/;
const WIDE = /[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]+/g;
const LONGEST_CELL = 240;
const LONGEST_HEADING = 100;

export function endsSentence(text: string): boolean {
  return SENTENCE_END.test(text.slice(-6));
}

/** Length in Latin letters: a Han, kana or Hangul character says as much as about three. */
export function weightOf(text: string): number {
  return text.length + 2 * (text.length - text.replace(WIDE, "").length);
}

/** Tables also lay out pages and forms; a row that holds whole paragraphs is read as those paragraphs. */
export function isDataRow(cells: string[][]): boolean {
  const isValue = (cell: string[]) => weightOf(cell.join(" ")) <= LONGEST_CELL || !cell.some(endsSentence);
  return cells.length > 1 && cells.every((cell) => cell.length <= 12 && isValue(cell));
}

/** Whether a paragraph that is bold throughout is a heading typed by hand. */
export function couldBeHeading(text: string): boolean {
  return text.length <= LONGEST_HEADING && /\p{L}/u.test(text) && !/[.!,;。！]["”’]?$/.test(text);
}

/** A raised number in raised digits, one for one, so that 10⁶ is not read as 106. Other raised text is unchanged. */
export function asRaised(text: string): string {
  if (!/^\s*[-−–]?\d{0,3}\s*$/.test(text)) return text;
  return text.replace(/\S/g, (sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
}
