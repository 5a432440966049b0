// An encrypted file taken apart with node:crypto, so that a test can change one module.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto'
import { field, parseStruct, serialize } from '../damage/thrift.js'

export const TYPES = [
  'footer',
  'column metadata',
  'data page',
  'dictionary page',
  'data page header',
  'dictionary page header',
  'column index',
  'offset index',
  'Bloom filter header',
  'Bloom filter bitset',
]

export class EncryptedAnatomy {
  /** `findKey` is given a column's path, and nothing for the footer. Bodies must use AES-GCM. */
  constructor(file, findKey) {
    this.bytes = Buffer.from(file)
    this.findKey = findKey
    const end = file.length - 8
    this.footerStart = end - file.readUInt32LE(end)
    this.isSigned = file.at(-1) !== 'E'.charCodeAt(0)
    const first = parseStruct(this.bytes, this.footerStart)
    const [algorithm] = field(first.root, this.isSigned ? 8 : 1).value.values()
    this.aad = field(algorithm, 2).value
    this.footerModule = { type: 0, start: this.isSigned ? this.footerStart : first.end, end }
    this.footerModule.key = findKey()
    this.footer = this.isSigned ? first.root : this.parse(this.footerModule)
    this.chunks = field(this.footer, 4).value.flatMap((group, rowGroup) =>
      field(group, 1).value.map((node, column) => this.#describeChunk(node, rowGroup, column)),
    )
  }

  /** The pages, indexes and Bloom filters of the encrypted columns, in file order by chunk. */
  modules() {
    return this.chunks.filter(({ key }) => key).flatMap((chunk) => this.#modulesOf(chunk))
  }

  open(module, bytes = this.bytes.subarray(module.start, module.end)) {
    const cipher = createDecipheriv(nameCipher(module), module.key, bytes.subarray(4, 16))
    cipher.setAAD(this.#aadOf(module)).setAuthTag(bytes.subarray(-16))
    return Buffer.concat([cipher.update(bytes.subarray(16, -16)), cipher.final()])
  }

  parse(module, bytes) {
    return parseStruct(this.open(module, bytes), 0).root
  }

  seal(module, plaintext) {
    const [length, nonce] = [Buffer.alloc(4), randomBytes(12)]
    length.writeUInt32LE(plaintext.length + 28)
    const cipher = createCipheriv(nameCipher(module), module.key, nonce).setAAD(this.#aadOf(module))
    const ciphertext = Buffer.concat([cipher.update(plaintext), cipher.final()])
    return Buffer.concat([length, nonce, ciphertext, cipher.getAuthTag()])
  }

  /** Writes a chunk's `metadata` back to its module in the footer. */
  sealMetadata(chunk) {
    field(chunk.node, 9).value = this.seal({ ...chunk, type: 1 }, serialize(chunk.metadata))
  }

  /** The file with `footer` as it is now. Without the key, a forger keeps the old signature. */
  toBytes({ hasKey = true } = {}) {
    const plaintext = serialize(this.footer)
    const sealed = this.seal(this.footerModule, plaintext)
    const signature = hasKey
      ? Buffer.concat([sealed.subarray(4, 16), sealed.subarray(-16)])
      : this.bytes.subarray(-36, -8)
    const before = this.bytes.subarray(0, this.footerModule.start)
    const tail = Buffer.from(this.bytes.subarray(-8))
    const body = Buffer.concat(this.isSigned ? [before, plaintext, signature] : [before, sealed])
    tail.writeUInt32LE(body.length - this.footerStart)
    return Buffer.concat([body, tail])
  }

  #describeChunk(node, rowGroup, column) {
    const path = field(node, 8, 2, 1)?.value.map(({ value }) => String(value))
    const chunk = { node, rowGroup, column, key: field(node, 8) && this.findKey(path?.join('.')) }
    const sealed = field(node, 9)?.value
    return {
      ...chunk,
      metadata: sealed ? this.parse({ ...chunk, type: 1 }, sealed) : field(node, 3),
    }
  }

  #modulesOf({ node, metadata, rowGroup, column, key }) {
    const number = (parent, id) => Number(field(parent, id)?.value ?? 0)
    const modules = []
    const add = (type, start, page) => {
      const end = start + 4 + this.bytes.readUInt32LE(start)
      modules.push({ type, start, end, rowGroup, column, page, key })
      return end
    }
    const first = number(metadata, 11) || number(metadata, 9)
    let at = number(metadata, 11) ? add(3, add(5, first)) : first
    for (let page = 0; at < first + number(metadata, 7); page++) at = add(2, add(4, at, page), page)
    if (number(node, 6)) add(6, number(node, 6))
    if (number(node, 4)) add(7, number(node, 4))
    if (number(metadata, 14)) add(9, add(8, number(metadata, 14)))
    return modules
  }

  #aadOf({ type, rowGroup, column, page }) {
    const ordinals = type === 0 ? [] : [rowGroup, column, ...(page === undefined ? [] : [page])]
    return Buffer.concat([this.aad, Buffer.of(type), Buffer.from(Int16Array.from(ordinals).buffer)])
  }
}

function nameCipher({ key }) {
  return `aes-${key.length * 8}-gcm`
}

/** Of one of `written` in files.js. */
export function takeApart({ bytes, decryption }) {
  return new EncryptedAnatomy(bytes, (path) => decryption.columnKeys[path] ?? decryption.footerKey)
}
