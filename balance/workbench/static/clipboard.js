// Cells as spreadsheets copy them: tabs between columns, and quotes around any that need them.

export function toText(cells) {
  const guarded = (text) => (/^\s*[=+\-@]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text);
  const quoted = (text) => (/["\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return cells.map((row) => row.map((text) => quoted(guarded(text))).join("\t")).join("\n");
}

export function fromText(text) {
  const cells = [[]];
  const pattern = /(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))([\t\n]|$)/gy;
  for (const [, quoted, plain, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(pattern)) {
    cells.at(-1).push((plain ?? quoted.replaceAll('""', '"')).replace(/^'(?=\s*[=+\-@])/, ""));
    if (!end) break;
    if (end === "\n") cells.push([]);
  }
  return cells;
}
