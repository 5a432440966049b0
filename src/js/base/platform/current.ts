import { hasBuiltins } from './builtins.js'
import { nodePlatform } from './node.js'
import type { Platform } from './platform.js'
import { webPlatform } from './web.js'

/** Chosen at run time, so that the same files serve every runtime and every bundler's target. */
export const platform: Platform = hasBuiltins ? nodePlatform : webPlatform
