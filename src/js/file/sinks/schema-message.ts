/** The continuation marker and the length come before the flatbuffer. */
const PREFIX_BYTES = 8
const MESSAGE_HEADER = 2
const SCHEMA_FIELDS = 1
const FIELD_DICTIONARY = 4
const FIELD_CHILDREN = 5

/** Whether any field of a Schema message from our own writer is dictionary-encoded. */
export function hasDictionaries(message: Uint8Array): boolean {
  const view = new DataView(message.buffer, message.byteOffset, message.length)
  const follow = (position: number): number => position + view.getUint32(position, true)

  /** The position of what a table's slot points to, or 0 if the slot is empty. */
  const child = (table: number, slot: number): number => {
    const vtable = table - view.getInt32(table, true)
    const entry = 4 + 2 * slot
    const offset = entry < view.getUint16(vtable, true) ? view.getUint16(vtable + entry, true) : 0
    return offset && follow(table + offset)
  }

  const search = (fields: number): boolean => {
    const count = fields && view.getUint32(fields, true)
    for (let index = 1; index <= count; index++) {
      const field = follow(fields + 4 * index)
      if (child(field, FIELD_DICTIONARY) || search(child(field, FIELD_CHILDREN))) return true
    }
    return false
  }

  return search(child(child(follow(PREFIX_BYTES), MESSAGE_HEADER), SCHEMA_FIELDS))
}
