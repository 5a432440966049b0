/** Markdown, padded so that it reads in a terminal too. */
export function writeTable(
  header: string[],
  rows: string[][],
  isRight: (column: number) => boolean,
): string {
  const widths = header.map((_, column) =>
    Math.max(3, ...[header, ...rows].map((row) => row[column]?.length ?? 0)),
  )
  const rule = widths.map((width, column) => (isRight(column) ? ':' : '').padStart(width, '-'))
  const pad = (text: string, column: number) =>
    text[isRight(column) ? 'padStart' : 'padEnd'](widths[column] as number)
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n')
}
