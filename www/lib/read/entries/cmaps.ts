/** pdf.js's tables for Chinese, Japanese and Korean fonts. The bundler inlines every file that the pattern matches. */
export async function readCMap(name: string): Promise<Uint8Array> {
  const table = await import(`../../../../node_modules/pdfjs-dist/cmaps/${name}.bcmap`, { with: { type: "bytes" } });
  return table.default;
}
