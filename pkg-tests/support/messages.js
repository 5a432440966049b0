// IPC framing as apache-arrow parses it, for what its tables hide.
import { MessageReader } from 'apache-arrow'

/** The kind of each message in a stream, with the row count and buffers of those that have any. */
export function listMessages(ipc) {
  const reader = new MessageReader([ipc].flat())
  const messages = []
  for (const message of reader) {
    reader.readMessageBody(message.bodyLength)
    if (message.isSchema()) {
      messages.push({ kind: 'schema' })
      continue
    }
    const { length: rows, nodes, buffers, isDelta } = message.header()
    const kind = message.isRecordBatch() ? 'batch' : 'dictionary'
    messages.push({ kind, rows, nodes, buffers, isDelta })
  }
  return messages
}

export function listBatchRows(ipc) {
  return listMessages(ipc).flatMap(({ kind, rows }) => (kind === 'batch' ? [rows] : []))
}
