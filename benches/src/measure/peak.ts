import { readFileSync, writeFileSync } from 'node:fs'

export const canMeasureMemory = process.platform === 'linux'

/** The most that any of the processes grows during `work`, in resident bytes. */
export async function measurePeak(
  processIds: number[],
  work: () => Promise<unknown>,
): Promise<number> {
  const starts = processIds.map((id) => ({ id, start: resetPeak(id) }))
  await work()
  const rises = starts.map(({ id, start }) => readPeak(id) - start).filter(Number.isFinite)
  if (rises.length === 0) throw new Error('the memory of the process could not be read')
  return Math.max(...rises)
}

// Both give NaN for a process that has ended, as Chromium's spare ones may.

function resetPeak(id: number): number {
  try {
    writeFileSync(`/proc/${id}/clear_refs`, '5')
    return readPeak(id)
  } catch {
    return Number.NaN
  }
}

function readPeak(id: number): number {
  try {
    return Number(readFileSync(`/proc/${id}/status`, 'utf8').match(/^VmHWM:\s*(\d+)/m)?.[1]) * 1024
  } catch {
    return Number.NaN
  }
}
