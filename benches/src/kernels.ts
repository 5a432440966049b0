// Times each SIMD kernel against its scalar twin, in turns, and fails if one does not win.
import { buildCrate } from './setup/builds.js'
import { median } from './statistics.js'

interface Exports {
  memory: WebAssembly.Memory
  prepare(): number
  names(): number
  run(input: number, index: number, twin: number, blocks: number): number
}

const BLOCKS = 100
const WARM_UP_ROUNDS = 30
const ROUNDS = 61

const module = new WebAssembly.Module(new Uint8Array(await buildCrate('kernels', 'kernels')))
const wasm = new WebAssembly.Instance(module).exports as unknown as Exports
const input = wasm.prepare()
const address = wasm.names()
const text = new Uint8Array(wasm.memory.buffer, address)
const names = new TextDecoder().decode(text.subarray(0, text.indexOf(0))).split('\n')

function timeValue(index: number, twin: number): number {
  const start = performance.now()
  const values = wasm.run(input, index, twin, BLOCKS)
  return ((performance.now() - start) * 1e6) / values
}

console.log('| Kernel, ns per value | Scalar | SIMD128 | Gain |\n|---|--:|--:|--:|')
for (const [index, name] of names.entries()) {
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => ({
    scalar: timeValue(index, 0),
    simd: timeValue(index, 1),
  })).slice(WARM_UP_ROUNDS)
  const scalar = median(rounds.map((round) => round.scalar))
  const simd = median(rounds.map((round) => round.simd))
  console.log(
    `| ${name} | ${scalar.toFixed(2)} | ${simd.toFixed(2)} | ${(scalar / simd).toFixed(1)}x |`,
  )
  if (simd >= scalar) process.exitCode = 1
}
