import type { DataType, TimeUnit } from '../../base/types.js'

type Parse = (...parts: (string | undefined)[]) => DataType | undefined

const FORMS: [RegExp, Parse][] = [
  [/^(bool|binary|utf8)$/, (kind) => ({ kind: kind as 'bool' })],
  [/^string$/, () => ({ kind: 'utf8' })],
  [
    /^(u?)int(8|16|32|64)$/,
    (u, bits) => ({ kind: 'int', bitWidth: Number(bits) as 8, signed: !u }),
  ],
  [/^float(32|64)$/, (bits) => ({ kind: 'float', bitWidth: Number(bits) as 32 })],
  [/^date(32)?$/, () => ({ kind: 'date', bitWidth: 32, unit: 'day' })],
  [/^time32\[(s|ms)\]$/, (unit) => ({ kind: 'time', bitWidth: 32, unit: unit as TimeUnit })],
  [/^time64\[(us|ns)\]$/, (unit) => ({ kind: 'time', bitWidth: 64, unit: unit as TimeUnit })],
  [
    /^timestamp\[([mun]?s)(?:, ?(.+))?\]$/,
    (unit, timezone) => ({
      kind: 'timestamp',
      unit: unit as TimeUnit,
      ...(timezone && { timezone }),
    }),
  ],
  [
    /^decimal(128|256)\((\d+), ?(\d+)\)$/,
    (...parts) => {
      const [bitWidth, precision = 0, scale = 0] = parts.map(Number)
      const isValid =
        precision > 0 && scale <= precision && precision <= (bitWidth === 128 ? 38 : 76)
      return isValid ? { kind: 'decimal', bitWidth: bitWidth as 128, precision, scale } : undefined
    },
  ],
]

/** From the text of `Field.type`, if a partition key can have that type. */
export function parseKeyType(text: unknown): DataType | undefined {
  for (const [pattern, parse] of FORMS) {
    const match = typeof text === 'string' && pattern.exec(text)
    if (match) return parse(...match.slice(1))
  }
  return undefined
}
