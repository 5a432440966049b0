import { failToLoad } from '../engine/failure.js'
import type { OpenEncrypted } from './decryption/open.js'

/** What the slim entry leaves out. Even an `import()` that never runs makes a bundler add its loader. */
export interface Features {
  acceptKeys?(decryption: unknown): Promise<OpenEncrypted>
}

export const ALL_FEATURES: Features = {
  acceptKeys: (decryption) =>
    import('./decryption/open.js').then((it) => it.acceptKeys(decryption), failToLoad),
}
