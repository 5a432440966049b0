import { tableFromIPC } from 'apache-arrow'

/** Runs what "Copy as code" gave, against the built package. */
export async function runCode(code) {
  const locate = (_, entry = 'index') =>
    `'${new URL(`../../../dist/${entry}.js`, import.meta.url)}'`
  const text = `${code.replace(/'marquetry(?:\/(\w+))?'/, locate)}\nexport { ipc }`
  const { ipc } = await import(`data:text/javascript,${encodeURIComponent(text)}`)
  return tableFromIPC(ipc)
}
