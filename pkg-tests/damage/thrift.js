// Thrift's compact protocol as a tree that can be changed and written again. A node has a `wire`
// type and a `value`: a bigint, bytes, a list of nodes, or a Map of nodes by field id.
const [TRUE, FALSE, BYTE, I16, I64, DOUBLE, BINARY, LIST, STRUCT] = [1, 2, 3, 4, 6, 7, 8, 9, 12]

export function varint(value) {
  const low = Number(value & 127n)
  return value < 128n ? [low] : [low | 128, ...varint(value >> 7n)]
}

export function zigzag(value) {
  return varint(value < 0n ? (~value << 1n) | 1n : value << 1n)
}

/** The struct at `position`, and where it ends. */
export function parseStruct(bytes, position) {
  const take = (count) => {
    position += count
    return bytes.subarray(position - count, position)
  }
  const readVarint = () => {
    const byte = BigInt(bytes[position++])
    return byte < 128n ? byte : (byte & 127n) | (readVarint() << 7n)
  }
  const readZigzag = () => {
    const value = readVarint()
    return value & 1n ? ~(value >> 1n) : value >> 1n
  }
  const readList = () => {
    const header = bytes[position++]
    const length = header >> 4 === 15 ? Number(readVarint()) : header >> 4
    const element = (header & 15) <= FALSE ? BYTE : header & 15
    return Array.from({ length }, () => read(element))
  }
  const readFields = () => {
    const fields = new Map()
    for (let id = 0, header = bytes[position++]; header !== 0; header = bytes[position++]) {
      id = header >> 4 ? id + (header >> 4) : Number(readZigzag())
      fields.set(id, read(header & 15))
    }
    return fields
  }
  const read = (wire) => {
    if (wire === STRUCT) return { wire, value: readFields() }
    if (wire === LIST) return { wire, value: readList() }
    if (wire === BINARY) return { wire, value: take(Number(readVarint())) }
    if (wire >= I16 && wire <= I64) return { wire, value: readZigzag() }
    return { wire, value: take({ [TRUE]: 0, [FALSE]: 0, [BYTE]: 1, [DOUBLE]: 8 }[wire]) }
  }
  return { root: read(STRUCT), end: position }
}

/** A list or a string that has a `claimedLength` is written with that in place of its own. */
export function serialize(root) {
  const out = []
  const write = ({ wire, value, claimedLength }) => {
    if (typeof value === 'bigint') {
      out.push(...zigzag(value))
    } else if (wire === STRUCT) {
      for (const [id, field] of value) {
        out.push(field.wire, ...zigzag(BigInt(id)))
        write(field)
      }
      out.push(0)
    } else {
      if (wire === LIST) out.push(0xf0 | (value[0]?.wire ?? STRUCT))
      if (hasLength({ wire })) out.push(...varint(claimedLength ?? BigInt(value.length)))
      if (wire === LIST) value.forEach(write)
      else out.push(...value)
    }
  }
  write(root)
  return Buffer.from(out)
}

export function hasLength({ wire }) {
  return wire === LIST || wire === BINARY
}

/** The node that a path of field ids leads to. */
export function field(node, ...ids) {
  return ids.reduce((parent, id) => parent?.value.get(id), node)
}

export function descendants(node) {
  const children = node.wire === STRUCT || node.wire === LIST ? [...node.value.values()] : []
  return [node, ...children.flatMap(descendants)]
}
