import { useEffect, useState } from 'preact/hooks'
import { type Keys, readKey } from '../../model/keys'
import { fail, type Problem, toProblem } from '../../model/problem'
import { resolveSource } from '../../model/source'
import { Reader } from '../../reader/client'
import type { TableInfo } from '../../reader/table'
import type { Visit } from '../history'
import type { Unlock } from '../parts/key-form'

interface Opening {
  visit: Visit
  reader: Reader
  keys: Keys
  info?: TableInfo
  problem?: Problem
}

/** Opens the source of each new visit in a worker of its own, and again with each key that is given. */
export function useOpening(visit: Visit | undefined): { opening?: Opening; unlock: Unlock } {
  const [stored, setStored] = useState<Opening>()
  const opening = stored?.visit === visit ? stored : undefined

  function update({ reader }: Opening, change: Partial<Opening>): void {
    setStored((old) => (old?.reader === reader ? { ...old, ...change } : old))
  }

  async function open(target: Opening, keys: Keys): Promise<void> {
    const source = resolveSource(target.visit.source, location.href)
    const info = await target.reader.run('open', { source, keys }, new AbortController().signal)
    update(target, { info, keys, problem: undefined })
  }

  useEffect(() => {
    const started = visit && { visit, reader: new Reader(), keys: { given: [] } }
    setStored(started)
    if (!started) return undefined
    open(started, started.keys).catch((error) => update(started, { problem: toProblem(error) }))
    return () => started.reader.close()
  }, [visit])

  const unlock: Unlock = async (column, text, prefix) => {
    if (!opening) return
    const { given, aadPrefix } = opening.keys
    const problems: Problem[] = []
    for (const key of readKey(text)) {
      try {
        return await open(opening, {
          given: [...given, { column, key }],
          aadPrefix: prefix || aadPrefix,
        })
      } catch (error) {
        problems.push(toProblem(error))
      }
    }
    // Of several readings, one may have a length that this browser refuses.
    const problem = problems.find(({ code }) => code !== 'UNSUPPORTED') ?? problems[0]
    if (!problem) fail('KEY', 'A key has 16, 24 or 32 bytes, as hex, base64 or text.')
    throw problem
  }

  return { opening, unlock }
}
