/** The root's crate, and those with a workspace of their own, which cargo would pass over. */
const FOLDERS = [
  '.',
  'benches/arrow-rs',
  'benches/floor',
  'benches/kernels',
  'tests/fuzz',
  'tests/fuzz/kernels',
  'tests/fuzz/kernels/wasm',
  'tests/no-std',
]

export const manifests = FOLDERS.map((folder) => `${folder}/Cargo.toml`)
