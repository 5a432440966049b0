/** A text format, ready for the columns of one read. Every line ends in a line feed. */
export interface LineFormat {
  header: string
  line(row: unknown[]): string
  footer: string
}
