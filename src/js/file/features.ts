import { failToLoad } from '../engine/failure.js'
import type { OpenEncrypted } from './decryption/open.js'

/** What an entry may leave out of its download. Even an `import()` brings a bundler's helper along. */
export interface Features {
  acceptKeys?(decryption: unknown): Promise<OpenEncrypted>
}

export const ALL_FEATURES: Features = {
  acceptKeys: (decryption) =>
    import('./decryption/open.js').then((it) => it.acceptKeys(decryption), failToLoad),
}
