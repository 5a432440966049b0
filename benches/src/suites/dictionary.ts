import * as arrowRs from '../readers/arrow-rs.js'
import * as marquetry from '../readers/marquetry.js'
import { DICTIONARY_WORKLOADS } from '../workloads.js'
import { compareCells } from './ratios.js'
import { STREAMED } from './read.js'
import { casesOf, forBuilds, type Suite } from './suite.js'

const workload = 'dict-1k-optional'

export const dictionary: Suite = {
  name: 'dictionary',
  title: 'Dictionary-encoded strings',
  method:
    'One column of 24-byte strings. Streamed gives every string; the kept modes give Arrow ' +
    "dictionaries, with `dictionary: true` and pyarrow's `read_dictionary`.",
  unit: 'ns per row',
  cases: [
    ...casesOf('streamed', DICTIONARY_WORKLOADS, STREAMED),
    ...casesOf('kept-streamed', DICTIONARY_WORKLOADS, {
      ...forBuilds((build) => marquetry.streamed(build, { dictionary: true })),
      'arrow-rs': arrowRs.keptStreamed,
      pyarrow: 'pyarrow-kept-streamed',
    }),
    ...casesOf('kept-whole', DICTIONARY_WORKLOADS, {
      ...forBuilds((build) => marquetry.whole(build, { dictionary: true })),
      'arrow-rs': arrowRs.keptWhole,
      pyarrow: 'pyarrow-kept-whole',
    }),
  ],
  targets: (results) =>
    ['kept-streamed', 'kept-whole'].flatMap((mode) =>
      compareCells(
        results,
        { mode, workload, reader: 'marquetry' },
        { mode, workload, reader: 'pyarrow' },
        { label: `Time against pyarrow, ${mode}, ${workload}`, atMost: 1.5 },
      ),
    ),
}
