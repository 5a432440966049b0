const KEY = 'marquetry-theme'
const system = matchMedia('(prefers-color-scheme: dark)')
const { dataset } = document.documentElement

/** The system's theme, unless the other was chosen. */
export function restoreTheme(): void {
  try {
    dataset.theme = localStorage.getItem(KEY) ?? ''
  } catch {
    // Storage can be forbidden.
  }
}

export function switchTheme(): void {
  const preferred = system.matches ? 'dark' : 'light'
  const other = system.matches ? 'light' : 'dark'
  dataset.theme = (dataset.theme || preferred) === preferred ? other : ''
  try {
    localStorage.setItem(KEY, dataset.theme)
  } catch {
    // The choice then lasts until the page is closed.
  }
}
