/** The launchers pass the flags that give `gc`, and make Chromium's figure exact. */
interface Measurable {
  gc(): void
  process?: { memoryUsage(): { heapUsed: number; external: number } }
  performance: { memory: { usedJSHeapSize: number } }
}

const COLLECTIONS = 3

/** The bytes of the heap and of its buffers, without garbage. */
export async function measureHeld(): Promise<number> {
  const host = globalThis as unknown as Measurable
  for (let done = 0; done < COLLECTIONS; done++) {
    host.gc()
    // Finalizers run in a later task, and make more garbage.
    await new Promise((resolve) => setTimeout(resolve, 20))
  }
  const usage = host.process?.memoryUsage()
  return usage ? usage.heapUsed + usage.external : host.performance.memory.usedJSHeapSize
}
