/**
 * Each src/js/entries/NAME.ts here becomes dist/NAME.js. One that users import also needs `hasTypes`, and
 * a place in the `exports` of package.json.
 * @type {{ name: string, hasTypes: boolean }[]}
 */
export const entries = [
  { name: 'index', hasTypes: true },
  { name: 'slim', hasTypes: true },
  { name: 'rows', hasTypes: true },
  { name: 'worker', hasTypes: true },
  { name: 'dataset', hasTypes: true },
  { name: 'cli', hasTypes: false },
]
