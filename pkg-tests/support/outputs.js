// Gathers what batches() and stream() give.

export async function collect(iterable) {
  const items = []
  for await (const item of iterable) items.push(item)
  return items
}

/** The messages of one IPC stream: a schema or dictionary is left out while it stays the same. */
export function joinBatches(batches) {
  return batches.flatMap((batch, index) =>
    batch.filter((message, position) => message !== batches[index - 1]?.[position]),
  )
}
