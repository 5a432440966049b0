// Parts that run in the pool of marquetry/worker. It is loaded only for the option `workers`.

import type { Footer } from '../../file/footer/footer.js'
import { createJob } from '../../workers/job.js'
import { forgetFile, keepProcessAlive, type PooledFile } from '../../workers/pool.js'
import { shareFile } from '../../workers/start.js'
import type { Threads } from './context.js'

export function useWorkers(count: number): Threads {
  const shared = new WeakMap<Footer, PooledFile>()
  return {
    count,
    startRead: () => (context, options) => {
      const file = shared.get(context.footer) ?? shareFile(context, count)
      shared.set(context.footer, file)
      return createJob(file, context, { options, kind: 'batches', recycles: true })
    },
    awaited: keepProcessAlive,
    forget({ footer }) {
      const file = shared.get(footer)
      if (file) forgetFile(file.id)
    },
  }
}
