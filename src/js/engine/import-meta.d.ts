interface ImportMeta {
  /** Constants that Vite puts in. */
  readonly env?: { PROD?: unknown; SSR?: unknown }
}
