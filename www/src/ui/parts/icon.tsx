const PATHS = {
  chart: 'M3 13V8m3.3 5V3m3.4 10V6M13 13v-3',
  check: 'm4 8.5 2.8 2.7L12 5.5',
  close: 'm4.5 4.5 7 7m0-7-7 7',
  caret: 'm6 4 4 4-4 4',
  code: 'M5.5 4.5 2 8l3.5 3.5m5-7L14 8l-3.5 3.5',
  download: 'M8 2.5v8m-3-3 3 3 3-3M3 13.5h10',
  filter: 'M2.5 4h11m-9 4h7m-5 4h3',
  theme: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11v11m0-8h4.8M8 8h5.5M8 10.5h4.8',
}

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
