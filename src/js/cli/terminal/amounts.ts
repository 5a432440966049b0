const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB']

export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',')
}

export function formatSize(bytes: number): string {
  let [amount, unit] = [bytes, 0]
  for (; amount >= 999.95 && unit < BYTE_UNITS.length - 1; unit++) amount /= 1000
  return `${amount.toFixed(unit === 0 ? 0 : 1)} ${BYTE_UNITS[unit]}`
}
