import type { WasmScan } from '../../engine/bindings.js'
import type { Message } from './message.js'

/** Valid only during the call that it is given to. */
export type OutputSchema = Pick<WasmScan, 'fields' | 'dictionaryCount'>

/** Takes a scan's messages. It must copy each before it returns, and call no user code. */
export interface Sink {
  /**
   * A `whole` result gets each dictionary once, after the last batch, and is fetched further
   * ahead, since it is all held anyway. A `plan` gets no messages.
   */
  readonly kind: 'batches' | 'whole' | 'plan'
  /** Whether the bytes of a batch are free for other use once the producer is run again. */
  readonly reusesBuffers?: boolean
  schema?(message: Message, output: OutputSchema): void
  /** Replaces the earlier dictionary with this index. */
  dictionary?(message: Message, index: number): void
  /** `fractionDone` is unknown under a filter. */
  batch?(message: Message, rows: number, fractionDone: number | undefined): void
  end?(scan: WasmScan): void
}
