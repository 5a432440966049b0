// Reads a Blob with readParquetSync, and reports which of its ranges were loaded.
import { init, readParquetSync } from '/marquetry.js'

const positions = new WeakMap()
const ranges = []

const { slice } = Blob.prototype
Blob.prototype.slice = function (start, end) {
  const part = slice.call(this, start, end)
  positions.set(part, [start, end])
  return part
}

const { readAsArrayBuffer } = FileReaderSync.prototype
FileReaderSync.prototype.readAsArrayBuffer = function (blob) {
  ranges.push(positions.get(blob) ?? [0, blob.size])
  return readAsArrayBuffer.call(this, blob)
}

self.onmessage = async ({ data: { blob, options } }) => {
  try {
    await init()
    self.postMessage({ ipc: readParquetSync(blob, options), ranges })
  } catch (error) {
    self.postMessage({ failure: error.stack })
  }
}
