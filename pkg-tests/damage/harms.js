// The kinds of damage. Each takes a sound file and gives a damaged copy.
import { Anatomy } from './anatomy.js'
import { descendants, field, hasLength, varint, zigzag } from './thrift.js'

const POWERS = [7n, 8n, 15n, 16n, 20n, 24n, 27n, 28n, 29n, 30n, 31n, 32n, 53n, 63n]

function largeNumber(random) {
  return (1n << random.pick(POWERS)) - random.pick([0n, 1n, 1n, 8n])
}

/** A little off, small enough to be another member of an enumeration, negative, or large. */
function otherNumber(random, value) {
  const near = [value + 1n, value - 1n, value * 2n, BigInt(random.below(24)), -1n - value]
  return random.below(2) ? random.pick(near) : largeNumber(random)
}

function changeBytes(random, bytes) {
  const copy = Buffer.from(bytes)
  for (let left = random.pick([1, 1, 1, 2, 5]); left > 0; left--) {
    const at = random.below(copy.length)
    const flipped = copy[at] ^ (1 << random.below(8))
    copy[at] = random.pick([flipped, flipped, copy[at] + 1, random.below(256), 0, 0xff])
  }
  return copy
}

function changeNumber(random, root) {
  const nodes = descendants(root).filter((it) => typeof it.value === 'bigint' || hasLength(it))
  const node = random.pick(nodes)
  if (!hasLength(node)) node.value = otherNumber(random, node.value)
  else node.claimedLength = BigInt.asUintN(64, otherNumber(random, BigInt(node.value.length)))
}

/** Where the levels, the values or the codec's stream may begin, each with its own header. */
function sectionStarts({ header, body }) {
  const [definition, repetition] = [5, 6].map((id) => Number(field(header, 8, id)?.value ?? 0))
  const starts = [0, repetition, repetition + definition]
  for (let at = 0; at + 4 <= body.length && starts.length < 6; starts.push(at)) {
    at += 4 + body.readUInt32LE(at)
  }
  return starts.filter((start) => start < body.length)
}

/** Puts a large number, in a form that some encoding uses, over a byte or a few. */
function inflateInside(random, page) {
  const { body } = page
  const nearHeader = (random.pick(sectionStarts(page)) ?? 0) + random.below(8)
  const at = random.below(4) ? nearHeader : random.below(body.length)
  const number = largeNumber(random)
  const word = Buffer.alloc(4)
  word.writeUInt32LE(Number(BigInt.asUintN(32, number)))
  const [bytes, replaced] = random.pick([
    [varint(number), 1],
    [varint(number), 2],
    [zigzag(-number), 1],
    [word, 4],
  ])
  return Buffer.concat([body.subarray(0, at), Buffer.from(bytes), body.subarray(at + replaced)])
}

const inFooter = (change) => (random, file) => {
  const anatomy = new Anatomy(file)
  change(random, anatomy.footer)
  return anatomy.toBytes()
}

/** `change` may return a new body, to which the header's sizes are then fitted. */
const inPage = (change) => (random, file) => {
  const anatomy = new Anatomy(file)
  const page = random.pick(anatomy.pages())
  if (!page) return changeBytes(random, file)
  const body = change(random, page) ?? page.body
  const growth = BigInt(body.length - page.body.length)
  if (field(page.chunk.metadata, 4).value === 0n) field(page.header, 2).value += growth
  field(page.header, 3).value += growth
  anatomy.replacePage(page, body)
  return anatomy.toBytes()
}

/** The page, its chunk and its row group all claim the same further values. */
function inflateInAgreement(random, { header, chunk }) {
  const more = random.pick([1n, 9n, largeNumber(random)])
  const counts = [field(header, 5, 1), field(header, 8, 1), field(header, 8, 3)]
  for (const count of [...counts, field(chunk.metadata, 5), field(chunk.group, 3)]) {
    if (count) count.value += more
  }
}

function changeStoredSchema(random, footer) {
  const pairs = field(footer, 5)?.value ?? []
  const stored = field(
    pairs.find((pair) => field(pair, 1).value.toString() === 'ARROW:schema'),
    2,
  )
  if (!stored) return changeNumber(random, field(footer, 2))
  const changed = changeBytes(random, Buffer.from(stored.value.toString(), 'base64'))
  stored.value = Buffer.from(changed.toString('base64'))
}

function dropField(random, root) {
  const { value } = random.pick(descendants(root).filter((node) => node.value instanceof Map))
  value.delete(random.pick([...value.keys()]))
}

export const HARMS = {
  'cut end': (random, file) => file.subarray(0, random.below(file.length)),
  'cut middle': (random, file) => {
    const start = random.below(file.length)
    const end = start + 1 + random.below(random.pick([4, file.length - start]))
    return Buffer.concat([file.subarray(0, start), file.subarray(end)])
  },
  'cut page': inPage((random, { body }) =>
    body.subarray(0, random.below(2) ? random.below(body.length) : -1 - random.below(8)),
  ),
  'bytes anywhere': changeBytes,
  'bytes in a page': inPage((random, { body }) => changeBytes(random, body)),
  'bytes at the start of a page': inPage((random, { body }) =>
    Buffer.concat([changeBytes(random, body.subarray(0, 24)), body.subarray(24)]),
  ),
  'number in the footer': inFooter(changeNumber),
  'schema, or stored schema': inFooter(changeStoredSchema),
  'field missing from the footer': inFooter(dropField),
  'number in a page header': inPage((random, { header }) => changeNumber(random, header)),
  'counts that agree': inPage(inflateInAgreement),
  'number inside an encoding': inPage(inflateInside),
  'counts that agree, and a number inside': inPage((random, page) => {
    inflateInAgreement(random, page)
    return inflateInside(random, page)
  }),
}
