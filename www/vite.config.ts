import { fileURLToPath } from 'node:url'
import { defineConfig } from 'vite'

const built = (name: string): string => fileURLToPath(new URL(`../dist/${name}`, import.meta.url))

export default defineConfig({
  base: './',
  publicDir: '../samples',
  // A missing file must be a 404, and not the page again.
  appType: 'mpa',
  resolve: {
    alias: {
      'marquetry/dataset': built('dataset.js'),
      'marquetry/rows': built('rows.js'),
      marquetry: built('index.js'),
    },
  },
  worker: { format: 'es', rolldownOptions: { checks: { ineffectiveDynamicImport: false } } },
  // The Content Security Policy allows no data: URLs.
  build: { assetsInlineLimit: 0, reportCompressedSize: false },
  preview: { host: '127.0.0.1', strictPort: true },
})
